import { remember } from '../core/collections.ts';
import { queryKey } from '../core/query.ts';
import type { SourceOutline } from '../core/source.ts';
import { costOf } from './account/cost.ts';
import { coverageOf, sliceViewsOf } from './account/coverage.ts';
import { placeOf, type Planner, type PlanOptions, type Step } from './contract.ts';
import { withPinnedEndsAsBounds } from './controls/bounds.ts';
import { saveControls } from './controls/learned.ts';
import { type CheckedProof, checkedProofOf } from './proof/write.ts';
import { createPlan } from './state.ts';
import { canRetryGaps, runPlan, runPlanAgain } from './strategy.ts';

/** However the plan gets there, it asks for approval before it has made more requests than this. */
const MOST_UNAPPROVED_PAGES = 200;

/** A plan that wants a new page while it has had no use for this many stored ones is not the plan that fetched them. */
const MOST_UNUSED_PAGES = 4;

/** Plans the harvest of the source that the outline describes. Throws an `InputError` for bounds that do not fit it. */
export function createPlanner(outline: SourceOutline, given: PlanOptions): Planner {
  const options = withPinnedEndsAsBounds(given, outline.fields);
  let plan = createPlan(outline, options, false);
  let task = runPlan(plan);
  let pending = task.next();
  let isApproved = false;
  /** The plan's number for each record of the store. A plan may skip pages, yet must see no holes in the numbers. */
  let numbers: number[] = [];
  let seen = 0;
  let checked: CheckedProof | null = null;
  const check = (): CheckedProof => (checked ??= checkedProofOf(plan));

  function resumeIfAstray(): void {
    const { stored } = plan;
    if (pending.done || stored.isResuming || stored.unread <= MOST_UNUSED_PAGES || stored.find(placeOf(pending.value)))
      return;
    plan = createPlan(outline, options, true);
    task = runPlan(plan);
    pending = task.next();
    [numbers, seen] = [[], 0];
  }

  function step(): Step {
    if (pending.done) return { ask: 'nothing' };
    const wanted = { ...pending.value, stored: plan.stored.find(placeOf(pending.value))?.id };
    if (isApproved || wanted.ask !== 'page') return wanted;
    const isPaging = wanted.cursor !== null && !plan.crawl;
    const isSampling = plan.phase === 'sampling' && !isPaging && plan.pages < MOST_UNAPPROVED_PAGES;
    return isSampling ? wanted : { ask: 'approval', cost: costOf(plan) };
  }

  resumeIfAstray();
  return {
    step,
    observe({ facts, rows, requests }) {
      plan.stored.markRead(facts);
      remember(plan.observed, queryKey(facts.query), () => []).push(facts);
      const records = rows.map((values, place) => ({
        number: (numbers[facts.numbers[place] ?? 0] ??= seen++),
        values,
      }));
      checked = null;
      pending = task.next({ ...facts, records, requests });
      resumeIfAstray();
    },
    offer: (page) => plan.stored.add(page),
    approve() {
      isApproved = true;
      if (plan.phase === 'sampling') plan.phase = plan.crawl ? 'keywords' : 'exhaustive';
    },
    retryGaps() {
      if (!pending.done || !canRetryGaps(plan)) return false;
      checked = null;
      task = runPlanAgain(plan);
      pending = task.next();
      return true;
    },
    progress: () => ({
      phase: plan.phase,
      cost: plan.phase === 'sampling' && step().ask !== 'approval' ? null : costOf(plan),
    }),
    coverage: () => coverageOf(plan, plan.phase === 'finished' ? check() : null),
    proof: () => check().proof,
    covers: (query) => check().check.covers(query),
    slices: () => sliceViewsOf(plan),
    // A search by keywords is chaotic: with any other start it might cost more, and with the same it costs the same.
    controls: () => (plan.crawl ? options.controls : saveControls(plan.controls, plan.limits.cap)),
  };
}
