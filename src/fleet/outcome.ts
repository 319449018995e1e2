import { Status } from '../core/errors.ts';
import type { Report } from '../harvest/report.ts';

/** How a site's harvest ended. `done` is complete, or estimated with no gap known. */
export interface Outcome {
  state: 'done' | 'incomplete' | 'failed';
  /** Why it is not done, and what to do. */
  message: string | null;
}

export function outcomeOf({ status, stopped, coverage }: Report): Outcome {
  if (status === Status.done) return { state: 'done', message: null };
  const [gap] = coverage.gaps;
  return { state: 'incomplete', message: stopped?.message ?? (gap ? `${gap.reason} ${gap.advice}` : coverage.basis) };
}
