import type { PageFacts } from '../../coverage/index.ts';
import { createPlanner, type Planner, type PlanOptions, type Step, userQueries } from '../../plan/index.ts';
import { controlsOf } from '../../recipe/controls.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, type StoredPage } from '../../store/pages.ts';
import { resolveSettings } from '../site/index.ts';
import type { Definition } from '../definition.ts';
import type { HarvestSettings } from '../options.ts';
import { fitQueries } from '../queries/fit.ts';
import type { RunState } from '../state.ts';
import { factsOf, inList } from './journal.ts';
import { rangeInAddress } from './ranged-address.ts';

const DEFAULT_DRY_UP = { requests: 100, share: 0.005 };

export function dryUpOf({ dryUp, maxRequests }: HarvestSettings): PlanOptions['dryUp'] {
  // A budget alone says how long to go on.
  if (!dryUp && maxRequests !== undefined) return null;
  return { requests: dryUp?.requests ?? DEFAULT_DRY_UP.requests, share: dryUp?.share ?? DEFAULT_DRY_UP.share };
}

/** A new planner for a run whose site has been seen, and which has these pages so far. */
export function plannerFor(
  settings: HarvestSettings,
  definition: Definition,
  { start, controlsAtStart, recipe }: RunState & { start: NonNullable<RunState['start']> },
  pages: PageFacts[] = [],
): Planner {
  const { outline, pinned } = start;
  const rows = definition.queries && fitQueries(definition.queries, outline.fields, settings.queries).queries;
  const { queries } = userQueries({ ...definition.set, ...rangeInAddress(definition.url) }, rows);
  return createPlanner(outline, {
    pinned,
    queries: queries && { count: queries.count, at: (index) => resolveSettings(queries.at(index), outline.fields) },
    bounds: settings.bounds ?? [],
    expected: settings.expect ?? null,
    dryUp: dryUpOf(settings),
    controls: controlsOf(controlsAtStart),
    stored: { pages, controls: controlsOf(recipe.controls) },
  });
}

export function showPage(planner: Planner, page: StoredPage): void {
  const rows = inList(page.answer, page.sightings).map(({ values }) => values);
  planner.observe({ facts: factsOf(page), rows, requests: page.answer.requests });
}

/** Gives the planner every stored page that it wants, and returns its first step that the store cannot answer. */
export async function catchUp(planner: Planner, scope: Scope, { approved }: RunState): Promise<Step> {
  for (;;) {
    const step = planner.step();
    if (step.ask === 'approval' && approved.lists) planner.approve();
    else if ('stored' in step && step.stored !== undefined) showPage(planner, await readPage(scope, step.stored));
    else return step;
  }
}
