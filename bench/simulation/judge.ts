import type { Coverage } from '../../src/core/coverage.ts';
import type { Design } from './design.ts';
import { isAskable, isReachable, isSeparable } from './reach.ts';
import { type TrialOptions, runToTheEnd } from './run.ts';
import { createSite } from './site.ts';

/** What a harvest of a simulated site claimed, set against the truth. */
export interface Verdict {
  coverage: Coverage;
  /** It holds every record that some query matches. */
  isWhole: boolean;
  /** It was called complete, and a record is missing that some query shows. */
  isFalselyComplete: boolean;
}

/** A verdict, with what the harvest cost. */
export interface Judgement extends Verdict {
  design: Design;
  requests: number;
  /** The share held of the records that some query matches. */
  share: number;
  /** Records are missing, although the fields can put every record in a list within the cap. */
  leftDivisible: boolean;
  /** The requests that the plan said the whole harvest would take, if it asked for approval. */
  estimatedRequests: number | null;
}

export function judge(design: Design, options: TrialOptions = {}): Judgement {
  const site = createSite(design);
  const { found, asked, coverage, approval } = runToTheEnd(site, options);
  const askable = site.items.filter((item) => isAskable(design, item));
  const missing = askable.filter(({ id }) => !found.has(id));
  const isDivisible = (): boolean =>
    !design.keywords?.required && [...missing, ...askable].every((item) => isSeparable(site, item));
  return {
    design,
    coverage,
    requests: asked.length,
    share: 1 - missing.length / Math.max(1, askable.length),
    isWhole: missing.length === 0,
    isFalselyComplete: coverage.complete && missing.some((item) => isReachable(site, item)),
    leftDivisible: missing.length > 0 && isDivisible(),
    estimatedRequests: approval && approval.after + approval.cost.requests,
  };
}
