import { isSafeAddress } from '../../forms/index.ts';
import { pageFromText } from '../../html/page.ts';
import { RELEASE } from '../../core/release.ts';
import { RECIPE_VERSION, type Recipe, recipeSchema } from '../../recipe/recipe.ts';
import { z } from 'zod';
import { type Definition, keyOfDefinition } from '../definition.ts';
import { layoutWithout } from '../dropping/learned.ts';
import type { RunState } from '../state.ts';

// The learned part of a recipe file. It holds no value of any record, and no request that would be sent as it stands.

const learnedSchema = z.looseObject({
  for: z.string(),
  site: z.unknown(),
  controls: z.unknown(),
  list: z.unknown(),
  dropped: z.array(z.string()).default([]),
});

/** In hexadecimal digits. */
const MARK_LENGTH = 12;

/** What was learned holds only for the release, address and settings that it was learned with. */
function markOf(definition: Definition, { site, list }: Recipe): string {
  const settings = { ...definition.set, '': JSON.stringify([site.user, list.pick]) };
  return `${RELEASE} ${keyOfDefinition({ ...definition, set: settings }).slice(0, MARK_LENGTH)}`;
}

/** Whether some fields would make a request look as if it changed something. */
export function looksHarmless(url: string, fields: [string, string][]): boolean {
  const address = new URL(url);
  for (const [name, value] of fields) address.searchParams.append(name, value);
  return isSafeAddress(pageFromText('', address.origin), address.href);
}

export function learnedForFile(definition: Definition, { recipe, seenDropped }: RunState): Record<string, unknown> {
  const [site, list] = [recipe.site.learned, recipe.list.learned];
  return {
    for: markOf(definition, recipe),
    site: site && !site.endpoint ? { ...site, decisions: {} } : null,
    controls: recipe.controls.learned,
    list: list && { ...list, layouts: list.layouts.map((layout) => layoutWithout(layout, [])), profiles: [] },
    // These are no slips, though the pages may have them only under another wrapper, or with their details.
    ...(seenDropped?.length && { dropped: seenDropped }),
  };
}

/** Starts a first run from what a recipe file had learned, as far as that still holds and is safe. False if none of it does. */
export function startFromLearned(state: RunState, definition: Definition, given: unknown): boolean {
  const { recipe } = state;
  const parts = learnedSchema.safeParse(given).data;
  if (parts?.for !== markOf(definition, recipe)) return false;
  const { site, controls, list } = recipeSchema.parse({
    version: RECIPE_VERSION,
    site: { learned: parts.site },
    controls: { learned: parts.controls },
    list: { learned: parts.list },
  });
  const parameter = site.learned?.pageSize.parameter;
  const isSafe =
    !site.learned?.endpoint && (!parameter || looksHarmless(definition.url, [[parameter.name, parameter.value]]));
  // The first searches teach the template what is no result, so the one cannot be skipped without the other.
  if (isSafe && list.learned) recipe.site.learned = site.learned;
  recipe.list.learned = list.learned;
  state.seenDropped = [...(state.seenDropped ?? []), ...parts.dropped];
  recipe.controls.learned = controls.learned;
  state.controlsAtStart = { ...recipe.controls };
  return true;
}
