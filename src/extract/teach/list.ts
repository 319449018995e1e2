import { remember } from '../../core/collections.ts';
import { mean, shareOf, sum } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import { type MatchesByField, reachOf } from '../apply/assemble.ts';
import { findByCues } from '../apply/find.ts';
import { vote } from '../apply/vote.ts';
import { repeatedKeys } from '../cues/label.ts';
import { directLabel, hasForeignLabel } from '../cues/names.ts';
import { blockPathOf, commonBox, routeOf } from '../spans/boxes.ts';
import type { Span } from '../spans/spans.ts';
import type { FieldRule } from '../wrapper.ts';
import { type Context, learnField } from './fields.ts';
import {
  coveredMarks,
  dataKeys,
  type FieldPlan,
  type MarkedPage,
  type MarkedRow,
  ownSamples,
  samplesIn,
} from './marked.ts';
import { secondOpinion } from './second-opinion.ts';

/** Before any rival of its own kind is known, a span needs about three quarters of an example's score. */
const ASSUMED_RIVAL = 0.55;
/** Users start at the top, so a record before their first must look this much like theirs. Header rows do not. */
const BEFORE_FIRST = 0.75;
/** Fewer examples than this may agree by chance. */
const FEW = 5;
/** Where the examples are this share of what was found, the user meant to give all, and the rest are suspect. */
const NEARLY_ALL = 0.7;

function contextFor(
  pages: MarkedPage[],
  plans: FieldPlan[],
  mayBeRecord: (span: Span) => boolean,
): (plan: FieldPlan) => Context {
  const data = dataKeys(pages);
  const repeated = new Set(pages.flatMap(({ view }) => repeatedKeys(view)));
  return ({ name, shared }) => {
    const routes = new Set(samplesIn(pages, name).map(({ span }) => routeOf(span.box)));
    const covered = new Map(
      pages.map(({ view, rows }) => [
        view,
        coveredMarks(
          rows.filter((row) => row.has(name)),
          plans,
        ),
      ]),
    );
    return {
      unconfirmed: sum(pages.map(({ rows }) => rows.length)) < FEW,
      // A text that a page has once labels no record. It may name a column, or head the list on every page.
      isChance: (text, kind, onOnePage) =>
        data.has(text) || !(shared || repeated.has(text) || kind.name === 'column' || (kind.ofPage && !onOnePage)),
      isOpen: ({ span }) =>
        routes.has(routeOf(span.box)) && (shared || mayBeRecord(span)) && !covered.get(span.view)?.has(span.open),
    };
  };
}

function loosened(field: FieldRule): FieldRule {
  const places = field.places.map((place) => ({
    ...place,
    rival: Math.max(place.rival, ASSUMED_RIVAL * place.typical),
  }));
  return { ...field, places };
}

/** The records on a page that look like its examples, and are none of them. */
function lookAlikes(page: MarkedPage, fields: FieldRule[], fromTop = true): MatchesByField[] {
  const covered = coveredMarks(page.rows, fields);
  const first = reachOf(page.rows.flatMap((row) => ownSamples(row, fields))).open;
  return findByCues(page.view, { list: true, fields }).filter((record) => {
    const matches = fields.flatMap(({ name, shared }) => (shared ? [] : (record.get(name) ?? [])));
    if (matches.some(({ span }) => covered.has(span.open))) return false;
    return !fromTop || reachOf(matches).open > first || mean(matches.map(({ margin }) => margin)) >= BEFORE_FIRST;
  });
}

/** Whether a field stands outside its records' own elements, and less often than they do. */
function isHeading(field: FieldRule, fields: FieldRule[], pages: MarkedPage[]): boolean {
  const others = fields.filter((other) => other !== field && !other.shared);
  if (others.length === 0 || field !== fields.find(({ shared }) => !shared)) return false;
  const count = (rule: FieldRule): number => sum(pages.map(({ view }) => vote(view, rule, 0.5).length));
  const outside = (row: MarkedRow): boolean => {
    const heading = row.get(field.name)?.[0]?.span;
    const [first, ...rest] = ownSamples(row, others).map(({ span }) => span.box);
    if (!heading || !first) return false;
    const record = rest.reduce(commonBox, first).block;
    // Two labelled facts side by side, such as the terms of one list, belong to one record.
    const { block } = heading.box;
    const isLabelled = [...row.values()].flat().every((sample) => directLabel(sample) !== undefined);
    if (isLabelled && block.tag === record.tag && block.parent === record.parent) return false;
    return commonBox(heading.box, record).depth < record.depth;
  };
  return pages.every(({ rows }) => rows.every(outside)) && count(field) < 0.7 * Math.min(...others.map(count));
}

function learnAll(plans: FieldPlan[], pages: MarkedPage[], mayBeRecord: (span: Span) => boolean): FieldRule[] {
  const context = contextFor(pages, plans, mayBeRecord);
  return plans.map((plan) => learnField(plan, pages, context(plan)));
}

/** Rules from the examples alone, which leave open whether the rest of their kind are records. */
function sketchList(plans: FieldPlan[], pages: MarkedPage[]): FieldRule[] {
  const fields = learnAll(plans, pages, () => true).map(loosened);
  const heading = fields.find((field) => isHeading(field, fields, pages));
  return heading
    ? sketchList(
        plans.map((plan) => ({ ...plan, shared: plan.shared || plan.name === heading.name })),
        pages,
      )
    : fields;
}

/** Whether a span lies among the records of its page, or so soon after them that it may be one that was missed. */
function withinList(pages: MarkedPage[], plans: FieldPlan[]): (span: Span) => boolean {
  const reaches = new Map<PageView, { open: number; close: number }>();
  return ({ view, open }) => {
    const rows = pages.find((page) => page.view === view)?.rows ?? [];
    const reach = remember(reaches, view, () => reachOf(rows.flatMap((row) => ownSamples(row, plans))));
    return reach.open < open && open < reach.close + (2 * (reach.close - reach.open)) / rows.length;
  };
}

/** Rules for a list, from examples that may be only some of its records. */
export function learnList(plans: FieldPlan[], pages: MarkedPage[], partial: boolean): FieldRule[] {
  const sketch = sketchList(plans, pages);
  const extras = pages.map((page) => lookAlikes(page, sketch, !partial));
  const given = sum(pages.map(({ rows }) => rows.length));
  if (!partial && given >= FEW && given >= NEARLY_ALL * (given + extras.flat().length)) {
    const exact = learnAll(sketch, pages, () => false);
    const found = sum(pages.map(({ view }) => findByCues(view, { list: true, fields: exact }).length));
    if (found === given) return exact;
  }
  const opinions = new Map(
    pages.map((page, index) => [page.view, secondOpinion(page, extras[index] ?? [], sketch, !partial)]),
  );
  const widened = pages.map(({ view, rows }, index) => ({
    view,
    rows: [...rows, ...(opinions.get(view)?.rows ?? extras[index] ?? [])],
  }));
  const isWithin = withinList(widened, sketch);
  return learnAll(sketch, widened, (span) => opinions.get(span.view)?.isListed(span) ?? isWithin(span));
}

/** Whether a page's one example is the first of a list: its fields repeat together, in elements like its own. */
export function repeats(plans: FieldPlan[], page: MarkedPage): boolean {
  const sketch = sketchList(plans, [page]);
  const own = sketch.filter(({ shared }) => !shared);
  const [row] = page.rows;
  const alike = (record: MatchesByField): boolean =>
    shareOf(own, ({ name, naming }) => {
      const [found, given] = [record.get(name)?.[0], row?.get(name)?.[0]];
      if (!given || !found) return !given;
      return blockPathOf(found.span.box) === blockPathOf(given.span.box) && !hasForeignLabel(naming, found);
    }) === 1;
  const count = lookAlikes(page, sketch).filter(alike).length;
  return own.some(({ many }) => !many) && count >= (own.length > 1 ? 1 : 2);
}
