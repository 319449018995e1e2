import { InputError } from '../core/errors.ts';
import type { HttpResponse } from '../core/http.ts';
import type { OpenedSource, SourceOptions } from './contract.ts';

/** Opens a site that needs its scripts. `reason` says why, as a sentence. */
export function handOver(_options: SourceOptions, reason: string, _start?: HttpResponse): Promise<OpenedSource> {
  return Promise.reject(new InputError(`${reason} Give the address of a search form that works without scripts.`));
}
