import { Interruption } from '../../core/errors.ts';
import type { PageFacts } from '../../coverage/index.ts';
import { type Planner, placeOf, type Question } from '../../plan/index.ts';
import type { ColumnChoices } from '../../recipe/columns.ts';
import type { Scope } from '../../store/connection.ts';
import type { StoredPage } from '../../store/pages.ts';
import { deleteRecords } from '../../store/records.ts';
import type { RequestLog } from '../../store/requests.ts';
import type { Dropper } from '../dropping/arrival.ts';
import { followsLinks, type HarvestOptions } from '../options.ts';
import type { PagePlace } from '../refresh/confirm.ts';
import type { RevalidatingSession } from '../refresh/validators.ts';
import type { CostEstimate } from '../report.ts';
import type { RunState } from '../state.ts';
import type { Collector } from './collector.ts';
import { estimateCost, requireApproval, reviewApproval } from './estimate.ts';
import { factsOf, type Journal, readPageFacts } from './journal.ts';
import { catchUp, showPage } from './planning.ts';
import type { Site } from './site.ts';

/** Everything that a run works with. */
export interface Workings {
  options: HarvestOptions;
  scope: Scope;
  state: RunState;
  session: RevalidatingSession;
  site: Site;
  collector: Collector;
  journal: Journal;
  log: RequestLog;
  dropper: Dropper | null;
  /** The choices for columns whose names a finished run has shown to be right. */
  confirmed: ColumnChoices;
}

export interface LoopHooks {
  newPlanner(stored: PageFacts[]): Planner;
  /** Called before each question that goes to the site. */
  beforeAsking(planner: Planner): Promise<void>;
}

export function remainingCost(planner: Planner, { options, session, journal }: Workings): CostEstimate | null {
  const { cost } = planner.progress();
  return cost && estimateCost(cost, session.pace, journal.tally, options);
}

async function askIfOverrun(planner: Planner, workings: Workings): Promise<void> {
  const { options, session, state } = workings;
  const allowed = state.approved.unaskedSeconds;
  const remaining = allowed !== null && remainingCost(planner, workings);
  if (!remaining) return;
  const spent = session.requests * session.pace;
  state.approved.unaskedSeconds = await reviewApproval(remaining, { spent, allowed }, options);
}

/** Asks the site, and stores the answer. */
async function fetchPage(
  question: Question,
  { site, collector, journal }: Workings,
  isRecheck = false,
): ReturnType<Collector['add']> {
  const { query, pageNumber } = placeOf(question);
  const { page, response } = await site.ask(question, journal.countOf(query, pageNumber));
  // The site may have made the request wait, so the time counts up to the answer.
  const isAfterPause = pageNumber > 0 && journal.isAfterPause(query, pageNumber);
  const answer = { ...page.answer, ...(isAfterPause && { isAfterPause }), ...(isRecheck && { isRecheck }) };
  const stored = await collector.add({ ...page, answer }, response);
  journal.add(stored.page);
  return stored;
}

async function recheckPage({ query, pageNumber }: PagePlace, workings: Workings): Promise<StoredPage> {
  return (await fetchPage({ ask: 'page', query, cursor: workings.journal.cursorOf(query, pageNumber) }, workings, true))
    .page;
}

/** Asks for some pages again, outside the plan. Any plan that is made later takes them in. */
export async function recheckPages(pages: PagePlace[], workings: Workings): Promise<void> {
  // Rows carried over from the run before hold the numbers that new records would take.
  await deleteRecords(workings.scope, 'carried');
  for (const page of pages) {
    if (workings.options.signal?.aborted) throw new Interruption('signal', 'The harvest was stopped.');
    await recheckPage(page, workings);
  }
}

/** Asks the site, stores the answer, and gives it to the plan. False if the answer was lost. */
async function askSite(question: Question, planner: Planner, workings: Workings): Promise<boolean> {
  const { options, collector, journal, session } = workings;
  const { query, pageNumber } = placeOf(question);
  // The plan would go back for the page before. A site that can only be paged forwards makes that cheap now, and dear then.
  const isTakenUp =
    pageNumber > 1 && journal.countOf(query, pageNumber) === 0 && journal.isAfterPause(query, pageNumber);
  if (isTakenUp && journal.countOf(query, pageNumber - 1) === 1)
    planner.offer(factsOf(await recheckPage({ query, pageNumber: pageNumber - 1 }, workings)));
  const { page, added } = await fetchPage(question, workings);
  showPage(planner, page);
  options.onProgress?.({
    phase: planner.progress().phase,
    records: collector.count,
    requests: session.requests,
    remaining: remainingCost(planner, workings),
    query,
    fields: workings.state.start?.outline.fields,
    added,
    slices: () => planner.slices(),
  });
  return page.answer.kind !== 'lost';
}

/** Follows the plan until it ends or is interrupted. The planner that comes back has seen the store as it now is. */
export async function followPlan(
  workings: Workings,
  hooks: LoopHooks,
): Promise<{ planner: Planner; stop: Interruption | null }> {
  const { options, scope, state, session, collector, journal } = workings;
  const replan = async (): Promise<Planner> => hooks.newPlanner(await readPageFacts(scope));
  await collector.settle('if due');
  let planner = await replan();
  // Gaps from an earlier command get one more try. One that has just opened has had its retries.
  let mayRetry = journal.tally.pages > 0;
  try {
    for (;;) {
      const step = await catchUp(planner, scope, state);
      if (step.ask === 'approval') {
        const estimate = estimateCost(step.cost, session.pace, journal.tally, options);
        const unaskedSeconds = await requireApproval(estimate, session.pace, options);
        state.approved = { lists: true, links: followsLinks(options) && step.cost.records !== null, unaskedSeconds };
      } else if (step.ask !== 'nothing') {
        if (options.signal?.aborted) throw new Interruption('signal', 'The harvest was stopped.');
        await askIfOverrun(planner, workings);
        await hooks.beforeAsking(planner);
        if (!(await askSite(step, planner, workings))) mayRetry = false;
        if (await collector.settle('if due')) planner = await replan();
      } else if (await collector.settle('final')) {
        planner = await replan();
      } else if (mayRetry && planner.retryGaps()) {
        mayRetry = false;
      } else {
        return { planner, stop: null };
      }
    }
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    if (await collector.settle('final')) planner = await replan();
    await catchUp(planner, scope, state);
    return { planner, stop: error };
  }
}
