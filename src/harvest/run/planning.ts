import { createPlanner, type Planner, type PlanOptions, userQueries } from '../../plan/index.ts';
import { resolveSettings } from '../site/index.ts';
import type { Definition } from '../definition.ts';
import type { HarvestSettings } from '../options.ts';
import type { RunState } from '../state.ts';
import { fitQueries } from './queries.ts';

const DEFAULT_DRY_UP = { requests: 100, share: 0.005 };

function dryUpOf({ dryUp, maxRequests }: HarvestSettings): PlanOptions['dryUp'] {
  // A budget alone says how long to go on.
  if (!dryUp && maxRequests !== undefined) return null;
  return { requests: dryUp?.requests ?? DEFAULT_DRY_UP.requests, share: dryUp?.share ?? DEFAULT_DRY_UP.share };
}

/** A new planner for a run whose site has been seen. */
export function plannerFor(
  settings: HarvestSettings,
  definition: Definition,
  { start, controlsAtStart }: RunState & { start: NonNullable<RunState['start']> },
): Planner {
  const { outline, pinned } = start;
  const rows = definition.queries && fitQueries(definition.queries, outline.fields, settings.queries ?? 'The queries');
  const { queries } = userQueries(definition.set, rows);
  return createPlanner(outline, {
    pinned,
    queries: queries && { count: queries.count, at: (index) => resolveSettings(queries.at(index), outline.fields) },
    bounds: settings.bounds ?? [],
    expected: settings.expect ?? null,
    dryUp: dryUpOf(settings),
    knowledge: controlsAtStart.learned,
  });
}
