import { Interruption } from '../../core/errors.ts';
import type { Planner } from '../../plan/index.ts';
import { followLinks } from '../links/stage.ts';
import { followsLinks } from '../options.ts';
import type { Report } from '../report.ts';
import { nothingLinked } from '../state.ts';
import type { Accountant } from './account.ts';
import type { Lists } from './finished.ts';
import { recheckPages, type Workings } from './loop.ts';

export async function interruptionOf(work: Promise<void>): Promise<Interruption | null> {
  try {
    await work;
    return null;
  } catch (error) {
    if (error instanceof Interruption) return error;
    throw error;
  }
}

/** A run's lists, as far as they could be read. */
interface Planned {
  planner: Planner | Lists | null;
  stop: Interruption | null;
}

/** Removals are confirmed this many times at most. A second time is for those of a list that the first found to have moved. */
const MOST_CONFIRMATIONS = 2;

/** Follows the records' links, confirms the removals of a refresh, and writes the report. */
export async function finishRun(
  workings: Workings,
  accountant: Accountant,
  planned: Planned,
  planAgain: (() => Promise<Planned>) | null,
): Promise<Report> {
  const { options, state, collector } = workings;
  let { planner: lists, stop } = planned;
  for (let round = 0, linked = -1; ; round++) {
    if (!followsLinks(options)) state.linked = nothingLinked();
    else if (lists && linked !== collector.count) stop ??= await interruptionOf(followLinks(workings, lists));
    linked = collector.count;
    const stopped = stop && { reason: stop.reason, message: stop.message };
    const { report, rechecks } = await accountant.final(lists, stopped, round < MOST_CONFIRMATIONS);
    if (rechecks.length === 0) return report;
    stop = await interruptionOf(recheckPages(rechecks, workings));
    if (collector.count === linked || !planAgain) continue;
    delete state.planned;
    const again = await planAgain();
    [lists, stop] = [again.planner, stop ?? again.stop];
  }
}
