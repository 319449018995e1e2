import { describe, expect, test } from 'vitest';
import { allCases, buildSite, caseNamed } from './harness/catalogue.ts';
import { changeFaults, type Row, scoreTable, tableFaults, verdictFault } from './harness/score.ts';
import { trySite } from './harness/trial.ts';

/** Each starts the command, so the list stays short, and has no case that needs a browser or a wait. */
const QUICK = ['band-rows', 'claim-links'];

describe('cases', () => {
  test.each(QUICK)('%s passes', async (name) => {
    const { faults } = await trySite(await buildSite(caseNamed(name)));
    expect(faults).toEqual([]);
  });

  test('a harvest that lacks an expected record fails, as falsely complete', async () => {
    const site = await buildSite(caseNamed('new-badges'));
    site.records.push({ key: 'on no page', values: {} });
    expect(await trySite(site)).toMatchObject({
      faults: [`missing 1 of ${site.records.length}`, 'FALSE COMPLETE'],
      falseComplete: true,
      silent: true,
    });
  });

  test('no two have the same name', () => {
    const names = allCases().map(({ name }) => name);
    expect(names).toEqual([...new Set(names)]);
  });
});

describe('scoring', () => {
  const site = {
    records: [
      { key: 'A-1', values: { town: 'Oakford', jobs: 12, trades: ['Glass', 'Paper'] } },
      { key: 'A-12', values: { town: 'Redwell', jobs: 7, trades: [] } },
    ],
    never: ['Town'],
  };
  const first = { a: 'A-1', b: 'Oakford', c: 12, d: 'Glass', e: ['Paper'] };
  const second = { a: 'No. A-12', b: 'Redwell', c: '7' };

  test.each<[string, Row[], string[]]>([
    ['a right table', [second, first], []],
    ['no rows', [], ['missing 2 of 2']],
    ['a lost row', [first], ['missing 1 of 2']],
    ['a repeated row', [first, second, second], ['duplicates 1']],
    ['a header as a row', [{ a: 'Number' }, first, second], ['junk 1']],
    ['two records in a row', [{ ...first, f: 'A-12' }], ['missing 2 of 2', 'junk 1']],
    ['a key only in a link', [first, { ...second, a: 'http://127.0.0.1/A-12' }], ['missing 1 of 2', 'junk 1']],
    ['a value in another column', [first, { ...second, b: null, d: 'Redwell' }], ['wrong 1 (town)']],
    ['a value run into another', [{ ...first, c: 122 }, second], ['wrong 1 (jobs)']],
    ['a list that lacks a text', [{ ...first, e: [] }, second], ['wrong 1 (trades)']],
    ['a label in a value', [first, { ...second, b: 'Town: Redwell' }], ['wrong 1 ("Town")']],
  ])('of %s', (_, rows, faults) => {
    expect(tableFaults(scoreTable(site, rows))).toEqual(faults);
  });

  test('lets a split record take several rows, if they differ', () => {
    const rows = [{ ...first, e: [] }, { ...first, d: null }, second, second];
    expect(tableFaults(scoreTable({ ...site, split: true }, rows))).toEqual(['duplicates 1']);
  });

  test.each([
    ['complete', [first, second], false, undefined],
    ['complete', [first], false, 'FALSE COMPLETE'],
    ['complete', [first, second], true, 'FALSE COMPLETE'],
    ['incomplete', [first, second], false, 'FALSE ALARM'],
    ['incomplete', [first, second], true, undefined],
    ['estimated', [first, second], false, undefined],
  ])('of the verdict %s (%#)', (verdict, rows, unreachable, fault) => {
    expect(verdictFault(verdict, scoreTable(site, rows), unreachable)).toBe(fault);
  });

  test('of changes wants those that were made, and no others', () => {
    const added = { ...first, _change: 'added' };
    expect(changeFaults({ added: ['A-1'] }, [added])).toEqual([]);
    expect(changeFaults({ removed: ['A-1'] }, [added])).toEqual([
      'added: 1 listed, with 0 of the 0 expected',
      'removed: 0 listed, with 0 of the 1 expected',
    ]);
  });
});
