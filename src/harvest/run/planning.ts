import { InputError } from '../../core/errors.ts';
import type { Query } from '../../core/query.ts';
import { textsOf } from '../../core/row.ts';
import { createPlanner, type Planner, type PlanOptions, type UserQueries } from '../../plan/index.ts';
import { resolveSettings } from '../../sources/index.ts';
import { readTable } from '../../tables/index.ts';
import type { HarvestSettings } from '../options.ts';
import type { RunState } from '../state.ts';

const DEFAULT_DRY_UP = { requests: 100, share: 0.005 };

/** The rows of the user's table of queries. An empty cell leaves its field as the form has it. */
export async function readQueries(path: string): Promise<Query[]> {
  const { rows } = await readTable(path);
  if (rows.length === 0)
    throw new InputError(`${path} holds no queries. Give a header of field names, then a row for each query.`);
  return rows.map(({ values }) =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) => (value && textsOf(value).length > 0 ? [[name, value]] : [])),
    ),
  );
}

function dryUpOf({ dryUp, maxRequests }: HarvestSettings): PlanOptions['dryUp'] {
  // A budget alone says how long to go on.
  if (!dryUp && maxRequests !== undefined) return null;
  return { requests: dryUp?.requests ?? DEFAULT_DRY_UP.requests, share: dryUp?.share ?? DEFAULT_DRY_UP.share };
}

/** A new planner for a run whose site has been seen. */
export function plannerFor(
  settings: HarvestSettings,
  queries: UserQueries['queries'],
  { start, knowledge }: RunState & { start: NonNullable<RunState['start']> },
): Planner {
  const { outline, pinned } = start;
  return createPlanner(outline, {
    pinned,
    queries: queries && { count: queries.count, at: (index) => resolveSettings(queries.at(index), outline.fields) },
    bounds: settings.bounds ?? [],
    expected: settings.expect ?? null,
    dryUp: dryUpOf(settings),
    knowledge: knowledge.given,
  });
}
