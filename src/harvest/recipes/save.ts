import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { currentWrapper } from '../../extract/index.ts';
import { formatRecipe } from '../../recipe/file/format.ts';
import type { RecipeFile } from '../../recipe/file/schema.ts';
import { RECIPE_VERSION } from '../../recipe/recipe.ts';
import type { TemplatePart } from '../../recipe/template.ts';
import { writeAtomically } from '../../tables/index.ts';
import { type Definition, splitExtension } from '../definition.ts';
import type { HarvestOptions } from '../options.ts';
import type { ExportOptions } from '../output/export.ts';
import { writeWrapperFile } from '../pages/wrapper-file.ts';
import { keyColumnsOf } from '../run/choices.ts';
import { decisionsOf } from '../run/decisions.ts';
import { tableColumnsOf, type RunState } from '../state.ts';
import { columnsForFile } from './columns.ts';
import { learnedForFile } from './learned.ts';

const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

/** Writes a harvest's recipe, and beside it any wrapper that it names. It holds no login, contact or consent. */
export async function saveRecipe(
  path: string,
  { definition, state }: { definition: Definition; state: RunState },
  options: Partial<HarvestOptions> & Pick<ExportOptions, 'recipeColumns'>,
): Promise<void> {
  const { recipe } = state;
  const checks = recipe.checks.user ?? {};
  const inFolder = (file?: string): string | undefined => {
    const way = file && relative(dirname(path), file);
    return way && !isAbsolute(way) && !way.split(sep).some((step) => step.startsWith('.'))
      ? way.replaceAll(sep, '/')
      : undefined;
  };
  const saveWrapper = async ({ user }: TemplatePart, ending: string): Promise<string | undefined> => {
    if (!user) return undefined;
    const file = splitExtension(path)[0] + ending;
    await writeWrapperFile(file, currentWrapper(user));
    return basename(file);
  };
  const { rename, drop, type } = columnsForFile(state, options.recipeColumns ?? {}, options.onNotice);
  const file: RecipeFile = {
    version: RECIPE_VERSION,
    url: definition.url,
    form: definition.form ?? undefined,
    set: unlessEmpty(definition.set),
    between: unlessEmpty(
      Object.fromEntries(definition.bounds.map(({ field, min, max }) => [field, `${min ?? ''}..${max ?? ''}`])),
    ),
    queries: definition.queries ?? undefined,
    expect: state.planned?.aim?.expect ?? options.expect,
    list: recipe.list.pick,
    next: recipe.site.user?.next,
    browser: recipe.site.user?.browser,
    key: unlessEmpty(keyColumnsOf(state)),
    wrapper: await saveWrapper(recipe.list, '.wrapper.json'),
    details: state.details || undefined,
    'detail-wrapper': await saveWrapper(recipe.detail, '.detail.wrapper.json'),
    files: options.files && (inFolder(options.files) ?? 'files'),
    drop: unlessEmpty(drop),
    rename: unlessEmpty(rename),
    type: unlessEmpty(type),
    'least-rows': checks.leastRows,
    'most-removed': checks.mostRemoved,
    required: checks.required,
    unique: checks.unique,
    output: inFolder(options.output),
    meta: options.meta || undefined,
    delay: options.delay !== undefined && options.delay > 1 ? options.delay : undefined,
    hours: options.hours,
    learned: learnedForFile(definition, state),
  };
  const learned = decisionsOf(state).filter(({ by }) => by === 'dredge');
  const notes = [
    'What Dredge learned. To overrule it, add a setting above. `dredge explain` gives the evidence.',
    ...learned.map(({ about, taken }) => `  ${about}: ${taken}`),
    `  columns: ${tableColumnsOf(state).columns.join(', ')}`,
  ];
  await writeAtomically(path, formatRecipe(file, notes));
  if (definition.tag)
    options.onNotice?.(`The key in the address is blanked in ${path}. Whoever runs it must put theirs there.`);
}
