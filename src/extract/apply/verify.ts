import { best, countsOf, evenSample } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { columnOf, hasKey, labelsNear } from '../cues/label.ts';
import { bearsName, classesFor, isLeftOut, showsLabel } from '../cues/names.ts';
import { parseTrait, traitsOf } from '../cues/traits.ts';
import { looksLike, MIN_PROFILED, resemblance } from '../drift.ts';
import { overlapTest, spansOf } from '../spans/spans.ts';
import type { CueLayout, FieldRule } from '../wrapper.ts';
import type { MatchesByField } from './assemble.ts';
import { samplesOf } from './cut.ts';
import { straysAmong } from './strays.ts';
import { calledBy, vocabularyOf } from './vocabulary.ts';
import { type Match, UNANIMOUS, weightsOf } from './vote.ts';

/** A value is looked into if its margin and its resemblance to the known values are both below these. */
const SURE = 0.9;
const ODD = 0.7;

const copiesIn = memoize((view: PageView) => countsOf(spansOf(view).map(({ text }) => text)));

/**
 * The values that are a word of the template, such as a badge, standing where a record lacks the field. They are
 * unlike the known values, and the page has them more often than the field does.
 */
export function fillersAmong({ known }: FieldRule, matches: Match[], sure = SURE): Match[] {
  if (known.length < MIN_PROFILED) return [];
  const doubtful = matches.filter(({ margin, span }) => margin < sure && !span.attribute);
  const uses = countsOf(doubtful.length > 0 ? matches.map(({ span }) => span.text) : []);
  return doubtful.filter((match) => {
    const { view, text } = match.span;
    if (resemblance(valueOf(match), known) >= ODD) return false;
    return (copiesIn(view).get(text) ?? 0) - (uses.get(text) ?? 0) >= MIN_PROFILED;
  });
}

/** Why a field's values on a page cannot be trusted as they are. */
export interface FieldFault {
  field: string;
  reason: 'short' | 'missing' | 'patchy' | 'weak' | 'relabelled' | 'unlike';
}

/** The cues agree if the matches' margins average this much. */
const AGREED = 0.5;
/** In a list, a field that every example had must be found in this share of the records. */
export const MIN_FILLED = 0.5;
/** Labels are checked for this many values, of which this share must have theirs. Only the first of several does. */
const SAMPLED = 8;
const MIN_LABELLED = 0.25;
/** Values of this variety are names or the like, which hardly repeat. */
const NAME_LIKE = 0.8;
/** A label that carries this much of the vote is what names the field. */
const NAMING_WEIGHT = 0.06;
/** With this much, it set the field apart from its neighbours, and outweighs a change in how the values look. */
const DECISIVE_WEIGHT = 0.11;
/** Elements whose text names values or offers them, and is none. */
const NOT_FOR_VALUES = /\b(?:th|dt|option)\b/;

/** The label or column header that names a field on the page, if one does. */
export function namingText({ places: [place, another] }: FieldRule, kinds: string[]): string | undefined {
  if (!place || another) return undefined;
  const weighty = [...weightsOf(place)].filter(([, weight]) => weight >= NAMING_WEIGHT);
  const traits = weighty.filter(([trait]) => kinds.some((kind) => trait.startsWith(`${kind}: `)));
  const trait = best(traits, ([, weight]) => weight)?.[0];
  return trait && parseTrait(trait).answer;
}

/** The label that stands directly before a field's values. */
export const ownLabel = memoize((field: FieldRule): string | undefined => {
  const label = namingText(field, ['label']);
  return label && field.places.some((place) => weightsOf(place).has(`after: ${label}`)) ? label : undefined;
});

const ownHeader = memoize((field: FieldRule) => namingText(field, ['column']));

/** Whether the field's label or header now stands with something else, or another stands with its values. */
function isRelabelled(field: FieldRule, matches: Match[], view: PageView): boolean {
  const sampled = evenSample(matches, SAMPLED);
  const header = ownHeader(field);
  const isUnderAnother = ({ span }: Match): boolean => (columnOf(span) ?? header) !== header;
  if (header && shareOf(sampled, isUnderAnother) > 0.5 && hasKey(view, header)) return true;
  const label = ownLabel(field);
  if (label === undefined) return false;
  // A label may take a longer form for some records, as "Price" becomes "Price range", if it is not also there as it was.
  const isOwn = (near: string): boolean => near === label || (near.startsWith(label) && !hasKey(view, label));
  return shareOf(sampled, ({ span }) => labelsNear(span).some(isOwn)) < MIN_LABELLED;
}

/** Whether the page itself still calls the values what it called the examples, by a header, label or class of their own. */
function isNamed({ places }: FieldRule, [match]: Match[]): boolean {
  const held = new Set(match && traitsOf(match));
  const names = ([trait, weight]: [string, number]): boolean =>
    weight >= DECISIVE_WEIGHT && /^(?:column|label|named): (?!nothing$)/.test(trait) && held.has(trait);
  return places.some((place) => [...weightsOf(place)].some(names));
}

/** Whether a text opens with a label, as no known value does. It is what follows where a record lacks the field. */
export function isAnotherLabel({ known, many, fewest, places }: FieldRule, { span, start, end }: Sample): boolean {
  const chunk = span.view.chunks[span.firstChunk];
  if (!chunk || span.attribute || start > 0 || end < chunk.to - chunk.from) return false;
  if (NOT_FOR_VALUES.test(`${span.box.tag} ${span.box.block.tag}`))
    return !places.some((place) => Object.keys(place.cues.place ?? {}).some((trait) => NOT_FOR_VALUES.test(trait)));
  // The items of an open series may each start with a few words of their own.
  if (many && fewest === undefined) return false;
  return /[:：]/.test(span.view.text.charAt(chunk.to - 1)) && !known.some((value) => /[:：]/.test(value));
}

function isUnlike(field: FieldRule, matches: Match[]): boolean {
  const { known, variety } = field;
  const values = matches.map(valueOf);
  // A column of names that has become one repeated word is a badge or a button.
  const frozen =
    variety > NAME_LIKE && known.length >= MIN_PROFILED && new Set(values).size === 1 && values.length > MIN_PROFILED;
  const isOdd = mean(matches.map(({ margin }) => margin)) < UNANIMOUS && !looksLike(values, known);
  return (frozen || isOdd) && !isNamed(field, matches);
}

/** Whether a field that had no name of its own now has values which the page calls what it called other ones. */
function isMisnamed(field: FieldRule, fields: FieldRule[], matches: Match[]): boolean {
  const isForeign = (match: Match): boolean =>
    match.margin < UNANIMOUS && calledBy(vocabularyOf(field, fields), match) === 'foreign';
  return !field.many && !field.naming.unique && shareOf(evenSample(matches, SAMPLED), isForeign) > 0.5;
}

/** Whether a text of no class, in another kind of element, was taken where the record lacks the field's own. */
function isStandIn({ naming, places }: FieldRule, match: Match): boolean {
  if (!naming.unique || naming.labels.length > 0 || match.margin >= UNANIMOUS) return false;
  const isAlike = places.some((place) => weightsOf(place).has(`tag: ${match.span.box.tag}`));
  return !isAlike && classesFor(match).length === 0 && isLeftOut(naming, match.span.view);
}

function faultOf(
  field: FieldRule,
  fields: FieldRule[],
  records: MatchesByField[],
  view: PageView,
): FieldFault['reason'] | undefined {
  const matches = [...new Set(records.flatMap((record) => record.get(field.name) ?? []))];
  if (matches.length === 0) return field.required || records.length === 0 ? 'missing' : undefined;
  if (isRelabelled(field, matches, view) || isMisnamed(field, fields, matches)) return 'relabelled';
  if (matches.length === 1 && matches.every((match) => isStandIn(field, match))) return 'relabelled';
  if (mean(matches.map(({ margin }) => margin)) < AGREED)
    return matches.every((match) => isAnotherLabel(field, match)) ? 'relabelled' : 'weak';
  if (field.required && shareOf(records, (record) => record.has(field.name)) < MIN_FILLED) return 'patchy';
  return isUnlike(field, matches) || fillersAmong(field, matches).length > 0 ? 'unlike' : undefined;
}

/**
 * Whether a fault only means that these records lack a field which the examples happened to have: the page gives the
 * field's name to nothing that was passed over. A field that a long list has no trace of is gone, not empty.
 */
export function isMerelyEmpty(
  { field: name, reason }: FieldFault,
  { fields }: CueLayout,
  records: MatchesByField[],
  view: PageView,
): boolean {
  const field = fields.find((each) => each.name === name);
  if (!field?.naming.unique || records.length === 0 || (reason !== 'patchy' && reason !== 'missing')) return false;
  if (reason === 'missing' && records.length > MIN_PROFILED && !showsLabel(view, field.naming.labels)) return false;
  const touches = overlapTest(records.flatMap((record) => record.get(name) ?? []).map(({ span }) => span));
  return samplesOf(view, field.reading).every((sample) => !bearsName(field.naming, sample) || touches(sample.span));
}

/** Checks each field of a page's records: that it is there, that its cues agree, and that its values look as before. */
export function verify({ list, fields, strays }: CueLayout, records: MatchesByField[], view: PageView): FieldFault[] {
  const isShort = list && straysAmong(view, records, fields).length > strays;
  return fields.flatMap((field) => {
    const reason = isShort ? 'short' : faultOf(field, fields, records, view);
    return reason ? { field: field.name, reason } : [];
  });
}
