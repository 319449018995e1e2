import { type SliceView, sliceViewsSchema } from '../../plan/index.ts';
import type { Scope } from '../../store/connection.ts';
import { withStore } from '../../store/open.ts';
import { readPageHeads } from '../../store/pages.ts';
import { readPlan } from '../../store/runs.ts';
import { readPageFacts } from '../run/journal.ts';
import { catchUp, plannerFor } from '../run/planning.ts';
import { findRun, type FoundRun } from './stored.ts';

/** The records held after each page, against the requests sent by then. */
export type Curve = [requests: number, records: number][];

/** More than a plot is wide. */
const MOST_POINTS = 400;

/** A curve of bounded length with the same shape and the same end. */
export function thinCurve(curve: Curve): Curve {
  if (curve.length <= MOST_POINTS) return curve;
  const [allRequests = 0] = curve.at(-1) ?? [];
  const stretchOf = (requests: number): number => Math.floor((requests / (allRequests + 1)) * (MOST_POINTS / 2));
  return curve.filter(([requests], index) => {
    const next = curve[index + 1];
    return !next || stretchOf(next[0]) !== stretchOf(requests);
  });
}

/** How a run went. */
export interface History {
  curve: Curve;
  /** The plan's slices as the run left them, parents first. */
  slices: SliceView[];
  /** It went on from its sample. */
  pastSample?: boolean;
}

async function curveOf(scope: Scope): Promise<Curve> {
  let curve: Curve = [];
  let [requests, records] = [0, 0];
  for await (const { answer, numbers } of readPageHeads(scope)) {
    requests += answer.requests;
    for (const number of numbers) records = Math.max(records, number + 1);
    curve = thinCurve([...curve, [requests, records]]);
  }
  return curve;
}

/** A run that was killed, or is from an earlier release, has saved none that hold. They are then made from its pages. */
async function slicesOf({ harvest: { definition }, run: { state }, report, scope }: FoundRun): Promise<SliceView[]> {
  const { start } = state;
  const saved = report.stopped?.reason === 'running' ? null : await readPlan(scope, 'slices', sliceViewsSchema);
  if (saved || !start) return saved ?? [];
  const pages = await readPageFacts(scope);
  const planner = plannerFor(
    { url: definition.url, bounds: definition.bounds },
    definition,
    { ...state, start },
    pages,
  );
  await catchUp(planner, scope, state);
  return planner.slices();
}

/** How a stored harvest's latest run went, page by page and slice by slice. It sends no request. */
export function readHistory(location: string, name?: string, run?: number): Promise<History> {
  return withStore(location, 'read', async (store) => {
    const found = await findRun(store, name, run);
    return {
      curve: await curveOf(found.scope),
      slices: await slicesOf(found),
      pastSample: found.run.state.approved.lists,
    };
  });
}
