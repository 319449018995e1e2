// Measures how well columns are matched: on invented registers and, given a folder of labelled result pages
// (SITE/N.truth.json, whose records have `cells`), on the two halves of each page, with unnamed, shuffled columns.
// Usage: [SEED=N] [TRIALS=N] [SHOW_WRONG=1] node build/bench/merge/matching.js [FOLDER...]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countsOf, groupBy } from '../../src/core/collections.ts';
import { seededRandom, shuffled } from '../../src/core/random.ts';
import type { Row } from '../../src/core/row.ts';
import { greatest, least, mean, shareOf } from '../../src/core/statistics.ts';
import { describeTable, mergeColumns } from '../../src/tables/merge/index.ts';
import { fillLayout } from './laid-out.ts';
import { LAWS, PLANNING } from './layouts.ts';
import { inventRegister } from './registers.ts';

interface KnownTable {
  fields: Map<string, string>;
  rows: Row[];
}

/** What became of one column. It is wrong in a merged column where another field is at least as common as its own. */
interface Placement {
  field: string;
  merged: string;
  isMatched: boolean;
  isWrong: boolean;
  isDoubtful: boolean;
}

const [TRIALS, REGISTERS] = [Number(process.env.TRIALS ?? 20), 50];

async function place(tables: KnownTable[]): Promise<Placement[]> {
  const described = await Promise.all(
    tables.map(({ fields, rows }, index) =>
      describeTable(String(index), { columns: [...fields.keys()], rows: () => [rows] }),
    ),
  );
  return mergeColumns(described.map(({ columns }) => columns)).flatMap(({ name: merged, members, doubtful }) => {
    const fields = members.map(({ source, name }) => tables[Number(source)]?.fields.get(name) ?? '');
    const counts = [...countsOf(fields)];
    return members.map((member, index) => {
      const field = fields[index] ?? '';
      const own = fields.filter((each) => each === field).length;
      const isWrong = counts.some(([other, count]) => other !== field && count >= own);
      if (isWrong && process.env.SHOW_WRONG)
        console.log(`${field} "${member.name}" (${member.example}) in ${merged}: ${counts.join(' ')}`);
      return { field, merged, isMatched: members.length > 1, isWrong, isDoubtful: doubtful.has(member) };
    });
  });
}

/** For each field, the share of its columns that are in its fullest merged column. */
function togetherness(placements: Placement[]): Map<string, number> {
  const byField = [...groupBy(placements, ({ field }) => field)];
  return new Map(
    byField.map(([field, own]) => [
      field,
      greatest([...countsOf(own.map(({ merged }) => merged)).values()]) / own.length,
    ]),
  );
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

function describeErrors(placements: Placement[]): string {
  const matched = placements.filter(({ isMatched }) => isMatched);
  const wrong = matched.filter(({ isWrong }) => isWrong);
  const marked = (some: Placement[]): string => percent(mean(some.map(({ isDoubtful }) => Number(isDoubtful))));
  return `${matched.length} of ${placements.length} columns matched, ${marked(matched)} marked doubtful; ${wrong.length} wrong (${percent(wrong.length / matched.length)}), ${marked(wrong)} of those marked`;
}

async function measure(kind: string, invent: (random: () => number) => KnownTable[]): Promise<void> {
  const trials: Placement[][] = [];
  for (let seed = 1; seed <= TRIALS; seed++)
    trials.push(await place(invent(seededRandom(seed + Number(process.env.SEED ?? 0)))));
  console.log(`${TRIALS} merges of ${REGISTERS} registers of ${kind}: ${describeErrors(trials.flat())}`);
  for (const [field, shares] of groupBy(
    trials.flatMap((trial) => [...togetherness(trial)]),
    ([each]) => each,
  )) {
    const values = shares.map(([, share]) => share);
    console.log(`  ${field}: ${percent(mean(values))} in one column, ${percent(least(values))} at worst`);
  }
}

await measure('tenders', (random) =>
  Array.from({ length: REGISTERS }, () => inventRegister(random)).map(({ fields, row }) => ({
    fields,
    rows: Array.from({ length: 10 + Math.floor(random() * 40) }, (_, index) => row(index)),
  })),
);
for (const [kind, layouts] of Object.entries({ 'planning applications': PLANNING, laws: LAWS })) {
  const lines = layouts.trim().split('\n');
  await measure(kind, (random) => lines.map((layout) => fillLayout(layout, random)));
}

/** The first and the second half of a page's records. Each lacks a column that the other has, so some must stay alone. */
function halvesOf(path: string): KnownTable[] {
  const { records } = JSON.parse(readFileSync(path, 'utf8')) as { records: { cells: (string | null)[] }[] };
  const middle = records.length >> 1;
  const random = seededRandom(records.length);
  const places = shuffled(random, [...(records[0]?.cells.keys() ?? [])]).filter(
    (index) => shareOf(records, ({ cells }) => Boolean(cells[index])) > 0.5,
  );
  return [records.slice(0, middle), records.slice(middle)].map((half, side) => {
    const kept = shuffled(
      random,
      places.filter((_, index) => places.length < 4 || index !== side),
    );
    const fields = new Map(kept.map((index, position) => [`field_${side * 100 + position}`, String(index)]));
    const rowOf = (cells: (string | null)[]): Row =>
      Object.fromEntries([...fields].map(([name, index]) => [name, cells[Number(index)] || null]));
    return { fields, rows: half.map(({ cells }) => rowOf(cells)) };
  });
}

for (const folder of process.argv.slice(2)) {
  const pages: Placement[][] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.truth.json')) pages.push(await place(halvesOf(join(folder, name))));
  }
  const pairs = pages
    .flatMap((page) => [...groupBy(page, ({ field }) => field).values()])
    .filter((own) => own.length === 2);
  const found = percent(shareOf(pairs, ([one, other]) => one?.merged === other?.merged));
  console.log(
    `${folder}, ${pages.length} pages: ${describeErrors(pages.flat())}; ${found} of ${pairs.length} true pairs found`,
  );
}
