import { rmdir } from 'node:fs/promises';
import { InputError } from '../core/errors.ts';
import { describeSearch, type Field } from '../core/query.ts';
import { type Definition, harvest, type HarvestOptions, nameHarvest, type Report } from '../index.ts';
import { definitionFor, type History, readHistory } from '../internal.ts';
import type { ColumnChoice, HarvestCard, HarvestKey, HarvestView, Listing, NewHarvest } from './contract.ts';
import type { DemoSite } from './demo-site.ts';
import { linksOf } from './documents.ts';
import { type Folder, STORE_EXTENSION, type Summary } from './folder.ts';
import type { RecipeShelf } from './recipes.ts';
import { MANNERS, RUN } from './requests.ts';
import { identifyingSettings, type KeptSettings, type Runner, type Runners } from './runners.ts';
import { addressOf } from './search-page.ts';

const NO_HISTORY: History = { curve: [], slices: [] };

/** Everything that one studio works with. */
export interface Workshop {
  folder: Folder;
  runners: Runners;
  demo: DemoSite;
  recipes: RecipeShelf;
  /** The login cookie that was last typed for each address. It is held here alone, and in no file or browser. */
  cookies: Map<string, string>;
}

/** The harvest is not in the folder, or no longer. */
export class NotFoundError extends InputError {}

function notFound({ file }: HarvestKey): InputError {
  return new NotFoundError(`There is no such harvest in ${file}. It may have been moved or deleted.`);
}

/** The store of a run is left unread while it goes on: a reader would keep it from ending as one plain file. */
function runningNow(runners: Runners): Runner[] {
  return runners.all().filter(({ activity }) => activity === 'running');
}

/** The key of a harvest whose store is free to be read or changed. Throws while it runs. */
export function requireResting({ runners }: Workshop, key: HarvestKey): HarvestKey {
  if (runners.of(key)?.activity === 'running') throw new InputError('The harvest is running. Pause it first.');
  return key;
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
export async function listingOf({ folder, runners }: Workshop): Promise<Listing> {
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

export async function chooseColumns({ folder }: Workshop, key: HarvestKey, columns: ColumnChoice[]): Promise<void> {
  if (!(await folder.find(key))) throw notFound(key);
  const titles = columns.map(({ title }) => title);
  const repeated = titles.find((title, index) => titles.indexOf(title) < index);
  if (repeated) throw new InputError(`Two columns are called "${repeated}". Give each a name of its own.`);
  if (titles.some((title) => title.startsWith('_'))) {
    throw new InputError('Names that start with "_" are kept for Dredge’s own columns. Choose another.');
  }
  if (columns.every(({ hidden }) => hidden)) throw new InputError('Keep at least one column.');
  await folder.remember(key, { columns });
}

/** What this studio's last run of a harvest has to tell. */
function doingsOf(
  runner: Runner | undefined,
): Omit<HarvestView, keyof HarvestCard | 'manners' | 'columns' | 'version'> {
  return {
    live: runner && runner.activity !== 'idle' ? runner.watcher.snapshot() : null,
    failure: runner?.failure ?? null,
    lastRequest: RUN.omit({ cookie: true }).parse(runner?.request ?? {}),
    isStalled: runner?.left?.stopped?.reason === 'budget' && !runner.hasGained,
    notices: runner?.notices ?? [],
  };
}

export async function viewOf({ folder, runners }: Workshop, key: HarvestKey): Promise<HarvestView> {
  const { title, manners, columns } = await folder.preferences(key);
  const summary = runners.of(key)?.activity === 'running' ? null : await folder.find(key);
  const runner = runners.of(key);
  if (runner?.activity === 'running')
    return {
      ...runningCardOf(runner),
      ...doingsOf(runner),
      manners: MANNERS.parse(runner.request),
      columns,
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
    version: known.version,
  };
}

/** The fields of a harvest's form, in whose words its searches are told. */
export async function fieldsOf({ folder, runners }: Workshop, key: HarvestKey): Promise<Field[]> {
  const runner = runners.of(key);
  return runner?.activity === 'running' ? runner.fields : ((await folder.find(key))?.fields ?? []);
}

async function keptSettings({ folder }: Workshop, key: HarvestKey, request?: Runner['request']): Promise<KeptSettings> {
  const [links, { expect, hours }] = [await linksOf(folder, key), request?.recipe ?? (await folder.preferences(key))];
  return { files: (request?.documents ?? links.documents) ? links.folder : undefined, expect, hours };
}

/** Changes how a stored harvest is read, and reads it again. The site is asked nothing. */
export async function editRecipe(workshop: Workshop, key: HarvestKey, changes: Partial<HarvestOptions>): Promise<void> {
  const { definition } = await viewOf(workshop, requireResting(workshop, key));
  const options = {
    ...identifyingSettings({ key, store: workshop.folder.storeOf(key), definition }),
    ...(await keptSettings(workshop, key)),
    ...changes,
    // A run that is stopped from the start reads the store, and cannot ask the site for anything.
    signal: AbortSignal.abort(),
  };
  await workshop.folder.edit(key, () => harvest(options));
  workshop.runners.forget(key);
}

export async function launch(
  workshop: Workshop,
  key: HarvestKey,
  definition: Definition,
  request: Runner['request'],
): Promise<void> {
  const { folder, runners, demo } = workshop;
  const { report, fields = [], isBeforeRefresh } = (await folder.find(key)) ?? {};
  const goesOn = report && !isBeforeRefresh && (report.stopped || !request.refresh);
  const before = goesOn ? await readHistory(folder.storeOf(key), key.name) : NO_HISTORY;
  const kept = await keptSettings(workshop, key, request);
  runners.start({
    key,
    store: folder.storeOf(key),
    definition,
    request,
    kept,
    before,
    fields,
    onStored: () =>
      folder.remember(key, {
        title: request.title,
        manners: request,
        demo: demo.isAt(definition.url),
        ...(request.documents !== undefined && { documents: request.documents }),
        expect: kept.expect,
        hours: kept.hours,
      }),
  });
}

/** Sets how an unfinished harvest will go on. */
async function chooseManners({ folder, runners }: Workshop, key: HarvestKey, request: NewHarvest): Promise<void> {
  const { delay, maxRequests, contact, cookie } = request;
  const manners = { ...(await folder.preferences(key)).manners, delay, maxRequests, contact };
  Object.assign(runners.of(key)?.request ?? {}, manners, cookie && { cookie });
  await folder.remember(key, { manners });
}

/** Starts on a sample of a site. Where the folder has that very harvest, it is shown as it stands instead. */
export async function startHarvest(workshop: Workshop, request: NewHarvest): Promise<HarvestKey> {
  const settings = { url: await addressOf(request), form: request.form, set: request.set };
  const name = await nameHarvest(settings);
  const running = runningNow(workshop.runners).map(({ key }) => key);
  const same = running.find((key) => key.name === name);
  if (same) return same;
  const known = (await workshop.folder.list(running.map(({ file }) => file))).found.find(
    (entry) => entry.name === name,
  );
  const key = { file: known?.file ?? `${name}${STORE_EXTENSION}`, name };
  if (request.cookie) workshop.cookies.set(settings.url, request.cookie);
  if (!known?.report?.records) await launch(workshop, key, await definitionFor(settings), request);
  else if (known.report.stopped) await chooseManners(workshop, key, request);
  return key;
}

/** Resumes or refreshes a harvest. Unless it is given a new cookie, it keeps the one that it last had. */
export async function continueHarvest(workshop: Workshop, key: HarvestKey, request: Runner['request']): Promise<void> {
  const { definition, title, report } = await viewOf(workshop, key);
  if ((await workshop.folder.preferences(key)).demo) await workshop.demo.serve(definition.url);
  // A key in the address is not stored either.
  const last = workshop.runners.of(key);
  // What a first run was told is in no store until the site has answered.
  const first = report ? {} : { recipe: last?.request.recipe, documents: last?.request.documents };
  await launch(workshop, key, last?.definition ?? definition, {
    ...first,
    title,
    approved: last?.request.approved,
    cookie: last?.request.cookie ?? workshop.cookies.get(definition.url),
    ...request,
  });
}

export async function renameHarvest(workshop: Workshop, key: HarvestKey, title: string): Promise<void> {
  const [{ version }, runner] = [await viewOf(workshop, key), workshop.runners.of(key)];
  if (runner) runner.request.title = title;
  if (version || runner?.fields.length) await workshop.folder.remember(key, { title });
}

/** Stops a harvest, and deletes all that is stored of it. Its documents are the user's files, and stay. */
export async function deleteHarvest({ folder, runners }: Workshop, key: HarvestKey): Promise<void> {
  await runners.of(key)?.halt('idle');
  const { folder: documents } = await linksOf(folder, key).catch(() => ({ folder: null }));
  if (await folder.find(key)) await folder.remove(key);
  // This fails unless the folder is empty.
  if (documents) await rmdir(documents).catch(() => {});
  runners.forget(key);
}

/**
 * Deletes a sample that the user has turned down, and gives the address at which to set up another. Anything more than a
 * sample is theirs to delete.
 */
export async function discardSample(workshop: Workshop, key: HarvestKey): Promise<string> {
  const { folder, runners, demo } = workshop;
  const { definition, report, activity } = await viewOf(workshop, key);
  const { url } = runners.of(key)?.definition ?? definition;
  const isDemo = (await folder.preferences(key)).demo;
  const isFirst = activity === 'idle' && report?.run === 1;
  // A harvest also waits for approval before its detail pages, and when it has outlasted its estimate.
  const isSample = async (): Promise<boolean> =>
    report?.stopped?.reason === 'approval' && !(await readHistory(folder.storeOf(key), key.name)).pastSample;
  if (isFirst && (report.records === 0 || (await isSample()))) await deleteHarvest(workshop, key);
  return isDemo ? demo.serve() : url;
}
