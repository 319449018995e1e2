import { InputError } from '../core/errors.ts';
import { type Definition, harvest, type HarvestSettings, nameHarvest } from '../index.ts';
import { definitionFor, type History, readHistory } from '../internal.ts';
import type { ColumnChoice, HarvestCard, HarvestKey, HarvestView, Listing, NewHarvest } from './contract.ts';
import type { DemoSite } from './demo-site.ts';
import { linksOf } from './documents.ts';
import { type Folder, STORE_EXTENSION } from './folder.ts';
import type { RecipeShelf } from './recipes.ts';
import { MANNERS } from './requests.ts';
import { identifyingSettings, type KeptSettings, type Runner, type Runners } from './runners.ts';
import { addressOf } from './search-page.ts';

const NO_HISTORY: History = { curve: [], slices: [] };

/** Everything that one studio works with. */
export interface Workshop {
  folder: Folder;
  runners: Runners;
  demo: DemoSite;
  recipes: RecipeShelf;
}

function notFound({ file }: HarvestKey): InputError {
  return new InputError(`There is no such harvest in ${file}. It may have been moved or deleted.`);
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

function cardOf({ key, definition, request, watcher }: Runner): HarvestCard {
  return {
    ...key,
    definition,
    title: request.title ?? '',
    records: watcher.snapshot().records,
    report: null,
    activity: 'running',
  };
}

/** The harvests in the folder: those that are running, and then the latest first. */
export async function listingOf({ folder, runners }: Workshop): Promise<Listing> {
  const running = runningNow(runners).map(cardOf);
  const { found, unreadable } = await folder.list(running.map(({ file }) => file));
  const resting: HarvestCard[] = [];
  for (const entry of found) {
    // Settings that cannot be read are told of when their harvest is opened.
    const title = (await folder.preferences(entry).catch(() => null))?.title ?? '';
    resting.push({
      ...entry,
      title,
      records: entry.report?.records ?? 0,
      activity: runners.of(entry)?.activity ?? 'idle',
    });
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

export async function viewOf({ folder, runners }: Workshop, key: HarvestKey): Promise<HarvestView> {
  const { title, manners, columns } = await folder.preferences(key);
  const runner = runners.of(key);
  const doings = {
    live: runner && runner.activity !== 'idle' ? runner.watcher.snapshot() : null,
    failure: runner?.failure ?? null,
    notices: runner?.notices ?? [],
    manners: runner ? MANNERS.parse(runner.request) : manners,
  };
  if (runner?.activity === 'running') return { ...cardOf(runner), ...doings, columns, version: '' };
  const { definition = runner?.definition, report: latest = null, version = '' } = (await folder.find(key)) ?? {};
  if (!definition) throw notFound(key);
  const report = key.run ? await folder.read(key, async (stored) => stored.report) : latest;
  return {
    ...key,
    ...doings,
    title: runner?.request.title ?? title,
    definition,
    records: report?.records ?? 0,
    report,
    version,
    activity: doings.live ? 'paused' : 'idle',
    columns: chosenColumns(report?.columns ?? [], columns),
  };
}

async function keptSettings({ folder }: Workshop, key: HarvestKey, request?: Runner['request']): Promise<KeptSettings> {
  const [links, { expect, hours }] = [await linksOf(folder, key), request?.recipe ?? (await folder.preferences(key))];
  return { files: (request?.documents ?? links.documents) ? links.folder : undefined, expect, hours };
}

/** Changes how a stored harvest is read, and reads it again. The site is asked nothing. */
export async function editRecipe(
  workshop: Workshop,
  key: HarvestKey,
  changes: Partial<HarvestSettings>,
): Promise<void> {
  const { definition } = await viewOf(workshop, requireResting(workshop, key));
  await harvest({
    ...identifyingSettings({ key, store: workshop.folder.storeOf(key), definition }),
    ...(await keptSettings(workshop, key)),
    ...changes,
    // A run that is stopped from the start reads the store, and cannot ask the site for anything.
    signal: AbortSignal.abort(),
  });
  workshop.runners.forget(key);
}

export async function launch(
  workshop: Workshop,
  key: HarvestKey,
  definition: Definition,
  request: Runner['request'],
): Promise<void> {
  const { folder, runners, demo } = workshop;
  const report = (await folder.find(key))?.report;
  const history = report ? await readHistory(folder.storeOf(key), key.name) : NO_HISTORY;
  const kept = await keptSettings(workshop, key, request);
  runners.start({
    key,
    store: folder.storeOf(key),
    definition,
    request,
    kept,
    before: request.refresh && !report?.stopped ? NO_HISTORY : history,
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
  if (!known?.report?.records) await launch(workshop, key, await definitionFor(settings), request);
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
    cookie: last?.request.cookie,
    ...request,
  });
}

/** Deletes a sample that the user has turned down. Anything more than a sample is theirs to delete. */
export async function discardSample({ folder, runners }: Workshop, key: HarvestKey): Promise<void> {
  const [only, another] = await folder.harvestsIn(key);
  const isSample = only?.report?.run === 1 && (only.report.stopped?.reason === 'approval' || only.report.records === 0);
  if (another || !isSample || runners.of(key)?.activity !== 'idle') return;
  // A harvest also waits for approval before its detail pages, and when it has outlasted its estimate.
  if (only.report?.records && (await readHistory(folder.storeOf(key), key.name)).pastSample) return;
  await folder.remove(key);
  runners.forget(key);
}
