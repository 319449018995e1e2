import { byFrequency } from '../../core/collections.ts';
import type { PrefixBox } from '../../core/controls.ts';
import { alphabetOf, areSorted, isExhaustive, surelyPrecedes } from '../../coverage/alphabet.ts';
import { conforms, startingWith } from '../controls/prefix-box.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf, isRejected, type Listing } from '../evidence/listing.ts';
import { firstTextIn, LONGEST_PREFIX, RecordSet, type PrefixAlphabet } from '../evidence/records.ts';
import { addListing, recordsInSlice } from '../evidence/slice.ts';
import { open, readToEnd } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { MOST_REJECTIONS, type Splitter, type SplitVisitor } from './splitter.ts';

/** Fewer rows than this can be in order by chance. */
const TELLING_ROWS = 10;
/** A prefix that holds this share of a list that was cut off would overflow too, so the walk goes into it at once. */
const CROWDED_SHARE = 1 / 3;
/** This many rows, asked for again with nothing new among them, show that the site sorts before it cuts. */
const CONFIRMING_ROWS = 40;

interface Walk {
  plan: Plan;
  box: PrefixBox;
  visitor: SplitVisitor;
  spelling: PrefixAlphabet;
  alphabet: string[];
  /** Known values of the column, as prefixes are typed. They only say which characters to try first. */
  known: string[];
}

function createWalk(plan: Plan, box: PrefixBox, visitor: SplitVisitor): Walk | null {
  const spelling = plan.ledger.spellings?.get(box.column);
  if (!spelling) return null;
  const records = [...(visitor.slice.listing?.values ?? []), ...plan.ledger.sample];
  const known = records.map((record) => typed(box, firstTextIn(record.values, box.column)));
  return { plan, box, visitor, spelling, alphabet: alphabetOf(seenIn(spelling), box.heedsCase), known };
}

function seenIn({ characters }: PrefixAlphabet): string {
  return [...characters].join('');
}

function typed(box: PrefixBox, text: string): string {
  return box.heedsCase ? text : text.toLowerCase();
}

/** A stem with each of the characters added, the likeliest first. */
function extensionsOf({ box, known, spelling }: Walk, stem: string, characters: string[]): string[] {
  const following = known.filter((text) => text.startsWith(stem)).map((text) => text.charAt(stem.length));
  const likeliestFirst = new Set([
    ...byFrequency(following).filter((each) => characters.includes(each)),
    ...characters,
  ]);
  const mayEndWord = !box.matchesWords && stem.length >= spelling.shortestWord && !stem.endsWith(' ');
  return [...likeliestFirst]
    .filter((character) => character !== ' ' || mayEndWord)
    .map((character) => stem + character);
}

/** Whether the site reads a prefix as typed. It may trim a last space, or take a last `_` for a wildcard. */
function* isTakenLiterally({ plan, box, visitor }: Walk, stem: string): Task<boolean> {
  if (stem.length < box.shortest) return false;
  if (/[\p{L}\p{N}]$/u.test(stem)) return true;
  const listing = yield* open(plan, { ...visitor.slice.query, ...startingWith(box, stem) });
  if (listing.kind === 'results') return conforms(listing, box.column, stem);
  return (
    listing.kind !== 'too-many' &&
    (listing.kind !== 'empty' || plan.limits.refusesMutely !== 'yes' || !stem.endsWith(' '))
  );
}

/** Takes each prefix as a part. False if the site ignores or rejects them. */
function* takeAll(walk: Walk, stems: string[]): Task<boolean> {
  const { plan, box, visitor } = walk;
  for (const stem of stems) {
    if (visitor.hasEnough()) break;
    if (!(yield* isTakenLiterally(walk, stem))) {
      // A sign that the site passes over adds nothing, unless some value has it at this very place.
      if (stem.length >= box.shortest && !stem.endsWith(' ') && !walk.known.some((text) => text.startsWith(stem))) {
        visitor.split.passedOver.push(yield* open(plan, { ...visitor.slice.query, ...startingWith(box, stem) }));
        continue;
      }
      visitor.split.prefixes?.stems.push(stem);
      const plain = walk.alphabet.filter((character) => /[\p{L}\p{N}]/u.test(character));
      if (!(yield* takeAll(walk, extensionsOf(walk, stem, plain)))) return false;
      continue;
    }
    const listing = yield* open(plan, { ...visitor.slice.query, ...startingWith(box, stem) });
    const isAstray = listing.values.length > 0 && !conforms(listing, box.column, stem);
    if (isAstray && standingOf(plan.limits, listing) !== 'whole' && /^[a-z\d]+$/i.test(stem)) return false;
    // A box of keywords that drops a sign or digit would begin anew after each, and the walk would never end.
    const startsAnew =
      /[^a-z][a-z]+$/i.test(stem) && visitor.slice.stems.has(box.field) && !visitor.slice.listing?.rows.length;
    if (isAstray && startsAnew) return false;
    // A site that takes only letters cannot be asked for anything else.
    const isUnaskable = listing.kind === 'invalid' && visitor.split.parts.some((part) => !isRejected(part.listing));
    if (isUnaskable || (isAstray && standingOf(plan.limits, listing) === 'overflow')) {
      visitor.split.passedOver.push(listing);
      continue;
    }
    yield* visitor.take({ settings: startingWith(box, stem), stem });
    const { parts } = visitor.split;
    if (parts.length >= MOST_REJECTIONS && parts.every((part) => isRejected(part.listing))) return false;
  }
  return true;
}

/** The slice's own list, read as far as the site allows, if it is sorted by the column. */
function* sortedWindowOf({ plan, box, visitor }: Walk): Task<{ listing: Listing; texts: string[] } | null> {
  const { listing } = visitor.slice;
  const textsOf = (): string[] => listing?.values.map((record) => firstTextIn(record.values, box.column)) ?? [];
  visitor.split.followsOrder = textsOf().length >= TELLING_ROWS && areSorted(textsOf());
  // With a total, the walk ends as soon as it is met, which saves more.
  const isWorthReading = exactTotalOf(listing) === null && visitor.slice.splits.includes(visitor.split);
  if (!listing || !visitor.split.followsOrder || !isWorthReading || plan.controls.sortsBeforeCutting === false)
    return null;
  yield* readToEnd(plan, listing);
  const isSound =
    listing.loss === null && listing.distinct === listing.values.length && listing.distinct === listing.rows.length;
  return isSound && areSorted(textsOf()) ? { listing, texts: textsOf() } : null;
}

/** Asks for prefixes that a sorted list seems to have shown in full, until it is clear whether it did. */
function* confirmSkipped(walk: Walk, window: Listing, skipped: string[], hasFoundMore: boolean): Task<boolean> {
  const { plan, visitor } = walk;
  const shown = addListing(new RecordSet(), window);
  let confirmed = 0;
  for (const stem of skipped) {
    if (confirmed >= CONFIRMING_ROWS && hasFoundMore) plan.controls.sortsBeforeCutting ??= true;
    if (plan.controls.sortsBeforeCutting && hasFoundMore) break;
    if (!(yield* takeAll(walk, [stem]))) return false;
    const part = visitor.split.parts.at(-1);
    const rows = part?.listing?.rows ?? [];
    if (part && shown.countOf(rows) < recordsInSlice(part).size) plan.controls.sortsBeforeCutting = false;
    confirmed += rows.length;
  }
  return true;
}

/** Goes on from the last row of a sorted list: at each of its characters, with those that may come later. */
function* walkOnFrom(walk: Walk, stem: string, window: Listing, texts: string[]): Task<boolean> {
  const { box, visitor, spelling, alphabet } = walk;
  const last = texts.at(-1) ?? '';
  const rowsWith = (prefix: string): number => texts.filter((text) => typed(box, text).startsWith(prefix)).length;
  const seen = seenIn(spelling);
  const [later, skipped]: [string[], string[]] = [[], []];
  for (let length = stem.length; ; length++) {
    const [start, next] = [typed(box, last.slice(0, length)), typed(box, last.slice(0, length + 1))];
    const goesDeeper =
      rowsWith(next) >= texts.length * CROWDED_SHARE && length + 1 < Math.min(last.length, LONGEST_PREFIX);
    if (length > stem.length) visitor.split.prefixes?.stems.push(start);
    for (const prefix of extensionsOf(walk, start, alphabet)) {
      if (goesDeeper && prefix === next) continue;
      const isShown = surelyPrecedes(prefix.slice(length), last.charAt(length), seen);
      (isShown ? skipped : later).push(prefix);
    }
    if (!goesDeeper) break;
  }
  visitor.split.windows.push(window);
  if (visitor.split.prefixes) visitor.split.prefixes.last = last;
  addListing(visitor.found, window);
  if (!(yield* takeAll(walk, later))) return false;
  const fullestFirst = skipped.sort((left, right) => rowsWith(right) - rowsWith(left));
  return yield* confirmSkipped(walk, window, fullestFirst, visitor.found.size > window.distinct);
}

/** Whether no record can lie outside the parts: none is blank, or is just the stem with nothing after it. */
function leavesNothingOut({ box, visitor, spelling, known }: Walk, stem: string): boolean {
  const [window] = visitor.split.windows;
  const shortest = Math.min(spelling.shortest, box.matchesWords ? spelling.shortestWord : Infinity);
  const mayBeWholeValue = stem === '' ? known.includes('') : stem.length >= shortest;
  return isExhaustive(seenIn(spelling)) && (window !== undefined || !mayBeWholeValue);
}

function* splitByPrefix(plan: Plan, box: PrefixBox, visitor: SplitVisitor): Task<boolean> {
  const walk = createWalk(plan, box, visitor);
  if (!walk) return false;
  const { slice, split } = visitor;
  const stem = slice.stems.get(box.field) ?? '';
  split.prefixes = { stems: [stem], seen: seenIn(walk.spelling), last: null };
  const window = yield* sortedWindowOf(walk);
  const passesStem = window !== null && typed(box, window.texts.at(-1) ?? '').length > stem.length;
  const isHeeded = yield* passesStem
    ? walkOnFrom(walk, stem, window.listing, window.texts)
    : takeAll(walk, extensionsOf(walk, stem, walk.alphabet));
  split.leavesNothingOut = leavesNothingOut(walk, stem);
  return isHeeded;
}

/** Divides a slice by the next character of a column. */
export function prefixSplitter(plan: Plan, box: PrefixBox): Splitter {
  return { id: box.field, label: box.label, walk: (visitor) => splitByPrefix(plan, box, visitor) };
}

/** Adds to a finished walk the characters that the column has shown since. */
export function* topUpPrefixes(plan: Plan, box: PrefixBox, visitor: SplitVisitor): Task {
  const done = visitor.split.prefixes;
  const walk = done && createWalk(plan, box, visitor);
  if (!done || !walk) return;
  const asked = alphabetOf(done.seen, box.heedsCase);
  const fresh = walk.alphabet.filter((character) => !asked.includes(character));
  done.seen = seenIn(walk.spelling);
  if (fresh.length > 0)
    yield* takeAll(
      walk,
      done.stems.flatMap((stem) => extensionsOf(walk, stem, fresh)),
    );
  visitor.split.leavesNothingOut = leavesNothingOut(walk, done.stems[0] ?? '');
  if (isExhaustive(seenIn(walk.spelling))) return;
  visitor.split.doubt = `The script of "${box.column}" has too many characters to ask for any but those seen.`;
}
