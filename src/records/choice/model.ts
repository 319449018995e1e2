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

/** What `presence` weighs: a candidate's features, and its score in the ranking. */
export function withRankingScore(ranking: Weights, features: Record<string, number>): Record<string, number> {
  return { ...features, rankingScore: weigh(ranking, features) };
}
