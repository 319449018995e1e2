import { type SliceView, sliceViewsSchema } from '../../plan/index.ts';
import type { Scope } from '../../store/connection.ts';
import { openStore } from '../../store/open.ts';
import { readPageHeads } from '../../store/pages.ts';
import { readPlan } from '../../store/runs.ts';
import { readPageFacts } from '../run/journal.ts';
import { catchUp, plannerFor } from '../run/planning.ts';
import { type Curve, thinCurve } from './curve.ts';
import { type FoundRun, findRun } from './stored.ts';

/** How a run went. */
export interface History {
  curve: Curve;
  /** The plan's slices as the run left them, parents first. */
  slices: SliceView[];
  /** It went on from its sample. */
  pastSample?: boolean;
  /** It went on to the records' own pages or documents. */
  followedLinks?: boolean;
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

/** A run that was killed, or is from an earlier release, has saved none. They are then made from its pages. */
async function slicesOf({ harvest: { definition }, run: { state }, scope }: FoundRun): Promise<SliceView[]> {
  const { start } = state;
  const saved = await readPlan(scope, 'slices', sliceViewsSchema);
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

export async function readStoredHistory(location: string, name?: string): Promise<History> {
  const store = await openStore(location, 'read');
  try {
    const found = await findRun(store, name);
    const { linked, approved } = found.run.state;
    const followedLinks = approved.links || linked.columns.length + linked.childTables.length > 0;
    return {
      curve: await curveOf(found.scope),
      slices: await slicesOf(found),
      pastSample: approved.lists,
      followedLinks,
    };
  } finally {
    await store.close();
  }
}
