import { statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { checkSettings } from '../harvest/check-settings.ts';
import { splitExtension, withoutCredentials } from '../harvest/definition.ts';
import { nameHarvest } from '../harvest/library.ts';
import type { HarvestSettings } from '../harvest/options.ts';
import { parseHours } from '../net/hours.ts';
import { isPostgres } from '../store/open.ts';
import { formatOf } from '../tables/index.ts';
import { hostKey } from './host.ts';
import { isList, readAddresses } from './list.ts';

/**
 * Settings for every site alike. `output`, `report`, `note` and a SQLite `store` each name a file for each site:
 * as a pattern with `{site}` in it, as a folder, or as a file whose name gets the site's added.
 */
export type SharedSettings = Omit<HarvestSettings, 'url'>;

/** One site's settings, checked, with its name and its own files. */
export type SiteSettings = HarvestSettings & { harvest: string };

const PLACEHOLDER = '{site}';

/** How each kind of file ends, where only a folder is named. */
const ENDINGS = { output: '.csv', report: '.report.json', note: '.html', store: '.dredge' };

function patternOf(path: string, ending: string): string {
  if (path.includes(PLACEHOLDER)) return path;
  const isFolder = /[/\\]$/.test(path) || !extname(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder) return join(path, PLACEHOLDER + ending);
  const [stem, extension] = splitExtension(path);
  return `${stem}-${PLACEHOLDER}${extension}`;
}

/** The kinds of file that the settings ask for, each with its pattern. */
function patternsOf(shared: SharedSettings): [kind: string, pattern: string][] {
  return Object.entries(ENDINGS).flatMap(([kind, ending]) => {
    const path = shared[kind as keyof typeof ENDINGS];
    if (!path || isPostgres(path)) return [];
    if (/:\/\//.test(path)) throw new InputError(`--${kind} is not a file, a folder or a postgres:// address.`);
    const pattern = patternOf(path, ending);
    if (kind === 'output') formatOf(pattern);
    return [[kind, pattern]];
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

/** The sites that some addresses and files of addresses name, each once, in order. Nothing is sent or written. */
export async function sitesOf(sources: string[], shared: SharedSettings): Promise<SiteSettings[]> {
  if (shared.hours) parseHours(shared.hours);
  const patterns = patternsOf(shared);
  const sites = new Map<string, SiteSettings>();
  for (const source of sources) {
    for (const url of (await isList(source)) ? await readAddresses(source) : [source]) {
      const settings = checkSettings({ ...shared, url });
      const name = shared.harvest ?? (await nameHarvest(settings));
      const earlier = sites.get(name);
      if (earlier && withoutCredentials(earlier.url) !== withoutCredentials(settings.url)) {
        throw new InputError(`Two addresses cannot both be named ${name}. --harvest names one site in one command.`);
      }
      const files = patterns.map(([kind, pattern]) => [kind, pattern.replaceAll(PLACEHOLDER, () => name)]);
      if (!earlier) sites.set(name, { ...settings, ...Object.fromEntries(files), harvest: name });
    }
  }
  return [...sites.values()];
}

/** Makes the folders that a site's files go into. */
export async function makeFolders({ output, report, note, store }: HarvestSettings): Promise<void> {
  for (const path of [output, report, note, store]) {
    if (!path || isPostgres(path)) continue;
    await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
      throw new InputError(`Cannot make the folder ${dirname(path)}: ${messageOf(error)}. Choose another place.`);
    });
  }
}
