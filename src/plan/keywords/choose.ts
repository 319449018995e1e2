import { sumOf } from '../lists.ts';
import type { Plan } from '../state.ts';
import { phrase, plainDialect } from './dialect.ts';
import type { Crawl, Lane } from './state.ts';
import { entriesWith, type Term, weigh } from './vocabulary.ts';

/** The vocabulary is weighed again after this many searches, or once the records held have grown by this factor. */
const REWEIGH = { searches: 12, growth: 1.15 };
/** How much of one record's worth of evidence a term loses for having been picked from the records that it matches. */
const SELECTION_BIAS = 0.6;
const SHORTLIST = 200;
/** A kind of term is taken to pay like all others until it has been expected to bring about this many records. */
const KIND_PRIOR = 3;
/** Joined terms aim at this many pages, so that few requests go on half-empty last pages. */
const BATCH_PAGES = 4;
/** The share of the cap that joined terms aim at, and of the box's length that they may fill. The rest excludes. */
const BATCH_FILL = { cap: 0.6, text: 0.4 };
/** Engines limit the clauses of a query. */
const MOST_TERMS = { wanted: 40, unwanted: 120 };

/** One query of a crawl. */
export interface Choice {
  terms: Term[];
  text: string;
  /** The records held that its terms match, and those of them that it does not exclude. */
  known: number;
  knownShown: number;
}

/** The new records expected for each unit of a term's weight. */
function rateOf(lane: Lane, term: Term): number {
  const overall = (lane.overall.found + 1) / (lane.overall.expected + 1);
  const { expected = 0, found = 0 } = lane.tallies.get(term.kind) ?? {};
  return (found + KIND_PRIOR) / (expected + KIND_PRIOR / overall);
}

/** How many records each entry of the vocabulary stands for. */
function scaleOf(plan: Plan, { vocabulary }: Crawl): number {
  return Math.max(1, plan.ledger.held / Math.max(1, vocabulary.entries.length));
}

/** A term's weight, less the part that it owes to having been picked from the records that it matches. */
export function evidenceOf(term: Term): number {
  return term.weight * (1 - SELECTION_BIAS / Math.max(1, term.count));
}

function forecastOf(plan: Plan, crawl: Crawl, lane: Lane, term: Term): { fresh: number; rows: number } {
  const fresh = rateOf(lane, term) * evidenceOf(term);
  return { fresh, rows: fresh + term.count * scaleOf(plan, crawl) };
}

function pageSizeOf({ limits }: Plan): number {
  return Math.max(1, limits.pageSize || limits.cap || Math.max(limits.longest * 2, 100));
}

/** The new records that a term is expected to bring for each request. */
function rewardOf(plan: Plan, crawl: Crawl, lane: Lane, term: Term): number {
  const { fresh, rows } = forecastOf(plan, crawl, lane, term);
  const pageSize = pageSizeOf(plan);
  const isRefused =
    rows > plan.limits.longest && (term.count * scaleOf(plan, crawl)) / plan.ledger.held >= lane.refusedShare;
  if (isRefused) return 0;
  const shown = Math.min(rows, plan.limits.cap ?? Infinity);
  // Where known records can be excluded, or small lists joined, no part of a page need go to waste.
  if (lane.dialect?.negation && lane.dialect.joiner) return fresh;
  const pages = shown <= pageSize ? 1 : shown / pageSize + 0.5;
  return (fresh * shown) / rows / (lane.dialect?.joiner ? Math.max(shown / pageSize, 0.02) ** 0.9 : pages);
}

function refreshShortlist(plan: Plan, crawl: Crawl, lane: Lane): void {
  const { searches, held } = lane.weighedAt;
  lane.shortlist = lane.shortlist.filter((term) => !lane.asked.has(term.text) && term.count > 0);
  const isStale = lane.searches - searches >= REWEIGH.searches || plan.ledger.held > held * REWEIGH.growth;
  if (isStale || lane.shortlist.length < MOST_TERMS.wanted) {
    weigh(crawl.vocabulary, lane.finished);
    lane.weighedAt = { searches: lane.searches, held: plan.ledger.held };
    lane.shortlist = [...crawl.vocabulary.terms.values()].filter((term) => !lane.asked.has(term.text));
  }
  const rewards = lane.shortlist.map((term) => ({ term, reward: rewardOf(plan, crawl, lane, term) }));
  lane.shortlist = rewards
    .sort((left, right) => right.reward - left.reward)
    .slice(0, SHORTLIST)
    .map(({ term }) => term);
}

/** The best term, with as many of the next best as fill a few pages. */
function batchOf(plan: Plan, crawl: Crawl, lane: Lane, best: Term): Term[] {
  const { dialect } = lane;
  const { cap, longest } = plan.limits;
  const canJoin = (term: Term): boolean => !term.text.includes(' ');
  if (!dialect?.joiner || !canJoin(best)) return [best];
  const limit = cap ?? (lane.refusedShare < Infinity ? longest : Infinity);
  const room = Math.min(pageSizeOf(plan) * BATCH_PAGES, limit * BATCH_FILL.cap);
  const rowsOf = (term: Term): number => forecastOf(plan, crawl, lane, term)[dialect.negation ? 'fresh' : 'rows'];
  const batch = [best];
  for (const term of lane.shortlist.slice(1).filter(canJoin)) {
    const length = sumOf([...batch, term], ({ text }) => text.length + (dialect.joiner?.length ?? 1));
    if (batch.length >= MOST_TERMS.wanted || length > lane.longestText * (dialect.negation ? BATCH_FILL.text : 1))
      break;
    if (sumOf(batch, rowsOf) + rowsOf(term) <= room) batch.push(term);
  }
  return batch;
}

/** Finished terms that exclude as many of the known matches as the box has room for. Their records are all held. */
function exclusionsOf(lane: Lane, matches: Term[][], room: number): { unwanted: string[]; left: number } {
  const isUsable = (term: Term): boolean => lane.finished.has(term.text) && !term.text.includes(' ');
  let left = matches.map((terms) => terms.filter(isUsable));
  const unwanted: string[] = [];
  for (let length = 0; unwanted.length < MOST_TERMS.unwanted; ) {
    const counts = new Map<Term, number>();
    for (const term of left.flat()) counts.set(term, (counts.get(term) ?? 0) + 1);
    const [best] = [...counts].reduce((top, each) => (each[1] > top[1] ? each : top), [null, 0] as [
      Term | null,
      number,
    ]);
    length += (best?.text.length ?? 0) + ' NOT '.length;
    if (!best || length > room) break;
    unwanted.push(best.text);
    left = left.filter((terms) => !terms.includes(best));
  }
  return { unwanted, left: left.length };
}

/** The search that is expected to bring the most new records for each request. Null if no term is left. */
export function chooseSearch(plan: Plan, crawl: Crawl, lane: Lane): Choice | null {
  refreshShortlist(plan, crawl, lane);
  const [best] = lane.shortlist;
  if (!best) return null;
  const dialect = lane.dialect ?? plainDialect();
  const terms = batchOf(plan, crawl, lane, best);
  const wanted = terms.map((term) => term.text);
  const scale = scaleOf(plan, crawl);
  const isPlain = terms.length === 1 && (!dialect.negation || best.text.includes(' '));
  if (isPlain) return { terms, text: best.text, known: best.count * scale, knownShown: best.count * scale };

  const matches = entriesWith(crawl.vocabulary, terms);
  const room = dialect.negation ? lane.longestText - phrase(dialect, wanted, []).length : 0;
  const { unwanted, left } = exclusionsOf(lane, matches, room);
  return { terms, text: phrase(dialect, wanted, unwanted), known: matches.length * scale, knownShown: left * scale };
}
