import { remember } from '../../src/core/collections.ts';
import type { Coverage } from '../../src/core/coverage.ts';
import { type Query, queryKey } from '../../src/core/query.ts';
import {
  type Cost,
  createPlanner,
  type Observation,
  type Planner,
  type PlanOptions,
  placeOf,
  type Question,
  type Step,
} from '../../src/plan/index.ts';
import type { Site } from './site.ts';

/** A plan that has not ended after this many requests never will. */
const MOST_REQUESTS = 200_000;

export interface TrialOptions extends Partial<PlanOptions> {
  /** Stops the run after this many requests. */
  budget?: number;
  /** Goes on from the pages of a harvest that was stopped. */
  after?: Pick<Trial, 'pages' | 'found'>;
  /** Called after each answer. */
  watch?: (run: Trial) => void;
}

/** What a planner did on a site. */
export interface Trial {
  planner: Planner;
  /** The ids of the records found, with the numbers that they were given. */
  found: Map<number, number>;
  asked: { query: Query; page: number }[];
  /** Every answer, as a store would keep it. */
  pages: Observation[];
  /** The pages that an earlier command fetched. */
  earlier: number;
  /** The estimate that was put up for approval, and the requests made by then. */
  approval: { cost: Cost; after: number } | null;
}

export const DEFAULTS: Omit<PlanOptions, 'stored'> = {
  pinned: {},
  queries: null,
  bounds: [],
  expected: null,
  dryUp: { requests: 100, share: 0.005 },
  controls: null,
};

/** Whether the page before this one in its list, or for a first page the run's last, came in an earlier command. */
function isAfterPause({ pages, earlier }: Trial, { query, pageNumber }: ReturnType<typeof placeOf>): boolean {
  if (earlier === 0 || pageNumber === 1) return earlier > 0 && pages.length === earlier;
  const key = queryKey(query);
  const readingsOf = (number: number): Observation[] =>
    pages.filter(
      ({ facts }) => facts.pageNumber === number && facts.numbers.length > 0 && queryKey(facts.query) === key,
    );
  return (readingsOf(pageNumber - 1).at(readingsOf(pageNumber).length > 0 ? -1 : 0)?.facts.id ?? Infinity) <= earlier;
}

function observe(site: Site, run: Trial, question: Question): Observation {
  const { found, asked, pages } = run;
  const place = { id: pages.length + 1, ...placeOf(question) };
  if (question.ask === 'fields') {
    const fields = site.fields?.(question.partial) ?? site.outline.fields;
    return { facts: { ...place, kind: 'empty', next: null, numbers: [], fields }, rows: [], requests: 0 };
  }
  asked.push({ query: place.query, page: place.pageNumber });
  const { records, ...said } = site.read(question.query, question.cursor);
  const numbers = records.map(({ id }) => remember(found, id, () => found.size));
  const facts = { ...said, ...place, numbers, isAfterPause: isAfterPause(run, place) };
  return { facts, rows: records.map(({ row }) => row), requests: 1 };
}

function answer(site: Site, run: Trial, step: Step): void {
  if (step.ask === 'approval') {
    run.approval = { cost: step.cost, after: run.asked.length };
    run.planner.approve();
  } else if (step.ask !== 'nothing') {
    const id = step.stored ?? run.pages.push(observe(site, run, step));
    run.planner.observe(run.pages[id - 1] as Observation);
  }
}

/** Follows a plan until it ends, or until the budget is spent. */
export function follow(
  site: Site,
  run: Trial,
  { budget = MOST_REQUESTS, watch }: TrialOptions = {},
): Trial & { coverage: Coverage } {
  for (let step = run.planner.step(); step.ask !== 'nothing'; step = run.planner.step()) {
    if (step.ask === 'page' && !step.stored && run.asked.length >= budget) break;
    answer(site, run, step);
    if (step.ask === 'page') watch?.(run);
  }
  return { ...run, coverage: run.planner.coverage() };
}

/** Runs a new planner against a site. */
export function runPlanner(site: Site, options: TrialOptions = {}): Trial & { coverage: Coverage } {
  const pages = [...(options.after?.pages ?? [])];
  const stored = { pages: pages.map(({ facts }) => facts), controls: null };
  const planner = createPlanner(site.outline, { ...DEFAULTS, stored, ...options });
  return follow(
    site,
    { planner, found: new Map(options.after?.found), asked: [], pages, earlier: pages.length, approval: null },
    options,
  );
}

/** Runs a new planner, and runs it again for as long as lost pages leave gaps, as a user would. */
export function runToTheEnd(site: Site, options: TrialOptions = {}): Trial & { coverage: Coverage } {
  let run = runPlanner(site, options);
  for (let again = 0; again < 5 && run.planner.retryGaps(); again++) run = follow(site, run, options);
  return run;
}
