import { InputError } from '../../core/errors.ts';
import type { Connection } from '../../store/connection.ts';
import { isPostgres } from '../../store/open.ts';
import { type Definition, describeDefinition, keyOfDefinition } from '../definition.ts';
import type { HarvestOptions } from '../options.ts';
import { acceptRun } from '../refresh/hold.ts';
import { findWays } from '../refresh/new-only/ways.ts';
import { freshState, type Harvest, type Run } from '../state.ts';
import { readHarvests, readLatestRuns } from '../stored/runs.ts';
import { fetchesOtherwise } from './choices.ts';

export interface ChosenRun {
  harvest?: Harvest;
  run: Run;
  /** The run that it is compared with. */
  before?: Run;
  isNew: boolean;
  /** It was held, and has just been accepted. */
  isAccepted?: boolean;
}

/** A first run that has only shown its sample. Nothing is worth comparing with that. */
function isSample({ run, report, state }: Run): boolean {
  return run === 1 && report?.stopped?.reason === 'approval' && !state.approved.lists;
}

/**
 * The run after the latest. It takes the place of a sample, or of a held run, from which it keeps what the user set but
 * not what was learned.
 */
function nextRun(latest: Run | undefined, beforeLatest: Run | undefined): Pick<ChosenRun, 'run' | 'before'> {
  const isReplaced = latest !== undefined && (latest.held !== null || isSample(latest));
  const [before, state] = [isReplaced ? beforeLatest : latest, freshState(latest?.state)];
  if (latest?.held && before) {
    const { recipe } = freshState(before.state);
    for (const part of ['site', 'list', 'detail', 'identity', 'columns'] as const)
      Object.assign(state.recipe[part], { learned: recipe[part].learned });
  }
  const run = isReplaced ? latest.run : (latest?.run ?? 0) + 1;
  return { run: { run, startedAt: new Date().toISOString(), state, report: null, held: null }, before };
}

/** New rows get the columns that the others have, so the settings for those must be as they were. */
function checkNewOnly({ state }: Run, { details = state.details, files }: HarvestOptions): void {
  if (details !== state.details || Boolean(files) !== state.linked.columns.includes('files'))
    throw new InputError(
      'With --new-only, give --details and --files as for the run before, or else leave --new-only out.',
    );
}

/** The run to work on: the stored one if it is unfinished or no refresh is wanted, and otherwise a new one. */
export async function chooseRun({
  options,
  definition,
  name,
  store,
}: {
  options: HarvestOptions;
  definition: Definition;
  name: string;
  store: Connection;
}): Promise<ChosenRun> {
  const [harvest] = await readHarvests(store.database, name);
  if (harvest && keyOfDefinition(harvest.definition) !== keyOfDefinition(definition)) {
    throw new InputError(
      `The harvest "${name}" in ${store.label} is of ${describeDefinition(harvest.definition)}. ` +
        'Give the same address, settings and queries, or another --harvest name.',
    );
  }
  const [other] = harvest || isPostgres(store.label) ? [] : await readHarvests(store.database);
  if (other && !options.harvest) {
    options.onNotice?.(
      `This starts a new harvest in ${store.label}, beside the one of ${describeDefinition(other.definition)}. ` +
        'To resume or refresh that one, give the same address and settings.',
    );
  }
  const [latest, before] = harvest ? await readLatestRuns(store.database, harvest.id) : [];
  const scope = harvest && latest && { database: store.database, harvest: harvest.id, run: latest.run };
  if (scope && latest.held && options.acceptChanges) {
    await acceptRun(scope);
    options.onNotice?.(`Accepted run ${latest.run}, which was held. ${latest.held}`);
    const [run = latest] = await readLatestRuns(store.database, scope.harvest);
    return { harvest, run, before, isNew: false, isAccepted: true };
  }
  const ended = latest?.report?.stopped === null;
  const asksOtherwise = latest !== undefined && fetchesOtherwise(latest.state, options);
  if (asksOtherwise) options.onNotice?.('The stored pages were fetched in another way, so this is a new run.');
  if (latest && !(ended && options.refresh) && !asksOtherwise) {
    const began = latest.startedAt.slice(0, 10);
    options.onNotice?.(
      ended
        ? `This harvest was made on ${began}. Add --refresh to fetch it anew.`
        : `Resuming the harvest begun on ${began}.`,
    );
    return { harvest, run: latest, before, isNew: false };
  }
  const next = nextRun(latest, before);
  if (scope && next.before && options.newOnly && !asksOtherwise) {
    checkNewOnly(next.before, options);
    const earlier = { ...scope, run: next.before.run };
    next.run.state.newOnly = await findWays(earlier, next.before, definition.bounds.length > 0);
  }
  return { harvest, ...next, isNew: true };
}
