import { existsSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { countsOf, remember } from '../core/collections.ts';
import { describeHold } from '../core/describe.ts';
import { InputError, messageOf, Status } from '../core/errors.ts';
import { checkSettings } from '../harvest/check-settings.ts';
import { splitExtension } from '../harvest/definition.ts';
import { nameHarvest, readRecipe } from '../harvest/library.ts';
import type { HarvestSettings } from '../harvest/options.ts';
import { withRecipe } from '../harvest/recipes/path.ts';
import type { Report } from '../harvest/report.ts';
import { parseHours } from '../net/pacer.ts';
import { isPostgres } from '../store/open.ts';
import { formatOf } from '../tables/index.ts';
import { hostKey } from './host.ts';
import { isList, type ListedSite, readSites } from './list.ts';

/**
 * Settings for every site alike. Each that names a place to write to, such as `output`, names one for each site: as a
 * pattern with `{site}` in it, as a folder, or as a file whose name gets the site's added.
 */
export type SharedSettings = Omit<HarvestSettings, 'url'>;

/** One site's settings, checked, with its name and its own files. */
export type SiteSettings = HarvestSettings & { harvest: string };

const PLACEHOLDER = '{site}';
/** In characters, of which a file system allows 255 bytes. */
const LONGEST_FILE_NAME = 70;

/** The settings that name a place to write to, and how each site's name ends where only a folder is given. */
const ENDINGS = {
  output: '.csv',
  report: '.report.json',
  note: '.html',
  saveWrapper: '.wrapper.json',
  saveRecipe: '.yaml',
  store: '.dredge',
  files: '',
};
type Place = keyof typeof ENDINGS;
export const PLACES = Object.keys(ENDINGS) as Place[];

function isFolder(path: string): boolean {
  return /[/\\]$/.test(path) || !extname(path) || (existsSync(path) && statSync(path).isDirectory());
}

/** Whether a place is one file for all the sites, and not one for each. */
export function isOneFile(path: string | undefined): path is string {
  return path !== undefined && !path.includes(PLACEHOLDER) && !isFolder(path);
}

function patternOf(place: Place, path: string): string {
  if (path.includes('://')) throw new InputError(`--${place} is not a file, a folder or a postgres:// address.`);
  if (path.includes(PLACEHOLDER)) return path;
  if (place === 'files' || isFolder(path)) return join(path, PLACEHOLDER + ENDINGS[place]);
  const [stem, extension] = splitExtension(path);
  return `${stem}-${PLACEHOLDER}${extension}`;
}

/** The files and folders that some settings write to. */
function placesOf(settings: SharedSettings): [place: Place, path: string][] {
  return PLACES.flatMap((place) => {
    const path = settings[place];
    return !path || (place === 'store' && isPostgres(path)) ? [] : [[place, path]];
  });
}

/** A typed cookie or header says nothing of where it belongs, so with several hosts all but one would get a stranger's. */
export function requireOneHost(sites: HarvestSettings[], flags: string): void {
  if (new Set(sites.map(({ url }) => hostKey(url))).size <= 1) return;
  throw new InputError(
    `${flags} would send one site’s credentials to the others. Use --cookie-file, from which each site gets only ` +
      'its own cookies, or give that site in a command of its own.',
  );
}

/** A table of ours, named with `-o` forgotten, would be taken for a list, and each of its records for a site. */
async function refuseOwnTable(source: string): Promise<void> {
  if (!(await isList(source)) || !existsSync(`${splitExtension(source)[0]}.dredge`)) return;
  throw new InputError(
    `${source} looks like a harvested table, since a store lies beside it. To write to it, put -o before its name. ` +
      'To harvest the addresses in it, copy it to another name.',
  );
}

/** A name as a file may have it, on any system. */
function fileNameOf(name: string): string {
  const safe = name.replace(/[\p{C}<>:"/\\|?*]+|^[.\s]+|[.\s]+$/gu, '-').slice(0, LONGEST_FILE_NAME);
  return /^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(safe) ? `${safe}-` : safe;
}

/** What a line of a list says of its site comes before what the command says of all. */
async function settingsOf(
  { url, recipe, set, carry, place }: ListedSite,
  shared: SharedSettings,
): Promise<HarvestSettings> {
  const given = {
    ...shared,
    url,
    ...(set && { set: { ...shared.set, ...set } }),
    ...(carry && { carry: { ...shared.carry, ...carry } }),
  };
  try {
    return checkSettings(await (recipe ? readRecipe(recipe, given) : withRecipe(given)));
  } catch (error) {
    throw place && error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** The sites that some addresses and files of addresses name, each once, in order. Nothing is sent or written. */
export async function sitesOf(sources: string[], shared: SharedSettings): Promise<SiteSettings[]> {
  if (shared.hours) parseHours(shared.hours);
  if (shared.output) formatOf(patternOf('output', shared.output));
  const patterns = placesOf(shared).map(([place, path]) => [place, patternOf(place, path)] as const);
  const lines = new Map<string, { settings: HarvestSettings; given: string | undefined; made: string }>();
  for (const source of sources) {
    await refuseOwnTable(source);
    for (const listed of (await isList(source)) ? await readSites(source) : [{ url: source }]) {
      const settings = await settingsOf(listed, shared);
      const [given, made] = [shared.harvest ?? listed.name, await nameHarvest(settings)];
      remember(lines, `${given}\n${made}`, () => ({ settings, given, made }));
    }
  }
  if (shared.harvest && lines.size > 1)
    throw new InputError(
      `Two addresses cannot both be named ${shared.harvest}. --harvest names one site in one command.`,
    );
  const keyOf = (name = ''): string => fileNameOf(name).toLowerCase();
  const counts = countsOf([...lines.values()].map(({ given }) => keyOf(given)));
  return [...lines.values()].map(({ settings, given, made }) => {
    // Sites of one name are told apart in a way that does not depend on their order.
    const name = !given
      ? made
      : counts.get(keyOf(given)) === 1
        ? given
        : `${given.slice(0, LONGEST_FILE_NAME - 10)}${made.slice(made.lastIndexOf('-'))}`;
    const files = patterns.map(([place, pattern]) => [place, pattern.replaceAll(PLACEHOLDER, () => fileNameOf(name))]);
    return { ...settings, ...Object.fromEntries(files), harvest: name };
  });
}

/** Makes the folders that a site's files go into. */
export async function makeFolders(settings: SharedSettings): Promise<void> {
  for (const [, path] of placesOf(settings)) {
    await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
      throw new InputError(`Cannot make the folder ${dirname(path)}: ${messageOf(error)}. Choose another place.`);
    });
  }
}

/** How a site's harvest ended. `done` is complete, or estimated with no gap known. */
export interface Outcome {
  state: 'done' | 'held' | 'incomplete' | 'failed';
  /** Why it is not done, and what to do. */
  message: string | null;
}

export function outcomeOf({ run, status, stopped, coverage, held }: Report): Outcome {
  if (held) return { state: 'held', message: describeHold({ run, held }) };
  if (status === Status.done) return { state: 'done', message: null };
  const [gap] = coverage.gaps;
  return { state: 'incomplete', message: stopped?.message ?? (gap ? `${gap.reason} ${gap.advice}` : coverage.basis) };
}
