/** The weight of each feature, by name. */
export type Weights = Record<string, number>;

/** Two weighted sums of a candidate's features. */
export interface Model {
  /** The candidate with the highest sum is the page's main list. */
  ranking: Weights;
  /** The sum is the logarithm of the odds that the main list is one of records, and not the best of a page with none. */
  presence: Weights;
}

/** The name of the input that is always 1. */
export const BIAS = 'bias';

export function weigh(weights: Weights, features: Record<string, number>): number {
  let score = weights[BIAS] ?? 0;
  for (const name in features) score += (features[name] ?? 0) * (weights[name] ?? 0);
  return score;
}

/** `presence` also weighs the candidate's score in the ranking, under this name. */
export const RANKING_SCORE = 'rankingScore';

/** What a list gains in presence when it is plainly the page's content. */
const DOMINANCE_BONUS = 2.5;

/**
 * Whether many records, alike and of several lines or cells, are most of a page. The labelled pages teach that results
 * have links and prose, but a grid of bare values is a list of results all the same.
 */
function dominates(features: Record<string, number>): boolean {
  const {
    records = 0,
    linesPerRecord = 0,
    likeness = 0,
    shareOfText = 0,
    controlsPerLeaf = 0,
    pageSaysNothing = 0,
  } = features;
  const isLongTable = records >= Math.log1p(8) && linesPerRecord >= Math.log1p(2) && likeness >= 0.9;
  return isLongTable && shareOfText >= 0.4 && controlsPerLeaf < 0.3 && pageSaysNothing === 0;
}

/** The logarithm of the odds that a candidate, if it is its page's main list, holds results. */
export function presenceOf({ ranking, presence }: Model, features: Record<string, number>): number {
  const fromRanking = (presence[RANKING_SCORE] ?? 0) * weigh(ranking, features);
  return weigh(presence, features) + fromRanking + (dominates(features) ? DOMINANCE_BONUS : 0);
}
