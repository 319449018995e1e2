import type { Plan } from '../state.ts';
import type { Crawl, Lane, YieldTally } from './state.ts';
import type { Term } from './vocabulary.ts';

/** How much of one record's worth of evidence a term loses for having been picked from the records that it matches. */
const SELECTION_BIAS = 0.85;
/** A trait is taken to make no difference until terms with it have been expected to bring about this many records. */
const TRAIT_PRIOR = 4;
/** A tally fades as about this many further records are expected. The overall rate falls fast as a harvest goes on. */
const MEMORY = { overall: 12, trait: 60 };
/** Where no list has had a second page or a limit, a page is taken to hold at least this many rows. */
const UNKNOWN_PAGE_SIZE = 100;
/** Joining makes small lists nearly free, but not quite: a query can hold only so many terms. */
const JOINING_EXPONENT = 0.9;
const CUT_OFF_EXPONENT = 1.5;

/** One lane's view of the vocabulary, for judging terms. */
export interface Outlook {
  plan: Plan;
  crawl: Crawl;
  lane: Lane;
}

/** What a term is expected to bring. */
export interface Forecast {
  /** The new records that it should match, and all the rows of its list. */
  fresh: number;
  rows: number;
  /** The tallies that the forecast rests on. */
  traits: string[];
}

/** How many records each record of the vocabulary stands for. */
export function scaleOf({ plan, crawl }: Outlook): number {
  return Math.max(1, plan.ledger.held / Math.max(1, crawl.vocabulary.records.size));
}

/** The share of the known records that have a term. */
export function commonnessOf({ crawl }: Outlook, term: Term): number {
  return term.records.size / crawl.vocabulary.records.size;
}

export function rowsPerPage({ limits }: Plan): number {
  return limits.pageSize || limits.cap || Math.max(limits.longest * 2, UNKNOWN_PAGE_SIZE);
}

function factorOf(tally: YieldTally | undefined): number {
  return tally ? (tally.found + TRAIT_PRIOR) / (tally.expected + TRAIT_PRIOR) : 1;
}

function rateOf({ overall }: Lane): number {
  return (overall.found + 1) / (overall.expected + 1);
}

const BREADTHS = ['in 1 record', 'in 2 records', 'in 3 or 4 records', 'in 5 to 8 records', 'in more records'];

/**
 * The missing records are taken to have a term as often as the hard-won known ones do. What searches have lately
 * brought sets the rate, and each trait of the term corrects it by how terms with that trait have paid.
 */
export function forecastOf(outlook: Outlook, term: Term): Forecast {
  const { plan, lane } = outlook;
  const known = term.records.size * scaleOf(outlook) * lane.shownShare;
  const evidence = term.weight * (1 - SELECTION_BIAS / Math.max(1, term.records.size));
  const isOverCap = known + rateOf(lane) * evidence > (plan.limits.cap ?? Infinity);
  const breadth = isOverCap ? 'over the cap' : (BREADTHS[Math.ceil(Math.log2(term.records.size))] ?? 'in many records');
  const traits = [term.shape, term.column, breadth];
  const fresh = traits.reduce((product, trait) => product * factorOf(lane.tallies.get(trait)), rateOf(lane) * evidence);
  return { fresh, rows: fresh + known, traits };
}

/** The new records that a term should bring for each request. */
export function rewardOf(outlook: Outlook, term: Term): number {
  const { plan, lane } = outlook;
  const { fresh, rows } = forecastOf(outlook, term);
  if (rows > plan.limits.longest && commonnessOf(outlook, term) >= lane.refusedShare) return 0;

  const shown = Math.min(rows, plan.limits.cap ?? Infinity);
  const pages = shown / rowsPerPage(plan);
  const requests = lane.dialect?.joiner ? pages ** JOINING_EXPONENT : pages <= 1 ? 1 : pages + 0.5;
  // The head of a list that is cut off is the part that other lists have shown too.
  return (fresh * (shown / rows) ** CUT_OFF_EXPONENT) / requests;
}

function faded(tally: YieldTally | undefined, memory: number, expected: number, found: number): YieldTally {
  return { expected: (tally?.expected ?? 0) * memory + expected, found: (tally?.found ?? 0) * memory + found };
}

/** Learns from what one term brought.  */
export function noteYield(lane: Lane, traits: string[], expected: number, found: number): void {
  // One wild forecast, as early ones are, must not settle a trait for good.
  const [tamed, tamedFound] = [expected, found].map(
    (count) => count * Math.min(1, TRAIT_PRIOR / Math.max(expected, found, 1)),
  ) as [number, number];
  for (const trait of traits) {
    const tally = lane.tallies.get(trait);
    lane.tallies.set(trait, faded(tally, Math.exp(-tamed / MEMORY.trait), tamed / factorOf(tally), tamedFound));
  }
  lane.overall = faded(lane.overall, Math.exp(-tamed / MEMORY.overall), tamed / rateOf(lane), tamedFound);
}

/** Learns from a term that missed even the records that it came from: its column or its shape may not be searchable. */
export function noteMiss(lane: Lane, term: Term): void {
  for (const trait of [term.shape, term.column]) {
    const tally = lane.tallies.get(trait);
    const hasEverPaid = (tally?.found ?? 0) > 0;
    lane.tallies.set(trait, faded(tally, 1, hasEverPaid ? 0.5 : TRAIT_PRIOR + (tally?.expected ?? 0), 0));
  }
}
