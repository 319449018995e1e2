/** The weight of each sign in a logistic regression. */
export type Weights = Record<string, number>;

/** The probability that the weights give to a form with these signs. */
export function probabilityOf(weights: Weights, signs: Iterable<string>): number {
  let sum = 0;
  for (const sign of signs) sum += weights[sign] ?? 0;
  return 1 / (1 + Math.exp(-sum));
}

/** One regression says whether a form searches, and the other whether it changes something. */
export interface FormModel {
  searches: Weights;
  changes: Weights;
}
