import { shareOf, sumOf } from '../../core/statistics.ts';
import { standingOf } from '../evidence/limits.ts';
import type { Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import type { KeywordQuery } from './choose.ts';
import { commonnessOf, type Forecast, noteMiss, noteYield, type Outlook, scaleOf } from './forecast.ts';
import { type IndexedRecord, indexRecord, noteCatch, type Term } from './vocabulary.ts';

/** No box takes less than this, so a shorter text was not rejected for its length. */
const SHORTEST_LIMIT = 40;
/** After a long text fails, the next is held to this share of its length. */
const SHORTENING = 0.7;
/** A term took effect if its search showed this share of the known records that have it. */
const HEEDED_SHARE = 0.5;
/** An empty answer is a refusal if this many known records should have been in it. */
const TELLING_MATCHES = 3;
/** A term rarer than this was not refused for being common. */
const LEAST_REFUSED_SHARE = 0.02;
/** Queries of joined terms grow again by this factor for each that fits. */
const RECOVERY = 1.15;
/** Exclusions take room in the query, so known matches are never free. */
const LEAST_SHOWN_SHARE = 0.05;
/**
 * A term is bound to match the record that it was taken from, so that match says next to nothing. It is not quite
 * nothing: by Good and Turing's rule, a word seen once stands for about a quarter of a further sighting.
 */
const OWN_RECORD = 0.75;
const MOST_RECAPTURES = 2000;

/** A search that has been made. */
export interface MadeSearch {
  choice: KeywordQuery;
  /** What each of its terms promised beforehand. */
  forecasts: Forecast[];
  listing: Listing;
  seen: RecordSet;
  heldBefore: number;
}

/** Whether a search of several terms failed as a whole, which says nothing of any one of them. */
function hasFailedAsWhole({ choice, listing }: MadeSearch): boolean {
  const isCompound = choice.terms.length + choice.unwanted.length > 1;
  const isFailure = !['results', 'empty', 'too-many'].includes(listing.kind);
  return isCompound && isFailure && choice.text.length > SHORTEST_LIMIT;
}

/** Engines pass over stop words and terms that are too common, without a word. The known records show which. */
function wasHeeded({ choice, listing, seen }: MadeSearch, term: Term): boolean {
  const due = choice.shown.filter((indexed) => term.records.has(indexed));
  return due.length === 0
    ? listing.kind === 'results' || listing.kind === 'empty'
    : shareOf(due, ({ number }) => seen.has(number)) >= HEEDED_SHARE;
}

function noteRefusal(outlook: Outlook, { choice }: MadeSearch, term: Term): void {
  const { lane } = outlook;
  const commonness = commonnessOf(outlook, term);
  const isWord = !term.shape.startsWith('start') && term.text.length <= 3;
  if (choice.terms.length === 1 && commonness > LEAST_REFUSED_SHARE && !isWord)
    lane.refusedShare = Math.min(lane.refusedShare, commonness);
}

function noteCrowded({ crawl: { vocabulary } }: Outlook, term: Term): void {
  if (!vocabulary.dialect.spaceMeansAnd) return;
  vocabulary.crowded.add(term.text);
  for (const indexed of term.records) indexRecord(vocabulary, indexed);
}

/** Learns from a list that was read to its end. */
function noteWhole(outlook: Outlook, made: MadeSearch): void {
  const { plan, crawl, lane } = outlook;
  const { choice, listing, seen, heldBefore } = made;
  const heeded = choice.terms.filter((term) => wasHeeded(made, term));
  for (const term of heeded) {
    // To exclude by a term that was refused in silence would hide its records from every later search.
    if (listing.kind === 'results') lane.finished.add(term.text);
    for (const indexed of term.records) if (lane.held.has(indexed.number)) noteCatch(indexed);
  }
  for (const term of choice.unwanted) {
    const excluded = choice.excluded.filter((indexed) => term.records.has(indexed));
    if (shareOf(excluded, ({ number }) => seen.has(number)) > HEEDED_SHARE) lane.finished.delete(term.text);
  }
  if (heeded.length === 0) return;
  if (choice.unwanted.length > 0) {
    const matches = [...choice.shown, ...choice.excluded];
    lane.shownShare =
      (lane.shownShare +
        Math.max(
          LEAST_SHOWN_SHARE,
          shareOf(matches, ({ number }) => seen.has(number)),
        )) /
      2;
  }

  const fresh = plan.ledger.held - heldBefore;
  const isLeftOut = (indexed: IndexedRecord): boolean =>
    !seen.has(indexed.number) && heeded.some((term) => term.records.has(indexed));
  const known = listing.distinct - fresh + choice.excluded.filter(isLeftOut).length * scaleOf(outlook);
  // Records with many common words are the easiest to find, so combinations of those would flatter the harvest.
  if (!heeded[0]?.text.includes(' '))
    crawl.recaptures.push({ known: Math.max(0, known - heeded.length * OWN_RECORD), fresh, held: plan.ledger.held });
  if (crawl.recaptures.length > MOST_RECAPTURES) crawl.recaptures.splice(0, MOST_RECAPTURES / 2);

  if (listing.kind === 'results') crawl.wholeLists.push(listing);
}

function noteYields(outlook: Outlook, made: MadeSearch, isWhole: boolean): void {
  const { choice, forecasts, listing, heldBefore } = made;
  const fresh = outlook.plan.ledger.held - heldBefore;
  const matches = Math.max(
    listing.total?.count ?? 0,
    choice.shown.length * scaleOf(outlook) + fresh,
    listing.rows.length,
    1,
  );
  const readShare = isWhole ? 1 : listing.rows.length / matches;
  const credits = choice.terms.map((term, index) => {
    const caught =
      choice.terms.length === 1 ? 1 : [...term.records].filter(({ number }) => number >= heldBefore).length;
    return { term, caught, forecast: forecasts[index] as Forecast };
  });
  const allCaught = Math.max(
    1,
    sumOf(credits, ({ caught }) => caught),
  );
  for (const { term, caught, forecast } of credits) {
    const expected = forecast.fresh * readShare;
    if (isWhole && !wasHeeded(made, term)) noteMiss(outlook.lane, term);
    else noteYield(outlook.lane, forecast.traits, expected, (fresh * caught) / allCaught);
  }
}

/** Whether "nothing found" is a refusal: known records should have matched, or the terms are common on a site that has refused so. */
function isMuteRefusal({ plan, lane }: Outlook, { choice, listing }: MadeSearch): boolean {
  if (listing.kind !== 'empty') return false;
  const { shown, excluded, terms } = choice;
  if (shown.length >= (terms.length > 1 ? TELLING_MATCHES : plan.limits.longest / 2)) {
    lane.refusesMutely = true;
    return true;
  }
  return lane.refusesMutely && excluded.length > plan.limits.longest / 2 && lane.pace > 1;
}

/** Learns from a search which terms are spent, how each kind pays, and what the site refuses. */
export function learnFrom(outlook: Outlook, made: MadeSearch): void {
  const { plan, crawl, lane } = outlook;
  const { choice, listing } = made;
  if (hasFailedAsWhole(made)) {
    lane.longestText = Math.floor(choice.text.length * SHORTENING);
    return;
  }
  const isMute = isMuteRefusal(outlook, made);
  const standing = isMute ? 'overflow' : standingOf(plan.limits, listing);
  const isJoined = choice.terms.length > 1;
  if (standing !== 'overflow') lane.batchScale = Math.min(1, lane.batchScale * RECOVERY);
  else if (isJoined) {
    // Terms that overflowed together may each fit alone, so they stay to be asked.
    lane.batchScale /= 2;
    return;
  }
  for (const term of choice.terms) lane.asked.add(term.text);
  const [first] = choice.terms as [Term];
  const isRefused = listing.kind === 'too-many' || isMute;
  if (isRefused) noteRefusal(outlook, made, first);
  if (listing.kind !== 'too-many') noteYields(outlook, made, isMute || standing === 'whole' || standing === 'refused');

  if (standing === 'whole') noteWhole(outlook, made);
  else
    for (const indexed of listing.rows.flatMap((number) => crawl.vocabulary.records.get(number) ?? []))
      noteCatch(indexed);
  if (choice.terms.length === 1 && (standing === 'overflow' || isRefused)) noteCrowded(outlook, first);
}
