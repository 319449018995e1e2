import type { SourceOutline } from '../core/source.ts';
import { costOf } from './account/cost.ts';
import { coverageOf } from './account/coverage.ts';
import { isCovered, sliceViewsOf } from './account/slices.ts';
import type { Planner, PlanOptions, Step } from './contract.ts';
import { withPinnedEndsAsBounds } from './controls/bounds.ts';
import { restoreLessons, saveLessons } from './controls/lessons.ts';
import { createPlan, type Reply } from './state.ts';
import { canMend, mend, runPlan } from './strategy.ts';

/** However the plan gets there, it asks for approval before it has made more requests than this. */
const MOST_UNAPPROVED_PAGES = 200;

/** Plans the harvest of the source that the outline describes. Throws an `InputError` for bounds that do not fit it. */
export function createPlanner(outline: SourceOutline, options: PlanOptions): Planner {
  const lessons = restoreLessons(options.knowledge, outline.fields);
  const plan = createPlan(outline, withPinnedEndsAsBounds(options, outline.fields), lessons);
  let task = runPlan(plan);
  let pending = task.next();
  let isApproved = false;

  function step(): Step {
    if (pending.done) return { ask: 'nothing' };
    const wanted = pending.value;
    if (isApproved || wanted.ask !== 'page') return wanted;
    const isPaging = wanted.cursor !== null && !plan.crawl;
    const isSampling = plan.phase === 'sampling' && !isPaging && plan.pages < MOST_UNAPPROVED_PAGES;
    return isSampling ? wanted : { ask: 'approval', cost: costOf(plan) };
  }

  function reply(value: Reply): void {
    pending = task.next(value);
  }

  return {
    step,
    observe: reply,
    offerFields: reply,
    approve() {
      isApproved = true;
      if (plan.phase === 'sampling') plan.phase = plan.crawl ? 'keywords' : 'exhaustive';
    },
    mend() {
      if (!pending.done || !canMend(plan)) return false;
      task = mend(plan);
      pending = task.next();
      return true;
    },
    progress: () => ({
      phase: plan.phase,
      cost: plan.phase === 'sampling' && step().ask !== 'approval' ? null : costOf(plan),
    }),
    coverage: () => coverageOf(plan),
    covered: (query) => isCovered(plan, query),
    slices: () => sliceViewsOf(plan),
    // A search by keywords is chaotic: with any other start it might cost more, and with the same it costs the same.
    knowledge: () => (plan.crawl ? options.knowledge : saveLessons(lessons, outline.fields)),
  };
}
