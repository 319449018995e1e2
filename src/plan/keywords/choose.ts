import type { Query } from '../../core/query.ts';
import { sumOf } from '../../core/statistics.ts';
import { isOperand, phrase, plainDialect } from './dialect.ts';
import { commonnessOf, forecastOf, type Outlook, rowsPerPage, rewardOf } from './forecast.ts';
import type { Lane } from './state.ts';
import type { IndexedRecord, Term } from './vocabulary.ts';

/** The whole vocabulary is ranked again after this many searches, or once the records held have grown by this factor. */
const RERANK = { searches: 12, growth: 1.15 };
const SHORTLIST = 120;
/** Joined terms aim at this many pages, so that few requests go on half-empty last pages. */
const BATCH_PAGES = 4;
/** The share of the cap that joined terms aim at, and of the box's length that they may fill. The rest excludes. */
const BATCH_FILL = { cap: 0.6, text: 0.4 };
/** Engines limit the clauses of a query. */
const MOST_TERMS = { wanted: 40, unwanted: 120 };
/** A term that this share of the records have is a label or a stop word, or else matches everything. It is asked alone. */
const UBIQUITOUS_SHARE = 0.5;

/** One query of a crawl. */
export interface KeywordQuery {
  text: string;
  /** Further settings that the text needs. */
  settings: Query;
  terms: Term[];
  unwanted: Term[];
  /** The known records that it should show, and those that it matches but excludes. */
  shown: IndexedRecord[];
  excluded: IndexedRecord[];
}

/** Whether a combination of words can match only records that a finished search for fewer of them has matched. */
function isSubsumed(lane: Lane, { text }: Term): boolean {
  if (!text.includes(' ')) return false;
  const subsets = text
    .split(' ')
    .reduce((all, word) => [...all, ...all.map((start) => `${start} ${word}`.trim())], ['']);
  return subsets.some((subset) => lane.finished.has(subset));
}

function refreshShortlist(outlook: Outlook): void {
  const { plan, crawl, lane } = outlook;
  const isUnasked = (term: Term): boolean =>
    !lane.asked.has(term.text) && term.records.size > 0 && !isSubsumed(lane, term);
  const { searches, held } = lane.rankedAt;
  let terms = lane.shortlist.filter(isUnasked);
  const isStale = lane.searches - searches >= RERANK.searches || plan.ledger.held > held * RERANK.growth;
  if (isStale || terms.length < Math.min(MOST_TERMS.wanted, lane.shortlist.length / 2 + 1)) {
    lane.rankedAt = { searches: lane.searches, held: plan.ledger.held };
    terms = [...crawl.vocabulary.terms.values()].filter(isUnasked);
  }
  const ranked = terms.map((term) => ({ term, reward: rewardOf(outlook, term) }));
  ranked.sort((left, right) => right.reward - left.reward);
  lane.shortlist = ranked.slice(0, SHORTLIST).map(({ term }) => term);
}

/** The best term, with as many of the next best as fill a few pages. */
function batchOf(outlook: Outlook, best: Term): Term[] {
  const { plan, lane } = outlook;
  const { joiner, negation } = lane.dialect ?? plainDialect();
  const canJoin = (term: Term): boolean => isOperand(term.text) && commonnessOf(outlook, term) < UBIQUITOUS_SHARE;
  if (joiner === null || !canJoin(best)) return [best];
  const limit = plan.limits.cap ?? (lane.refusedShare < Infinity ? plan.limits.longest : Infinity);
  const rowsOf = (term: Term): number => forecastOf(outlook, term).rows;
  let rows = Math.min(rowsPerPage(plan) * BATCH_PAGES, limit * BATCH_FILL.cap) * lane.batchScale - rowsOf(best);
  const room = lane.longestText * (negation ? BATCH_FILL.text : 1);
  const batch = [best];
  for (const term of lane.shortlist.slice(1).filter(canJoin)) {
    const length = sumOf([...batch, term], ({ text }) => text.length + joiner.length);
    if (batch.length >= MOST_TERMS.wanted || length > room) break;
    if (rowsOf(term) > rows) continue;
    rows -= rowsOf(term);
    batch.push(term);
  }
  return batch;
}

/** Finished terms that exclude as many known matches as the box has room for. Their records are all held already. */
function exclusionsOf(lane: Lane, matches: IndexedRecord[], room: number): Term[] {
  const usableOf = (indexed: IndexedRecord): Term[] =>
    indexed.terms.filter(({ text }) => lane.finished.has(text) && isOperand(text));
  const counts = new Map<Term, number>();
  for (const term of matches.flatMap(usableOf)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const left = new Set(matches);
  const unwanted: Term[] = [];
  for (let length = 0; unwanted.length < MOST_TERMS.unwanted; ) {
    let [best, most]: [Term | null, number] = [null, 0];
    for (const [term, count] of counts) if (count > most) [best, most] = [term, count];
    length += (best?.text.length ?? 0) + ' NOT '.length;
    if (!best || length > room) break;
    unwanted.push(best);
    const gone = [...best.records].filter((indexed) => left.delete(indexed));
    for (const term of gone.flatMap(usableOf)) counts.set(term, (counts.get(term) ?? 0) - 1);
  }
  return unwanted;
}

function matchesOf(lane: Lane, terms: Term[]): IndexedRecord[] {
  return [...new Set(terms.flatMap((term) => [...term.records]))].filter(({ number }) => lane.held.has(number));
}

function keywordQueryOf(lane: Lane, query: Omit<KeywordQuery, 'shown' | 'excluded'>): KeywordQuery {
  const matches = matchesOf(lane, query.terms);
  const isExcluded = (indexed: IndexedRecord): boolean => query.unwanted.some((term) => term.records.has(indexed));
  return { ...query, shown: matches.filter((indexed) => !isExcluded(indexed)), excluded: matches.filter(isExcluded) };
}

/** The search that is expected to bring the most new records for each request. Null if no term is left. */
export function chooseSearch(outlook: Outlook): KeywordQuery | null {
  const { plan, lane } = outlook;
  refreshShortlist(outlook);
  const [best] = lane.shortlist;
  if (!best) return null;
  const dialect = lane.dialect ?? plainDialect();
  const terms = batchOf(outlook, best);
  const wanted = terms.map((term) => term.text);
  const matches = matchesOf(lane, terms);
  const canExclude = dialect.negation !== null && isOperand(best.text) && matches.length > rowsPerPage(plan) / 4;
  const unwanted = canExclude ? exclusionsOf(lane, matches, lane.longestText - phrase(dialect, wanted, []).length) : [];
  const text = phrase(
    dialect,
    wanted,
    unwanted.map((term) => term.text),
  );
  return keywordQueryOf(lane, {
    text,
    settings: terms.length + unwanted.length > 1 ? dialect.settings : {},
    terms,
    unwanted,
  });
}

/** A stored search as if it had just been chosen. Null if it has none of the vocabulary's terms. */
export function recallSearch({ crawl, lane }: Outlook, text: string, settings: Query): KeywordQuery | null {
  const termsIn = (part: string): Term[] =>
    (crawl.vocabulary.terms.has(part) ? [part] : part.split(/[\s|,()-]+/)).flatMap(
      (word) => crawl.vocabulary.terms.get(word) ?? [],
    );
  const [wanted = '', ...others] = text.split(/ (?:-|(?:AND )?NOT |not )/);
  const terms = termsIn(wanted);
  return terms.length > 0 ? keywordQueryOf(lane, { text, settings, terms, unwanted: others.flatMap(termsIn) }) : null;
}
