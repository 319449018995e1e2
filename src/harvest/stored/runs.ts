import type { Coverage } from '../../core/coverage.ts';
import { Status } from '../../core/errors.ts';
import { type HarvestRow, readHarvestRows } from '../../store/harvests.ts';
import { readRunRows, type RunRow } from '../../store/runs.ts';
import type { Database } from '../../store/schema.ts';
import { parseStored } from '../../store/values.ts';
import type { Report } from '../report.ts';
import type { Harvest, Run } from '../state.ts';
import { definitionSchema, harvestStateSchema, reportSchema, runStateSchema } from './schemas.ts';

export function harvestOf({ definition, state, ...rest }: HarvestRow): Harvest {
  return {
    ...rest,
    definition: parseStored(definitionSchema, definition),
    state: parseStored(harvestStateSchema, state),
  };
}

/** Ends the basis of a verdict on lists that is spoilt by gaps in their links. */
export const LINKS_MISSING = ' Some of what the records link to is missing.';

export const NO_PROOF =
  'This verdict is from an earlier release of Dredge, which kept no proof of it. A refresh makes one.';

/** The verdict on the lists alone, in a report of format 1. Only a complete one had a share of exactly 1. */
function listsIn(coverage: Coverage, linkGaps: number): Coverage {
  if (linkGaps === 0) return coverage;
  const gaps = coverage.gaps.slice(0, -linkGaps);
  const complete = gaps.length === 0 && coverage.interval?.[0] === 1;
  const verdict = complete ? 'complete' : gaps.length > 0 ? 'incomplete' : 'estimated';
  return { ...coverage, verdict, complete, gaps, basis: coverage.basis.replace(LINKS_MISSING, '') };
}

/** A report as it reads while its run is held. The stored one keeps the status that accepting it brings back. */
export function withHold(report: Report, held: string | null): Report {
  return held === null ? report : { ...report, status: Status.held, held };
}

function runOf({ state: stateText, report: reportText, ...rest }: RunRow): Run {
  const state = parseStored(runStateSchema, stateText);
  const report = reportText === null ? null : withHold(parseStored(reportSchema, reportText), rest.held);
  if (state.release || state.planned || report?.stopped !== null) return { ...rest, state, report };
  // A finished run of format 1 has its verdict in its report alone.
  const coverage = { ...report.coverage, basis: `${report.coverage.basis} ${NO_PROOF}`, earlierRelease: true };
  const planned = { coverage: listsIn(coverage, state.linked.gaps.length) };
  return { ...rest, state: { ...state, planned }, report: { ...report, coverage } };
}

/** The harvests of a store, oldest first, or the one with a name. */
export async function readHarvests(database: Database, name?: string): Promise<Harvest[]> {
  return (await readHarvestRows(database, name)).map(harvestOf);
}

/** A harvest's runs, latest first. */
export async function readAllRuns(database: Database, harvest: number): Promise<Run[]> {
  return (await readRunRows(database, harvest)).map(runOf);
}

/** A harvest's latest run, or the latest up to a number, and the one before it, as far as they exist. */
export async function readLatestRuns(database: Database, harvest: number, upTo?: number): Promise<Run[]> {
  return (await readRunRows(database, harvest, { upTo, limit: 2 })).map(runOf);
}
