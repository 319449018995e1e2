import { onTestFinished } from 'vitest';
import { serveWatchedSite } from '../../bench/fleet/sites.ts';

/** Serves a register until the test ends, and notes whether requests overlap or come too soon. */
export async function watchedSite(records: number) {
  const site = await serveWatchedSite(1, { records, answerMs: 5, menuLinks: 0 });
  onTestFinished(() => site.close());
  return site;
}
