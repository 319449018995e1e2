import type { Coverage, Gap } from '../../core/coverage.ts';
import { describeQuery } from '../../core/query.ts';
import { sumOf } from '../../core/statistics.ts';
import { describeBound } from '../controls/bounds.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { mainSplitOf, type Slice, unfinishedSlices } from '../evidence/slice.ts';
import { shortfallOf } from '../proof/prove.ts';
import { figure } from '../proof/reasons.ts';
import { asSent, type Plan, type Size } from '../state.ts';
import { sizeOfDatabase } from './size.ts';

/** A report names this many gaps, the largest first, and then says how many more there are. */
const MOST_GAPS = 100;

const ADVICE = {
  stopped: 'Run the same command again to go on.',
  lost: 'Run the same command again to ask for it once more.',
  narrow: 'If you know values that divide it, give them with --set or --queries.',
  rejected: 'Try this query in a browser, and give the fields that it needs with --set.',
  expected: 'Check the expected number, and whether this form reaches all of those records.',
};

function topsOf(plan: Plan): Slice[] {
  return plan.options.queries ? plan.errands.failed : [plan.root];
}

function adviceFor(plan: Plan, { listing }: Slice): string {
  const standing = listing && standingOf(plan.limits, listing);
  if (standing === 'lost' || listing?.loss) return ADVICE.lost;
  return standing === 'refused' ? ADVICE.rejected : ADVICE.narrow;
}

/** Where keywords were searched for and the site states no total, nothing is known to be missing: it is estimated. */
export function isLeftToKeywords(plan: Plan, slice: Slice): boolean {
  const isCrawled = plan.crawl?.lanes.some((lane) => lane.slice === slice) ?? false;
  return isCrawled && plan.ledger.held > 0 && exactTotalOf(slice.listing) === null;
}

function gapsOf(plan: Plan, slices: Slice[]): Gap[] {
  const gaps = slices
    .filter((slice) => slice.finding === 'gap' && !isLeftToKeywords(plan, slice))
    .map((slice) => ({ slice, size: sizeOfGap(plan, slice) }))
    .sort((left, right) => (right.size ?? Infinity) - (left.size ?? Infinity) || 0)
    .map(({ slice, size }) => ({
      query: asSent(plan, slice.query),
      reason: slice.reason ?? '',
      size,
      advice: adviceFor(plan, slice),
    }));
  if (gaps.length <= MOST_GAPS) return gaps;
  const reason = `${figure(gaps.length - MOST_GAPS)} more slices are incomplete.`;
  return [...gaps.slice(0, MOST_GAPS), { query: asSent(plan, plan.base), reason, size: null, advice: ADVICE.narrow }];
}

function sizeOfGap(plan: Plan, slice: Slice): number | null {
  const lane = plan.crawl?.lanes.find((each) => each.slice === slice);
  const total = exactTotalOf(slice.listing);
  return lane && total !== null && slice !== plan.root ? Math.max(0, total - lane.held.size) : shortfallOf(plan, slice);
}

function scopeOf({ options, outline }: Plan): string | null {
  const parts = [
    outline.scope,
    Object.keys(options.pinned).length > 0 ? describeQuery(options.pinned) : null,
    ...options.bounds.map(describeBound),
    options.queries &&
      (options.queries.count === 1 ? 'the query given' : `the ${figure(options.queries.count)} queries given`),
  ];
  return parts.filter(Boolean).join('; ') || null;
}

function* provenSplitsOf(slice: Slice): Generator<NonNullable<Slice['chosen']>> {
  if (!slice.chosen) return;
  yield slice.chosen;
  for (const part of slice.chosen.parts) yield* provenSplitsOf(part);
}

/** The limit that the harvest had to get round, as a sentence. */
function limitOf({ limits, root }: Plan): string[] {
  const split = mainSplitOf(root);
  const refuses = limits.refusesAloud || limits.refusesMutely === 'yes';
  if (!split || (limits.cap === null && !refuses)) return [];
  const limit =
    limits.cap === null ? 'refuses wide searches' : `shows at most ${figure(limits.cap)} records for one search`;
  return [`The site ${limit}, so it was split by ${split.label} into ${figure(searchesIn(root))} searches.`];
}

function searchesIn(slice: Slice): number {
  return Math.max(1, sumOf(mainSplitOf(slice)?.parts ?? [], searchesIn));
}

function evidenceOf(plan: Plan): string[] {
  const { root, ledger, options } = plan;
  if (options.queries) return ['Each query was read to its end, below any cap.'];
  const widest = scopeOf(plan) === null ? 'with no constraint left in it' : 'with no constraint but yours';
  if (exactTotalOf(root.listing) !== null)
    return [`The ${figure(ledger.held)} records equal the total that the site states for a search ${widest}.`];
  const splits = [...provenSplitsOf(root)];
  if (splits.length === 0) {
    const how = root.drained
      ? 'was read from both ends until they met'
      : 'was read to its end, and nothing suggests a cap';
    return [`A search ${widest} ${how}.`];
  }
  const labels = [...new Set(splits.map((split) => split.label))].join(', ');
  const prefixes = [...new Set(splits.filter((split) => split.walk).map((split) => split.label))].join(', ');
  return [
    `The search was divided by ${labels} into slices that leave out nothing the form can ask for, and each was read to its end, below any cap.`,
    ...(prefixes
      ? [
          `This assumes that the values of ${prefixes} begin with letters and digits of their scripts, or with other characters seen in them.`,
        ]
      : []),
    ...plan.assumptions,
  ];
}

function shareOfSize(held: number, size: Size | null): Pick<Coverage, 'estimate' | 'interval'> {
  if (!size || size.likely === 0) return { estimate: null, interval: null };
  return { estimate: held / size.likely, interval: [held / size.high, held / size.low] };
}

function endingOf(plan: Plan): string[] {
  const { crawl, options } = plan;
  if (!crawl) return [];
  if (crawl.ending === 'no terms')
    return ['Every word of the records was searched for, but keywords prove nothing without a total.'];
  const dry = `The last ${options.dryUp?.requests} requests added under ${(options.dryUp?.share ?? 0) * 100}% of the records.`;
  return [...(crawl.ending ? [dry] : []), 'Keywords prove nothing without a total.'];
}

/** The gap of a run that was stopped: all that it had not yet asked for. */
function unaskedGapOf(plan: Plan, size: Size | null): Gap[] {
  const { phase, root, options, ledger } = plan;
  const isOnlyChecking = root.gathered && !options.queries && size !== null && size.likely - ledger.held < 1;
  if (phase === 'finished' || (plan.crawl && !options.queries) || isOnlyChecking) return [];
  const waiting = options.queries && options.queries.count - plan.errands.asked;
  const query = options.queries?.at(Math.min(plan.errands.asked, options.queries.count - 1)) ?? plan.base;
  const reason = waiting
    ? `The run stopped here, with ${figure(waiting)} of the queries still to ask.`
    : 'The run stopped before all of it was read.';
  const missing = size && size.low === size.high ? size.likely - ledger.held : null;
  return [{ query: asSent(plan, query), reason, size: missing, advice: ADVICE.stopped }];
}

function unmetExpectationOf(plan: Plan): Gap[] {
  const missing = (plan.options.expected ?? 0) - plan.ledger.held;
  if (missing <= 0) return [];
  const reason = `You expect ${figure(plan.options.expected ?? 0)} records, and ${figure(plan.ledger.held)} were found.`;
  return [
    {
      query: asSent(plan, plan.base),
      reason,
      size: missing,
      advice: plan.phase === 'finished' ? ADVICE.expected : ADVICE.stopped,
    },
  ];
}

function sizeOfScope(plan: Plan): Size | null {
  return plan.options.queries && plan.options.expected === null ? null : sizeOfDatabase(plan);
}

/** The account of a plan as it stands. */
export function coverageOf(plan: Plan): Coverage {
  const { held } = plan.ledger;
  const scope = scopeOf(plan);
  const slices = topsOf(plan).flatMap((top) => [...unfinishedSlices(top)]);
  const unmet = unmetExpectationOf(plan);
  const isProven = plan.phase === 'finished' && slices.length === 0 && unmet.length === 0;
  const isAsExpected =
    plan.phase === 'finished' && held === plan.options.expected && slices.every((slice) => !shortfallOf(plan, slice));
  if (isProven || isAsExpected) {
    const basis = isProven
      ? [...limitOf(plan), ...evidenceOf(plan)].join(' ')
      : `The ${figure(held)} records equal the total that you expect.`;
    return { verdict: 'complete', complete: true, estimate: 1, interval: [1, 1], basis, scope, gaps: [] };
  }

  const size = sizeOfScope(plan);
  const found = [...gapsOf(plan, slices), ...unaskedGapOf(plan, size)];
  const gaps = found.length > 0 ? found : unmet;
  const doubts = new Set(slices.flatMap((slice) => (slice.finding === 'doubt' && slice.reason) || []));
  const isUnchecked = plan.phase !== 'finished' && !plan.crawl && gaps.length === 0;
  const basis = [
    ...endingOf(plan),
    ...doubts,
    ...(isUnchecked ? ['The run stopped before it had checked that nothing is missing.'] : []),
    size?.method ?? 'Nothing shows how many records the database holds.',
  ];
  return {
    verdict: gaps.length > 0 ? 'incomplete' : 'estimated',
    complete: false,
    ...shareOfSize(held, gaps.length > 0 && size?.likely === held ? null : size),
    basis: basis.join(' '),
    scope,
    gaps,
  };
}
