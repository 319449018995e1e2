import { isDeepStrictEqual } from 'node:util';
import { InputError, Status } from '../../core/errors.ts';
import { RELEASE } from '../../core/release.ts';
import type { PageFacts } from '../../coverage/index.ts';
import type { Session } from '../../net/contract.ts';
import { createSession } from '../../net/index.ts';
import { userQueries } from '../../plan/index.ts';
import { type Connection, inTransaction, type Scope } from '../../store/connection.ts';
import { ensureHarvest, readHarvestRows, saveHarvestState } from '../../store/harvests.ts';
import { openStore } from '../../store/open.ts';
import { createRequestLog, type RequestLog } from '../../store/requests.ts';
import { addRun, readRunRows, updateRun } from '../../store/runs.ts';
import { checkSettings, refuseUnknown } from '../check-settings.ts';
import { defaultStore, defineHarvest, type Definition, nameOf } from '../definition.ts';
import { createDropper, UnknownDropError } from '../dropping/arrival.ts';
import { forgetDrop, purgeLateValues, purgeNewDrops } from '../dropping/stored.ts';
import { prepareFolder } from '../links/documents.ts';
import { type HarvestOptions, type HarvestSettings } from '../options.ts';
import { checkOutputs, type ReportedRun, writeOutputs } from '../output/outputs.ts';
import { partialsAfter } from '../output/partial.ts';
import { fitQueries, noticesOf, readQueries } from '../queries/fit.ts';
import { readNewRows } from '../refresh/new-only/read.ts';
import { keepListNames, learningAnew } from '../refresh/redesign.ts';
import { startFromLearned } from '../recipes/learned.ts';
import { withRecipe } from '../recipes/path.ts';
import { isReadByPresentRules, relearn } from '../refresh/relearn.ts';
import { revalidating } from '../refresh/validators.ts';
import type { HarvestResult } from '../report.ts';
import { columnChoicesOf, tableColumnsOf, freshState, type Harvest, type Run, type RunState } from '../state.ts';
import { harvestOf, readLatestRuns } from '../stored/runs.ts';
import { explainRun } from '../stored/explain.ts';
import { applyChoices, settleNames } from './choices.ts';
import { createDecisionTeller, decisionsOf } from './decisions.ts';
import { isRanged } from './ranged-address.ts';
import { readByOtherList } from './reread.ts';
import { createAccountant } from './account.ts';
import { chooseRun } from './choose-run.ts';
import { openCollector } from './collector.ts';
import { finishRun, interruptionOf } from './ending.ts';
import { finishedLists, hasAllLinks, type Lists } from './finished.ts';
import { openJournal, readPageFacts } from './journal.ts';
import { followPlan, type Workings } from './loop.ts';
import { plannerFor } from './planning.ts';
import { chooseDetails, chooseWrapper, learnerOf } from './reader.ts';
import { createSite } from './site.ts';

interface Job {
  options: HarvestOptions;
  definition: Definition;
  name: string;
  session: Session;
  store: Connection;
  log: RequestLog;
  tell: ReturnType<typeof createDecisionTeller>;
}

/**
 * Learns the template again where the present rules read the stored pages otherwise: those of the run before, for a
 * new refresh, and else the run's own, which are then read again.
 */
async function updateTemplate(scope: Scope, { state }: Run, before: Run | null): Promise<void> {
  const from = before ? { ...scope, run: before.run } : scope;
  if (await isReadByPresentRules(from, before?.state ?? state)) return;
  await relearn(from, state);
  state.stale = before === null;
}

/** Reads a finished run's pages with another wrapper. True if each still shows the records that its verdict rests on. */
async function showsSameRecords({ scope, collector }: Workings): Promise<boolean> {
  const shown = async (): Promise<unknown> => (await readPageFacts(scope)).map(({ kind, numbers }) => [kind, numbers]);
  const before = await shown();
  while (await collector.settle('final'));
  return isDeepStrictEqual(await shown(), before);
}

async function switchList(scope: Scope, state: RunState): Promise<void> {
  await inTransaction(scope, async (transaction) => {
    const known = learnerOf(state);
    await readByOtherList(transaction, known);
    known.save();
    delete state.planned;
    await updateRun(transaction, { state });
  });
}

async function collect(job: Job): Promise<ReportedRun & { harvest: Harvest }> {
  const { definition, name, store, log } = job;
  const { harvest: existing, run, before, isNew, isAccepted } = await chooseRun(job);
  const [{ state }, stored] = [run, structuredClone(run)];
  const confirmed = columnChoicesOf((run.report?.stopped === null ? stored : before)?.state ?? freshState());
  const isOtherList = applyChoices(state, job.options);
  if (job.options.carry) state.carry = job.options.carry;
  await chooseDetails(state, job.options);
  await chooseWrapper(state, job.options);
  const learned = job.options.fromRecipe?.learned;
  if (!existing && learned && !startFromLearned(state, definition, learned))
    job.options.onNotice?.(
      'What the recipe had learned is for other settings or another release, and is learned again.',
    );
  const options = { ...job.options, details: state.details };
  if (!options.files && (before ?? run).state.linked.columns.includes('files'))
    options.onNotice?.('Documents were downloaded before. Without --files, the table does not list them.');

  let finished: Lists | null = null;
  if (existing) {
    const scope = { database: store.database, harvest: existing.id, run: run.run };
    finished = await finishedLists(scope, run, options);
    const hasAll = finished && run.report?.stopped === null && (await hasAllLinks(scope, stored, state, options));
    const mistake = hasAll && !isOtherList && !options.wrapper && settleNames(state, confirmed, true);
    if (mistake) throw mistake;
    const hasOtherChecks = run.held !== null && !isDeepStrictEqual(state.recipe.checks, stored.state.recipe.checks);
    if ((hasAll || isAccepted) && run.report && !state.stale && !hasOtherChecks) {
      const report = { ...run.report, ...tableColumnsOf(state) };
      if (!isDeepStrictEqual([state.recipe, state.carry], [stored.state.recipe, stored.state.carry]))
        await updateRun(scope, { state, report: run.held ? undefined : report });
      const changes = isAccepted || run.held ? report.changes : null;
      return { harvest: existing, scope, state, report: { ...report, requests: 0, changes } };
    }
    if (!isNew && !before && run.run > 1) {
      options.onNotice?.('The run before was pruned, so this one cannot be added to, and a refresh is made.');
      return collect({ ...job, options: { ...job.options, refresh: true } });
    }
    if (isOtherList) {
      if (!isNew) await switchList(scope, state);
      finished = null;
    } else if (!finished || state.stale) await updateTemplate(scope, run, (isNew && before) || null);
  }

  const { pinned } = userQueries(definition.set, definition.queries);
  const earlier = existing && before && { database: store.database, harvest: existing.id, run: before.run };
  const session = revalidating(job.session, earlier ?? null, state, options);
  const known = learnerOf(state, session);
  const dropper = createDropper({
    state,
    linkedBefore: before?.state.linked,
    known,
    confirmed: confirmed.drop,
    options,
  });
  if (dropper) log.blankWith(dropper.requestBody);
  const site = createSite({ options, session, known, state, pinned, dropper });
  try {
    // Nothing is stored until the site has answered and the plan stands, so a mistake leaves no empty run behind.
    const early = state.start ? null : await interruptionOf(site.open());
    if (stored.state.start && stored.state.release !== RELEASE && !finished) await interruptionOf(site.reviseHints());
    const { start } = state;
    const newPlanner =
      start &&
      ((stored?: PageFacts[], bounds = options.bounds) =>
        plannerFor({ ...options, bounds }, definition, { ...state, start }, stored));
    newPlanner?.();
    const fitted = start && definition.queries && fitQueries(definition.queries, start.outline.fields, options.queries);
    for (const notice of fitted ? noticesOf(fitted) : []) options.onNotice?.(notice);

    const harvest = harvestOf(await ensureHarvest(store.database, { name, definition, state: { partials: {} } }));
    const scope = { database: store.database, harvest: harvest.id, run: run.run };
    if (isNew) await inTransaction(scope, (transaction) => addRun(transaction, run.startedAt, state));
    const [collector, journal] = [await openCollector(scope, state, known, log), await openJournal(scope)];
    const asked = before ? learningAnew(site, known, { state, hasRecords: () => collector.count > 0 }) : site;
    const workings: Workings = {
      options,
      scope,
      state,
      session,
      site: asked,
      collector,
      journal,
      log,
      confirmed,
      dropper,
    };
    const accountant = createAccountant(workings, { harvest, run, before, fitted });
    const beforeAsking: typeof accountant.interim = (planner) => {
      job.tell(() => decisionsOf(state));
      return accountant.interim(planner);
    };
    if (finished && state.stale && !(await showsSameRecords(workings))) finished = null;
    if (!finished) delete state.planned;
    const plan =
      newPlanner &&
      (() =>
        before && state.newOnly
          ? readNewRows(workings, before, state.newOnly, { newPlanner, beforeAsking })
          : followPlan(workings, { newPlanner, beforeAsking }));
    const planned = plan && !finished ? await plan() : { planner: finished, stop: early };
    if (before && !finished) await keepListNames(workings, known, before);
    const report = await finishRun(workings, accountant, planned, plan);
    const mistake = accountant.mistake();
    if (mistake)
      throw new InputError(`${mistake.message} The pages are stored, so the right command costs no request.`);
    return { harvest, scope, report, state };
  } finally {
    await site.close();
    await logTheRest(job);
  }
}

/** Logs the requests that led to no stored page. Those of a refresh that could not begin go with the run before. */
async function logTheRest({ store: { database }, name, log }: Job): Promise<void> {
  const [harvest] = await readHarvestRows(database, name);
  const [latest] = harvest ? await readRunRows(database, harvest.id, { limit: 1 }) : [];
  if (harvest && latest) await log.flush({ database, harvest: harvest.id, run: latest.run });
}

/** Collects a run, and sees to it that no dropped column is in the store before or after. */
async function collectWithoutDropped(job: Job): ReturnType<typeof collect> {
  const { store, options } = job;
  const harvestId = async (): Promise<number> => (await readHarvestRows(store.database, job.name))[0]?.id ?? 0;
  await purgeNewDrops(store, await harvestId(), options);
  const collected = await collect(job).catch(async (error: unknown) => {
    if (error instanceof UnknownDropError) await forgetDrop(store, await harvestId(), error.typed);
    throw error;
  });
  const { scope, state, report } = collected;
  if (!(await purgeLateValues(store, scope, state, options))) return collected;
  const [purged] = await readLatestRuns(scope.database, scope.harvest, scope.run);
  return {
    ...collected,
    state: purged?.state ?? state,
    report: { ...(purged?.report ?? report), requests: report.requests },
  };
}

async function harvestInto(job: Job): Promise<HarvestResult> {
  await job.store.claim(job.name);
  const { harvest, ...reported } = await collectWithoutDropped(job);
  const { scope, report } = reported;
  // A held run leaves every file as it was, but for the report that tells of it.
  const outputs = report.held ? { report: job.options.report } : job.options;
  const written = await writeOutputs(reported, outputs, { ...harvest.state, store: job.store.label });
  const { saveRecipe: recipePath, onDecision } = job.options;
  if (recipePath && !report.held)
    await (await import('../recipes/save.ts')).saveRecipe(recipePath, { ...reported, ...job }, job.options);
  const decisions = onDecision ? await explainRun(scope, reported.state) : [];
  job.tell(() => decisions);
  const paths = [written.output ?? [], written.childOutputs].flat();
  const partials = await partialsAfter(paths, { ...harvest.state, isFinished: report.status === Status.done });
  await saveHarvestState(scope, { ...harvest.state, partials });
  return { report, store: job.store.label, ...written };
}

async function definitionOf(settings: HarvestSettings): Promise<Definition> {
  const { url, queries, set = {}, bounds = [], form } = settings;
  if (isRanged(url) && (queries || Object.keys(set).length + bounds.length > 0 || typeof form === 'number')) {
    throw new InputError(
      'An address with a range is read as plain lists, with no form. To use the form, give the range with --set NAME={…}.',
    );
  }
  return defineHarvest(settings, typeof queries === 'string' ? await readQueries(queries) : (queries ?? null));
}

export async function defaultName(settings: HarvestSettings): Promise<string> {
  return nameOf(await definitionOf(checkSettings(await withRecipe(settings))));
}

export async function runHarvest(given: HarvestOptions): Promise<HarvestResult> {
  const options = { ...given, ...checkSettings(await withRecipe(given)) };
  refuseUnknown(given, ['signal', 'gate', 'onProgress', 'onNotice', 'onDecision', 'approve', 'approvePurge']);
  const definition = await definitionOf(options);
  const location = options.store ?? defaultStore(definition, options.output);
  await checkOutputs(options, [location, options.queries, options.cookieFile, options.wrapper, options.detailWrapper]);
  if (options.files) await prepareFolder(options.files);
  const log = createRequestLog();
  const session = await createSession({ ...options, onRequest: log.note });
  try {
    const store = await openStore(location, 'write');
    try {
      return await harvestInto({
        options,
        definition,
        name: options.harvest ?? nameOf(definition),
        session,
        store,
        log,
        tell: createDecisionTeller(options.onDecision),
      });
    } finally {
      await store.close();
    }
  } finally {
    await session.close();
  }
}
