import { isDeepStrictEqual } from 'node:util';
import type { Coverage } from '../../core/coverage.ts';
import { queryKey } from '../../core/query.ts';
import { checkProof, type PageFacts, proofSchema } from '../../coverage/index.ts';
import { type Planner, sliceViewsSchema } from '../../plan/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readAllLinked } from '../../store/linked.ts';
import { readPlan } from '../../store/runs.ts';
import { readSaved } from '../links/documents.ts';
import type { HarvestOptions, HarvestSettings } from '../options.ts';
import type { Run, RunState } from '../state.ts';
import { readPageFacts } from './journal.ts';
import { dryUpOf } from './planning.ts';

// A run whose plan has ended is never planned again: its verdict, proof and slices are stored. So no change to the
// planner can cost a finished run a request, or its verdict.

/** What is known of a run's lists: by its planner, or from the store once that has ended. */
export type Lists = Pick<Planner, 'coverage' | 'covers' | 'slices'>;

/** The settings that a verdict depends on, besides the harvest's definition. */
export function aimOf(settings: HarvestSettings): NonNullable<RunState['planned']>['aim'] {
  return { expect: settings.expect ?? null, dryUp: dryUpOf(settings) };
}

/** The pages as they were the last time that each was asked for. */
export function latestAnswers(pages: PageFacts[]): PageFacts[] {
  return [...new Map(pages.map((page) => [`${page.pageNumber} ${queryKey(page.query)}`, page])).values()];
}

function isAimMet({ aim, coverage }: NonNullable<RunState['planned']>, settings: HarvestSettings, run: Run): boolean {
  const wanted = aimOf(settings);
  // Format 1 did not keep the aim.
  if (!aim) return !coverage.complete || (settings.expect ?? 0) <= (run.report?.records ?? 0);
  return aim.expect === wanted?.expect && (coverage.complete || isDeepStrictEqual(aim.dryUp, wanted.dryUp));
}

function mayClose({ gaps }: Coverage, pages: PageFacts[]): boolean {
  return gaps.length > 0 && latestAnswers(pages).some(({ kind }) => kind === 'lost' || kind === 'error');
}

/**
 * The lists of a run whose plan has ended. Null if it has not, if the user aims at more, or if lost pages left gaps.
 * A command that is stopped from the start only reads the store, and opens no plan again.
 */
export async function finishedLists(scope: Scope, run: Run, options: HarvestOptions): Promise<Lists | null> {
  const { planned, start } = run.state;
  const mayAsk = !options.signal?.aborted;
  if (!planned || !start || (mayAsk && !isAimMet(planned, options, run))) return null;
  const { coverage } = planned;
  const facts = { fields: start.outline.fields, pages: await readPageFacts(scope) };
  if (mayAsk && mayClose(coverage, facts.pages)) return null;
  const proof = await readPlan(scope, 'proof', proofSchema);
  const check = proof && checkProof(proof, facts);
  const slices = (await readPlan(scope, 'slices', sliceViewsSchema)) ?? [];
  return {
    coverage: () => coverage,
    // With no proof, the removals that the earlier release made on finishing are the only ones.
    covers: (query) => (check ? check.covers(query) : coverage.complete ? 'all' : null),
    slices: () => slices,
  };
}

/** Whether a run that has ended has all that some settings ask of its links. `ended` is the run as it was stored. */
export async function hasAllLinks(
  scope: Scope,
  ended: Run,
  state: RunState,
  { files }: HarvestSettings,
): Promise<boolean> {
  const { details, linked, recipe } = ended.state;
  const isAlike = details === state.details && isDeepStrictEqual(recipe.detail.user, state.recipe.detail.user);
  if (!isAlike || linked.gaps.length > 0 || linked.columns.includes('files') !== Boolean(files)) return false;
  if (!files) return true;
  for await (const link of readAllLinked(scope))
    if (link.response.body.length === 0 && !(await readSaved(files, link))) return false;
  return true;
}
