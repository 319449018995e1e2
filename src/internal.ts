// What the studio and the MCP server need besides the library. The package does not export it, and it may change.

import type { Definition } from './harvest/definition.ts';
import type { HarvestSettings } from './harvest/options.ts';

export { serveOnLoopback } from './demo/loopback.ts';
export { leadsInside } from './harvest/pages/reach.ts';
export { withRecipe } from './harvest/recipes/path.ts';
export { type History, readHistory, thinCurve } from './harvest/stored/history.ts';
export { inertPage } from './harvest/stored/inert-page.ts';
export type { Landmark, Landmarks, PageLandmarks } from './harvest/stored/landmarks.ts';
export type { PointedRecord, PointedValue, Teaching, Trial, TriedPage } from './harvest/stored/teaching.ts';
export { removeHarvest } from './harvest/stored/remove.ts';
export { isDropped } from './recipe/columns.ts';
export { type ZipChunk, zip } from './tables/zip.ts';

/** What some settings would harvest, with the address in full. Throws an InputError at a bad one. */
export async function definitionFor(given: HarvestSettings): Promise<Definition> {
  const [{ checkSettings }, { defineHarvest, withoutLogin }] = await Promise.all([
    import('./harvest/check-settings.ts'),
    import('./harvest/definition.ts'),
  ]);
  const settings = checkSettings(given);
  const { queries = null } = settings;
  const rows =
    typeof queries === 'string' ? await (await import('./harvest/queries/fit.ts')).readQueries(queries) : queries;
  return { ...defineHarvest(settings, rows), url: withoutLogin(settings.url) };
}

/** The function that goes to a site's search page as a harvest would. */
export function loadSearchPage(): Promise<typeof import('./harvest/pages/search-page.ts')> {
  return import('./harvest/pages/search-page.ts');
}

/** The functions that learn a wrapper from what was pointed out on stored pages, and try it on others. */
export function loadTeaching(): Promise<typeof import('./harvest/stored/teaching.ts')> {
  return import('./harvest/stored/teaching.ts');
}

/** The functions that find a harvest's form, list and pager on its pages. */
export function loadLandmarks(): Promise<typeof import('./harvest/stored/landmarks.ts')> {
  return import('./harvest/stored/landmarks.ts');
}
