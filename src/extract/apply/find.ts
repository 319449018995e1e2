import { best, groupBy } from '../../core/collections.ts';
import type { PageView } from '../../html/view.ts';
import { valueOf } from '../cues/kind.ts';
import type { CueLayout, FieldRule } from '../wrapper.ts';
import { assemble, type MatchesByField } from './assemble.ts';
import { usualSpans } from './landmarks.ts';
import { type Match, STRONG, vote } from './vote.ts';

/** This many matches bear each other out. A lone further one must be certain, or stand beside the best. */
const SERIES = 3;
const CERTAIN = 0.8;
const ALL_BUT_SAME = 0.95;
/** Values side by side have no more text between them than ", and ". */
const MAX_SEPARATOR = 6;
/** A further value may fall this far short of a strong margin where the best is weak too, and again if it is beside one. */
const MAX_ALLOWANCE = 0.2;

function sideBySide({ span: one }: Match, { span: other }: Match): boolean {
  const { chunks } = one.view;
  const [first, second] = one.open < other.open ? [one, other] : [other, one];
  return (chunks[second.firstChunk]?.from ?? 0) - (chunks[first.endChunk - 1]?.to ?? 0) <= MAX_SEPARATOR;
}

function onOneLine({ span: one }: Match, { span: other }: Match): boolean {
  return one.view.chunks[one.firstChunk]?.line === one.view.chunks[other.firstChunk]?.line;
}

function chooseSeveral<Found extends Match>({ fewest = 1, known }: FieldRule, matches: Found[]): Found[] {
  const ranked = matches.toSorted((one, other) => other.margin - one.margin);
  // A record with a fixed number of values, such as a low and a high, has them all even where one scores poorly.
  const sure = ranked.slice(0, Math.min(fewest, SERIES));
  // What the best value has lost to a change of markup, its fellows have lost too.
  const bar = STRONG - Math.min(MAX_ALLOWANCE, Math.max(0, CERTAIN - (ranked[0]?.margin ?? 0)));
  const clear = matches.filter((match) => sure.includes(match) || match.margin >= bar);
  const follows = (match: Found): boolean =>
    match.margin >= bar - MAX_ALLOWANCE && clear.some((other) => sideBySide(match, other) && onOneLine(match, other));
  const strong = matches.filter((match) => clear.includes(match) || follows(match));
  if (strong.length >= SERIES) return strong;
  // One example value shows nothing of where further ones stand, so they must be like it in every way.
  const certain = known.length > 1 ? CERTAIN : ALL_BUT_SAME;
  return strong.filter(
    (match) => sure.includes(match) || match.margin >= certain || sure.some((other) => sideBySide(match, other)),
  );
}

/** The matches that a page's only record takes for a field. */
export function chooseAlone<Found extends Match>(field: FieldRule, matches: Found[]): Found[] {
  if (!field.many) return [best(matches, ({ margin }) => margin) ?? []].flat() as Found[];
  const chosen = chooseSeveral(field, matches);
  return field.once ? [...groupBy(chosen, valueOf).values()].flatMap((same) => same.slice(0, 1)) : chosen;
}

/** The records that the matches of a layout's fields make up. */
function recordsFrom({ list, fields }: Pick<CueLayout, 'list' | 'fields'>, found: MatchesByField): MatchesByField[] {
  if (list) return assemble(fields, found);
  const chosen = fields.map((field) => [field.name, chooseAlone(field, found.get(field.name) ?? [])] as const);
  const cells: MatchesByField = new Map(chosen.filter(([, matches]) => matches.length > 0));
  return cells.size > 0 ? [cells] : [];
}

/** The matches for a field of a page's only record. A value that is certain where it always was ends the search. */
function voteAlone(view: PageView, field: FieldRule): Match[] {
  const matches = field.many
    ? vote(view, field, STRONG - MAX_ALLOWANCE)
    : vote(view, field, CERTAIN, usualSpans(view, field));
  return matches.some(({ margin }) => margin >= CERTAIN) ? matches : vote(view, field);
}

/** The records that a layout's rules find on a page, unverified. */
export function findByCues(view: PageView, layout: Pick<CueLayout, 'list' | 'fields'>): MatchesByField[] {
  const { list, fields } = layout;
  // A high bar rules most spans out early. Weak matches only fill gaps, so they are looked for only where one is left.
  const found: MatchesByField = new Map(
    fields.map((field) => [field.name, list ? vote(view, field, STRONG) : voteAlone(view, field)]),
  );
  const records = recordsFrom(layout, found);
  const isLeftOver = ({ name, required, many, shared }: FieldRule): boolean =>
    list && required && !many && !shared && found.get(name)?.length !== records.length;
  const hasGap = ({ name, required, naming, fewest = 1 }: FieldRule): boolean =>
    (list ? required || naming.unique : fewest > 1) &&
    records.some((record) => (record.get(name)?.length ?? 0) < fewest);
  const unsettled = (list && records.length === 0) || fields.some(isLeftOver) ? fields : fields.filter(hasGap);
  if (unsettled.length === 0) return records;
  for (const field of unsettled) found.set(field.name, vote(view, field));
  return recordsFrom(layout, found);
}
