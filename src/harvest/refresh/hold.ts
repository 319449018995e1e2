import { isDeepStrictEqual } from 'node:util';
import { inTransaction, type Scope } from '../../store/connection.ts';
import { archiveEarlierRuns, updateRun } from '../../store/runs.ts';
import { tableOf } from '../output/rows.ts';
import type { Report } from '../report.ts';
import { optionColumnsOf, type Run, type RunState } from '../state.ts';
import { failedChecks } from './checks.ts';
import type { Compared } from './compare.ts';

/** The emptied columns that the table had, and that the site has emptied rather than the user or the plan. */
function emptiedBySite(emptied: string[], before: Run, { recipe }: RunState): string[] {
  const { state, report } = before;
  const isReadAlike = (['list', 'detail'] as const).every((part) =>
    isDeepStrictEqual(state.recipe[part].user, recipe[part].user),
  );
  const shown = [...(report?.columns ?? []), ...(report?.childTables ?? []).map(({ name }) => name)];
  return emptied.filter((column) => isReadAlike && shown.includes(column) && !optionColumnsOf(state).includes(column));
}

/** Why a run that has ended is to be held back, or null. */
export function reasonToHold(
  scope: Scope,
  { state, report }: { state: RunState; report: Report },
  before: Run | undefined,
  compared: Compared | null,
): Promise<string | null> {
  const refresh =
    before && compared
      ? {
          rowsBefore: report.records - compared.counts.added + compared.counts.removed,
          removed: compared.counts.removed,
          emptied: emptiedBySite(compared.emptied, before, state),
        }
      : null;
  return failedChecks({ table: tableOf(scope, report), rows: report.records, refresh }, state.recipe.checks.user ?? {});
}

/** Makes a held run the one that is read. */
export function acceptRun(scope: Scope): Promise<void> {
  return inTransaction(scope, async (transaction) => {
    await updateRun(transaction, { held: null });
    await archiveEarlierRuns(transaction);
  });
}
