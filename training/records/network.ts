import { type Random, seededRandom } from '../../src/core/random.ts';
import { greatest, mean, sum } from '../../src/core/statistics.ts';
import { BIAS, type Network } from '../../src/extract/choice/model.ts';
import type { Features } from '../../src/extract/choice/subject.ts';

const SETTINGS = {
  /** The plain sum and the rectified ones. */
  sums: 13,
  steps: 6000,
  batch: 16,
  rate: 0.01,
  /** The rectified sums could learn single sites by heart, so their weights are held down harder. */
  rectifiedDecay: 0.5,
  /** Hiding this share of the features at random keeps the model from leaning on a few. */
  dropout: 0.2,
};
const { sums: SUMS } = SETTINGS;

/** A choice among options, each with its merit from 0 to 1. An option with no features scores 0. */
export interface Choice {
  options: (Features | null)[];
  merits: number[];
  weight: number;
}

interface Scale {
  name: string;
  centre: number;
  width: number;
}

/** The mean and standard deviation of each input. A floor on the latter keeps a rare flag from becoming a huge input. */
function scalesOf(choices: Choice[]): Scale[] {
  const rows = choices.flatMap(({ options }) => options.filter((option) => option !== null));
  const scales = Object.keys(rows[0] ?? {}).map((name) => {
    const values = rows.map((row) => row[name] ?? 0);
    const centre = mean(values);
    return { name, centre, width: Math.max(0.25, Math.sqrt(mean(values.map((value) => (value - centre) ** 2)))) };
  });
  return [...scales, { name: BIAS, centre: -1, width: 1 }];
}

/** For each option, the slope of the loss, which is the negative logarithm of the merit expected of a softmax's pick. */
function slopesOf(scores: number[], merits: number[]): number[] {
  const top = greatest(scores);
  const odds = scores.map((score) => Math.exp(score - top) + Number.EPSILON);
  const all = sum(odds);
  const good = sum(odds.map((value, index) => value * (merits[index] ?? 0)));
  return odds.map((value, index) => value * (1 / all - (merits[index] ?? 0) / good));
}

/** While they are fitted, the weights lie in one array: a row of `SUMS` for each input, and the outputs last. */
function sumsOf(weights: Float64Array, row: Float64Array, kept: Float64Array): number[] {
  const sums = Array<number>(SUMS).fill(0);
  for (let input = 0; input < row.length; input++) {
    const value = (row[input] ?? 0) * (kept[input] ?? 0);
    if (value === 0) continue;
    for (let at = 0; at < SUMS; at++) sums[at] = (sums[at] ?? 0) + value * (weights[input * SUMS + at] ?? 0);
  }
  for (let at = 1; at < SUMS; at++) sums[at] = Math.max(0, sums[at] ?? 0);
  return sums;
}

function addGradient(
  gradient: Float64Array,
  weights: Float64Array,
  rows: Float64Array[],
  merits: number[],
  random: Random,
): void {
  const last = weights.length - SUMS;
  const outputs = weights.subarray(last);
  const kept = Float64Array.from(
    { length: last / SUMS },
    () => Number(random() >= SETTINGS.dropout) / (1 - SETTINGS.dropout),
  );
  kept[kept.length - 1] = 1;
  const sums = rows.map((row) => sumsOf(weights, row, kept));
  const scores = sums.map((own) => own.reduce((score, value, at) => score + value * (outputs[at] ?? 0), 0));
  slopesOf(scores, merits).forEach((slope, option) => {
    if (Math.abs(slope) < 1e-3) return;
    sums[option]?.forEach((value, at) => {
      if (at > 0 && value === 0) return;
      gradient[last + at] = (gradient[last + at] ?? 0) + slope * value;
      const [row, step] = [rows[option] ?? kept, slope * (outputs[at] ?? 0)];
      for (let input = 0, place = at; input < row.length; input++, place += SUMS)
        gradient[place] = (gradient[place] ?? 0) + step * (row[input] ?? 0) * (kept[input] ?? 0);
    });
  });
}

/** The network for features as they are measured, from weights that were fitted to standardised ones. */
function networkOf(weights: Float64Array, scales: Scale[]): Network {
  const rounded = (row: Float64Array): number[] => Array.from(row, (value) => Number(value.toFixed(2)));
  const rows = scales.map(({ width }, input) =>
    rounded(weights.subarray(input * SUMS, (input + 1) * SUMS).map((value) => value / width)),
  );
  rows[scales.length - 1] = rounded(
    new Float64Array(SUMS).map(
      (_zero, at) => -sum(scales.map(({ centre }, input) => centre * (rows[input]?.[at] ?? 0))),
    ),
  );
  return {
    inputs: Object.fromEntries(scales.map(({ name }, input) => [name, rows[input] ?? []])),
    outputs: rounded(weights.subarray(-SUMS)),
  };
}

/** Fits a network by Adam, with decoupled weight decay and a rate that falls to zero. `decay` is the plain sum's. */
export function fitNetwork(choices: Choice[], decay: number): Network {
  const random = seededRandom(1);
  const scales = scalesOf(choices);
  const standardise = (features: Features | null): Float64Array =>
    new Float64Array(
      scales.map(({ name, centre, width }) => (features ? ((features[name] ?? 0) - centre) / width : 0)),
    );
  // A choice is drawn as often as it weighs.
  const lessons = choices.flatMap(({ options, merits, weight }) =>
    Array<[Float64Array[], number[]]>(Math.ceil(weight * 20)).fill([options.map(standardise), merits]),
  );
  const size = (scales.length + 1) * SUMS;
  const weights = Float64Array.from({ length: size }, (_weight, at) => (at % SUMS === 0 ? 0 : (random() - 0.5) / 3));
  const [momentum, variance] = [new Float64Array(size), new Float64Array(size)];
  for (let step = 1; step <= SETTINGS.steps; step++) {
    const gradient = new Float64Array(size);
    for (let count = 0; count < SETTINGS.batch; count++) {
      const lesson = lessons[Math.floor(random() * lessons.length)];
      if (lesson) addGradient(gradient, weights, ...lesson, random);
    }
    const stride = SETTINGS.rate * (1 - step / SETTINGS.steps);
    const warmth = 1 - 0.999 ** step;
    gradient.forEach((slope, at) => {
      momentum[at] = 0.9 * (momentum[at] ?? 0) + 0.1 * slope;
      variance[at] = 0.999 * (variance[at] ?? 0) + 0.001 * slope ** 2;
      const move = momentum[at] / (Math.sqrt(variance[at] / warmth) + 1e-6);
      const isBias = Math.floor(at / SUMS) === scales.length - 1;
      const shrinking = isBias ? 0 : stride * (at % SUMS === 0 ? decay : SETTINGS.rectifiedDecay);
      weights[at] = (weights[at] ?? 0) * (1 - shrinking) - stride * move;
    });
    weights[size - SUMS] = 1;
  }
  return networkOf(weights, scales);
}
