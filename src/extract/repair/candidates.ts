import { countsOf } from '../../core/collections.ts';
import type { PageView } from '../../html/view.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { keyOfLabel } from '../cues/label.ts';
import { hasForeignLabel, isNamedAsOther, labelFor } from '../cues/names.ts';
import type { FieldRule, ValueRule } from '../wrapper.ts';
import { cut } from '../apply/cut.ts';
import { resemblance } from '../drift.ts';
import { isAnotherLabel } from '../apply/verify.ts';
import { calledBy, type LabelVocabulary } from '../apply/vocabulary.ts';
import { marginOf } from '../apply/vote.ts';
import { spansOf } from '../spans/spans.ts';
import { stemsIn } from '../stems.ts';
import { namedShare, stemsOfField } from './naming.ts';
import { type TraitSupport, standingsOf } from './survivors.ts';

/** Longer texts are whole sections of a page, not values. */
const MAX_VALUE_LENGTH = 5000;
/** A value that has lost the text before it needs more to speak for it than one that has not. */
const UNCUT_DOUBT = 0.75;
/** A label is looked for this far into a text. */
const MAX_LEAD = 42;

/** A span of a changed page, with what speaks for its being a field. Each measure runs from 0 to 1. */
export interface RepairCandidate extends Sample, TraitSupport {
  reading: ValueRule;
  /** How far the words around it, and its own, are those that singled out the examples. */
  worded: number;
  /** It stands by the label, or under the header, that the examples had; or if they had none, by the field's name. */
  labelled: boolean;
  /** Whose word from the old design the page calls it by. */
  called: keyof LabelVocabulary | undefined;
  /** How much it looks like the known values. */
  looks: number;
  /** How plainly the page calls it by the field's name. */
  named: number;
  /** How many spans of the page have the same text. */
  copies: number;
}

/** Every span of a page as a candidate for a field. */
export function spansAsCandidates(field: FieldRule, view: PageView, vocabulary?: LabelVocabulary): RepairCandidate[] {
  const stems = stemsOfField(field);
  const uncut = { ...field.reading, after: undefined };
  const unlabelled = { ...field.reading, after: { text: ':', nth: 1 } };
  const { naming } = field;
  const called = stemsIn(field.name).join();
  const isOwnLabel = (label = ''): boolean =>
    naming.labels.length > 0 ? naming.labels.includes(label) : called !== '' && stemsIn(label).join() === called;
  const spans = spansOf(view, field.reading.attribute).filter(({ text }) => text.length <= MAX_VALUE_LENGTH);
  const samples = spans.flatMap((span) => {
    const [lead = '', rest] = span.attribute ? [] : span.text.slice(0, MAX_LEAD).split(':');
    const opening = rest === undefined ? '' : keyOfLabel(lead.trim());
    const usual = cut(span, field.reading) ? field.reading : uncut;
    const reading = isOwnLabel(opening) && !usual.after ? unlabelled : usual;
    const sample = cut(span, reading);
    if (!sample || naming.others.includes(opening) || isNamedAsOther(naming, sample) || isAnotherLabel(field, sample))
      return [];
    // Where the label has moved into an element of its own, that tells the value's text from the label's.
    return reading === unlabelled && span.endChunk - span.firstChunk > 1 ? [] : { ...sample, reading };
  });
  const standings = standingsOf(field, samples);
  const copies = countsOf(samples.map(valueOf));
  const candidates = samples.map((sample, index) => ({
    ...sample,
    margin: standings[index]?.margin ?? 0,
    vote: (standings[index]?.vote ?? 0) * (sample.reading === uncut ? UNCUT_DOUBT : 1),
    labelled: isOwnLabel(labelFor(sample)),
    called: vocabulary && calledBy(vocabulary, sample),
    worded: Math.min(1, Math.max(0, ...(field.wordedPlaces ?? []).map((place) => marginOf(place, sample, 0)))),
    looks: resemblance(valueOf(sample), field.known),
    named: namedShare(sample.span, stems, field.many),
    copies: copies.get(valueOf(sample)) ?? 1,
  }));
  // While the label still stands by a value, one under another label is not the field.
  const labels = candidates.flatMap((candidate) => (candidate.labelled ? (labelFor(candidate) ?? []) : []));
  const asNow = { ...naming, labels: [...new Set([...naming.labels, ...labels])] };
  return labels.length > 0 ? candidates.filter((candidate) => !hasForeignLabel(asNow, candidate)) : candidates;
}
