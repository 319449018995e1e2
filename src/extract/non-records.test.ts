import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { dataRows } from './discover/rows.ts';
import { completed } from './lists/complete.ts';
import { linesIn } from './lists/heading-lines.ts';
import { outlineOf } from './outline/outline.ts';
import { type Part, rangeOf, type Siblings, textIn } from './outline/part.ts';

const below = (part: Part): Part[] => [part, ...part.children.flatMap(below)];

/** The outline of a page, and its first part with a tag. */
function outlined(markup: string, tag: string) {
  const outline = outlineOf(pageFromText(markup, 'http://site.test/'));
  const part = below(outline.root).find((each) => each.tag === tag);
  if (!part) throw new Error(`The page has no ${tag}.`);
  return { outline, part };
}

describe('a row between two records', () => {
  const HEADER = ['Mill', 'Town', 'River', 'Built'];
  const row = (cells: string[]) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
  const box = (value = '') => `<input name="box" value="${value}">`;
  const menu = '<select name="menu"><option>Any</option><option>Wend</option></select>';

  test.each([
    ['the header again', HEADER, false],
    ['the header with a mark of the sort', ['Mill', 'Town', 'River', 'Built (newest first)'], false],
    ['values of which half are titles too', ['Mill', 'Town', 'Wend', '1790'], true],
    ['empty boxes', [box(), box(), box(), box()], false],
    ['a box that echoes the query', [box('alder'), box(), menu, box()], false],
    ['boxes of which half are filled', [box('Cole Mill'), box('Ashby'), box(), box()], true],
    ['a text beside empty boxes', ['Cole Mill', box(), box(), box()], true],
  ])('with %s', (_kind, cells, isRecord) => {
    const rows = [['Alder Mill', 'Ashby', 'Wend', '1821'], cells, ['Birch Mill', 'Colne', 'Tame', '1834']];
    const { outline, part } = outlined(`<table>${rows.map(row).join('')}</table>`, 'tbody');
    const kept = dataRows(outline, part, HEADER).map((each) => part.children.indexOf(each));
    expect(kept).toEqual(isRecord ? [0, 1, 2] : [0, 2]);
  });

  test.each([
    ['<td colspan=3>Zwischensumme Ashby<td>3.655', false],
    ['<td colspan=3>Cole Mill, site unknown<td>1790', true],
    ['<td>Total Milling<td><td><td>1790', true],
  ])('that reads %s', (cells, isRecord) => {
    const record = row(['Alder Mill', 'Ashby', 'Wend', '1821']);
    const { outline, part } = outlined(`<table>${record}<tr>${cells}</tr>${record}</table>`, 'tbody');
    expect(dataRows(outline, part, HEADER)).toHaveLength(isRecord ? 3 : 2);
  });
});

describe('headings among records', () => {
  const paper = (name: string) => `<p><a href="/papers/${name}.pdf">${name}</a></p>`;
  /** The texts of a list's records, each of which was taken to be the blocks at some places. */
  function textsOf(blocks: string[], places = blocks.map((_block, at) => [at])): string[] {
    const { outline, part } = outlined(`<main>${blocks.join('')}</main>`, 'main');
    const records = places.flatMap((own): Siblings[] => {
      const [first, ...rest] = part.children.filter((_child, at) => own.includes(at));
      return first ? [[first, ...rest]] : [];
    });
    return completed(outline, records).map((record) => textIn(outline, rangeOf(record)));
  }

  test.each([
    ['a marked heading is no record', '<h3>Older papers</h3>', []],
    ['a month is no record', '<p>March 2021</p>', []],
    ['an entry that only lacks its link is one', '<p>Withdrawn report</p>', ['Withdrawn report']],
  ])('%s', (_rule, block, kept) => {
    expect(textsOf([paper('Budget'), paper('Audit'), block, paper('Plan')])).toEqual([
      'Budget',
      'Audit',
      ...kept,
      'Plan',
    ]);
  });

  test('where records have no links, one that looks like a heading stays', () => {
    expect(textsOf(['<p>Budget</p>', '<p><b>Audit</b></p>', '<p>Plan</p>'])).toEqual(['Budget', 'Audit', 'Plan']);
  });

  test.each([
    ['is cut off if one like it stands above the list', '<h3>Finance</h3>', 'Budget'],
    ['stays if none does', '<p>All papers are public.</p>', 'Budget Housing'],
  ])('a heading that ends a record %s', (_rule, above, first) => {
    const blocks = [above, paper('Budget'), '<h3>Housing</h3>', paper('Audit'), paper('Plan')];
    expect(textsOf(blocks, [[1, 2], [3], [4]])).toEqual([first, 'Audit', 'Plan']);
  });
});

test.each([
  ['dates under two labels are one heading', 'Filed: 2 May 2021<br>Final: 9 May 2021', 1],
  ['dates under one label are two', 'Filed: 2 May 2021<br>Filed: 9 May 2021', 2],
  ['a date with no label starts another', 'Filed: 2 May 2021<br>9 May 2021', 2],
  ['so does one in a block of its own', '<p>Filed: 2 May 2021</p><p>Final: 9 May 2021</p>', 2],
])('%s', (_rule, markup, count) => {
  const { outline, part } = outlined(`<main>${markup}</main>`, 'main');
  const texts = linesIn(outline, part).map(({ text }) => text);
  expect(texts).toHaveLength(count);
  expect(texts.join(' ')).toBe(textIn(outline, part));
});
