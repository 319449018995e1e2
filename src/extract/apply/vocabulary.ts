import { remember } from '../../core/collections.ts';
import type { PageView } from '../../html/view.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { bearsName, classesFor, labelFor, showsLabel } from '../cues/names.ts';
import { parseTrait } from '../cues/traits.ts';
import type { FieldRule } from '../wrapper.ts';
import { stemsIn } from '../stems.ts';
import { samplesOf } from './cut.ts';
import { resemblance } from '../drift.ts';
import { weightsOf } from './vote.ts';

/**
 * What the pages taught called a field and what they called other values, whether in a label, a header or a class.
 * A new design often keeps these words, and only moves them from one to another.
 */
export interface LabelVocabulary {
  own: Set<string>;
  foreign: Set<string>;
}

/** The traits that tell what stood by a field's examples as their name. */
const NAMING_KINDS = new Set(['label', 'column', 'named', 'prefix', 'after']);

/** A text this much like a field's known values could be one. */
const ALIKE = 0.5;
const OPENING_LABEL = /^([^:：\n]{1,40})[:：] ?\S/;

function termsOf(names: string[]): string[] {
  return names.map((name) => stemsIn(name).join(' ')).filter(Boolean);
}

function compile(field: FieldRule, fields: FieldRule[]): LabelVocabulary {
  const namesOf = ({ name, naming }: FieldRule): string[] => [name, ...naming.labels, ...naming.classes];
  const own = new Set(termsOf(namesOf(field)));
  const traits = field.places.flatMap((place) => [...weightsOf(place).keys()].map(parseTrait));
  const seen = termsOf(traits.flatMap(({ kind, answer }) => (NAMING_KINDS.has(kind?.name ?? '') ? answer : [])));
  const all = termsOf(fields.flatMap((each) => [...namesOf(each), ...each.naming.others]));
  const ownStems = [...own].flatMap((term) => term.split(' '));
  const isForeign = (term: string): boolean =>
    !seen.includes(term) && !term.split(' ').some((stem) => ownStems.includes(stem));
  return { own, foreign: new Set(all.filter(isForeign)) };
}

const vocabularies = new WeakMap<FieldRule, LabelVocabulary>();

/** The vocabulary of one of a layout's fields. */
export function vocabularyOf(field: FieldRule, fields: FieldRule[]): LabelVocabulary {
  return remember(vocabularies, field, () => compile(field, fields));
}

/** Whether a page calls a sample by one of the field's own words, by another value's, or by neither. */
export function calledBy({ own, foreign }: LabelVocabulary, sample: Sample): keyof LabelVocabulary | undefined {
  const opening = sample.start === 0 ? OPENING_LABEL.exec(sample.span.text)?.[1] : undefined;
  const terms = termsOf([opening ?? labelFor(sample) ?? '', ...classesFor(sample)]);
  if (terms.some((term) => own.has(term))) return 'own';
  return terms.some((term) => foreign.has(term)) ? 'foreign' : undefined;
}

/** The texts of a page that it calls by the field's own words, or by those of other values. */
export function textsCalled(view: PageView, vocabulary: LabelVocabulary, whose: keyof LabelVocabulary): Sample[] {
  return samplesOf(view, {}).filter((sample) => calledBy(vocabulary, sample) === whose);
}

/** Whether a page has moved a field's name from its label to a class, or the other way. */
export function isRenamed(field: FieldRule, fields: FieldRule[], view: PageView): boolean {
  const { naming } = field;
  if (!naming.unique || showsLabel(view, naming.labels)) return false;
  return textsCalled(view, vocabularyOf(field, fields), 'own').some(
    (sample) => !bearsName(naming, sample) && resemblance(valueOf(sample), field.known) >= ALIKE,
  );
}
