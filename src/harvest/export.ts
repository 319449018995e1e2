import { openStore } from '../store/open.ts';
import { checkOutputs, type OutputOptions, writeOutputs } from './outputs.ts';
import type { HarvestResult } from './report.ts';
import { findRun } from './stored.ts';

export interface ExportOptions extends OutputOptions {
  /** Which harvest, where the store holds several. */
  harvest?: string;
}

export async function exportStored(location: string, options: ExportOptions): Promise<HarvestResult> {
  await checkOutputs(options, [location]);
  const store = await openStore(location, 'read');
  try {
    const { harvest, scope, report } = await findRun(store, options.harvest);
    return { report, store: store.label, ...(await writeOutputs(scope, report, options, harvest.state.partials)) };
  } finally {
    await store.close();
  }
}
