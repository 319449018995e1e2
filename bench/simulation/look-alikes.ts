import { countsOf } from '../../src/core/collections.ts';
import { seededRandom } from '../../src/core/random.ts';
import type { Row, Sighting } from '../../src/core/row.ts';
import { openCollector } from '../../src/harvest/run/collector.ts';
import { readPageFacts } from '../../src/harvest/run/journal.ts';
import { catchUp, showPage } from '../../src/harvest/run/planning.ts';
import { learnerOf } from '../../src/harvest/run/reader.ts';
import { freshState } from '../../src/harvest/state.ts';
import { createPlanner, type Planner, placeOf } from '../../src/plan/index.ts';
import type { Scope } from '../../src/store/connection.ts';
import { withScratchStore } from '../../src/store/open.ts';
import { readRecords } from '../../src/store/records.ts';
import { addRun } from '../../src/store/runs.ts';
import type { Design } from './design.ts';
import type { Verdict } from './judge.ts';
import { isAskable, isReachable } from './reach.ts';
import { type Item, itemsOf } from './records.ts';
import { DEFAULTS } from './run.ts';
import { createSite, type Page, type SimulatedSite } from './site.ts';

// Other simulated sites say which record each row is. These show only rows with no link, which go through the real
// collector and store.

/** What tells a site's look-alikes apart, or that it pins rows to its pages. */
export type RowKind = 'hidden ids' | 'row numbers' | 'counts' | 'pinned rows';

const TWIN_SHARE = 0.03;
const PINNED: Row[] = [
  { number: 'N1', name: 'Opening hours' },
  { number: 'N2', name: 'Fees' },
];

/** Whether a site's counts can show that the choices of its first select exclude each other. */
export function hasTellingCounts({ selects: [select], totals, capKind }: Design): boolean {
  return (
    select?.kind === 'optional' && select.blanks === 0 && totals === 'exact' && ['none', 'stated'].includes(capKind)
  );
}

function withTwins(design: Design, kind: RowKind): Item[] {
  const random = seededRandom(design.seed + 4_000_000);
  const items = itemsOf(design);
  if (kind === 'pinned rows') return items;
  const twins = items.filter(() => random() < TWIN_SHARE);
  return items.concat(
    twins.map((item, at) => {
      const other = ((item.choices[0] ?? 0) + 1) % (design.selects[0]?.choices ?? 1);
      return {
        ...item,
        id: items.length + at,
        choices: kind === 'counts' ? item.choices.with(0, other) : item.choices,
      };
    }),
  );
}

function sightingsOf({ records }: Page, kind: RowKind, firstRow: number): Sighting[] {
  const place = { url: null, text: '', start: 0, end: 0 };
  const listed = records.map(({ id, row }, at) => ({
    ...place,
    values: kind === 'row numbers' ? { row: `${firstRow + at}`, ...row } : row,
    ...(kind === 'hidden ids' && { hidden: { 'tr id 1': `r${at}`, 'input value 1': `${(id * 7919) % 100_003}` } }),
  }));
  return kind === 'pinned rows' && listed.length > 0
    ? [...PINNED.map((values) => ({ ...place, values })), ...listed]
    : listed;
}

async function collect(scope: Scope, site: SimulatedSite, kind: RowKind): Promise<Planner> {
  const { outline, design } = site;
  const state = { ...freshState(), start: { outline, pinned: {} } };
  state.approved.lists = true;
  await addRun(scope, new Date(0).toISOString(), state);
  const collector = await openCollector(scope, state, learnerOf(state));
  const replan = async (): Promise<Planner> =>
    createPlanner(outline, { ...DEFAULTS, stored: { pages: await readPageFacts(scope), controls: null } });
  for (let planner = await replan(); ; ) {
    const step = await catchUp(planner, scope, state);
    if (step.ask === 'nothing' || step.ask === 'approval') {
      if (!(await collector.settle('final'))) return planner;
      planner = await replan();
      continue;
    }
    const place = placeOf(step);
    const shown: Page =
      step.ask === 'page' ? site.read(step.query, step.cursor) : { kind: 'empty', next: null, records: [] };
    const { records: _records, ...said } = shown;
    const answer = {
      ...said,
      requests: 1,
      bytes: 0,
      repeat: 0,
      ...(step.ask === 'fields' && { fields: outline.fields }),
    };
    const sightings = sightingsOf(shown, kind, (place.pageNumber - 1) * design.pageSize + 1);
    showPage(planner, (await collector.add({ ...place, answer, sightings, fetchedAt: '' }, null)).page);
    if (await collector.settle('if due')) planner = await replan();
  }
}

/** Harvests a site whose rows must be told apart. The table must have each row as often as the site has. */
export function judgeRows(design: Design, kind: RowKind): Promise<Verdict> {
  const site = createSite(design, withTwins(design, kind));
  return withScratchStore(async ({ database }) => {
    const scope = { database, harvest: 1, run: 1 };
    const coverage = (await collect(scope, site, kind)).coverage();
    const numbers: unknown[] = [];
    for await (const records of readRecords(scope)) numbers.push(...records.map(({ values }) => values.number));
    const held = countsOf(numbers);
    const lacks = (items: Item[]): boolean =>
      [...countsOf(items.map(({ row }) => row.number))].some(([number, count]) => (held.get(number) ?? 0) < count);
    const askable = site.items.filter((item) => isAskable(design, item));
    const isWhole = !lacks(askable);
    const isFalselyComplete = coverage.complete && !isWhole && lacks(askable.filter((item) => isReachable(site, item)));
    return { coverage, isWhole, isFalselyComplete };
  });
}
