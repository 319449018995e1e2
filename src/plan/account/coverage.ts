import type { Coverage, Gap } from '../../core/coverage.ts';
import { figure } from '../../core/describe.ts';
import { describeSearch, isSameSetting, settingOf } from '../../core/query.ts';
import { verdictOf } from '../../coverage/basis.ts';
import { shareOfSize, type Size } from '../../coverage/estimate.ts';
import { leftOverOn, otherListsOn } from '../../coverage/left-over.ts';
import { isBlank } from '../../coverage/queries.ts';
import type { SliceView } from '../contract.ts';
import { describeBound } from '../controls/bounds.ts';
import { roleOf } from '../controls/fields.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { findingOf, mainSplitOf, recordsInSlice, type Slice, unfinishedSlices } from '../evidence/slice.ts';
import { shortfallOf } from '../proof/prove.ts';
import type { CheckedProof } from '../proof/write.ts';
import { asSent, type Plan, topsOf } from '../state.ts';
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

function adviceFor(plan: Plan, { listing }: Slice): string {
  const standing = listing && standingOf(plan.limits, listing);
  if (standing === 'lost' || listing?.loss) return ADVICE.lost;
  return standing === 'refused' ? ADVICE.rejected : ADVICE.narrow;
}

/** Where keywords were searched for and the site states no total, nothing is known to be missing: it is estimated. */
function isLeftToKeywords(plan: Plan, slice: Slice): boolean {
  const isCrawled = plan.crawl?.lanes.some((lane) => lane.slice === slice) ?? false;
  return isCrawled && plan.ledger.held > 0 && exactTotalOf(slice.listing) === null;
}

function gapsOf(plan: Plan, slices: Slice[]): Gap[] {
  const gaps = slices
    .filter((slice) => findingOf(slice) === 'gap' && !isLeftToKeywords(plan, slice))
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

/** The constraints that the user's queries leave in the form, by their labels. */
function presetsOf(plan: Plan): string[] {
  const asked = plan.options.queries?.at(0);
  return (asked ? plan.fields : []).flatMap((field) => {
    const setting = settingOf(plan.base, field);
    const isFree =
      ['order', 'inert'].includes(roleOf(plan, field)) && (field.choices !== null || field.hint === 'format');
    if (Object.hasOwn(asked ?? {}, field.name) || isFree || isBlank(field, setting)) return [];
    const choice = field.choices?.find((each) => isSameSetting(each.setting, setting));
    return `${field.label || field.name} "${choice?.label ?? String(setting)}"`;
  });
}

function scopeOf(plan: Plan): string | null {
  const { options, outline } = plan;
  const parts = [
    outline.scope,
    Object.keys(options.pinned).length > 0 ? describeSearch(options.pinned, outline.fields) : null,
    ...options.bounds.map(describeBound),
    options.queries &&
      (options.queries.count === 1 ? 'the query given' : `the ${figure(options.queries.count)} queries given`),
    ...presetsOf(plan),
  ];
  return parts.filter(Boolean).join('; ') || null;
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
  const waiting = options.queries && options.queries.count - plan.userQueries.asked;
  const query = options.queries?.at(Math.min(plan.userQueries.asked, options.queries.count - 1)) ?? plan.base;
  const reason = waiting
    ? `The run stopped here, with ${figure(waiting)} of the queries still to ask.`
    : 'The run stopped before all of it was read.';
  const missing = size && size.low === size.high ? size.likely - Math.max(ledger.held, plan.stored.records) : null;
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

/** The account of a plan as it stands, with its proof once it has ended. */
export function coverageOf(plan: Plan, checked: CheckedProof | null): Coverage {
  const scope = scopeOf(plan);
  if (checked?.proof.isWhole) return { ...verdictOf(checked.proof, checked.facts, checked.check), scope };
  // A plan that is resuming may not have come to all the stored pages yet.
  const held = Math.max(plan.ledger.held, plan.stored.records);
  const slices = topsOf(plan).flatMap((top) => [...unfinishedSlices(top)]);
  const unmet = unmetExpectationOf(plan);
  const size = sizeOfScope(plan);
  const pages = [...plan.observed.values()].flat();
  const found = [...gapsOf(plan, slices), ...otherListsOn(pages), ...unaskedGapOf(plan, size)];
  const gaps = found.length > 0 ? found : unmet;
  const doubts = new Set(slices.flatMap((slice) => (findingOf(slice) === 'doubt' && slice.reason) || []));
  const isUnchecked = plan.phase !== 'finished' && !plan.crawl && gaps.length === 0;
  const basis = [
    ...endingOf(plan),
    ...doubts,
    ...(isUnchecked ? ['The run stopped before it had checked that nothing is missing.'] : []),
    size?.method ?? 'Nothing shows how many records the database holds.',
    ...leftOverOn(pages),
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

/** As many as a person can look through. */
const MOST_VIEWS = 200;

function stateOf(plan: Plan, slice: Slice): SliceView['state'] {
  if (findingOf(slice) === 'gap') return isLeftToKeywords(plan, slice) ? 'split' : 'gap';
  if (mainSplitOf(slice) && findingOf(slice) !== 'done') return 'split';
  if (findingOf(slice) !== 'open') return 'done';
  if (!slice.gathered) return 'reading';
  return slice.listing && standingOf(plan.limits, slice.listing) === 'whole' ? 'done' : 'waiting';
}

/** The top of the tree of slices, level by level. */
export function sliceViewsOf(plan: Plan): SliceView[] {
  const tops = topsOf(plan);
  const queue = tops.slice(0, MOST_VIEWS).map((slice) => ({ slice, parent: null as number | null }));
  const views: SliceView[] = [];
  for (const { slice, parent } of queue) {
    const records = slice === plan.root ? plan.ledger.held : recordsInSlice(slice).size;
    const parts = (mainSplitOf(slice)?.parts ?? []).filter((part) => part.listing?.kind !== 'empty');
    queue.push(...parts.slice(0, MOST_VIEWS - queue.length).map((part) => ({ slice: part, parent: views.length })));
    views.push({ query: asSent(plan, slice.query), parent, state: stateOf(plan, slice), records });
  }
  for (const { slice, query, records } of plan.crawl?.highlights.slice(0, MOST_VIEWS - views.length) ?? []) {
    const parent = queue.findIndex((entry) => entry.slice === slice);
    if (parent >= 0) views.push({ query: asSent(plan, query), parent, state: 'done', records });
  }
  return views;
}
