import { groupBy } from '../../core/collections.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import { marksOf, type PageView } from '../../html/view.ts';
import { valueOf } from '../cues/kind.ts';
import { columnOf, hasKey, labelsNear } from '../cues/label.ts';
import type { FieldRule } from '../wrapper.ts';
import { KNOWN_LENGTH } from '../drift.ts';
import { namingText, ownLabel } from '../apply/verify.ts';
import { type LabelVocabulary, vocabularyOf } from '../apply/vocabulary.ts';
import { strongest } from '../apply/vote.ts';
import { selectorsOf, routeOf } from '../spans/boxes.ts';
import type { Span } from '../spans/spans.ts';
import { type RepairCandidate, spansAsCandidates } from './candidates.ts';

const WORTH = { looks: 0.4, named: 0.15, label: 0.25, ownLabel: 0.15, known: 0.2, repeated: -0.15 };
/** Where a field's values are this varied, a text with more copies than this is more likely a word of the template. */
const VARIED = 0.5;
const MAX_COPIES = 3;
/** The share of a candidate's score that is the mean of its kin's, since one value proves little. */
const KIN_SHARE = 0.6;
/** What a kin of one lacks against a long one. */
const LONE_DOUBT = 0.2;
/** A candidate that scores this much less than the best has a margin of 0. */
const SPREAD = 0.3;
/** A field whose best candidates score less is not on the page. */
const MIN_SCORE = 0.65;

interface Scored {
  candidate: RepairCandidate;
  score: number;
}

/** Spans of one kin stand in the same place of their records. */
function kinOf({ box, outer, view, open }: Span): string {
  const cell = /^t[dh]$/.test(box.block.tag) ? box.block.index : '';
  return `${routeOf(box)} ${selectorsOf(box)[0]} ${outer?.depth} ${cell} ${marksOf(view)[open - 1]}`;
}

function scoreAll(field: FieldRule, view: PageView, remembered: string[], vocabulary: LabelVocabulary): Scored[] {
  const header = namingText(field, ['column']);
  const label = ownLabel(field);
  const known = new Set([...field.known, ...remembered.map((value) => value.slice(0, KNOWN_LENGTH))]);
  const headed = header !== undefined && hasKey(view, header);
  const candidates = spansAsCandidates(field, view, vocabulary).filter(
    ({ called }) => field.many || called !== 'foreign',
  );
  const scored = candidates.map((candidate) => {
    const { span, vote, looks, named, copies } = candidate;
    const isKnown = known.has(valueOf(candidate).slice(0, KNOWN_LENGTH));
    const labelled = (headed && columnOf(span) === header) || (label !== undefined && labelsNear(span)[0] === label);
    const score =
      vote +
      WORTH.looks * looks +
      WORTH.named * named +
      (labelled || candidate.labelled || candidate.called === 'own' ? WORTH.label : 0) +
      (candidate.labelled ? WORTH.ownLabel : 0);
    return { candidate, score, isKnown, isRepeated: !isKnown && copies > MAX_COPIES && field.variety > VARIED };
  });
  for (const kin of groupBy(scored, ({ candidate }) => kinOf(candidate.span)).values()) {
    const ofKin = mean(kin.map(({ score }) => score)) - (field.shared ? 0 : LONE_DOUBT / kin.length);
    // Known values vouch for their kin as well, or the new records would seem the weaker.
    const vouched = WORTH.known * shareOf(kin, ({ isKnown }) => isKnown);
    for (const member of kin) member.score = KIN_SHARE * ofKin + (1 - KIN_SHARE) * member.score + vouched;
    for (const member of kin) if (member.isRepeated) member.score += WORTH.repeated * (2 - member.candidate.looks);
  }
  return scored;
}

function matchesOf(scored: Scored[]): RepairCandidate[] {
  const highest = scored.map(({ score }) => score).sort((one, other) => other - one);
  const top = mean(highest.slice(0, 3).filter((score) => score > (highest[0] ?? 0) - SPREAD / 2));
  if (top < MIN_SCORE) return [];
  const matches = scored.map(({ candidate, score }) => ({ ...candidate, margin: 1 - (top - score) / SPREAD }));
  return strongest(matches);
}

/** Leaves a value that two fields claim to the one that it suits better. */
function settleClaims(found: Map<string, RepairCandidate[]>): Map<string, RepairCandidate[]> {
  const claims = groupBy(
    [...found.values()].flat(),
    ({ span, start, end }) => `${span.attribute} ${span.open} ${span.close} ${start} ${end}`,
  );
  const lost = new Set(
    [...claims.values()].flatMap((rivals) => rivals.sort((one, other) => other.margin - one.margin).slice(1)),
  );
  return new Map([...found].map(([name, matches]) => [name, matches.filter((match) => !lost.has(match))]));
}

/** By field, what the surviving cues and the known values point out on a changed list. */
export function findMatches(
  fields: FieldRule[],
  view: PageView,
  remembered: Map<string, string[][]>,
): Map<string, RepairCandidate[]> {
  const scoredFor = (field: FieldRule): Scored[] =>
    scoreAll(field, view, remembered.get(field.name)?.flat() ?? [], vocabularyOf(field, fields));
  return settleClaims(new Map(fields.map((field) => [field.name, matchesOf(scoredFor(field))])));
}
