import { columnsOf, EMPTY_TEMPLATE, matchColumns, renameColumns } from '../../extract/index.ts';
import type { Workings } from '../run/loop.ts';
import type { RunLearner } from '../run/reader.ts';
import type { Site } from '../run/site.ts';
import { listColumnsOf, type Run, type RunState } from '../state.ts';
import { inColumns } from '../output/rows.ts';
import { type RowPair, sampleCounterparts } from './counterparts.ts';
import { templateFromPages } from './relearn.ts';
import { inEarlierSpelling } from './spelling.ts';

// One page of a new design can only be matched to the old columns by the looks of its values. A refresh knows more:
// it has the same records from the run before. So it reads the new design as it comes, and names the columns after.

/** Enough records to tell which column is which. */
const ROWS_COMPARED = 60;

/** A refresh's site. If its first results do not fit the earlier run's template, that is put aside and they are read anew. */
export function learningAnew(site: Site, known: RunLearner, { state, hasRecords }: Relearning): Site {
  return {
    ...site,
    async ask(question, repeat) {
      const fetched = await site.ask(question, repeat);
      const { template } = known;
      if (!fetched.page.answer.misfit || template.taught || hasRecords() || columnsOf(template).length === 0)
        return fetched;
      known.template = { ...EMPTY_TEMPLATE, background: template.background };
      state.recipe.columns.learned = state.recipe.identity.learned = null;
      return site.ask(question, repeat);
    },
  };
}

interface Relearning {
  state: RunState;
  hasRecords: () => boolean;
}

/** By a column's present name, the earlier one under which most of the same records had its values. */
export function matchByRecords(pairs: RowPair[], earlierNames: string[], names: string[]): Map<string, string> {
  const sample = pairs.map(([old, row]): RowPair => [inColumns(old, earlierNames), inColumns(row, names)]);
  const exact = matchColumns(
    sample.map(([old]) => old),
    sample.map(([, row]) => row),
  );
  const taken = [...exact.values()];
  const [openBefore, open] = [earlierNames.filter((it) => !taken.includes(it)), names.filter((it) => !exact.has(it))];
  const rest = sample
    .slice(0, ROWS_COMPARED)
    .map(([old, row]): RowPair => [inColumns(old, openBefore), inColumns(row, open)]);
  const respelled = matchColumns(
    rest.map(([old]) => old),
    rest.map(([old, row]) => inEarlierSpelling(old, row)),
  );
  return new Map([...exact, ...respelled]);
}

/** A numbered name says only where its column stands. */
const isNumbered = (name: string): boolean => /\d$/.test(name);

/**
 * The matches that hold where a page has all the labels that it had. Its columns may have changed places. If one has
 * only taken another's values, that is news, as when a renewal begins on the old date of expiry.
 */
export function underSameLabels(matches: Map<string, string>): Map<string, string> {
  const targets = [...matches.values()];
  const holds = ([name, earlier]: [string, string]): boolean =>
    (matches.has(earlier) && targets.includes(name)) || (isNumbered(name) && isNumbered(earlier));
  return new Map([...matches].filter(holds));
}

export function hasAllLabels(earlier: string[], labels: string[]): boolean {
  return earlier.every((label) => isNumbered(label) || labels.includes(label));
}

function labelsOf({ recipe }: RunState): string[] {
  return recipe.list.learned?.layouts[0]?.names.map(([label]) => label) ?? [];
}

/** Gives a refresh's columns the names that their values had in the run before. */
export async function keepListNames(
  { scope, state, collector }: Workings,
  known: RunLearner,
  before: Run,
): Promise<void> {
  const [earlierNames, names] = [listColumnsOf(before.state), listColumnsOf(state)];
  if (known.template.taught || names.length === 0 || earlierNames.length === 0) return;
  const earlier = { ...scope, run: before.run };
  const found = matchByRecords(await sampleCounterparts(earlier, scope), earlierNames, names);
  const isRedesigned = !hasAllLabels(labelsOf(before.state), labelsOf(state));
  const matches = isRedesigned ? found : underSameLabels(found);
  if ([...matches].every(([name, earlierName]) => name === earlierName)) return;
  const template = await templateFromPages(scope, state);
  if (columnsOf(template).length === 0) return;
  known.template = renameColumns(template, matches);
  state.recipe.identity.learned = null;
  state.stale = true;
  while (await collector.settle('final'));
}

/** Puts the columns in the earlier run's order, with new ones last. */
export function keepListOrder(before: RunState, { recipe: { columns, list } }: RunState): void {
  const [earlier, names] = [before.recipe.columns.learned?.names ?? [], columns.learned?.names];
  if (names && !list.user)
    columns.learned = { names: [...new Set([...earlier.filter((name) => names.includes(name)), ...names])] };
}
