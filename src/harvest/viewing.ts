import type { Definition } from './definition.ts';
import type { HarvestSettings } from './options.ts';
import type { History } from './stored/history.ts';

// As in library.ts, the store and the planner are loaded on first use.

/** What some settings would harvest, with the address in full. Throws an InputError at a bad one. */
export async function definitionFor({
  url,
  form,
  set,
}: Pick<HarvestSettings, 'url' | 'form' | 'set'>): Promise<Definition> {
  const [{ checkSettings }, { defineHarvest, withoutLogin }] = await Promise.all([
    import('./check-settings.ts'),
    import('./definition.ts'),
  ]);
  const settings = checkSettings({ url, form, set });
  return { ...defineHarvest(settings, null), url: withoutLogin(settings.url) };
}

/** How a stored harvest's latest run went, page by page and slice by slice. It sends no request. */
export async function readHistory(store: string, name?: string): Promise<History> {
  return (await import('./stored/history.ts')).readStoredHistory(store, name);
}

/** The functions that learn a wrapper from what was pointed out on stored pages, and try it on others. */
export function loadTeaching(): Promise<typeof import('./stored/teaching.ts')> {
  return import('./stored/teaching.ts');
}
