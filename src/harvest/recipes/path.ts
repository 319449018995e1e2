import type { HarvestSettings } from '../options.ts';

/** Whether what stands in an address's place names a recipe file. */
export function isRecipePath(source: unknown): boolean {
  return typeof source === 'string' && /^(?!\s*https?:).*\.ya?ml$/i.test(source);
}

/** Some settings, or those of the recipe that they name in place of an address, with the others overriding it. */
export async function withRecipe(settings: HarvestSettings): Promise<HarvestSettings> {
  // Callers in plain JavaScript may give anything, which the check of the settings then refuses.
  if (!isRecipePath(settings?.url)) return settings;
  return (await import('./read.ts')).readRecipeFile(settings.url, { ...settings, url: undefined });
}
