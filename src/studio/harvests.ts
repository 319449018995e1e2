import { InputError } from '../core/errors.ts';
import { type Definition, definitionFor, type History, nameHarvest, readHistory } from '../index.ts';
import type {
  ColumnChoice,
  HarvestCard,
  HarvestKey,
  HarvestView,
  Listing,
  NewHarvest,
  RunRequest,
} from './contract.ts';
import type { DemoSite } from './demo-site.ts';
import { type Folder, STORE_EXTENSION } from './folder.ts';
import { MANNERS } from './requests.ts';
import type { Run, Runs } from './runs.ts';
import { addressOf } from './search-page.ts';

const NO_HISTORY: History = { curve: [], slices: [] };

/** Everything that one studio works with. */
export interface Workshop {
  folder: Folder;
  runs: Runs;
  demo: DemoSite;
}

function notFound({ file }: HarvestKey): InputError {
  return new InputError(`There is no such harvest in ${file}. It may have been moved or deleted.`);
}

/** The harvests in the folder: those that are running, and then the latest first. */
export async function listingOf({ folder, runs }: Workshop): Promise<Listing> {
  const { found, unreadable } = await folder.list();
  const harvests: HarvestCard[] = [];
  for (const entry of found) {
    // Settings that cannot be read are told of when their harvest is opened.
    const preferences = await folder.preferences(entry).catch(() => null);
    harvests.push({ ...entry, title: preferences?.title ?? '', activity: runs.of(entry)?.activity ?? 'idle' });
  }
  const rankOf = ({ activity, report }: HarvestCard): number =>
    activity === 'running' || !report ? Date.now() : Date.parse(report.endedAt);
  return { folder: folder.path, harvests: harvests.sort((left, right) => rankOf(right) - rankOf(left)), unreadable };
}

/** The table's columns with the user's choices. A column that would lose its name to a chosen title keeps it. */
export function chosenColumns(columns: string[], choices: ColumnChoice[]): ColumnChoice[] {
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

export async function viewOf({ folder, runs }: Workshop, key: HarvestKey): Promise<HarvestView> {
  const run = runs.of(key);
  // Noted before the store is read, so that a run that ends meanwhile is not shown as idle with an interim report.
  const activity = run?.activity ?? 'idle';
  const stored = await folder.find(key);
  const definition = stored?.definition ?? run?.definition;
  if (!definition) throw notFound(key);
  const { title, manners, columns } = await folder.preferences(key);
  return {
    ...key,
    title: run?.request.title ?? title,
    definition,
    report: stored?.report ?? null,
    version: stored?.version ?? '',
    activity,
    live: run && activity !== 'idle' ? run.watcher.snapshot() : null,
    failure: run?.failure ?? null,
    notices: run?.notices ?? [],
    manners: run ? MANNERS.parse(run.request) : manners,
    columns: chosenColumns(stored?.report?.columns ?? [], columns),
  };
}

async function launch(
  workshop: Workshop,
  key: HarvestKey,
  definition: Definition,
  request: Run['request'],
): Promise<void> {
  const { folder, runs, demo } = workshop;
  const store = folder.storeOf(key);
  const report = (await folder.find(key))?.report;
  const startsAfresh = !report || (request.refresh && !report.stopped);
  runs.start({
    key,
    store,
    definition,
    request,
    before: startsAfresh ? NO_HISTORY : await readHistory(store, key.name),
    onStored: () => folder.remember(key, { title: request.title, manners: request, demo: demo.isAt(definition.url) }),
  });
}

/** Starts on a sample of a site. Where the folder has that very harvest, it is shown as it stands instead. */
export async function startHarvest(workshop: Workshop, request: NewHarvest): Promise<HarvestKey> {
  const settings = { url: await addressOf(request), form: request.form, set: request.set };
  const name = await nameHarvest(settings);
  const known = (await workshop.folder.list()).found.find((entry) => entry.name === name);
  const key = { file: known?.file ?? `${name}${STORE_EXTENSION}`, name };
  if (!known?.report?.pages) await launch(workshop, key, await definitionFor(settings), request);
  return key;
}

/** Resumes or refreshes a harvest. Unless it is given a new cookie, it keeps the one that it last had. */
export async function continueHarvest(workshop: Workshop, key: HarvestKey, request: RunRequest): Promise<void> {
  const { definition, title } = await viewOf(workshop, key);
  if (definition.queries) {
    throw new InputError('This harvest follows a file of queries. Run its `dredge harvest` command again to go on.');
  }
  if ((await workshop.folder.preferences(key)).demo) await workshop.demo.serve(definition.url);
  await launch(workshop, key, definition, { title, cookie: workshop.runs.of(key)?.request.cookie, ...request });
}

/** Deletes a sample that the user has turned down. Anything more than a sample is theirs to delete. */
export async function discardSample({ folder, runs }: Workshop, key: HarvestKey): Promise<void> {
  const [only, another] = (await folder.list()).found.filter(({ file }) => file === key.file);
  const isSample = only?.report?.run === 1 && (only.report.stopped?.reason === 'approval' || only.report.pages === 0);
  if (another || !isSample || runs.of(key)?.activity !== 'idle') return;
  await folder.remove(key);
  runs.forget(key);
}
