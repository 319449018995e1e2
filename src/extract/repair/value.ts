import { best } from '../../core/collections.ts';
import { collapse } from '../../html/text.ts';
import type { PageView } from '../../html/view.ts';
import { gistOf, partOfTitle } from '../cues/embedded.ts';
import { valueOf } from '../cues/kind.ts';
import { hasKey, labelsNear } from '../cues/label.ts';
import { directLabel } from '../cues/names.ts';
import type { FieldRule } from '../wrapper.ts';
import { ownLabel } from '../apply/verify.ts';
import { textsCalled, type LabelVocabulary } from '../apply/vocabulary.ts';
import { isLine } from '../spans/spans.ts';
import { type RepairCandidate, spansAsCandidates } from './candidates.ts';
import { answersOf, isTitle, statedFor } from './naming.ts';
import { greatestOverlap, wordingAt, wordingOfText } from './overlap.ts';

/** What each kind of evidence adds to a candidate's share of the surviving vote. */
const WORTH = {
  worded: 0.5,
  looks: 0.35,
  named: 0.15,
  label: 0.2,
  stated: 0.35,
  inTitle: 0.2,
  known: 0.2,
  mainHeading: 0.3,
  heading: 0.15,
  hidden: -0.15,
  severalLines: -0.3,
};
/** A value must lead every other by `lead` with at least this `score`: the weaker it is, the more it must stand out. */
const BARS = [
  { score: 0.85, lead: 0.05 },
  { score: 0.72, lead: 0.15 },
];
/** Where a field's label is gone, only a value that looks this much like the known ones is taken for it. */
const UNLABELLED_LOOKS = 0.8;
/** A value that never had a label needs no name now, if it has this share of the surviving vote. */
const UNCHALLENGED = 0.9;
/** A shorter value is the same as a known one by chance. */
const MIN_TELLING = 4;

const HEADING = /^h[1-6]$/;

function scorerFor(field: FieldRule, view: PageView): (candidate: RepairCandidate) => number {
  const stated = statedFor(field, view).flat().map(wordingOfText);
  const label = ownLabel(field);
  const [wasInTitle] = answersOf(field, 'in-title');
  const blocks = answersOf(field, 'blocks')
    .concat(answersOf(field, 'path'), answersOf(field, 'block'))
    .join('>')
    .split('>');
  const wasHeading = isTitle(field) || blocks.some((tag) => HEADING.test(tag));
  const wasOneLine = !answersOf(field, 'is').includes('several lines');
  return (candidate) => {
    const { span, vote, looks, named } = candidate;
    const { block, hidden } = span.box;
    const value = valueOf(candidate);
    return (
      vote +
      WORTH.worded * candidate.worded +
      WORTH.looks * looks +
      WORTH.named * named +
      (stated.length > 0 ? WORTH.stated * greatestOverlap(wordingAt(candidate), stated) ** 4 : 0) +
      (wasInTitle && partOfTitle(span, candidate) === wasInTitle ? WORTH.inTitle : 0) +
      (label && labelsNear(span).includes(label) ? WORTH.label : 0) +
      (candidate.labelled ? WORTH.label : 0) +
      (field.known.includes(value) ? WORTH.known : 0) +
      (wasHeading && HEADING.test(block.tag) ? WORTH.heading : 0) +
      (blocks.includes('h1') && block.tag === 'h1' ? WORTH.mainHeading - WORTH.heading : 0) +
      (wasOneLine && value.includes('\n') ? WORTH.severalLines : 0) +
      (hidden ? WORTH.hidden : 0)
    );
  };
}

/** Whether another heading has as good a claim, being a known value or what the page states for the field. */
function isContested(field: FieldRule, winner: RepairCandidate, candidates: RepairCandidate[]): boolean {
  const value = valueOf(winner);
  if (field.known.includes(value)) return false;
  const claims = new Set([...field.known, ...statedFor(field, winner.span.view).flat().map(collapse)]);
  claims.delete(value);
  return candidates.some(
    (other) => HEADING.test(other.span.box.block.tag) && isLine(other.span) && claims.has(valueOf(other)),
  );
}

/** Whether the field's label has become the header of several rows, as it is on a page that lists such records. */
function headsColumn(field: FieldRule, winner: RepairCandidate, candidates: RepairCandidate[]): boolean {
  if (answersOf(field, 'column').some((header) => field.naming.labels.includes(header))) return false;
  const under = candidates.filter((candidate) => candidate.labelled && directLabel(candidate) === undefined);
  return (
    (field.naming.labels.length > 0 || under.includes(winner)) &&
    new Set(under.map(({ span }) => span.box.block.parent)).size > 1
  );
}

/** Whether the page calls a value by its field's name, or gives good reason for its having none. */
function isRightlyCalled(
  field: FieldRule,
  winner: RepairCandidate,
  candidates: RepairCandidate[],
  vocabulary: LabelVocabulary,
): boolean {
  const { view } = winner.span;
  const label = ownLabel(field);
  if (winner.labelled || winner.called === 'own' || (label && labelsNear(winner.span).includes(label))) return true;
  if (!label && !isTitle(field) && field.naming.labels.length === 0 && winner.vote >= UNCHALLENGED) return true;
  const gist = gistOf(valueOf(winner));
  if (statedFor(field, view).some((texts) => texts.some((text) => gistOf(text) === gist))) return true;
  const called = candidates.filter((each) => each.called === 'own' && each.looks >= UNLABELLED_LOOKS);
  if (called.length > 0) return called.some((each) => gistOf(valueOf(each)) === gist);
  const namesOthers = (): boolean => textsCalled(view, vocabulary, 'foreign').length > 0;
  const { labels, classes } = field.naming;
  // A title that has come by a label, and not its own, is some other fact.
  if (isTitle(field)) return false;
  if (!label && labels.length === 0) return classes.length === 0 || !namesOthers() || winner.named > 0;
  if ((label && hasKey(view, label)) || winner.looks < UNLABELLED_LOOKS) return false;
  // Looks alone would take any number or name for a field that this record lacks.
  return winner.named > 0 || (!namesOthers() && gist.length >= MIN_TELLING && field.known.includes(valueOf(winner)));
}

/** Looks for the one value of a field on a changed page. It finds none unless one stands out. */
export function findValue(field: FieldRule, view: PageView, vocabulary: LabelVocabulary): RepairCandidate[] {
  const scoreOf = scorerFor(field, view);
  const candidates = spansAsCandidates(field, view, vocabulary).filter(({ called }) => called !== 'foreign');
  const scored = candidates.map((candidate) => ({ candidate, score: scoreOf(candidate) }));
  const winner = best(scored, ({ score }) => score);
  if (!winner || headsColumn(field, winner.candidate, candidates)) return [];
  const { candidate } = winner;
  const gist = gistOf(valueOf(candidate));
  const leads = (lead: number): boolean =>
    scored.every((other) => other.score <= winner.score - lead || gistOf(valueOf(other.candidate)) === gist);
  if (!BARS.some(({ score, lead }) => winner.score >= score && leads(lead))) return [];
  if (isTitle(field) && isContested(field, candidate, candidates)) return [];
  const isPlainTitle = isTitle(field) && (HEADING.test(candidate.span.box.block.tag) || !directLabel(candidate));
  return isPlainTitle || isRightlyCalled(field, candidate, candidates, vocabulary) ? [candidate] : [];
}
