import { InputError } from '../core/errors.ts';
import { describeSearch, type Field } from '../core/query.ts';
import type { Definition, Report } from '../index.ts';
import type { ColumnChoice, HarvestCard, HarvestKey, HarvestView, Listing } from './contract.ts';
import { MANNERS, RUN } from './requests.ts';
import type { Runner, Runners } from './runners.ts';
import type { Services } from './services.ts';
import type { Summary } from './summaries.ts';

// What the app is shown of a harvest: from its runner while it runs, and else from its store.

/** The harvest is not in the folder, or no longer. */
export class NotFoundError extends InputError {}

export function notFound({ file }: HarvestKey): InputError {
  return new NotFoundError(`There is no such harvest in ${file}. It may have been moved or deleted.`);
}

/** The store of a run is left unread while it goes on: a reader would keep it from ending as one plain file. */
export function runningNow(runners: Runners): Runner[] {
  return runners.all().filter(({ activity }) => activity === 'running');
}

function pinsOf({ set }: Definition, fields: Field[]): string {
  return Object.keys(set).length > 0 ? describeSearch(set, fields) : '';
}

function runningCardOf({ key, definition, request, watcher, fields }: Runner): HarvestCard {
  return {
    ...key,
    definition,
    title: request.title ?? '',
    pins: fields.length > 0 ? pinsOf(definition, fields) : '',
    records: watcher.snapshot().records,
    report: null,
    activity: 'running',
    isBeforeRefresh: false,
  };
}

/** The runner of a harvest that rests. What it knows no longer holds once another process has run or deleted the harvest. */
function restingRunnerOf(runners: Runners, key: HarvestKey, report: Report | null): Runner | undefined {
  const markOf = (one: Report | null): string => JSON.stringify(one && [one.run, one.pages, one.stopped?.reason]);
  const left = runners.of(key)?.left;
  if (left && markOf(left) !== markOf(report)) runners.forget(key);
  return runners.of(key);
}

function restingCardOf(key: HarvestKey, summary: Omit<Summary, 'name'>, title: string, runner?: Runner): HarvestCard {
  const { definition, fields, report, isBeforeRefresh = false } = summary;
  const activity = runner?.activity ?? 'idle';
  const pins = pinsOf(definition, fields);
  return { ...key, title, definition, pins, records: report?.records ?? 0, report, activity, isBeforeRefresh };
}

/** The harvests in the folder: those that are running, and then the latest first. */
export async function listingOf({ folder, runners }: Services): Promise<Listing> {
  const running = runningNow(runners).map(runningCardOf);
  const { found, unreadable } = await folder.list(running.map(({ file }) => file));
  const resting: HarvestCard[] = [];
  for (const entry of found) {
    const key = { file: entry.file, name: entry.name };
    // Settings that cannot be read are told of when their harvest is opened.
    const title = (await folder.preferences(key).catch(() => null))?.title ?? '';
    resting.push(restingCardOf(key, entry, title, restingRunnerOf(runners, key, entry.report)));
  }
  resting.sort((left, right) => (right.report?.endedAt ?? '').localeCompare(left.report?.endedAt ?? ''));
  return { folder: folder.path, harvests: [...running, ...resting], unreadable };
}

/** The table's columns with the user's choices. Where a new column has the name that another was given, none is renamed. */
function chosenColumns(columns: string[], choices: ColumnChoice[]): ColumnChoice[] {
  const chosen = columns.map(
    (column) => choices.find((choice) => choice.column === column) ?? { column, title: column, hidden: false },
  );
  const clash = new Set(chosen.map(({ title }) => title)).size < chosen.length;
  return clash ? chosen.map((choice) => ({ ...choice, title: choice.column })) : chosen;
}

/** What this studio's last run of a harvest has to tell. */
function doingsOf(
  runner: Runner | undefined,
): Omit<HarvestView, keyof HarvestCard | 'manners' | 'columns' | 'erased' | 'version'> {
  return {
    live: runner && runner.activity !== 'idle' ? runner.watcher.snapshot() : null,
    failure: runner?.failure ?? null,
    lastRequest: RUN.omit({ cookie: true }).parse(runner?.request ?? {}),
    isStalled: runner?.left?.stopped?.reason === 'budget' && !runner.hasGained,
    notices: runner?.notices ?? [],
  };
}

export async function viewOf({ folder, runners }: Services, key: HarvestKey): Promise<HarvestView> {
  const { title, manners, columns } = await folder.preferences(key);
  const summary = runners.of(key)?.activity === 'running' ? null : await folder.find(key);
  const runner = runners.of(key);
  if (runner?.activity === 'running')
    return {
      ...runningCardOf(runner),
      ...doingsOf(runner),
      manners: MANNERS.parse(runner.request),
      columns,
      erased: [],
      version: '',
    };
  const last = restingRunnerOf(runners, key, summary?.report ?? null);
  const known = summary ?? (last && { definition: last.definition, fields: [], report: null, version: '' });
  if (!known) throw notFound(key);
  const report = key.run ? await folder.read(key, async (stored) => stored.report) : known.report;
  return {
    ...restingCardOf(key, { ...known, report }, last?.request.title ?? title, last),
    ...doingsOf(last),
    manners: last ? MANNERS.parse(last.request) : manners,
    columns: chosenColumns(report?.columns ?? [], columns),
    erased: report?.columnChoices?.drop ?? last?.request.erased ?? [],
    version: known.version,
  };
}

/** The fields of a harvest's form, in whose words its searches are told. */
export async function fieldsOf({ folder, runners }: Services, key: HarvestKey): Promise<Field[]> {
  const runner = runners.of(key);
  return runner?.activity === 'running' ? runner.fields : ((await folder.find(key))?.fields ?? []);
}
