import { groupBy, remember } from '../../core/collections.ts';
import { sum } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import type { Kind, Sample } from '../cues/kind.ts';
import { bearsName, classesFor, hasForeignLabel, isNamedAsOther } from '../cues/names.ts';
import { parseTrait } from '../cues/traits.ts';
import type { FieldRule, FieldNaming, CueWeights } from '../wrapper.ts';
import { signatureOf } from '../spans/signatures.ts';
import { inReadingOrder, type PathSignature, type Span, spansOf } from '../spans/spans.ts';
import { cut } from './cut.ts';

/** A sample that a field's cues voted for. */
export interface Match extends Sample {
  /** 1 where it scores as the examples did, and 0 where it scores as their best rival did. */
  margin: number;
}

/** A span with a smaller margin is not looked at further. */
const WEAK = 0.05;
/** From this margin on, a span is taken on its own merits. */
export const STRONG = 0.45;
/** From this one on, it needs no other to bear it out. */
export const CLEAR_VOTE = 0.7;
/** From this one on every cue is in place, so a new label or an odd value is just another kind of record. */
export const UNANIMOUS = 0.88;
/** What a value's own name makes up for, where it has moved because the record lacks a field before it. */
const NAME_WORTH = 0.35;

interface Ballot {
  kind: Kind;
  weights: Map<string, number>;
  /** The most that this and the later ballots can add. */
  remaining: number;
}

/** A slow question takes about this many times as long as a quick one. */
const SLOWNESS = 6;
/** A slow question with less of the vote than this is not worth asking. Nearly every span would gain by it anyway. */
const NEGLIGIBLE = 0.012;

interface Poll {
  place: CueWeights;
  ballots: Ballot[];
  /** The questions about markup, and the score that they gave each signature so far. */
  markup: Ballot[];
  scores: WeakMap<PathSignature, number>;
  /** The weight of the questions that are not asked. */
  granted: number;
}

const weightsByPlace = new WeakMap<CueWeights, Map<string, number>>();

/** A place's traits, whatever their cue. */
export function weightsOf(place: CueWeights): Map<string, number> {
  return remember(weightsByPlace, place, () => new Map(Object.values(place.cues).flatMap(Object.entries<number>)));
}

/** A place's traits by kind, in the order that rules out most spans soonest. */
function compile(place: CueWeights): Poll {
  const poll: Poll = { place, ballots: [], markup: [], scores: new WeakMap(), granted: 0 };
  for (const [kind, traits] of groupBy(weightsOf(place), ([trait]) => parseTrait(trait).kind)) {
    const weights = new Map(traits.map(([trait, weight]) => [parseTrait(trait).answer, weight]));
    const total = sum([...weights.values()]);
    if (kind?.ofSignature) poll.markup.push({ kind, weights, remaining: total });
    else if (kind && (kind.quick || total >= NEGLIGIBLE)) poll.ballots.push({ kind, weights, remaining: total });
    else poll.granted += total;
  }
  const yieldOf = ({ kind, remaining }: Ballot): number => (kind.quick ? remaining : remaining / SLOWNESS);
  poll.ballots.sort((one, other) => yieldOf(other) - yieldOf(one));
  let later = 0;
  for (const ballot of poll.ballots.toReversed()) {
    later += ballot.remaining;
    ballot.remaining = later;
  }
  return poll;
}

const polls = new WeakMap<CueWeights, Poll>();

function pollOf(place: CueWeights): Poll {
  return remember(polls, place, compile);
}

function weightOfAll(answers: string[], weights: Map<string, number>): number {
  let total = 0;
  for (let index = 0; index < answers.length; index++) {
    const answer = answers[index] as string;
    const weight = weights.get(answer);
    if (weight !== undefined && answers.indexOf(answer) === index) total += weight;
  }
  return total;
}

function weightOf({ kind, weights }: Ballot, sample: Sample): number {
  const answers = kind.ask(sample.span, sample);
  if (answers === undefined) return 0;
  return typeof answers === 'string' ? (weights.get(answers) ?? 0) : weightOfAll(answers, weights);
}

function markupScore({ markup, scores, granted }: Poll, sample: Sample): number {
  const signature = signatureOf(sample.span);
  let score = scores.get(signature);
  if (score === undefined) {
    score = granted;
    for (const ballot of markup) score += weightOf(ballot, sample);
    scores.set(signature, score);
  }
  return score;
}

/** The weight of the traits that a sample has; 0 as soon as it cannot reach `floor`. */
function scoreOf(poll: Poll, sample: Sample, floor: number): number {
  let score = markupScore(poll, sample);
  for (const ballot of poll.ballots) {
    if (score + ballot.remaining < floor) return 0;
    score += weightOf(ballot, sample);
  }
  return score;
}

function marginBy(poll: Poll, sample: Sample, least: number): number {
  const { typical, rival } = poll.place;
  const gap = typical - rival;
  return (scoreOf(poll, sample, rival + least * gap) - rival) / gap;
}

/** Whether a span's signature is known to leave it short of a margin, whatever else is true of it. */
function isRuledOut(fieldPolls: Poll[], span: Span, least: number): boolean {
  for (const { place, scores, ballots } of fieldPolls) {
    const most = (scores.get(signatureOf(span)) ?? Infinity) + (ballots[0]?.remaining ?? 0);
    if (most >= place.rival + least * (place.typical - place.rival)) return false;
  }
  return true;
}

export function marginOf(place: CueWeights, sample: Sample, least = -Infinity): number {
  return marginBy(pollOf(place), sample, least);
}

/** The matches in reading order, with only the best of any that overlap. */
export function withoutOverlaps<Found extends Sample>(matches: Found[], scoreOf: (match: Found) => number): Found[] {
  const inOrder = matches.toSorted((one, other) => inReadingOrder(one.span, other.span));
  if (inOrder.every(({ span }, index) => span.open > (inOrder[index - 1]?.span.close ?? -1))) return inOrder;
  const taken = new Set<number>();
  const kept: Found[] = [];
  for (const match of matches.toSorted((one, other) => scoreOf(other) - scoreOf(one))) {
    const { open, close } = match.span;
    let free = true;
    for (let mark = open; free && mark <= close; mark++) free = !taken.has(mark);
    if (!free) continue;
    for (let mark = open; mark <= close; mark++) taken.add(mark);
    kept.push(match);
  }
  return kept.sort((one, other) => inReadingOrder(one.span, other.span));
}

/** The matches that are worth a look, in reading order, with only the best of any that overlap. */
export function strongest<Found extends Match>(matches: Found[]): Found[] {
  const likely = matches.filter(({ margin }) => margin >= WEAK);
  return withoutOverlaps(likely, ({ margin }) => margin);
}

/** The matches without those that the page calls by another name than the field's. */
function rightlyNamed(naming: FieldNaming, matches: Match[]): Match[] {
  const isOwn = (match: Match): boolean => classesFor(match).some((name) => naming.classes.includes(name));
  const isClassInUse = naming.classes.length > 0 && matches.some(isOwn);
  return matches.filter((match) => {
    if (isNamedAsOther(naming, match) || (match.margin < UNANIMOUS && hasForeignLabel(naming, match))) return false;
    return !isClassInUse || match.margin >= CLEAR_VOTE || classesFor(match).length === 0 || isOwn(match);
  });
}

/** The spans of a page that a field's cues vote for, in reading order. */
export function vote(
  view: PageView,
  { reading, naming, places }: FieldRule,
  least = WEAK,
  spans = spansOf(view, reading.attribute),
): Match[] {
  const fieldPolls = places.map(pollOf);
  // Where even weak matches are wanted, one that has the field's own name counts as one from further below.
  const floor = naming.unique && least <= WEAK ? least - NAME_WORTH : least;
  const matches: Match[] = [];
  for (const span of spans) {
    if (isRuledOut(fieldPolls, span, floor)) continue;
    const sample = cut(span, reading);
    if (!sample) continue;
    let margin = -Infinity;
    for (const poll of fieldPolls) margin = Math.max(margin, marginBy(poll, sample, floor));
    if (margin >= floor && margin < least && bearsName(naming, sample)) margin = least;
    if (margin >= least) matches.push({ span, start: sample.start, end: sample.end, margin });
  }
  const chosen = strongest(rightlyNamed(naming, matches));
  if (!naming.unique) return chosen;
  for (const match of chosen) {
    if (match.margin < CLEAR_VOTE && bearsName(naming, match))
      match.margin = Math.min(CLEAR_VOTE, match.margin + NAME_WORTH);
  }
  return chosen;
}
