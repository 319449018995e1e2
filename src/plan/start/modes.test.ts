import { expect, test } from 'vitest';
import { plainDesign } from '../../../bench/simulation/design.ts';
import { choicesOf, field } from '../../../bench/simulation/form.ts';
import { runPlanner } from '../../../bench/simulation/run.ts';
import { createSite } from '../../../bench/simulation/site.ts';

const STARTS = ['Al', 'Bren', 'Cor', 'Dun', 'Mar', 'Sel', 'Tor'];
const ENDS = ['wick', 'mere', 'holt', 'stead', 'combe', 'dale'];
const nameAt = (index) => STARTS[index % 7] + ENDS[index % 6];
const dayAt = (index) => new Date(Date.UTC(2024, 6, 1 + index * 9)).toISOString().slice(0, 10);
const RECORDS = Array.from({ length: 42 }, (_, id) => ({
  id,
  row: {
    surname: nameAt(id),
    agent: id % 4 ? nameAt(id + 9) : '',
    received: dayAt(id),
    decided: id % 4 ? dayAt(id + 3) : '',
  },
}));
const MATCHES = {
  whole: (value, text) => value === text,
  other: (value, text) => value !== text,
  start: (value, text) => value.startsWith(text),
  part: (value, text) => value.includes(text),
};
const select = (settings, changes = {}) =>
  field('by', { choices: choicesOf(settings), initial: settings[0], ...changes });
const dates = ['from', 'to'].map((bound) => field(bound, { hint: 'date', bound, accepts: { type: 'date' } }));
const { outline } = createSite(plainDesign({ size: 1 }));

/** A site that needs every box filled in. */
function harvest(fields, fits, all = RECORDS) {
  function read(sent) {
    const query = { ...Object.fromEntries(fields.map(({ name, initial }) => [name, initial])), ...sent };
    if (Object.values(query).includes('')) return { kind: 'invalid', records: [], next: null };
    const records = all.filter((record) => fits(record, query));
    const total = { count: records.length, precision: 'exact' };
    return { kind: records.length > 0 ? 'results' : 'empty', records, total, next: null };
  }
  const { found, coverage, planner } = runPlanner({ read, outline: { ...outline, fields } });
  return { size: found.size, verdict: coverage.verdict, role: planner.controls().choices.by };
}

test.each([
  ['an operator', select(['whole', 'other', 'part', 'start'], { hint: 'operator' })],
  ['a select in unknown words', select(['whole', 'part', 'start'])],
])('a box that %s presets to whole values is asked for their starts', (_name, by) => {
  const fits = ({ row }, query) => MATCHES[query.by](row.surname.toLowerCase(), query.text.toLowerCase());
  expect(harvest([by, field('text')], fits)).toEqual({ size: 42, verdict: 'complete', role: 'mode' });
});

test('a select with records of its own under each choice is not held', () => {
  const fits = ({ id, row }, { by, text }) =>
    String(id % 2) === by && row.surname.toLowerCase().startsWith(text.toLowerCase());
  expect(harvest([select(['0', '1']), field('text')], fits)).toMatchObject({ size: 42, verdict: 'complete' });
});

test('a box is applied to the value that no record lacks', () => {
  const fits = ({ row }, { by, text }) => row[by].toLowerCase().startsWith(text.toLowerCase());
  expect(harvest([select(['agent', 'surname']), field('text')], fits)).toMatchObject({ size: 42, verdict: 'complete' });
});

test('a box is applied to another value where only one record lacks the first', () => {
  const agentOf = ({ id, row }) => (id === 17 ? '' : row.agent || 'Marwick');
  const records = RECORDS.map((record) => ({ ...record, row: { ...record.row, agent: agentOf(record) } }));
  const fits = ({ row }, { by, text }) => row[by].toLowerCase().startsWith(text.toLowerCase());
  expect(harvest([select(['agent', 'surname']), field('text')], fits, records).size).toBe(42);
});

test.each([null, 'operator'])('a range is applied to each of its dates, with the hint %s', (hint) => {
  const fits = ({ row }, { by, from, to }) => row[by] >= from && row[by] <= to;
  const result = harvest([select(['decided', 'received'], { hint }), ...dates], fits);
  expect(result).toEqual({ size: 42, verdict: 'complete', role: 'partition' });
});

test('a range that is too long for the site is not taken for an empty one under another choice', () => {
  const fits = ({ id, row }, { by, from, to }) =>
    Date.parse(to) - Date.parse(from) < 8e9 && row.received >= from && row.received <= to && id < 3 === (by === 'old');
  expect(harvest([select(['new', 'old']), ...dates], fits).size).toBe(42);
});
