import type { Cost } from '../contract.ts';
import { choiceFieldsOf, fieldsWithRole, roleOf, textBoxesOf } from '../controls/fields.ts';
import { rangesOf } from '../controls/ranges.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import type { Crawl } from '../keywords/state.ts';
import type { Plan } from '../state.ts';
import { givenSizeOf, sizeOfCrawl } from './size.ts';

/** Requests for each page of records, as the benchmark finds them. Without a total, a split is checked by a second one. */
const REQUESTS_PER_PAGE = {
  single: { noCapSeen: 1.35, capped: 1.6 },
  checked: { noCapSeen: 1.8, capped: 2.8 },
};
/** A walk of prefixes asks for about this many for each list that overflows, and this many where it must be complete. */
const REQUESTS_PER_STEM = 25;
const REQUESTS_PER_FORCED_WALK = 50;
/** Learning a control and testing the result with it. Two are enough. */
const OVERHEAD = { counted: 4, uncounted: 10 };
/** Keywords find the last records far more slowly than the first, so the present pace is cut by this factor. */
const SLOWDOWN = 3;

function costOfUserQueries(plan: Plan, count: number): Cost {
  const { asked } = plan.userQueries;
  const perQuery = (amount: number): number => (asked > 0 ? amount / asked : 1);
  const requests = Math.ceil((count - asked) * Math.max(1, perQuery(plan.requests)));
  return { requests, records: asked > 0 ? Math.round(count * perQuery(plan.ledger.held)) : null, atLeast: asked === 0 };
}

function costOfCrawl(plan: Plan, crawl: Crawl): Cost {
  const size = givenSizeOf(plan) ?? sizeOfCrawl(plan, crawl);
  const tail = plan.options.dryUp?.requests ?? 0;
  if (!size) return { requests: tail + SLOWDOWN * plan.pages, records: null, atLeast: true };
  const pace = Math.max(...crawl.lanes.map((lane) => lane.pace), 0.5);
  const missing = Math.max(0, size.likely - plan.ledger.held);
  return { requests: Math.ceil((missing / pace) * SLOWDOWN + tail), records: Math.round(size.likely), atLeast: false };
}

/** The lists that the form forces on a harvest, however few records there are. */
function forcedListsOf(plan: Plan): number {
  const selects = choiceFieldsOf(plan.fields).filter(
    (field) => roleOf(plan, field) === 'partition' || plan.needed.includes(field.name),
  );
  const needsText = textBoxesOf(plan.fields).some(({ name }) => plan.needed.includes(name));
  const lists = selects.reduce((product, field) => product * (field.choices?.length ?? 1), 1);
  return lists * (needsText ? REQUESTS_PER_FORCED_WALK : 1);
}

function requestsFor(plan: Plan, size: number): number {
  const { limits, root, example } = plan;
  const pageSize = Math.max(1, limits.pageSize || limits.longest);
  const listing = root.listing ?? example;
  const isOutgrown = Boolean(root.listing?.total) && givenSizeOf(plan) === null;
  const hidesTotal =
    isOutgrown || limits.refusesAloud || limits.refusesMutely === 'likely' || limits.refusesMutely === 'yes';
  const isCapped =
    hidesTotal || limits.cap !== null || (listing !== null && standingOf(limits, listing) === 'overflow');
  const isCounted = exactTotalOf(listing) !== null && !hidesTotal;
  const controls = rangesOf(plan.fields).length + fieldsWithRole(plan, plan.fields, 'filter').length;
  const isChecked = !isCounted && controls + textBoxesOf(plan.fields).length > 1;
  const hasOnlyPrefixes = controls < 2 && [...plan.controls.prefixes.values()].some(Boolean);
  const stems = isCapped && hasOnlyPrefixes ? size / (limits.cap ?? Math.max(pageSize * 10, limits.longest)) : 0;
  return (
    (size / pageSize) * REQUESTS_PER_PAGE[isChecked ? 'checked' : 'single'][isCapped ? 'capped' : 'noCapSeen'] +
    stems * REQUESTS_PER_STEM +
    forcedListsOf(plan) +
    OVERHEAD[isCounted ? 'counted' : 'uncounted'] * Math.min(2, plan.fields.length)
  );
}

/** What the rest of the harvest should cost. It takes no time to find, so it can be shown at every step. */
export function costOf(plan: Plan): Cost {
  const { held } = plan.ledger;
  if (plan.phase === 'finished') return { requests: 0, records: held, atLeast: false };
  if (plan.crawl) return costOfCrawl(plan, plan.crawl);
  if (plan.options.queries) return costOfUserQueries(plan, plan.options.queries.count);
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
