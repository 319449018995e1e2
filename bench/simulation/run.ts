import type { Coverage } from '../../src/core/coverage.ts';
import type { Query } from '../../src/core/query.ts';
import { type Cost, createPlanner, type Planner, type PlanOptions, type Step } from '../../src/plan/index.ts';
import type { Site } from './site.ts';

/** A plan that has not ended after this many requests never will. */
const MOST_REQUESTS = 200_000;

export interface RunOptions extends Partial<PlanOptions> {
  /** Stops the run after this many requests. */
  budget?: number;
  /** Called after each answer. */
  watch?: (run: Run) => void;
}

/** What a planner did on a site. */
export interface Run {
  planner: Planner;
  /** The ids of the records found, with the numbers that they were given. */
  found: Map<number, number>;
  asked: { query: Query; page: number }[];
  /** The estimate that was put up for approval, and the requests made by then. */
  approval: { cost: Cost; after: number } | null;
}

const DEFAULTS: PlanOptions = {
  pinned: {},
  queries: null,
  bounds: [],
  expected: null,
  dryUp: { requests: 100, share: 0.005 },
  knowledge: null,
};

function answer(site: Site, run: Run, step: Step): void {
  const { planner, found, asked } = run;
  if (step.ask === 'fields') planner.offerFields(site.fields?.(step.partial) ?? site.outline.fields);
  if (step.ask === 'approval') {
    run.approval = { cost: step.cost, after: asked.length };
    planner.approve();
  }
  if (step.ask !== 'page') return;
  asked.push({ query: step.query, page: step.cursor?.page ?? 1 });
  const page = site.read(step.query, step.cursor);
  const records = page.records.map(({ id, row }) => {
    if (!found.has(id)) found.set(id, found.size);
    return { number: found.get(id) as number, values: row };
  });
  planner.observe({ ...page, records, requests: 1 });
}

/** Follows a plan until it ends, or until the budget is spent. */
export function follow(
  site: Site,
  run: Run,
  { budget = MOST_REQUESTS, watch }: RunOptions = {},
): Run & { coverage: Coverage } {
  for (let step = run.planner.step(); step.ask !== 'nothing'; step = run.planner.step()) {
    if (step.ask === 'page' && run.asked.length >= budget) break;
    answer(site, run, step);
    if (step.ask === 'page') watch?.(run);
  }
  return { ...run, coverage: run.planner.coverage() };
}

/** Runs a new planner against a site. */
export function runPlanner(site: Site, options: RunOptions = {}): Run & { coverage: Coverage } {
  const planner = createPlanner(site.outline, { ...DEFAULTS, ...options });
  return follow(site, { planner, found: new Map(), asked: [], approval: null }, options);
}

/** Runs a new planner, and runs it again for as long as lost pages leave gaps, as a user would. */
export function runToTheEnd(site: Site, options: RunOptions = {}): Run & { coverage: Coverage } {
  let run = runPlanner(site, options);
  for (let again = 0; again < 5 && run.planner.mend(); again++) run = follow(site, run, options);
  return run;
}
