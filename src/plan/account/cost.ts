import type { Cost } from '../contract.ts';
import { fieldsWithRole } from '../controls/fields.ts';
import { rangesOf } from '../controls/ranges.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import type { Crawl } from '../keywords/state.ts';
import { sizeByRecapture } from '../keywords/unseen.ts';
import type { Plan } from '../state.ts';
import { givenSizeOf } from './size.ts';

/** Requests for each page of records, as the benchmark finds them. Without a total, a split is checked by a second one. */
const REQUESTS_PER_PAGE = {
  counted: { noCapSeen: 1.25, capped: 1.6 },
  uncounted: { noCapSeen: 1.8, capped: 2.8 },
};
/** A walk of prefixes asks for about this many for each list that overflows. */
const REQUESTS_PER_STEM = 25;
/** Learning the controls and testing the result. */
const OVERHEAD = { counted: 8, uncounted: 25 };
/** Keywords find the last records far more slowly than the first, so the present pace is cut by this factor. */
const SLOWDOWN = 3;

function costOfErrands(plan: Plan, count: number): Cost {
  const { asked } = plan.errands;
  const perQuery = (amount: number): number => (asked > 0 ? amount / asked : 1);
  const requests = Math.ceil((count - asked) * Math.max(1, perQuery(plan.requests)));
  return { requests, records: asked > 0 ? Math.round(count * perQuery(plan.ledger.held)) : null, atLeast: asked === 0 };
}

function costOfCrawl(plan: Plan, crawl: Crawl): Cost {
  const size = givenSizeOf(plan) ?? sizeByRecapture(plan, crawl);
  const tail = plan.options.dryUp?.requests ?? 0;
  if (!size) return { requests: tail + SLOWDOWN * plan.pages, records: null, atLeast: true };
  const pace = Math.max(...crawl.lanes.map((lane) => lane.pace), 0.5);
  const missing = Math.max(0, size.likely - plan.ledger.held);
  return { requests: Math.ceil((missing / pace) * SLOWDOWN + tail), records: Math.round(size.likely), atLeast: false };
}

function requestsFor(plan: Plan, size: number): number {
  const { limits, root, example } = plan;
  const pageSize = Math.max(1, limits.pageSize || limits.longest);
  const listing = root.listing ?? example;
  const isOutgrown = Boolean(root.listing?.total) && givenSizeOf(plan) === null;
  const isCapped =
    isOutgrown ||
    limits.cap !== null ||
    limits.refusesAloud ||
    plan.needed.length > 0 ||
    (listing !== null && standingOf(limits, listing) === 'overflow');
  const count = exactTotalOf(listing) !== null && !limits.refusesAloud && !isOutgrown ? 'counted' : 'uncounted';
  const hasOnlyPrefixes =
    rangesOf(plan.fields).length + fieldsWithRole(plan, plan.fields, 'filter').length < 2 &&
    [...plan.lessons.prefixes.values()].some(Boolean);
  const stems = isCapped && hasOnlyPrefixes ? size / (limits.cap ?? pageSize * 4) : 0;
  return (
    (size / pageSize) * REQUESTS_PER_PAGE[count][isCapped ? 'capped' : 'noCapSeen'] +
    stems * REQUESTS_PER_STEM +
    OVERHEAD[count]
  );
}

/** What the rest of the harvest should cost. It takes no time to find, so it can be shown at every step. */
export function costOf(plan: Plan): Cost {
  const { held } = plan.ledger;
  if (plan.phase === 'finished') return { requests: 0, records: held, atLeast: false };
  if (plan.crawl) return costOfCrawl(plan, plan.crawl);
  if (plan.options.queries) return costOfErrands(plan, plan.options.queries.count);
  const { pageCount = null, rows = [] } = plan.root.listing ?? {};
  const byPages = pageCount !== null && rows.length > 0 ? pageCount * plan.limits.pageSize : null;
  const known = givenSizeOf(plan)?.likely ?? plan.sampledSize?.likely ?? byPages;
  const size = Math.max(known ?? held + plan.limits.pageSize, held);
  const perPage = plan.requests / Math.max(1, plan.pages);
  const whole = requestsFor(plan, size);
  // Once the harvest is under way, its own pace says more than any rule of thumb.
  const spent = plan.pages - plan.sampledPages;
  const byPace = ((size - held) * spent) / Math.max(1, held);
  const pages = spent > whole / 10 ? Math.max(byPace, Math.min(whole - spent, byPace * 2)) : whole - spent;
  return {
    requests: Math.ceil(pages * perPage),
    records: known === null ? null : Math.round(size),
    atLeast: known === null || held > known,
  };
}
