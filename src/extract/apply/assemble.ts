import { best, groupBy } from '../../core/collections.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import type { Box } from '../../html/view.ts';
import type { FieldRule } from '../wrapper.ts';
import { commonBox, lineage } from '../spans/boxes.ts';
import { distance, type Span } from '../spans/spans.ts';
import { CLEAR_VOTE, type Match, STRONG } from './vote.ts';

/** By field name, the matches of a page or of one record. */
export type MatchesByField = Map<string, Match[]>;

/** Of two matches for one cell, the nearer wins unless the other's margin is this much higher for each step further. */
const MARGIN_PER_DISTANCE = 0.04;
/** A value's cell is looked for this many blocks out. */
const CELL_LEVELS = 3;

/** The match that a record is gathered around. */
interface Anchor {
  span: Span;
  /** The depth of the element that it shares with its neighbours. Whatever it shares a deeper one with is its own. */
  level: number;
  cells: MatchesByField;
}

function anchorsFor(field: FieldRule, matches: Match[], others: Span[]): Anchor[] {
  const strong = matches.filter(({ margin }) => margin >= STRONG);
  const all = [...others, ...strong.map(({ span }) => span)].sort((one, other) => one.open - other.open);
  const places = new Map(all.map((span, index) => [span, index]));
  return strong.map((match) => {
    const { span } = match;
    const index = places.get(span) ?? 0;
    const depths = [all[index - 1], all[index + 1]].map((other) => (other ? commonBox(span.box, other.box).depth : -1));
    return { span, level: Math.max(...depths), cells: new Map([[field.name, [match]]]) };
  });
}

function depthWith(anchor: Anchor | undefined, { span }: Match): number {
  return anchor ? commonBox(anchor.span.box, span.box).depth - anchor.level : -1;
}

/** The anchor that each match belongs to: the one whose element it is in, or else the one on its field's usual side. */
function owners(anchors: Anchor[], matches: Match[], comesFirst: boolean): Map<Anchor | undefined, Match[]> {
  let next = 0;
  const claims = matches.map((match) => {
    const { open } = match.span;
    while ((anchors[next]?.span.open ?? Infinity) < open + (comesFirst ? 0 : 1)) next++;
    const [usual, other] = comesFirst ? [anchors[next], anchors[next - 1]] : [anchors[next - 1], anchors[next]];
    const anchor = depthWith(usual, match) <= 0 && depthWith(other, match) > 0 ? other : usual;
    return { match, anchor, depth: depthWith(anchor, match) };
  });
  // Where records have an element each, a match outside them all belongs to a record that lacks the anchor.
  const least =
    shareOf(
      claims.filter(({ match }) => match.margin >= STRONG),
      ({ depth }) => depth > 0,
    ) > 0.5
      ? 1
      : 0;
  const groups = groupBy(claims, ({ anchor, depth }) => (depth >= least ? anchor : undefined));
  return new Map([...groups].map(([anchor, own]) => [anchor, own.map(({ match }) => match)]));
}

function fill(anchor: Anchor, field: FieldRule, matches: Match[]): void {
  const eligible = matches.filter(({ margin }) => margin >= STRONG || (field.required && !field.many));
  const winner = best(eligible, ({ span, margin }) => margin - MARGIN_PER_DISTANCE * distance(span, anchor.span));
  if (winner) anchor.cells.set(field.name, field.many ? eligible : [winner]);
}

/** The first and last mark of a record's own values. */
export function reachOf(matches: { span: Span }[]): { open: number; close: number } {
  return {
    open: matches.reduce((first, { span }) => Math.min(first, span.open), Infinity),
    close: matches.reduce((last, { span }) => Math.max(last, span.close), -Infinity),
  };
}

function strengthOf({ cells }: Anchor, fields: FieldRule[]): number {
  return mean(fields.map(({ name }) => Math.min(1, cells.get(name)?.[0]?.margin ?? 0)));
}

/** Whether a record that lacks fields has its own element in the list that whole ones are in. */
function standsAmong(anchor: Anchor, whole: Anchor[]): boolean {
  const neighbour = best(whole, ({ span }) => -Math.abs(span.open - anchor.span.open));
  const clear = [...anchor.cells.values()].flat().find(({ margin }) => margin >= CLEAR_VOTE);
  if (!clear || !neighbour || depthWith(neighbour, clear) !== 0) return false;
  const { open, close } = reachOf([...neighbour.cells.values()].flat());
  return anchor.span.open < open || anchor.span.open > close;
}

function gather(fields: FieldRule[], found: MatchesByField): Anchor[] {
  const required = fields.filter((field) => field.required);
  const core = required.length > 0 ? required : fields;
  const single = core.filter(({ many }) => !many);
  const strongCount = ({ name }: FieldRule): number =>
    (found.get(name) ?? []).filter(({ margin }) => margin >= CLEAR_VOTE).length;
  const leads =
    single.length > 0 ? single.toSorted((one, other) => strongCount(other) - strongCount(one)) : core.slice(0, 1);
  const records: Anchor[] = [];
  const used = new Set<Match>();
  const unused = ({ name }: FieldRule): Match[] => (found.get(name) ?? []).filter((match) => !used.has(match));
  for (const lead of leads) {
    const anchors = anchorsFor(
      lead,
      unused(lead),
      records.map(({ span }) => span),
    );
    if (anchors.length === 0) continue;
    for (const field of fields.filter((each) => each !== lead)) {
      for (const [anchor, matches] of owners(anchors, unused(field), fields.indexOf(field) < fields.indexOf(lead))) {
        if (anchor) fill(anchor, field, matches);
      }
    }
    const whole = new Set(
      anchors.filter((anchor) => strengthOf(anchor, core) >= (anchor.cells.size > 1 || core.length === 1 ? STRONG : 1)),
    );
    const known = [...records, ...whole];
    for (const anchor of anchors.filter((each) => whole.has(each) || standsAmong(each, known))) {
      records.push(anchor);
      for (const match of [...anchor.cells.values()].flat()) used.add(match);
    }
  }
  return records.sort((one, other) => one.span.open - other.span.open);
}

/** A heading holds until the next. One that comes after the list, with none before it, holds for the page. */
function shareHeading(records: Anchor[], name: string, matches: Match[]): void {
  const strong = matches.filter(({ margin }) => margin >= STRONG);
  const headings = strong.length > 0 ? strong : [best(matches, ({ margin }) => margin) ?? []].flat();
  let next = 0;
  for (const { span, cells } of records) {
    while ((headings[next]?.span.open ?? Infinity) <= span.open) next++;
    const heading =
      headings[next - 1] ??
      (headings.length === 1 && headings[0] && headings[0].span.open > (records.at(-1)?.span.open ?? 0)
        ? headings[0]
        : undefined);
    if (heading) cells.set(name, [heading]);
  }
}

/**
 * Where a record's own cell is empty, the next one stands in for it in most respects. It gives itself away by standing
 * in another place than the clear matches, in a row that has just as many cells.
 */
function inTheirColumn(matches: Match[]): Match[] {
  if (matches.every(({ margin }) => margin >= CLEAR_VOTE)) return matches;
  const cellOf = ({ span }: Match): Box =>
    lineage(span.box.block, CELL_LEVELS).find(({ tag }) => tag === 'td') ?? span.box.block;
  const rowKind = ({ parent, depth }: Box): string => `${depth} ${parent?.tag} ${parent?.children.length}`;
  const clear = matches.filter(({ margin }) => margin >= CLEAR_VOTE).map(cellOf);
  const byRowKind = groupBy(clear, rowKind);
  return matches.filter((match) => {
    const cell = cellOf(match);
    const fellows = match.margin < CLEAR_VOTE ? byRowKind.get(rowKind(cell)) : undefined;
    // The cells of one row may each be a record.
    if (!fellows || fellows.some(({ index, parent }) => index === cell.index || parent === cell.parent)) return true;
    const own = cell.parent?.children[fellows[0]?.index ?? -1];
    return !own || own.endChunk > own.firstChunk;
  });
}

/** Gathers the matches of a page's fields into the records of a list. */
export function assemble(fields: FieldRule[], found: MatchesByField): MatchesByField[] {
  const records = gather(
    fields.filter(({ shared }) => !shared),
    new Map([...found].map(([name, matches]) => [name, inTheirColumn(matches)])),
  );
  for (const { name } of fields.filter(({ shared }) => shared)) shareHeading(records, name, found.get(name) ?? []);
  return records.map(({ cells }) => cells);
}
