import { countsOf, evenSample, groupBy } from '../../core/collections.ts';
import { mean } from '../../core/statistics.ts';
import { gistOf } from '../cues/embedded.ts';
import { type Kind, type Sample, valueOf } from '../cues/kind.ts';
import { parseTrait, traitsOf } from '../cues/traits.ts';
import { CUES, type Cue, type CueWeights } from '../wrapper.ts';

/** A trait of fewer examples than this share is chance. */
const MIN_SHARE = 0.25;
/** More examples than this teach nothing more. */
const MAX_EXAMPLES = 200;
/** In each round, the traits gain that tell the examples from the rivals that still score best. */
const ROUNDS = 3;
/** A rival that scores this much less than the best one counts for 1/e of it. */
const RIVAL_SPREAD = 0.06;
/** What a rare trait is worth even if the closest rivals have it too, since it rules out the rest of the page. */
const RARITY_WORTH = 0.3;
/** Each further trait of a cue is worth this share of the last. They fail together, so no cue may outvote the rest. */
const DIMINISHING = 0.8;
const MAX_TRAITS_PER_CUE = 8;
/** No trait may carry more of the vote than this, however well it tells: it may hold only on the pages seen. */
const MAX_WEIGHT = 0.14;
/** Rivals that cannot be told from the examples must not leave the threshold at the examples' own score. */
const MIN_GAP = 0.12;
/** The share of their trust that traits of order keep where no example shows a second value. */
const ORDINAL_DOUBT = 0.2;
/** An id or address that holds a value of this many characters was made from it, and is no part of the template. */
const MIN_SPELLED = 6;

const MARKUP_CUES = new Set<Cue>(['attributes', 'place', 'delimiters']);

interface Trait {
  name: string;
  kind: Kind;
  /** What it would be worth if no rival had it. */
  worth: number;
  /** 1 if the examples confirm it, and less if it may be chance. */
  belief: number;
  rarity: number;
  /** For each round, how well it told the examples from the best rivals. */
  telling: number[];
  weight: number;
}

export interface CueEvidence {
  examples: Sample[];
  /** Samples that are known not to be the field. */
  rivals: Sample[];
  /** Samples that take too much or too little of an example. They need only score less than it does. */
  misses: Sample[];
  /** The field has more values than the examples show, so where an example stands among its kind is chance. */
  orderIsChance?: boolean;
  /** The examples are too few for their agreement to confirm a trait. */
  unconfirmed?: boolean;
  /** Only what a reader of the page sees may vote. */
  wordsOnly?: boolean;
  /** Whether a text near the examples is no label of theirs, such as one that is itself a value. */
  isChance: (text: string, kind: Kind, onOnePage: boolean) => boolean;
}

function commonTraits({ examples, orderIsChance, unconfirmed, wordsOnly, isChance }: CueEvidence): Trait[] {
  const traits: Trait[] = [];
  const byPage = [...groupBy(examples, ({ span }) => span.view).values()];
  const pagesWith = countsOf(byPage.flatMap((samples) => [...new Set(samples.flatMap(traitsOf))]));
  const gists = examples.map((sample) => gistOf(valueOf(sample))).filter(({ length }) => length >= MIN_SPELLED);
  const spellsValue = (answer: string): boolean => gists.some((gist) => gistOf(answer).includes(gist));
  for (const [name, count] of countsOf(examples.flatMap(traitsOf))) {
    const { kind, answer } = parseTrait(name);
    const share = count / examples.length;
    if (!kind || share < MIN_SHARE || (count === 1 && examples.length > 2)) continue;
    if (wordsOnly && !kind.visible && MARKUP_CUES.has(kind.cue)) continue;
    const onOnePage = pagesWith.get(name) === 1;
    if (kind.cue === 'label' && isChance(answer, kind, onOnePage)) continue;
    if (kind.cue === 'attributes' && spellsValue(answer)) continue;
    if (kind.ofPage && onOnePage && byPage.length > 1) continue;
    const belief = count === 1 || unconfirmed || (kind.ofPage && onOnePage) ? (kind.unconfirmed ?? 1) : 1;
    const worth = kind.trust * share ** 2 * belief * (orderIsChance && kind.ordinal ? ORDINAL_DOUBT : 1);
    traits.push({ name, kind, worth, belief, rarity: 1, telling: [], weight: 0 });
  }
  return traits;
}

function setWeights(traits: Trait[]): void {
  for (const trait of traits) trait.weight = trait.worth * (RARITY_WORTH * trait.rarity + mean(trait.telling));
  for (const ofCue of groupBy(traits, ({ kind }) => kind.cue).values()) {
    ofCue.sort((one, other) => other.weight - one.weight);
    for (const [rank, trait] of ofCue.entries()) trait.weight *= rank < MAX_TRAITS_PER_CUE ? DIMINISHING ** rank : 0;
  }
  for (let pass = 0; pass < 3; pass++) {
    const most = MAX_WEIGHT * scoreOf(traits);
    for (const trait of traits) trait.weight = Math.min(trait.weight, most);
  }
  const total = scoreOf(traits) || 1;
  for (const trait of traits) trait.weight /= total;
}

function scoreOf(traits: Trait[]): number {
  return traits.reduce((score, { weight }) => score + weight, 0);
}

function highestScore(samples: Trait[][]): number {
  return samples.reduce((highest, traits) => Math.max(highest, scoreOf(traits)), 0);
}

function playRound(traits: Trait[], rivals: Trait[][]): void {
  const highest = highestScore(rivals);
  const held = new Map<Trait, number>();
  let total = 0;
  for (const rival of rivals) {
    const closeness = Math.exp((scoreOf(rival) - highest) / RIVAL_SPREAD);
    total += closeness;
    if (closeness > 0.001) for (const trait of rival) held.set(trait, (held.get(trait) ?? 0) + closeness);
  }
  for (const trait of traits) trait.telling.push((1 - (held.get(trait) ?? 0) / (total || 1)) ** 2);
  setWeights(traits);
}

function rounded(number: number): number {
  return Math.round(number * 1000) / 1000;
}

function cuesOf(traits: Trait[]): CueWeights['cues'] {
  const kept = traits.filter(({ weight }) => weight > 0).sort((one, other) => (one.name < other.name ? -1 : 1));
  const byCue = groupBy(kept, ({ kind }) => kind.cue);
  const cues: CueWeights['cues'] = {};
  for (const cue of CUES) {
    const ofCue = byCue.get(cue);
    if (ofCue) cues[cue] = Object.fromEntries(ofCue.map(({ name, weight }) => [name, weight]));
  }
  return cues;
}

/** Weighs the traits that the examples share by how far each is trusted, and how well it tells them from rivals. */
export function weigh(evidence: CueEvidence): CueWeights {
  const examples = evenSample(evidence.examples, MAX_EXAMPLES);
  const traits = commonTraits({ ...evidence, examples });
  const byName = new Map(traits.map((trait) => [trait.name, trait]));
  const heldBy = (sample: Sample): Trait[] => {
    const held: Trait[] = [];
    for (const name of traitsOf(sample)) {
      const trait = byName.get(name);
      if (trait) held.push(trait);
    }
    return held;
  };
  const rivals = evidence.rivals.map(heldBy);
  for (const [trait, count] of countsOf(rivals.flat()))
    trait.rarity = 1 - Math.log(1 + count) / Math.log(2 + rivals.length);
  setWeights(traits);
  for (let round = 0; round < ROUNDS; round++) playRound(traits, rivals);
  if (evidence.misses.length > 0) playRound(traits, evidence.misses.map(heldBy));
  for (const trait of traits) trait.weight = rounded(trait.weight);
  const cues = cuesOf(traits);
  // Some of what may be chance will be, so other pages will score less than the examples' own.
  for (const trait of traits) trait.weight *= (1 + trait.belief) / 2;
  const typical = Math.max(MIN_GAP, mean(examples.map((example) => scoreOf(heldBy(example)))));
  return {
    typical: rounded(typical),
    rival: rounded(Math.max(0, Math.min(highestScore(rivals), typical - MIN_GAP))),
    cues,
  };
}
