import type { Query } from '../core/query.ts';
import { isCommonCap } from '../coverage/lists.ts';
import type { PlanOptions } from './contract.ts';
import { choiceFieldsOf, fieldsWithRole, roleOf } from './controls/fields.ts';
import { rangesOf } from './controls/ranges.ts';
import { standingOf } from './evidence/limits.ts';
import { exactTotalOf, type Listing } from './evidence/listing.ts';
import { conclude, createSlice, findingOf, unfinishedSlices } from './evidence/slice.ts';
import { gather } from './gather.ts';
import { crawlGaps } from './keywords/crawl.ts';
import { challenge } from './proof/challenge.ts';
import { bearsOutTotal } from './proof/narrower.ts';
import { prove, shortfallOf } from './proof/prove.ts';
import { nodeOf, writerOf } from './proof/write.ts';
import { open } from './reading.ts';
import { readUnusedPages, unlessSampled } from './resume.ts';
import { obligationOf } from './splits/choose.ts';
import { findFirstList } from './start/entry.ts';
import { learnNeeds, needsKeywords } from './start/needs.ts';
import { sampleSize } from './start/sample-size.ts';
import { sampleUntilQuiet } from './start/samples.ts';
import { surveyChoices } from './start/survey.ts';
import { findsWiderChoice, liftReaches } from './start/widening.ts';
import { applyBounds, offerExample, widenForm } from './start/widest.ts';
import { type Plan, type Task, topsOf } from './state.ts';

/** A harvest whose completeness is disproved this often is left with its gap. */
const MOST_CHALLENGES = 3;

/** Finds the widest query that the site answers, and what it insists on. False if no query shows any record. */
function* findWayIn(plan: Plan): Task<boolean> {
  let widest = yield* widenForm(plan);
  plan.root.listing = widest;
  if (!plan.example) {
    const first = widest.kind === 'lost' && !widest.diagnosis ? null : yield* findFirstList(plan, widest);
    if (!first) return false;
    offerExample(plan, first);
    // Before any list was known, a page with a message in unknown words could not be told from one with a record.
    forgetLost(plan);
    if (widest.kind === 'lost') plan.root.listing = widest = yield* open(plan, widest.query);
    if (widest.kind !== 'results') yield* learnNeeds(plan, widest, first);
  } else if (widest.kind !== 'results') yield* learnNeeds(plan, widest, plan.example);
  yield* surveyChoices(plan);
  plan.root = createSlice(plan.base, plan.fields);
  return true;
}

/** Looks at first pages only, to see whether there is more to get and how much. */
function* sample(plan: Plan): Task {
  const listing = obligationOf(plan, plan.root) ? null : yield* open(plan, plan.base);
  plan.root.listing = listing;
  const looksWhole = listing !== null && standingOf(plan.limits, listing) === 'whole';
  const byPages = listing?.pageCount ? listing.pageCount * listing.rows.length : null;
  const total =
    listing?.total?.precision === 'about'
      ? listing.total.count
      : (exactTotalOf(listing) ?? (looksWhole ? null : byPages));
  if (looksWhole && total === null) yield* unlessSampled(plan, sampleUntilQuiet(plan));
  if (looksWhole && plan.ledger.held === listing.distinct) return;

  // A round or rough total may count only what the site is willing to show, which selects and ranges can cheaply test.
  const isRough = listing?.total?.precision === 'about';
  const mayBeCapped = isRough || isCommonCap(total ?? 0) || Boolean(listing?.notice);
  const isTestable = rangesOf(plan.fields).length + fieldsWithRole(plan, plan.fields, 'filter').length > 0;
  const isSizeKnown = (total !== null && !(mayBeCapped && isTestable)) || plan.options.expected !== null;
  const isBorneOut =
    !isSizeKnown && exactTotalOf(listing) !== null && (yield* unlessSampled(plan, bearsOutTotal(plan, plan.root)));
  if (!isSizeKnown && !isBorneOut) plan.sampledSize = yield* unlessSampled(plan, sampleSize(plan));
  plan.sampledPages = plan.pages;
  plan.phase = 'exhaustive';
}

function* harvest(plan: Plan): Task {
  const partitions = (): number => fieldsWithRole(plan, plan.fields, 'partition').length;
  for (let round = 0, known = partitions(); round < MOST_CHALLENGES; round++) {
    if (partitions() > known) plan.root = createSlice(plan.base, plan.fields);
    known = partitions();
    if (!plan.root.gathered) yield* gather(plan, plan.root);
    // A select that turns out only to sort divides nothing. One list is then all, and is at hand.
    if (partitions() < known && plan.root.splits[0]?.parts.every(({ splits }) => splits.length === 0)) {
      plan.root = createSlice(plan.base, plan.fields);
      yield* gather(plan, plan.root);
    }
    while (yield* findsWiderChoice(plan)) {
      plan.root = createSlice(plan.base, plan.fields);
      known = partitions();
      yield* gather(plan, plan.root);
    }
    yield* prove(plan, plan.root);
    if (partitions() <= known && !(yield* challenge(plan))) return;
  }
  conclude(plan.root, 'gap', 'Records keep turning up outside what seemed to be everything.');
}

function giveUp(plan: Plan, widest: Listing): void {
  const isNarrowed = Object.keys(plan.options.pinned).length + plan.bounds.size > 0;
  if (widest.kind === 'empty' && isNarrowed) return conclude(plan.root, 'doubt', 'No query matched any record.');
  const said =
    widest.message && widest.kind !== 'lost'
      ? `The site said: "${widest.message}"`
      : (widest.message ?? widest.diagnosis);
  conclude(plan.root, 'gap', `No query that was tried showed any record. ${said ?? ''}`.trim());
}

/** The user's queries that are asked before the cost of the rest is estimated. */
const SAMPLED_QUERIES = 10;

/** The controls that a query of the user's leaves no freedom in: those that it sets, and those that always constrain. */
function controlsFixedBy(plan: Plan, query: Query): string[] {
  const ranges = rangesOf(plan.fields).filter((range) =>
    [...range.from, ...range.to].some(({ name }) => Object.hasOwn(query, name)),
  );
  const constraining = choiceFieldsOf(plan.fields).filter((field) => roleOf(plan, field) === 'partition');
  const preset = plan.fields.filter((field) => field.initial.length > 0 && roleOf(plan, field) !== 'order');
  return [
    ...Object.keys(query),
    ...ranges.map(({ id }) => id),
    ...[...constraining, ...preset].map(({ name }) => name),
  ];
}

/** Gets every record of one of the user's queries, dividing it if it overflows. */
function* askUserQuery(plan: Plan, query: Query): Task {
  yield* liftReaches(plan, query);
  const slice = createSlice({ ...plan.base, ...query }, plan.fields);
  slice.spent = controlsFixedBy(plan, query);
  offerExample(plan, yield* open(plan, slice.query));
  yield* gather(plan, slice);
  yield* prove(plan, slice);
  if (findingOf(slice) !== 'done') plan.userQueries.failed.push(slice);
  else plan.userQueries.proven.push(nodeOf(writerOf(plan, plan.queryCache.keys()), slice));
  // No later query is likely to repeat this one's, and there may be millions.
  plan.queryCache.clear();
}

/** Asks the user's own queries, and nothing outside them. */
function* askUserQueries(plan: Plan, queries: NonNullable<PlanOptions['queries']>): Task {
  for (const { userQueries } = plan; userQueries.asked < queries.count; userQueries.asked++) {
    if (userQueries.asked === SAMPLED_QUERIES) plan.phase = 'exhaustive';
    yield* askUserQuery(plan, queries.at(userQueries.asked));
  }
}

function* firstRound(plan: Plan): Task {
  const { queries } = plan.options;
  yield* applyBounds(plan);
  if (queries) yield* askUserQueries(plan, queries);
  else if (yield* findWayIn(plan)) {
    if (!(yield* needsKeywords(plan))) yield* sample(plan);
    yield* harvest(plan);
  } else return giveUp(plan, plan.root.listing as Listing);
  yield* crawlGaps(plan, topsOf(plan));
}

function isLost(listing: Listing | null): boolean {
  return listing !== null && (listing.kind === 'lost' || listing.kind === 'error' || listing.loss !== null);
}

function forgetLost({ queryCache }: Plan): void {
  for (const [key, listing] of queryCache) if (isLost(listing)) queryCache.delete(key);
}

/** Whether any gap is down to a page that was lost, so that asking again might close it. */
export function canRetryGaps(plan: Plan): boolean {
  const tops = topsOf(plan);
  return tops.some((top) =>
    [...unfinishedSlices(top)].some((slice) => findingOf(slice) === 'gap' && isLost(slice.listing)),
  );
}

/** Goes through the plan again with the lost lists forgotten. Every other list is at hand, and costs nothing. */
function* retryGaps(plan: Plan): Task {
  plan.phase = 'exhaustive';
  plan.crawl = null;
  forgetLost(plan);
  if (plan.options.queries) {
    // A query stays among the failed until its new answer is in, so that the account is right at every step.
    for (const slice of plan.userQueries.failed.filter((each) => findingOf(each) !== 'done')) {
      yield* askUserQuery(plan, slice.query);
      plan.userQueries.failed = plan.userQueries.failed.filter((other) => other !== slice);
    }
    return yield* crawlGaps(plan, topsOf(plan));
  }
  plan.root = createSlice(plan.base, plan.fields);
  if (!plan.example) return yield* firstRound(plan);
  yield* harvest(plan);
  yield* crawlGaps(plan, topsOf(plan));
}

/** The whole plan, from the first request to the last. */
export function* runPlan(plan: Plan): Task {
  yield* firstRound(plan);
  // Earlier commands may have taken up the gaps already.
  for (let unread = Infinity; plan.stored.unread > 0 && plan.stored.unread < unread && canRetryGaps(plan); ) {
    unread = plan.stored.unread;
    yield* retryGaps(plan);
  }
  const { held } = plan.ledger;
  yield* readUnusedPages(plan);
  if (plan.ledger.held > held && shortfallOf(plan, plan.root) === 0) conclude(plan.root, 'total');
  plan.phase = 'finished';
}

export function* runPlanAgain(plan: Plan): Task {
  yield* retryGaps(plan);
  plan.phase = 'finished';
}
