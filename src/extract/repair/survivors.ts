import { sum } from '../../core/statistics.ts';
import type { Sample } from '../cues/kind.ts';
import { traitsOf } from '../cues/traits.ts';
import { CUES, type Cue, type FieldRule, type CueWeights } from '../wrapper.ts';
import { weightsOf } from '../apply/vote.ts';

/** However few traits survive, a score is measured against this much, so that a few stray ones prove nothing. */
const MIN_SURVIVING = 0.45;
/** A cue is broken once it has lost this share of its weight. */
const BROKEN = 0.3;

/** How a sample fares among the traits that anything on its page still has. */
export interface TraitSupport {
  /** Its share of their vote, from 0 to 1. */
  vote: number;
  /** Its margin, if the rivals have lost as much as the examples. */
  margin: number;
}

function standingsBy(place: CueWeights, samples: Sample[]): TraitSupport[] {
  const weights = weightsOf(place);
  const alive = new Set<string>();
  const scores = samples.map((sample) => {
    let score = 0;
    for (const trait of traitsOf(sample)) {
      const weight = weights.get(trait);
      if (weight === undefined) continue;
      alive.add(trait);
      score += weight;
    }
    return score;
  });
  const surviving = sum([...alive].map((trait) => weights.get(trait) ?? 0));
  return scores.map((score) => {
    const vote = score / Math.max(MIN_SURVIVING, surviving);
    return { vote, margin: (vote - place.rival) / (place.typical - place.rival) };
  });
}

export function standingsOf({ places }: FieldRule, samples: Sample[]): TraitSupport[] {
  const byPlace = places.map((place) => standingsBy(place, samples));
  return samples.map((_, index) => {
    const standings = byPlace.flatMap((ofPlace) => ofPlace[index] ?? []);
    return {
      vote: Math.max(...standings.map(({ vote }) => vote)),
      margin: Math.max(...standings.map(({ margin }) => margin)),
    };
  });
}

/** The cues that no longer point to a field's values. */
export function brokenCues({ places: [place] }: FieldRule, samples: Sample[]): Cue[] {
  if (!place || samples.length === 0) return [];
  const held = new Set(samples.flatMap(traitsOf));
  return CUES.filter((cue) => {
    const traits = Object.entries(place.cues[cue] ?? {});
    const lost = traits.filter(([trait]) => !held.has(trait));
    return sum(lost.map(([, weight]) => weight)) > BROKEN * sum(traits.map(([, weight]) => weight));
  });
}
