import type { Coverage, Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import { proofSchema } from '../../coverage/index.ts';
import { givenKeyOf } from '../../identity/rule.ts';
import type { Planner } from '../../plan/index.ts';
import { inTransaction, type Scope } from '../../store/connection.ts';
import { deleteRecords, readRecords } from '../../store/records.ts';
import { archiveEarlierRuns, readPlan, savePlan, updateRun } from '../../store/runs.ts';
import type { HarvestOptions } from '../options.ts';
import { accountOf, addCarriedColumns, readAnswers, withUnfitQueries } from '../queries/answers.ts';
import type { FittedQueries } from '../queries/fit.ts';
import { compareRuns } from '../refresh/compare.ts';
import type { PagePlace } from '../refresh/confirm.ts';
import { reasonToHold } from '../refresh/hold.ts';
import { keepListOrder } from '../refresh/redesign.ts';
import { createSecondAsking } from '../refresh/restless.ts';
import type { ChangeCounts, Report } from '../report.ts';
import { type Harvest, ruleOf, type Run, type RunState, tableColumnsOf } from '../state.ts';
import { LINKS_MISSING, withHold } from '../stored/runs.ts';
import { settleNames } from './choices.ts';
import { aimOf, latestAnswers, type Lists } from './finished.ts';
import { readPageFacts } from './journal.ts';
import { remainingCost, type Workings } from './loop.ts';
import { addOptionColumns } from './option-columns.ts';

/** How often the store's report is brought up to date, for those who watch a harvest from another process. */
const INTERIM_EVERY_MS = 5000;

const NOTHING_READ: Coverage = {
  verdict: 'incomplete',
  complete: false,
  estimate: null,
  interval: null,
  basis: 'No search was made.',
  scope: null,
  gaps: [],
};

const RUNNING = { reason: 'running', message: 'The harvest is under way, or was killed before it could end.' } as const;

/** Writes a run's report into the store. */
export interface Accountant {
  /** Marks the run as under way, and keeps its figures fresh. */
  interim: (planner: Planner | Lists) => Promise<void>;
  /**
   * Compares the run with the one before, and writes its report. With `mayRecheck`, it gives the pages that would confirm
   * further removals, and if there are any the run stays under way.
   */
  final(
    lists: Planner | Lists | null,
    stopped: Report['stopped'],
    mayRecheck: boolean,
  ): Promise<{ report: Report; rechecks: PagePlace[] }>;
  /** What was wrong with the user's names for columns, which only the final table shows. */
  mistake(): Error | null;
}

const SHOWN_CHARACTERS = 60;

function coverageOf(lists: Lists | null, stopped: Report['stopped'], linkGaps: Gap[]): Coverage {
  const coverage = lists?.coverage() ?? NOTHING_READ;
  if (linkGaps.length > 0) {
    const basis = coverage.basis + LINKS_MISSING;
    return { ...coverage, verdict: 'incomplete', complete: false, basis, gaps: [...coverage.gaps, ...linkGaps] };
  }
  return stopped && !coverage.complete ? { ...coverage, verdict: 'incomplete' } : coverage;
}

const isPlanner = (lists: Planner | Lists | null): lists is Planner => lists !== null && 'step' in lists;

function statusOf(coverage: Coverage): Status {
  return coverage.verdict === 'incomplete' ? Status.incomplete : Status.done;
}

/** Whether the wrapper failed on some page, the last time that the page was asked for. */
async function hasMisfits(scope: Scope): Promise<boolean> {
  return latestAnswers(await readPageFacts(scope)).some(({ misfit }) => misfit);
}

/** The run to account for, with the one before it and the user's table of queries, if there are any. */
interface Subject {
  harvest: Harvest;
  run: Run;
  before: Run | undefined;
  fitted: FittedQueries | null;
}

/** Tells the user if their key does not name each record of a run. No row is lost by that. */
async function noteRepeatedKey(scope: Scope, state: RunState, { onNotice }: HarvestOptions): Promise<void> {
  const rule = ruleOf(state);
  if (rule.givenKey.length === 0 || !onNotice) return;
  const keys = new Set<string>();
  let [rows, repeats, example] = [0, 0, ''];
  for await (const records of readRecords(scope)) {
    for (const record of records.filter(({ carried }) => !carried)) {
      const key = givenKeyOf(rule, record);
      rows++;
      if (key === '' || keys.size < keys.add(key).size) continue;
      repeats++;
      example ||= key.replaceAll('\t', ', ').slice(0, SHOWN_CHARACTERS);
    }
  }
  const named = `The key ${rule.givenKey.join(', ')}`;
  if (rows > 0 && keys.size === 0)
    onNotice(
      `${named} has no value in the list, and was not used. The columns are ${tableColumnsOf(state).columns.join(', ')}.`,
    );
  if (repeats > 0)
    onNotice(
      `${named} is not unique: it repeats in ${counted(repeats, 'row')}, as with "${example}". ` +
        'All of them are kept. Add a column to the key that tells them apart.',
    );
}

export function createAccountant(workings: Workings, { harvest, run, before, fitted }: Subject): Accountant {
  const { scope, state, session, collector, journal } = workings;
  const earlierRequests = Math.max(run.report?.totalRequests ?? 0, journal.tally.requests);
  let lastInterim = 0;
  let mistake: Error | null = null;

  function reportOf(lists: Planner | Lists | null, stopped: Report['stopped'], changes: ChangeCounts | null): Report {
    const ofPlan = coverageOf(lists, stopped, state.linked.gaps);
    const coverage = fitted ? withUnfitQueries(ofPlan, fitted) : ofPlan;
    return {
      url: harvest.definition.url,
      harvest: harvest.name,
      run: run.run,
      status: statusOf(coverage),
      records: collector.count + (changes?.unconfirmed ?? 0),
      requests: session.requests,
      totalRequests: earlierRequests + session.requests,
      pages: journal.tally.pages,
      ...tableColumnsOf(state),
      startedAt: run.startedAt,
      manners: session.requests > 0 ? session.manners() : run.report?.manners,
      endedAt: workings.log.lastEndedAt() ?? run.report?.endedAt ?? journal.tally.lastFetchedAt ?? run.startedAt,
      coverage,
      stopped: stopped && { ...stopped, message: session.redact(stopped.message) },
      remaining: stopped && isPlanner(lists) ? remainingCost(lists, workings) : null,
      changes,
    };
  }

  return {
    mistake: () => mistake,
    async interim(planner) {
      if (Date.now() - lastInterim < INTERIM_EVERY_MS) return;
      await inTransaction(scope, async (transaction) => {
        // Rows carried over from the run before hold the numbers that new records are about to take.
        if (lastInterim === 0) await deleteRecords(transaction, 'carried');
        await updateRun(transaction, { report: reportOf(planner, RUNNING, null) });
      });
      lastInterim = Date.now();
    },
    final: (lists, stop, mayRecheck) =>
      inTransaction(scope, async (transaction) => {
        const orders = (isPlanner(lists) ? lists.proof() : await readPlan(transaction, 'proof', proofSchema))?.orders;
        // A run that an earlier release finished keeps the columns that it had.
        if (orders) await addOptionColumns(transaction, state, ({ name }) => !orders.includes(name));
        const answers = fitted && (await readAnswers(transaction, fitted));
        if (fitted && answers) await addCarriedColumns(transaction, state, fitted, answers);
        if (before) keepListOrder(before.state, state);
        mistake ??= settleNames(state, workings.confirmed, stop === null);
        const compared = before
          ? await compareRuns(transaction, {
              before: before.state,
              now: state,
              count: collector.count,
              areBothComplete: Boolean(before.report?.coverage.complete && lists?.coverage().complete),
              covers: (query) => lists?.covers(query) ?? null,
              askAgain: createSecondAsking(workings),
              knownRestless: run.report?.changes?.columns.restless ?? [],
            })
          : null;
        const rechecks = (mayRecheck && !stop && compared?.rechecks) || [];
        const stopped = rechecks.length > 0 ? RUNNING : stop;
        if (rechecks.length === 0) await noteRepeatedKey(transaction, state, workings.options);
        if (isPlanner(lists)) {
          state.recipe.controls.learned = lists.controls();
          if (lists.step().ask === 'nothing')
            state.planned = { coverage: lists.coverage(), aim: aimOf(workings.options) };
          await savePlan(transaction, { proof: lists.proof(), slices: lists.slices() });
        }
        const report = reportOf(lists, stopped, compared?.counts ?? null);
        // A run that looks only for new rows does not ask every query.
        if (fitted && answers && !state.newOnly)
          report.queries = accountOf(fitted, answers, lists?.coverage().gaps ?? []);
        const hasGaps = report.status === Status.incomplete && !stopped;
        if (hasGaps && (state.linked.misfit || (await hasMisfits(transaction)))) report.status = Status.misfit;
        // A run that was accepted, and is only added to, is not held again.
        const isAccepted = workings.options.acceptChanges || (run.report?.stopped === null && run.held === null);
        const held =
          stopped || isAccepted ? null : await reasonToHold(transaction, { state, report }, before, compared);
        await updateRun(transaction, { state, report, held });
        if (!stopped && !held) await archiveEarlierRuns(transaction);
        return { report: withHold(report, held), rechecks };
      }),
  };
}
