import { parseStored } from '../../store/values.ts';
import { type HarvestRow, readHarvestRows } from '../../store/harvests.ts';
import { type RunRow, readRunRows } from '../../store/runs.ts';
import type { Database } from '../../store/schema.ts';
import type { Harvest, Run } from '../state.ts';
import { definitionSchema, harvestStateSchema, reportSchema, runStateSchema } from './schemas.ts';

export function harvestOf({ definition, state, ...rest }: HarvestRow): Harvest {
  return {
    ...rest,
    definition: parseStored(definitionSchema, definition),
    state: parseStored(harvestStateSchema, state),
  };
}

function runOf({ state, report, ...rest }: RunRow): Run {
  return {
    ...rest,
    state: parseStored(runStateSchema, state),
    report: report === null ? null : parseStored(reportSchema, report),
  };
}

/** The harvests of a store, oldest first, or the one with a name. */
export async function readHarvests(database: Database, name?: string): Promise<Harvest[]> {
  return (await readHarvestRows(database, name)).map(harvestOf);
}

/** A harvest's latest run, or the latest up to a number, and the one before it, as far as they exist. */
export async function readLatestRuns(database: Database, harvest: number, upTo?: number): Promise<Run[]> {
  return (await readRunRows(database, harvest, { upTo, limit: 2 })).map(runOf);
}
