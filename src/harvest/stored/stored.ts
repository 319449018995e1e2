import { InputError } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import type { Field } from '../../core/query.ts';
import type { Row } from '../../core/row.ts';
import type { Connection, Scope } from '../../store/connection.ts';
import { type Linked, readAllLinked } from '../../store/linked.ts';
import { openStore, withStore } from '../../store/open.ts';
import { type PageHead, readPage, readPageHeads, readResponse, type StoredPage } from '../../store/pages.ts';
import { allValuesOf, countRecords, idOf } from '../../store/records.ts';
import { type Definition, describeDefinition } from '../definition.ts';
import { type ChangesOptions, changesOf } from '../history/changes.ts';
import { methodsNote, type Note } from '../output/methods-note.ts';
import { childTableOf, recordsOf, tableShapeOf, type StoredTable, tableOf } from '../output/rows.ts';
import type { Report } from '../report.ts';
import { openJournal } from '../run/journal.ts';
import { tableColumnsOf, type Harvest, type Run } from '../state.ts';
import { readHarvests, readLatestRuns } from './runs.ts';

/** A harvest in a store, as last reported. */
export interface HarvestSummary {
  name: string;
  definition: Definition;
  report: Report | null;
  /** The fields of its search form. */
  fields: Field[];
}

/** A record, with the place of its first sighting: `page(record.page).sightings[record.place]`. */
export interface PlacedRecord {
  id: string;
  values: Row;
  page: number;
  place: number;
}

/** A snapshot of one run of a harvest. Reading it costs the site nothing. Close it when done. */
export interface StoredHarvest extends HarvestSummary {
  report: Report;
  /** A later run that was passed over, because a check holds it or it is under way. */
  later: Pick<Report, 'run' | 'held'> | null;
  table(options?: { meta?: boolean }): StoredTable;
  /** The lists from detail pages, by name. */
  childTables(): Map<string, StoredTable>;
  records(): AsyncGenerator<PlacedRecord[]>;
  /** Whether the run reads each record's own page. */
  details: boolean;
  /** The documents that it downloaded, each with the folder that it was saved in. */
  documents(): AsyncGenerator<NonNullable<Linked['file']>>;
  /** What the run added, changed and removed. A first run has no changes. */
  changes(options?: ChangesOptions): Promise<StoredTable>;
  pages(): AsyncGenerator<PageHead>;
  page(id: number): Promise<StoredPage & { response: HttpResponse | null }>;
  methodsNote(): Promise<Note>;
  close(): Promise<void>;
}

/** The run of a harvest that is fit to be read. */
export interface FoundRun {
  harvest: Harvest;
  run: Run;
  report: Report;
  scope: Scope;
}

/** Finds a harvest by name, or the only one. */
export async function findHarvest({ database, label }: Connection, name?: string): Promise<Harvest> {
  const [harvest, another] = await readHarvests(database, name);
  if (!harvest || another) {
    const all = await readHarvests(database);
    const listed = all.slice(0, 20).map((entry) => `\n  ${entry.name}  ${describeDefinition(entry.definition)}`);
    const problem = another ? `${all.length} harvests` : `no harvest${name === undefined ? '' : ` named "${name}"`}`;
    throw new InputError(
      `The store ${label} holds ${problem}.${all.length > 0 ? ` Choose one with --harvest:${listed.join('')}` : ''}`,
    );
  }
  return harvest;
}

/** The report of a run that is under way, or was killed, lags behind its pages. This gives it their figures. */
async function caughtUp(scope: Scope, report: Report): Promise<Report> {
  const [records, { tally }] = [await countRecords(scope), await openJournal(scope)];
  const { coverage, remaining } = report;
  const whole = remaining && !remaining.atLeast ? remaining.records : null;
  const gaps = coverage.gaps.map((gap) =>
    whole !== null && gap.size === whole - report.records ? { ...gap, size: Math.max(0, whole - records) } : gap,
  );
  const estimate = whole ? Math.min(1, records / whole) : null;
  return {
    ...report,
    records,
    pages: tally.pages,
    totalRequests: Math.max(report.totalRequests, tally.requests),
    coverage: records === report.records ? coverage : { ...coverage, estimate, interval: null, gaps },
  };
}

/**
 * Finds a run of a harvest. Without its `number` it takes the latest, or the one before a refresh that is under way,
 * was killed or is held. Every run is shown with the names and types that were chosen last.
 */
export async function findRun(store: Connection, name?: string, number?: number): Promise<FoundRun> {
  const [harvest, { database }] = [await findHarvest(store, name), store];
  const [latest, before] = await readLatestRuns(database, harvest.id, number);
  if (number !== undefined && latest?.run !== number) {
    throw new InputError(`The harvest "${harvest.name}" has no run ${number}. Its latest is run ${latest?.run ?? 0}.`);
  }
  const underWay = !latest?.report || latest.held !== null || latest.report.stopped?.reason === 'running';
  const run = underWay && before && number === undefined ? before : latest;
  if (!run?.report) throw new InputError(`The harvest "${harvest.name}" has no page yet. Run it first.`);
  const scope = { database, harvest: harvest.id, run: run.run };
  const [newest = run] = number === undefined ? [latest] : await readLatestRuns(database, harvest.id);
  run.state.recipe.columns.user = newest.state.recipe.columns.user;
  const isRunning = run.report.stopped?.reason === 'running';
  const report = {
    ...(isRunning ? await caughtUp(scope, run.report) : run.report),
    ...((isRunning || run.report.columnChoices || run.state.recipe.columns.user) && tableColumnsOf(run.state)),
  };
  return { harvest, run, report, scope };
}

export function listStoredHarvests(location: string): Promise<HarvestSummary[]> {
  return withStore(location, 'read', async (store) => {
    const summaries: HarvestSummary[] = [];
    for (const { id, name, definition } of await readHarvests(store.database)) {
      const [latest] = await readLatestRuns(store.database, id);
      summaries.push({
        name,
        definition,
        report: latest?.report ?? null,
        fields: latest?.state.start?.outline.fields ?? [],
      });
    }
    return summaries;
  });
}

export async function openStoredHarvest(location: string, name?: string, run?: number): Promise<StoredHarvest> {
  const store = await openStore(location, 'read');
  try {
    const found = await findRun(store, name, run);
    const { harvest, report, scope } = found;
    const [latest] = run === undefined ? await readLatestRuns(store.database, harvest.id) : [];
    return {
      name: harvest.name,
      definition: harvest.definition,
      report,
      fields: found.run.state.start?.outline.fields ?? [],
      later: latest && latest.run > report.run ? { run: latest.run, held: latest.held ?? undefined } : null,
      table: ({ meta } = {}) => tableOf(scope, report, meta),
      childTables: () => new Map(report.childTables.map((child) => [child.name, childTableOf(scope, child, report)])),
      async *records() {
        const { rowOf } = tableShapeOf(report.columns, report);
        for await (const records of recordsOf(scope, report)) {
          yield records.map((record) => {
            const { page, place } = record;
            return { id: idOf(record), values: rowOf(allValuesOf(record)), page, place };
          });
        }
      },
      details: found.run.state.details,
      async *documents() {
        for await (const { file } of readAllLinked(scope)) if (file) yield file;
      },
      changes: (options = {}) => changesOf(found, options),
      pages: () => readPageHeads(scope),
      page: async (id) => ({ ...(await readPage(scope, id)), response: await readResponse(scope, id) }),
      methodsNote: () => methodsNote(scope, report),
      close: () => store.close(),
    };
  } catch (error) {
    await store.close();
    throw error;
  }
}
