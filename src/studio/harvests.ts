import { rmdir } from 'node:fs/promises';
import { InputError } from '../core/errors.ts';
import { type Definition, harvest, type HarvestOptions, nameHarvest } from '../index.ts';
import { definitionFor, type History, readHistory } from '../internal.ts';
import type { ColumnChoice, HarvestKey, HarvestView, NewHarvest } from './contract.ts';
import { linksOf } from './documents.ts';
import { STORE_EXTENSION } from './folder.ts';
import { identifyingSettings, type KeptSettings, type Runner } from './runners.ts';
import { addressOf } from './search-page.ts';
import type { Services } from './services.ts';
import { notFound, runningNow, viewOf } from './views.ts';

// What the user can do to a harvest: start it, go on with it, change it and delete it.

const NO_HISTORY: History = { curve: [], slices: [] };

/** The key of a harvest whose store is free to be read or changed. Throws while it runs. */
export function requireResting({ runners }: Services, key: HarvestKey): HarvestKey {
  if (runners.of(key)?.activity === 'running') throw new InputError('The harvest is running. Pause it first.');
  return key;
}

export async function chooseColumns({ folder }: Services, key: HarvestKey, columns: ColumnChoice[]): Promise<void> {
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

async function keptSettings({ folder }: Services, key: HarvestKey, request?: Runner['request']): Promise<KeptSettings> {
  const [links, { expect, hours }] = [await linksOf(folder, key), request?.recipe ?? (await folder.preferences(key))];
  return { files: (request?.documents ?? links.documents) ? links.folder : undefined, expect, hours };
}

/** Changes how a stored harvest is read, and reads it again. The site is asked nothing. */
export async function editRecipe(services: Services, key: HarvestKey, changes: Partial<HarvestOptions>): Promise<void> {
  const { definition, manners } = await viewOf(services, requireResting(services, key));
  const options = {
    ...identifyingSettings({ key, store: services.folder.storeOf(key), definition }),
    ...(await keptSettings(services, key)),
    // A sample's estimate is made again, and rests on the pace.
    delay: manners.delay,
    ...changes,
    // A run that is stopped from the start reads the store, and cannot ask the site for anything.
    signal: AbortSignal.abort(),
  };
  await services.folder.edit(key, () => harvest(options));
  services.runners.forget(key);
}

/** How to get at a harvest's site. Neither a key in its address nor its cookie is stored. */
export function accessTo({ runners, cookies }: Services, view: HarvestView): Pick<NewHarvest, 'url' | 'cookie'> {
  const last = runners.of(view);
  const { url } = last?.definition ?? view.definition;
  return { url, cookie: last?.request.cookie ?? cookies.get(url) };
}

export async function launch(
  services: Services,
  key: HarvestKey,
  definition: Definition,
  request: Runner['request'],
): Promise<void> {
  const { folder, runners, demo } = services;
  const { report, fields = [], isBeforeRefresh } = (await folder.find(key)) ?? {};
  const goesOn = report && !isBeforeRefresh && (report.stopped || !request.refresh);
  const before = goesOn ? await readHistory(folder.storeOf(key), key.name) : NO_HISTORY;
  const kept = await keptSettings(services, key, request);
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
async function chooseManners({ folder, runners }: Services, key: HarvestKey, request: NewHarvest): Promise<void> {
  const { delay, maxRequests, contact, cookie } = request;
  const manners = { ...(await folder.preferences(key)).manners, delay, maxRequests, contact };
  Object.assign(runners.of(key)?.request ?? {}, manners, cookie && { cookie });
  await folder.remember(key, { manners });
}

/** Starts on a sample of a site. Where the folder has that very harvest, it is shown as it stands instead. */
export async function startHarvest(services: Services, request: NewHarvest): Promise<HarvestKey> {
  const settings = { url: await addressOf(request), form: request.form, set: request.set };
  const name = await nameHarvest(settings);
  const running = runningNow(services.runners).map(({ key }) => key);
  const same = running.find((key) => key.name === name);
  if (same) return same;
  const known = (await services.folder.list(running.map(({ file }) => file))).found.find(
    (entry) => entry.name === name,
  );
  const key = { file: known?.file ?? `${name}${STORE_EXTENSION}`, name };
  if (request.cookie) services.cookies.set(settings.url, request.cookie);
  if (!known?.report?.records) await launch(services, key, await definitionFor(settings), request);
  else if (known.report.stopped) await chooseManners(services, key, request);
  return key;
}

/** Resumes or refreshes a harvest. Unless it is given a new cookie, it keeps the one that it last had. */
export async function continueHarvest(services: Services, key: HarvestKey, request: Runner['request']): Promise<void> {
  const view = await viewOf(services, key);
  const { definition, title, report } = view;
  if ((await services.folder.preferences(key)).demo) await services.demo.serve(definition.url);
  // A key in the address is not stored either.
  const last = services.runners.of(key);
  // What a first run was told is in no store until the site has answered.
  const { recipe, documents, erased } = last?.request ?? {};
  const first = report ? {} : { recipe, documents, erased };
  await launch(services, key, last?.definition ?? definition, {
    ...first,
    title,
    approved: last?.request.approved,
    cookie: accessTo(services, view).cookie,
    ...request,
  });
}

export async function renameHarvest(services: Services, key: HarvestKey, title: string): Promise<void> {
  const [{ version }, runner] = [await viewOf(services, key), services.runners.of(key)];
  if (runner) runner.request.title = title;
  if (version || runner?.fields.length) await services.folder.remember(key, { title });
}

/** Stops a harvest, and deletes all that is stored of it. Its documents are the user's files, and stay. */
export async function deleteHarvest({ folder, runners }: Services, key: HarvestKey): Promise<void> {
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
export async function discardSample(services: Services, key: HarvestKey): Promise<string> {
  const { folder, demo } = services;
  const view = await viewOf(services, key);
  const [{ report, activity }, { url }] = [view, accessTo(services, view)];
  const isDemo = (await folder.preferences(key)).demo;
  const isFirst = activity === 'idle' && report?.run === 1;
  // A harvest also waits for approval before its detail pages, and when it has outlasted its estimate.
  const isSample = async (): Promise<boolean> =>
    report?.stopped?.reason === 'approval' && !(await readHistory(folder.storeOf(key), key.name)).pastSample;
  if (isFirst && (report.records === 0 || (await isSample()))) await deleteHarvest(services, key);
  return isDemo ? demo.serve() : url;
}
