// What the studio and the MCP server need besides the library. The package does not export it, and it may change.

import type { Definition } from './harvest/definition.ts';
import type { HarvestSettings } from './harvest/options.ts';
import type { History } from './harvest/stored/history.ts';

export { serveOnLoopback } from './demo/loopback.ts';
export { leadsInside } from './harvest/pages/reach.ts';
export { thinCurve } from './harvest/stored/curve.ts';
export type { History } from './harvest/stored/history.ts';
export { inertPage } from './harvest/stored/inert-page.ts';
export type { PointedRecord, PointedValue, Teaching, Trial, TriedPage } from './harvest/stored/teaching.ts';

// As in library.ts, the store and the planner are loaded on first use.

/** What some settings would harvest, with the address in full. Throws an InputError at a bad one. */
export async function definitionFor({
  url,
  form,
  set,
}: Pick<HarvestSettings, 'url' | 'form' | 'set'>): Promise<Definition> {
  const [{ checkSettings }, { defineHarvest, withoutLogin }] = await Promise.all([
    import('./harvest/check-settings.ts'),
    import('./harvest/definition.ts'),
  ]);
  const settings = checkSettings({ url, form, set });
  return { ...defineHarvest(settings, null), url: withoutLogin(settings.url) };
}

/** How a stored harvest's latest run went, page by page and slice by slice. It sends no request. */
export async function readHistory(store: string, name?: string): Promise<History> {
  return (await import('./harvest/stored/history.ts')).readStoredHistory(store, name);
}

/** The functions that learn a wrapper from what was pointed out on stored pages, and try it on others. */
export function loadTeaching(): Promise<typeof import('./harvest/stored/teaching.ts')> {
  return import('./harvest/stored/teaching.ts');
}
