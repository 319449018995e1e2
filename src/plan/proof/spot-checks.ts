import { countsOf } from '../../core/collections.ts';
import type { PrefixBox } from '../../core/controls.ts';
import type { Field, Query } from '../../core/query.ts';
import { pick } from '../../core/random.ts';
import { areSorted } from '../../coverage/alphabet.ts';
import { wordBoxesOf } from '../controls/fields.ts';
import { startingWith } from '../controls/prefix-box.ts';
import { exactTotalOf, isRejected, isSameList } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, RecordSet } from '../evidence/records.ts';
import { recordsInSlice, type Slice } from '../evidence/slice.ts';
import { wordsOf } from '../keywords/terms.ts';
import { open, readToEnd } from '../reading.ts';
import { storedQueriesOf } from '../resume.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import { checksLeft, showsMoreAtEnds } from './narrower.ts';

/** Words are drawn at random, so this many draws are allowed for each request before the vocabulary counts as spent. */
const DRAWS_PER_REQUEST = 5;
/** One list may be all of a kind, however long it is. */
const LEAST_DRAWS = 3;
/** If this many texts all show nothing, the box does not work alone here. */
const MOST_MISSES = 10;
/** If this many are ignored or rejected, the site does not read it here. */
const MOST_ECHOES = 3;
const START_LENGTH = 2;
const LETTERS = 26;
const LATER_LETTERS = 6;
const COUNTED_RECORDS = 300;
/** The list of a word that more records have might be cut off where the whole list is. */
const MOST_TELLING_SHARE = 0.9;

/** The boxes in which words can be searched for within a slice. */
export function keywordBoxesOf(slice: Slice): Field[] {
  return wordBoxesOf(slice.fields).filter(({ name }) => !slice.spent.includes(name) && !slice.stems.has(name));
}

/** Numbers and very short words, which engines often pass over. */
function isSlight(word: string): boolean {
  return /^(?:\d+|[a-z]{1,2})$/.test(word);
}

/** A word of a known record, drawn as often as it occurs. */
export function drawWord(plan: Plan): string | undefined {
  const { values = {} } = pick(plan.random, plan.ledger.sample) ?? {};
  const words = searchableColumnsOf([values]).flatMap((column) => wordsOf(firstTextIn(values, column)));
  return (
    pick(
      plan.random,
      words.filter((word) => !isSlight(word)),
    ) ?? words[0]
  );
}

/** The starts that a sorted list would hide if it were cut off: that of its last row, and the letters after it. */
function startsAtEndOf({ listing }: Slice, box: PrefixBox): string[] {
  const last = firstTextIn(listing?.last?.values ?? {}, box.column);
  const isSorted = areSorted(listing?.values.map(({ values }) => firstTextIn(values, box.column)) ?? []);
  const left = /^[a-y]/i.test(last) && box.shortest === 1 ? 'z'.charCodeAt(0) - last.toLowerCase().charCodeAt(0) : 0;
  // No name may start with the next letter, nor with the one after.
  const later = Array.from({ length: Math.min(left, isSorted ? LATER_LETTERS : 1) }, (_, step) =>
    String.fromCharCode(last.charCodeAt(0) + step + 1),
  );
  return last === '' ? [] : [last.slice(0, box.shortest), ...later];
}

/** By column, the known words whose lists should be longest without running far past one page, unless totals lead to their last. */
export function tellingWordsOf({ ledger, limits }: Plan, hasTotals: boolean): { word: string; share: number }[][] {
  const rows = ledger.sample.slice(0, COUNTED_RECORDS).map(({ values }) => values);
  const longest = hasTotals ? ledger.held * MOST_TELLING_SHARE : Math.min(limits.pageSize || Infinity, ledger.held / 2);
  const most = longest * (rows.length / ledger.held);
  const columns = searchableColumnsOf(rows).map((column) => {
    const words = rows.flatMap((row) => [...new Set(wordsOf(firstTextIn(row, column)))]);
    const counts = [...countsOf(words.filter((word) => !isSlight(word)))];
    return counts.filter(([, count]) => count > 1 && count <= most).sort((left, right) => right[1] - left[1]);
  });
  return columns
    .filter((counts) => counts.length > 0)
    .sort((left, right) => (right[0]?.[1] ?? 0) - (left[0]?.[1] ?? 0))
    .map((counts) => counts.map(([word, count]) => ({ word, share: count / rows.length })));
}

/** Texts that should match a few records each: the starts of known values where the box takes them, or else words. */
function* probesOf(plan: Plan, slice: Slice, field: Field): Generator<Query | undefined> {
  yield* storedQueriesOf(plan, slice).filter((query) => query[field.name]);
  const box = plan.controls.prefixes.get(field.name);
  if (box) yield* startsAtEndOf(slice, box).map((start) => startingWith(box, start));
  const telling = box ? [] : tellingWordsOf(plan, exactTotalOf(slice.listing) !== null);
  // Longer starts of known values would seldom be those of a hidden one.
  const isShort = plan.ledger.held <= plan.limits.pageSize * LETTERS || exactTotalOf(slice.listing) !== null;
  for (const words of telling)
    for (const { word, share } of words) {
      yield { [field.name]: word };
      const isMissed = plan.queryCache.get(keyOf(plan, { ...slice.query, [field.name]: word }))?.rows.length === 0;
      // The box does not search this column, unless the word is too common for it.
      if (isMissed && share <= 1 / 2) break;
    }
  for (;;) {
    const text = box ? firstTextIn(pick(plan.random, plan.ledger.sample)?.values ?? {}, box.column) : drawWord(plan);
    if (!text) yield undefined;
    else
      yield box
        ? startingWith(box, text.slice(0, Math.max(isShort ? 1 : START_LENGTH, box.shortest)))
        : { [field.name]: text };
  }
}

/**
 * Searches a slice for parts of known records, to see whether any record turns up that it has not shown. A list is
 * followed for some pages, since hidden records tend to come last. It stops early once lists that were read to their
 * ends have shown enough rows. True if a record turned up.
 */
export function* spotCheck(plan: Plan, slice: Slice, allowance: number, enoughRows = Infinity): Task<boolean> {
  const boxes = keywordBoxesOf(slice);
  const field = boxes.find(({ name }) => plan.controls.prefixes.get(name)) ?? boxes[0];
  if (!field) return false;
  const held = recordsInSlice(slice);
  const checked = new RecordSet();
  const limit = plan.pages + allowance;
  let [draws, misses, echoes, jumped] = [0, 0, 0, 0];
  for (const settings of probesOf(plan, slice, field)) {
    // A plain list has no other test to spend its checks on.
    const spare = checksLeft(plan, slice);
    const isEnough = checked.size + jumped >= enoughRows && draws >= LEAST_DRAWS && (spare < 2 || spare === Infinity);
    if (isEnough || plan.pages >= limit || draws++ >= allowance * DRAWS_PER_REQUEST) break;
    if (!settings) continue;
    const view = yield* open(plan, { ...slice.query, ...settings });
    // A site that ignores the box gives the slice's own list again.
    if ((slice.listing && isSameList(view, slice.listing)) || (isRejected(view) && misses >= 0)) {
      if (++echoes >= MOST_ECHOES) break;
      continue;
    }
    const isJumped = exactTotalOf(slice.listing) !== null && exactTotalOf(view) !== null;
    if (isJumped && (yield* showsMoreAtEnds(plan, slice, [view], Infinity))) return true;
    if (isJumped) jumped += view.lastPage ? (exactTotalOf(view) ?? 0) : 0;
    const lastPage = isJumped ? 0 : Math.min(limit, plan.pages + Math.floor(allowance / 4));
    yield* readToEnd(plan, view, () => plan.pages < lastPage && held.hasAll(view.rows));
    if (view !== plan.example) view.values = [];
    if (!view.next) checked.addAll(view.rows);
    misses = view.kind === 'results' ? -Infinity : misses + 1;
    if (misses >= MOST_MISSES) break;
    if (held.hasAll(view.rows)) continue;
    slice.views.push(view);
    return true;
  }
  return false;
}
