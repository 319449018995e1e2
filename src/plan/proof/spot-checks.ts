import type { Field } from '../../core/query.ts';
import { textBoxesOf } from '../controls/fields.ts';
import { cellOf, columnsOf } from '../evidence/ledger.ts';
import { recordsOf, type Slice } from '../evidence/slice.ts';
import { wordsOf } from '../keywords/terms.ts';
import { pick } from '../random.ts';
import { open, readToEnd } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

/** Words are drawn at random, so this many draws are allowed for each request before the vocabulary counts as spent. */
const DRAWS_PER_REQUEST = 5;

/** The boxes in which words can be searched for within a slice. */
export function keywordBoxesOf(slice: Slice): Field[] {
  return textBoxesOf(slice.fields).filter(({ name }) => !slice.spent.includes(name) && !slice.stems.has(name));
}

/** A word of a known record, drawn as often as it occurs. */
export function drawWord(plan: Plan): string | undefined {
  const { values = {} } = pick(plan.random, plan.ledger.sample) ?? {};
  const words = columnsOf([values]).flatMap((column) => wordsOf(cellOf(values, column)));
  return (
    pick(
      plan.random,
      words.filter((word) => !/^(?:\d+|[a-z]{1,2})$/.test(word)),
    ) ?? words[0]
  );
}

/**
 * Searches a slice for words of known records, to see whether any record turns up that it has not shown. A list is
 * followed for some pages, since hidden records tend to come last. True if one did.
 */
export function* spotCheck(plan: Plan, slice: Slice, allowance: number): Task<boolean> {
  const [box] = keywordBoxesOf(slice);
  if (!box) return false;
  const held = recordsOf(slice);
  const limit = plan.pages + allowance;
  for (let draws = 0; draws < allowance * DRAWS_PER_REQUEST && plan.pages < limit; draws++) {
    const word = drawWord(plan);
    if (word === undefined) continue;
    const view = yield* open(plan, { ...slice.query, [box.name]: word });
    const lastPage = Math.min(limit, plan.pages + Math.floor(allowance / 4));
    yield* readToEnd(plan, view, () => plan.pages < lastPage && held.hasAll(view.rows));
    if (view !== plan.example) view.values = [];
    if (held.hasAll(view.rows)) continue;
    slice.views.push(view);
    return true;
  }
  return false;
}
