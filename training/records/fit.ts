import { seededRandom } from '../../src/core/random.ts';
import { BIAS, type Model, RANKING_SCORE, type Weights, weigh } from '../../src/records/choice/model.ts';
import { best, greatest, groupBy, mean, sum } from '../../src/records/statistics.ts';
import type { Example } from './examples.ts';

type Inputs = Record<string, number>;

const SETTINGS = {
  steps: 4000,
  batch: 8,
  rate: 0.01,
  rankingDecay: 0.01,
  presenceDecay: 0.1,
  /** Hiding this share of the features at random keeps the model from leaning on a few. */
  dropout: 0.1,
  /** A candidate counts as right by this power of its F1, so one record missed in ten costs it a quarter. */
  sharpness: 5,
  /** How much more a real page with no list counts than one with a list, since the corpus has so few. */
  realAbsence: 4,
};

/** How much a page counts, by origin. */
const ORIGIN_WEIGHTS = { whole: 1, shortened: 0.25, emptied: 0.25, generated: 0.25, borrowed: 1 };

/** A choice among options, each with its merit from 0 to 1. An option with no inputs scores 0. */
interface Choice {
  options: (Inputs | null)[];
  merits: number[];
  weight: number;
}

function dot(left: Float64Array, right: Float64Array): number {
  let total = 0;
  for (let index = 0; index < left.length; index++) total += (left[index] ?? 0) * (right[index] ?? 0);
  return total;
}

/** The mean and standard deviation of each input. A floor on the latter keeps a rare flag from becoming a huge input. */
function scalesOf(choices: Choice[]): { name: string; centre: number; width: number }[] {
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

/** Fits the weights of a linear choice by Adam, with decoupled weight decay and a rate that falls to zero. */
function fitWeights(choices: Choice[], decay: number): Weights {
  const random = seededRandom(1);
  const scales = scalesOf(choices);
  const standardise = (inputs: Inputs | null): Float64Array =>
    Float64Array.from(scales, ({ name, centre, width }) => (inputs ? ((inputs[name] ?? 0) - centre) / width : 0));
  const lessons = choices.map((choice) => ({ ...choice, rows: choice.options.map(standardise) }));
  const weights = standardise(null);
  const momentum = standardise(null);
  const variance = standardise(null);
  for (let step = 1; step <= SETTINGS.steps; step++) {
    const gradient = standardise(null);
    for (let count = 0; count < SETTINGS.batch; count++) {
      const lesson = lessons[Math.floor(random() * lessons.length)];
      if (!lesson) break;
      const { rows, merits, weight } = lesson;
      const kept = weights.map((_weight, at) =>
        at === scales.length - 1 ? 1 : Number(random() >= SETTINGS.dropout) / (1 - SETTINGS.dropout),
      );
      const thinned = weights.map((value, at) => value * (kept[at] ?? 0));
      slopesOf(
        rows.map((row) => dot(row, thinned)),
        merits,
      ).forEach((slope, option) => {
        if (Math.abs(slope) < 1e-4) return;
        rows[option]?.forEach(
          (input, at) => (gradient[at] = (gradient[at] ?? 0) + weight * slope * input * (kept[at] ?? 0)),
        );
      });
    }
    const stride = SETTINGS.rate * (1 - step / SETTINGS.steps);
    gradient.forEach((slope, at) => {
      momentum[at] = 0.9 * (momentum[at] ?? 0) + 0.1 * slope;
      variance[at] = 0.999 * (variance[at] ?? 0) + 0.001 * slope ** 2;
      const move = momentum[at] / (Math.sqrt(variance[at] / (1 - 0.999 ** step)) + 1e-6);
      weights[at] = (weights[at] ?? 0) * (1 - stride * decay) - stride * move;
    });
  }
  const plain = scales.map(({ width }, at) => (weights[at] ?? 0) / width);
  plain[scales.length - 1] = -sum(scales.map(({ centre }, at) => (plain[at] ?? 0) * centre));
  return Object.fromEntries(scales.map(({ name }, at) => [name, Number((plain[at] ?? 0).toFixed(3))]));
}

/** Each example with its weight. A site with many pages counts for more than one with a single page, but not in full. */
function weighted(examples: Example[]): [Example, number][] {
  const groups = groupBy(examples, ({ site, origin, hasList }) => `${site} ${origin} ${hasList}`);
  return [...groups.values()].flatMap((pages) =>
    pages.map((page): [Example, number] => [page, ORIGIN_WEIGHTS[page.origin] / Math.sqrt(pages.length)]),
  );
}

/** Trains the ranking on the pages that have a list, and then the presence on the best candidate of every page. */
export function fit(examples: Example[]): Model {
  const listed = weighted(examples.filter(({ grades }) => greatest(grades) > 0.5));
  const ranking = fitWeights(
    listed.map(([{ features, grades }, weight]) => ({
      options: features,
      merits: grades.map((grade) => (grade / greatest(grades)) ** SETTINGS.sharpness),
      weight,
    })),
    SETTINGS.rankingDecay,
  );
  const verdicts = weighted(examples).flatMap(([{ features, grades, hasList, origin }, weight]): Choice[] => {
    const chosen = best(features, (inputs) => weigh(ranking, inputs));
    if (!chosen || (hasList && (grades[features.indexOf(chosen)] ?? 0) < 0.5)) return [];
    const rarity = !hasList && origin === 'whole' ? SETTINGS.realAbsence : 1;
    return [
      {
        options: [{ ...chosen, [RANKING_SCORE]: weigh(ranking, chosen) }, null],
        merits: hasList ? [1, 0] : [0, 1],
        weight: weight * rarity,
      },
    ];
  });
  return { ranking, presence: fitWeights(verdicts, SETTINGS.presenceDecay) };
}
