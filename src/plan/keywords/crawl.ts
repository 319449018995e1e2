import { type Field, settingOf } from '../../core/query.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import { conclude, findingOf, recordsInSlice, type Slice, unfinishedSlices } from '../evidence/slice.ts';
import { totalStands } from '../moves.ts';
import { keywordBoxesOf } from '../proof/spot-checks.ts';
import { storedTextOf } from '../resume.ts';
import type { Plan, Task } from '../state.ts';
import { chooseSearch, recallSearch } from './choose.ts';
import { learnDialect, plainDialect } from './dialect.ts';
import { controlSearch, readOn, search } from './search.ts';
import type { Crawl, Lane } from './state.ts';
import { firstKeywordsOf, yearsAround } from './terms.ts';
import { createVocabulary, addTermsOf, indexRecord } from './vocabulary.ts';

/** Servers take addresses of about 2,000 characters, and signs and accents grow when they are encoded. */
const LONGEST_TEXT = 900;
const MOST_BOXES = 3;
const MOST_LANES = 200;
/** The syntax of a box is learned once this many records are held, and tried again after this many more searches. */
const DIALECT = { records: 8, retryAfter: 8, mostTries: 3 };
/** A lane that is not being searched gains this share of the best pace at each search, so that none is left for good. */
const CURIOSITY = 0.01;
/** A box that finds nothing for this many words of known records searches something else. */
const MOST_MISSES = 12;
/** The crawl samples for this many requests before it says what the rest will cost. */
const SAMPLING_REQUESTS = 50;

/** Whether words could find records that the slice lacks: it overflows or needs text, and was not lost to a fault. */
function wantsKeywords(plan: Plan, slice: Slice): boolean {
  if (findingOf(slice) !== 'gap') return false;
  return (
    !slice.listing || ['overflow', 'short'].includes(standingOf(plan.limits, slice.listing)) || slice === plan.root
  );
}

function everything({ ledger }: Plan): RecordSet {
  return new RecordSet(Array.from({ length: ledger.held }, (_, number) => number));
}

/** The boxes that are free in a slice. One that was tried for prefixes, and takes none, has divided nothing. */
function boxesFor(plan: Plan, slice: Slice): Field[] {
  const isFree = (field: Field): boolean =>
    plan.controls.prefixes.get(field.name) === null && settingOf(slice.query, field) === '';
  const free = slice.fields.filter(isFree).map(({ name }) => name);
  return keywordBoxesOf({ ...slice, spent: slice.spent.filter((name) => !free.includes(name)) });
}

function lanesOf(plan: Plan, slices: Slice[]): Lane[] {
  const lanes = slices.flatMap((slice) => {
    const held = slice === plan.root && plan.bounds.size === 0 ? everything(plan) : recordsInSlice(slice);
    const boxes = boxesFor(plan, slice);
    const needed = boxes.filter((box) => plan.needed.includes(box.name));
    return [...new Set([...needed, ...boxes])].slice(0, MOST_BOXES).map(
      (box, index): Lane => ({
        slice,
        box,
        held,
        dialect: null,
        dialectTries: 0,
        asked: new Set(),
        finished: new Set(),
        shortlist: [],
        left: [],
        searches: 0,
        rankedAt: { searches: 0, held: 0 },
        tallies: new Map(),
        overall: { expected: 0, found: 0 },
        pace: Math.max(1, plan.limits.pageSize) / (index + 1),
        longestText: Math.min(LONGEST_TEXT, box.accepts?.maxLength ?? Infinity),
        refusedShare: Infinity,
        refusesMutely: false,
        batchScale: 1,
        shownShare: 1,
        isSpent: false,
      }),
    );
  });
  return lanes.slice(0, MOST_LANES);
}

function hasDriedUp(plan: Plan, { growth }: Crawl): boolean {
  const { dryUp } = plan.options;
  const before = dryUp && growth.at(-1 - dryUp.requests);
  return typeof before === 'number' && plan.ledger.held - before < Math.max(1, plan.ledger.held * (dryUp?.share ?? 0));
}

function isMet(plan: Plan, lane: Lane): boolean {
  const isEverything = lane.slice === plan.root && plan.bounds.size === 0;
  const held = isEverything ? plan.ledger.held : lane.held.size;
  return held === exactTotalOf(lane.slice.listing) || plan.ledger.held === plan.options.expected;
}

/** Learns a box's syntax, for every lane that searches in it. */
function* learnSyntax(plan: Plan, crawl: Crawl, lane: Lane): Task {
  const isDue = lane.dialectTries < DIALECT.mostTries && lane.searches >= lane.dialectTries * DIALECT.retryAfter;
  const isFirstOfBox = crawl.lanes.find((other) => other.box.name === lane.box.name && !other.isSpent) === lane;
  if (lane.dialect || !isDue || !isFirstOfBox || plan.ledger.held < DIALECT.records) return;
  lane.dialectTries++;
  const dialect = yield* learnDialect(plan, lane.box, (...asked) => controlSearch({ plan, crawl, lane }, ...asked));
  if (!dialect) return;
  for (const other of crawl.lanes.filter(({ box }) => box.name === lane.box.name)) other.dialect = dialect;
  if (lane.box.name !== crawl.lanes[0]?.box.name) return;
  // What one box does not search, another may.
  const isOnlyBox = crawl.lanes.every(({ box }) => box.name === lane.box.name);
  crawl.vocabulary.dialect = isOnlyBox ? dialect : { ...dialect, unsearched: [] };
  for (const indexed of crawl.vocabulary.records.values()) indexRecord(crawl.vocabulary, indexed);
  lane.shortlist = [];
}

function notePhase(plan: Plan, crawl: Crawl): void {
  if (plan.phase !== 'sampling' || crawl.growth.length > SAMPLING_REQUESTS) plan.phase = 'keywords';
}

function* searchOnce(plan: Plan, crawl: Crawl, lane: Lane, seeds: string[]): Task {
  const outlook = { plan, crawl, lane };
  const stored = storedTextOf(plan, lane.slice, lane.box.name);
  if (stored) {
    const recalled = recallSearch(outlook, stored.text, stored.settings);
    if (recalled) return yield* search(outlook, recalled, () => false);
    lane.asked.add(stored.text);
    yield* controlSearch(outlook, stored.text, stored.settings);
    return;
  }
  const choice = chooseSearch(outlook);
  const goesOn = (): boolean => {
    notePhase(plan, crawl);
    return !isMet(plan, lane) && !hasDriedUp(plan, crawl);
  };
  if (choice) return yield* search(outlook, choice, goesOn);
  const left = lane.left.shift();
  if (left) return yield* readOn(outlook, left);
  const seed = [...yearsAround(crawl.vocabulary.terms.keys()), ...seeds].find((word) => !lane.asked.has(word));
  lane.isSpent = seed === undefined;
  if (seed === undefined) return;
  lane.asked.add(seed);
  const { next } = yield* controlSearch(outlook, seed);
  // It is now a term of the records, and its other pages are read when that is chosen.
  if (next && crawl.vocabulary.terms.has(seed)) lane.asked.delete(seed);
}

/** Searches by keywords within each slice that no field can divide, until its total is met or new records dry up. */
export function* crawlGaps(plan: Plan, tops: Slice[]): Task {
  const slices = tops.flatMap((top) => [...unfinishedSlices(top)]).filter((slice) => wantsKeywords(plan, slice));
  const lanes = lanesOf(plan, slices);
  if (lanes.length === 0) return;
  const vocabulary = createVocabulary(plainDialect());
  for (const record of plan.ledger.sample) addTermsOf(vocabulary, record);
  const crawl: Crawl = {
    lanes,
    misses: new Map(),
    vocabulary,
    growth: [plan.ledger.held],
    recaptures: [],
    highlights: [],
    wholeLists: [],
    highestTotal: 0,
    countsTwice: false,
    longestLists: [],
    ending: null,
  };
  plan.crawl = crawl;
  const seeds = firstKeywordsOf(plan.outline.text);

  const isDeaf = ({ box }: Lane): boolean =>
    !plan.needed.includes(box.name) && (crawl.misses.get(box.name) ?? 0) >= MOST_MISSES;
  const isOpen = (lane: Lane): boolean => !lane.isSpent && !isDeaf(lane);

  for (let open = lanes; open.length > 0 && !hasDriedUp(plan, crawl); open = lanes.filter(isOpen)) {
    notePhase(plan, crawl);
    const lane = open.reduce((best, other) => (other.pace > best.pace ? other : best));
    for (const other of open) other.pace += other === lane ? 0 : (lane.pace * CURIOSITY) / open.length;
    yield* learnSyntax(plan, crawl, lane);
    if (!isMet(plan, lane)) yield* searchOnce(plan, crawl, lane, seeds);
    if (!isMet(plan, lane)) continue;
    const { listing } = lane.slice;
    const hasTotal = listing !== null && exactTotalOf(listing) !== null;
    if (hasTotal && !(yield* totalStands(plan, listing, false))) continue;
    for (const other of lanes.filter(({ slice }) => slice === lane.slice)) other.isSpent = true;
    if (hasTotal) conclude(lane.slice, 'total');
  }
  crawl.ending = hasDriedUp(plan, crawl) ? 'dried up' : 'no terms';
  // Searches that found nothing give no estimate, and the gaps stand.
  if (lanes.every(isDeaf)) plan.crawl = null;
}
