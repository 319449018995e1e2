import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.ts';
import { suggestion } from '../../core/suggest.ts';
import { formatColumnType, parseColumnType } from '../../core/values/index.ts';
import { EMPTY_TEMPLATE } from '../../extract/index.ts';
import {
  type ColumnChoices,
  choiceFor,
  isDropped,
  isNameFor,
  NO_CHOICES,
  withoutEndings,
} from '../../recipe/columns.ts';
import type { HarvestSettings } from '../options.ts';
import {
  columnChoicesOf,
  tableColumnsOf,
  listColumnsOf,
  optionColumnsOf,
  ownColumnsOf,
  type RunState,
} from '../state.ts';
import { isRanged } from './ranged-address.ts';

// What a command says of columns and of reading goes into the user's part of the run's recipe. What it does not say
// stays as the last command left it.

/** Gives a choice back to Dredge. */
const AUTO = 'auto';

const without = (choice: Record<string, string>, column: string): Record<string, string> =>
  Object.fromEntries(Object.entries(choice).filter(([name]) => !isNameFor(name, column)));

/** The pages' own name for the column that a user means, who may go by a name that they gave it. */
function ownName({ rename, aliases }: ColumnChoices, typed: string): string {
  const shown = Object.entries(rename).find(([, name]) => name === typed)?.[0];
  return shown ?? (choiceFor(rename, typed) === undefined ? choiceFor(aliases, typed) : undefined) ?? typed;
}

function chooseColumns(earlier: ColumnChoices, settings: HarvestSettings): ColumnChoices {
  const { rename = {}, type = {}, drop = [], dropIfFound = [] } = settings;
  const chosen = { ...earlier };
  // In `--drop title --rename heading=title`, the first is the pages' own column, however often the command is run.
  const isGivenHere = (name: string): boolean => Object.values(rename).includes(name);
  const sourceOf = (typed: string): string => (isGivenHere(typed) ? typed : ownName(earlier, typed));
  for (const [typed, name] of Object.entries(rename)) {
    if (name.startsWith('_'))
      throw new InputError(`A column cannot be called "${name}": names with _ are Dredge's own.`);
    const column = sourceOf(typed);
    chosen.rename = { ...without(chosen.rename, column), ...(name !== column && { [column]: name }) };
    chosen.aliases = { ...chosen.aliases, [name]: column };
  }
  for (const [typed, spelling] of Object.entries(type)) {
    const column = ownName(chosen, typed);
    const set = spelling !== AUTO && { [column]: formatColumnType(parseColumnType(spelling)) };
    chosen.type = { ...without(chosen.type, column), ...set };
  }
  for (const column of [...drop.map(sourceOf), ...dropIfFound]) {
    if (isNameFor(column, 'url'))
      throw new InputError('The column url cannot be dropped: it tells records apart, and leads to their own pages.');
    if (!isDropped(chosen.drop, column)) chosen.drop = [...chosen.drop, column];
  }
  return chosen;
}

function chooseKey(state: RunState, typed: string[]): void {
  const { identity } = state.recipe;
  const choices = columnChoicesOf(state);
  const own = (name: string): string => listColumnsOf(state).find((column) => isNameFor(name, column)) ?? name;
  const columns = typed.map((name) => own(ownName(choices, name)));
  const user = typed.length === 0 || typed.join() === AUTO ? null : { key: columns };
  if (isDeepStrictEqual(user, identity.user)) return;
  identity.user = user;
  state.stale = true;
}

function chooseList({ recipe }: RunState, given: number | string): boolean {
  const pick = given === AUTO ? undefined : given;
  if (pick === recipe.list.pick) return false;
  const { layouts, profiles } = EMPTY_TEMPLATE;
  recipe.list = { ...recipe.list, pick, learned: recipe.list.learned && { ...recipe.list.learned, layouts, profiles } };
  recipe.identity.learned = null;
  recipe.columns.learned = null;
  if (recipe.site.learned) recipe.site.learned = { ...recipe.site.learned, links: null };
  return true;
}

function overridesFor(
  { recipe }: RunState,
  { url, form, next, browser }: HarvestSettings,
): RunState['recipe']['site']['user'] {
  const all = { ...recipe.site.user, ...(next !== undefined && { next }), ...(browser !== undefined && { browser }) };
  const set = {
    ...((form === 'none' || isRanged(url)) && { form: 'none' as const }),
    ...(all.next && all.next !== AUTO && { next: all.next }),
    ...(all.browser && { browser: true }),
  };
  return Object.keys(set).length > 0 ? set : null;
}

/** Whether some settings would get other pages from the site than a run got. That takes a new run. */
export function fetchesOtherwise(state: RunState, settings: HarvestSettings): boolean {
  return !isDeepStrictEqual(overridesFor(state, settings), state.recipe.site.user);
}

/** Puts a command's choices into a run's recipe. True if it names another list, so that stored pages say other things. */
export function applyChoices(state: RunState, settings: HarvestSettings): boolean {
  const { recipe } = state;
  if (fetchesOtherwise(state, settings)) {
    if (recipe.site.user?.browser && settings.browser === false) recipe.site.learned = null;
    recipe.site.user = overridesFor(state, settings);
  }
  const earlier = columnChoicesOf(state);
  const chosen = chooseColumns(settings.fromRecipe ? { ...NO_CHOICES, drop: earlier.drop } : earlier, settings);
  recipe.columns.user = isDeepStrictEqual(chosen, NO_CHOICES) ? null : chosen;
  if (settings.dropIfFound) state.seenDropped = [...new Set([...(state.seenDropped ?? []), ...settings.dropIfFound])];
  if (settings.checks) recipe.checks.user = Object.keys(settings.checks).length > 0 ? settings.checks : null;
  if (settings.key) chooseKey(state, settings.key);
  const dropped = keyColumnsOf(state).find((column) => isDropped(chosen.drop, column));
  if (dropped) throw new InputError(`The column ${dropped} cannot be both dropped and part of the key.`);
  const isOtherList = settings.list !== undefined && chooseList(state, settings.list);
  state.stale ||= isOtherList && state.start !== null;
  return isOtherList;
}

export function keyColumnsOf({ recipe }: RunState): string[] {
  return recipe.identity.user?.key ?? [];
}

export function noSuchColumn(option: string, typed: string, columns: string[], where = ''): InputError {
  const present = columns.length > 0 ? `The columns are: ${columns.join(', ')}.` : 'There are no columns.';
  return new InputError(
    `${option} names "${typed}", which is no column${where}.${suggestion(typed, columns)} ${present}`,
  );
}

/** Spells the user's key as the pages do, once some of their columns are known. */
export function spellKey(state: RunState, columns: string[]): void {
  const spelt = (typed: string): string =>
    columns.includes(typed) ? typed : (columns.find((name) => isNameFor(typed, name)) ?? typed);
  const key = keyColumnsOf(state).map(spelt);
  if (key.length > 0) state.recipe.identity.user = { key };
}

/**
 * Takes the names that match no column out of a run's choices, and gives the error for the first. A `confirmed` name
 * stays when its column is gone, since a site that loses a column must not stop its harvest. Until the run `hasEnded`,
 * any name may yet turn up.
 */
export function settleNames(state: RunState, confirmed: ColumnChoices, hasEnded: boolean): InputError | null {
  const { recipe, linked } = state;
  const [all, chosen] = [ownColumnsOf(state), { ...columnChoicesOf(state) }];
  const lacksDetails = state.details && linked.columns.length === 0 && linked.gaps.length > 0;
  const isAllKnown = hasEnded && all.length > 0 && !lacksDetails;
  const mistakes: InputError[] = [];
  const isRight = (option: string, typed: string, earlier: string[], known = all): boolean => {
    if (!isAllKnown || [...earlier, ...known].some((name) => isNameFor(typed, name))) return true;
    mistakes.push(noSuchColumn(option, typed, all));
    return false;
  };
  const droppable = [
    ...(state.seenDropped ?? []),
    ...all,
    ...all.map(withoutEndings),
    ...linked.childTables.map(({ name }) => name),
  ];
  chosen.drop = chosen.drop.filter((typed) => isRight('--drop', typed, confirmed.drop, droppable));
  for (const option of ['rename', 'type'] as const) {
    const right = Object.entries(chosen[option]).filter(([typed]) =>
      isRight(`--${option}`, typed, Object.keys(confirmed[option])),
    );
    chosen[option] = Object.fromEntries(right);
  }
  if (recipe.columns.user) recipe.columns.user = chosen;

  const listed = [...listColumnsOf(state), ...optionColumnsOf(state)];
  const stray = keyColumnsOf(state).find((column) => !listed.includes(column));
  if (stray !== undefined && hasEnded && listed.length > 0) {
    mistakes.push(noSuchColumn('--key', stray, listed, ' of the result list'));
    recipe.identity.user = null;
  }
  const shown = tableColumnsOf(state);
  const twice = Object.values(chosen.rename).find((name) =>
    [shown, ...shown.childTables].some(({ columns }) => columns.indexOf(name) !== columns.lastIndexOf(name)),
  );
  if (twice !== undefined) {
    mistakes.push(new InputError(`--rename would give two columns the name "${twice}". Rename the other too.`));
    chosen.rename = Object.fromEntries(Object.entries(chosen.rename).filter(([, name]) => name !== twice));
  }
  return mistakes[0] ?? null;
}
