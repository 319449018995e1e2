import { expect, test } from 'vitest';
import { plainDesign } from '../../../bench/simulation/design.ts';
import { choicesOf, field } from '../../../bench/simulation/form.ts';
import { runPlanner } from '../../../bench/simulation/run.ts';
import { createSite } from '../../../bench/simulation/site.ts';

const STARTS = ['Al', 'Bren', 'Cor', 'Dun', 'Mar', 'Sel', 'Tor'];
const ENDS = ['wick', 'mere', 'holt', 'stead', 'combe', 'dale'];
const TOWNS = ['North', 'South', 'West'];
const RECORDS = Array.from({ length: 41 }, (_, id) => ({
  id,
  row: {
    name: STARTS[id % 7] + ENDS[id % 6],
    town: TOWNS[id % 3],
    filed: new Date(Date.UTC(2024, 6, 1 + id * 9)).toISOString().slice(0, 10),
  },
}));
const dates = ['from', 'to'].map((bound) => field(bound, { hint: 'date', bound, accepts: { type: 'date' } }));
const towns = field('town', { choices: [{ setting: '', label: 'All', neutral: true }, ...choicesOf(TOWNS)] });
const { outline } = createSite(plainDesign({ size: 1 }));

/** A site that wants any one field set, and whose box matches anywhere in a name. */
function harvest(others, all = RECORDS) {
  function read({ text = '', town = '', from = '', to = '' }) {
    if (text + town + from + to === '') return { kind: 'invalid', records: [], next: null };
    const records = all.filter(
      ({ row }) =>
        row.name.toLowerCase().includes(text.toLowerCase()) &&
        row.town.startsWith(town) &&
        row.filed >= from &&
        row.filed <= (to || '9'),
    );
    const total = { count: records.length, precision: 'exact' };
    return { kind: records.length > 0 ? 'results' : 'empty', records, total, next: null };
  }
  const { found, coverage } = runPlanner({ read, outline: { ...outline, fields: [field('text'), ...others] } });
  return { size: found.size, verdict: coverage.verdict };
}

test.each([
  ['a range', dates],
  ['a select', [towns]],
])('%s takes the place of keywords where any one field will do', (_name, others) => {
  expect(harvest(others)).toEqual({ size: 41, verdict: 'complete' });
});

test('records that lack a choice of that select are still found by words', () => {
  const records = RECORDS.map(({ id, row }) => ({ id, row: { ...row, town: id % 10 === 3 ? '' : row.town } }));
  expect(harvest([towns], records).size).toBe(41);
});

test('a box that takes no prefixes is still searched by words in a part that overflows', () => {
  const all = RECORDS.map(({ id, row }) => ({
    id,
    row: { ...row, name: `${STARTS[id % 7]}by ${ENDS[id % 6]}`, town: id < 33 ? 'North' : 'South' },
  }));
  function read({ number = '', text = '', town = '' }) {
    const found = all.filter(
      ({ row }) => !number && row.name.toLowerCase().includes(text.toLowerCase()) && row.town.startsWith(town),
    );
    return { kind: found.length > 0 ? 'results' : 'empty', records: found.slice(0, 25), next: null };
  }
  const fields = [field('number', { label: 'Order no.' }), field('text'), towns];
  expect(runPlanner({ read, outline: { ...outline, fields } }).found.size).toBe(41);
});

test('dates are needed where blank ones mean the latest, under every choice of a select', () => {
  function read({ town = 'North', from = '', to = '' }) {
    const first = from || (to ? '' : '2025-03-01');
    const records = RECORDS.filter(({ row }) => row.town === town && row.filed >= first && row.filed <= (to || '9'));
    const total = { count: records.length, precision: 'exact' };
    return { kind: records.length > 0 ? 'results' : 'empty', records, total, next: null };
  }
  const fields = [field('town', { choices: choicesOf(TOWNS), initial: 'North' }), ...dates];
  expect(runPlanner({ read, outline: { ...outline, fields } }).found.size).toBe(41);
});
