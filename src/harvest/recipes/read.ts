import { lstat } from 'node:fs/promises';
import { dirname, isAbsolute, join, normalize, sep } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { parseColumnType } from '../../core/values/index.ts';
import { decodeData } from '../../html/page.ts';
import { parseHours } from '../../net/pacer.ts';
import { type ParsedRecipe, parseRecipe } from '../../recipe/file/parse.ts';
import { formatOf } from '../../tables/index.ts';
import { webAddress } from '../check-settings.ts';
import { splitExtension, withoutLogin } from '../definition.ts';
import type { HarvestSettings } from '../options.ts';
import { readInputFile } from '../pages/page-file.ts';
import { leadsInside } from '../pages/reach.ts';
import { looksHarmless } from './learned.ts';

// A recipe may come from a stranger. It names files only in its own folder, and can make a harvest no bolder.

const LARGEST_RECIPE_BYTES = 5_000_000;

/** How the files must end that a recipe has written, so that none is a script or a program's settings. */
const ENDINGS: Record<string, RegExp> = { report: /\.json$/i, note: /\.html?$/i };

const exists = async (path: string): Promise<boolean> => (await lstat(path).catch(() => null)) !== null;

/** A path in the recipe's folder. Throws at one that leads out of it, by its name or by a link, or to a hidden file. */
async function pathIn(folder: string, given: string): Promise<string> {
  const steps = normalize(given.replaceAll('\\', '/')).split(sep).filter(Boolean);
  if (isAbsolute(given) || /^[\\~]|:/.test(given) || steps.some((step) => step.startsWith('.')))
    throw new InputError('a recipe names files only in its own folder or below it, and no hidden ones.');
  let path = folder;
  for (const step of steps) {
    path = join(path, step);
    if ((await lstat(path).catch(() => null))?.isSymbolicLink())
      throw new InputError(`${path} is a link to another place, which a recipe does not follow.`);
  }
  return path;
}

/** Does a check, and gives its refusal the line of a key. */
async function checked<Value>(
  { mistake }: ParsedRecipe,
  path: string[],
  check: () => Value | Promise<Value>,
): Promise<Value> {
  try {
    return await check();
  } catch (error) {
    throw mistake(path, messageOf(error));
  }
}

/** The files that a recipe names, but for those that `given` replaces. */
async function filesOf(
  recipe: ParsedRecipe,
  folder: string,
  given: Partial<HarvestSettings>,
): Promise<Partial<HarvestSettings>> {
  const { file } = recipe;
  const path = (
    key: 'output' | 'report' | 'note' | 'files' | 'wrapper' | 'detail-wrapper' | 'queries',
  ): Promise<string | undefined> =>
    checked(recipe, [key], async () => {
      const name = file[key];
      if (typeof name !== 'string') return undefined;
      const inFolder = await pathIn(folder, name);
      if (ENDINGS[key]?.test(name) === false)
        throw new InputError(`name a ${key === 'note' ? '.html' : '.json'} file.`);
      if (key === 'output') formatOf(name);
      return inFolder;
    });
  const written = { output: await path('output'), report: await path('report'), note: await path('note') };
  const output = given.output ?? written.output;
  if (file.output)
    await checked(recipe, ['output'], () => pathIn(folder, `${splitExtension(file.output ?? '')[0]}.dredge`));
  const hasRun =
    given.store !== undefined || (output !== undefined && (await exists(`${splitExtension(output)[0]}.dredge`)));
  for (const key of ['output', 'report', 'note'] as const) {
    const taken = given[key] === undefined && !hasRun && written[key];
    if (taken && (await exists(taken)))
      throw recipe.mistake(
        [key],
        `${taken} exists, and no harvest here wrote it. To replace it, name it with --${key}.`,
      );
  }
  return {
    ...written,
    files: await path('files'),
    wrapper: await path('wrapper'),
    detailWrapper: await path('detail-wrapper'),
    queries: (await path('queries')) ?? file.queries,
  };
}

async function addressOf({ file }: ParsedRecipe, allowPrivate = false): Promise<string> {
  const url = webAddress(file.url);
  if (url !== withoutLogin(url)) throw new InputError('a recipe holds no login. Give yours with --header or --cookie.');
  const fields = Object.entries(file.set ?? {}).flatMap(([name, setting]) =>
    [setting].flat().map((value): [string, string] => [name, value]),
  );
  if (!looksHarmless(url, fields))
    throw new InputError(
      'it looks as if it would change something on the site. If it does not, give it on the command line.',
    );
  if (!allowPrivate && (await leadsInside(url)))
    throw new InputError(
      `${new URL(url).host} is on a private network. If you mean to harvest it, add --allow-private.`,
    );
  return url;
}

function defined<Settings extends object>(settings: Settings): Partial<Settings> {
  const copy: Partial<Settings> = { ...settings };
  for (const key in copy) if (copy[key] === undefined) delete copy[key];
  return copy;
}

/** The settings in a recipe file, with those that are `given` in their place. Columns and fields are replaced one by one. */
export async function readRecipeFile(path: string, given: Partial<HarvestSettings> = {}): Promise<HarvestSettings> {
  const bytes = await readInputFile(path);
  if (bytes.length > LARGEST_RECIPE_BYTES) throw new InputError(`${path} is over 5 MB, which no recipe is.`);
  const recipe = parseRecipe(decodeData(bytes), path);
  const { file } = recipe;
  for (const [column, type] of Object.entries(file.type ?? {}))
    await checked(recipe, ['type', column], () => parseColumnType(type));
  await checked(recipe, ['hours'], () => file.hours && parseHours(file.hours));
  const bounds = Object.entries(file.between ?? {}).map(([field, range]) => {
    const [min, max] = range.split(/\.\.(?!\.)/).map((end) => end.trim() || null);
    return { field, min: min ?? null, max: max ?? null };
  });
  const { form, expect, details, meta, delay, hours, list = 'auto', next = 'auto', browser = false, key = [] } = file;
  const own = {
    form,
    expect,
    details,
    meta,
    delay,
    hours,
    list,
    next,
    browser,
    key,
    maxRequests: file['max-requests'],
    checks: defined({
      leastRows: file['least-rows'],
      mostRemoved: file['most-removed'],
      required: file.required,
      unique: file.unique,
    }),
  };
  return {
    ...defined({ ...own, ...(await filesOf(recipe, dirname(path), given)) }),
    ...defined(given),
    url: given.url ?? (await checked(recipe, ['url'], () => addressOf(recipe, given.allowPrivate))),
    set: { ...file.set, ...given.set },
    bounds: [
      ...bounds.filter(({ field }) => !given.bounds?.some((bound) => bound.field === field)),
      ...(given.bounds ?? []),
    ],
    rename: { ...file.rename, ...given.rename },
    type: { ...file.type, ...given.type },
    drop: [...(file.drop ?? []), ...(given.drop ?? [])],
    fromRecipe: { learned: file.learned ?? null },
  };
}
