import type { Wrapper } from '../../extract/index.ts';
import { withScratchStore, withStore } from '../../store/open.ts';
import type { HarvestSettings } from '../options.ts';
import type { HarvestResult } from '../report.ts';
import { loadWrapper } from '../run/reader.ts';
import { findRun, type FoundRun } from '../stored/stored.ts';
import { checkOutputs, type OutputOptions, writeOutputs } from './outputs.ts';
import { reextract } from './reextract.ts';

/** `delay` and `hours` go into a saved recipe, since a store does not keep them. */
export interface ExportOptions extends OutputOptions, Pick<HarvestSettings, 'delay' | 'hours'> {
  /** Which harvest, where the store holds several. */
  harvest?: string;
  /** Which run: 1, and one more for each refresh. The latest by default. */
  run?: number;
  /** A file to save the harvest's recipe in. */
  saveRecipe?: string;
  /** For that recipe: new names for the table's columns, with null for one that is not wanted. */
  recipeColumns?: Record<string, string | null>;
  /** Extracts the rows again from the stored pages with this wrapper, or the one in this file. */
  wrapper?: string | Wrapper;
}

async function write(
  { harvest, run, scope, report }: FoundRun,
  options: ExportOptions,
  store: string,
): Promise<HarvestResult> {
  const { partials } = harvest.state;
  if (options.saveRecipe) {
    const { saveRecipe } = await import('../recipes/save.ts');
    await saveRecipe(options.saveRecipe, { definition: harvest.definition, state: run.state }, options);
  }
  return { store, report, ...(await writeOutputs({ scope, report, state: run.state }, options, { store, partials })) };
}

async function writeWithWrapper(
  found: FoundRun,
  wrapper: Wrapper,
  options: ExportOptions,
  store: string,
): Promise<HarvestResult> {
  if (found.run.state.linked.columns.length + found.report.childTables.length > 0)
    options.onNotice?.('What detail pages and documents added is left out. `dredge harvest --wrapper` keeps it.');
  return withScratchStore(async (scratch) => write(await reextract(found, wrapper, scratch), options, store));
}

export async function exportStored(location: string, options: ExportOptions): Promise<HarvestResult> {
  await checkOutputs(options, [location, options.wrapper]);
  const wrapper = options.wrapper && (await loadWrapper(options.wrapper));
  return withStore(location, 'read', async (store) => {
    const found = await findRun(store, options.harvest, options.run);
    return wrapper ? writeWithWrapper(found, wrapper, options, store.label) : write(found, options, store.label);
  });
}
