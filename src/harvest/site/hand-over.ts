import type { HttpResponse } from '../../core/http.ts';
import type { OpenedSource, SourceOptions } from './contract.ts';

/** Opens a site that needs its scripts. `reason` says why, as a sentence. */
export async function handOver(options: SourceOptions, reason: string, start?: HttpResponse): Promise<OpenedSource> {
  const { openBrowserSource } = await import('./browser/index.ts');
  options.onNotice(`${reason} Opening it in a browser.`);
  return openBrowserSource(options, start);
}
