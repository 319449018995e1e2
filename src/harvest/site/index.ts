import { InputError } from '../../core/errors.ts';
import type { OpenedSource, SourceOptions } from './contract.ts';
import { handOver } from './hand-over.ts';
import { type HttpSource, openHttpSource } from './http/open.ts';
import { openJsonSource } from './endpoint/address.ts';

export type { OpenedSource, SourceOptions } from './contract.ts';
export { fieldNamed, resolveSettings } from './settings.ts';

function wasScripted({ memory }: SourceOptions): boolean {
  return typeof memory === 'object' && memory !== null && 'by' in memory && memory.by === 'browser';
}

/** Reads over plain HTTP, and goes on in a browser if the site begins to draw its results by script. */
function withHandOver(http: HttpSource, options: SourceOptions): OpenedSource {
  let scripted: OpenedSource | null = null;
  return {
    outline: http.outline,
    pinned: http.pinned,
    fields: (partial) => (scripted ?? http).fields(partial),
    async read(query, cursor) {
      if (scripted) return scripted.read(query, cursor);
      const { needsScripts, ...reading } = await http.read(query, cursor);
      if (!needsScripts) return reading;
      try {
        scripted = await handOver(options, 'The site has begun to draw its results by script.');
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { ...reading, answer: { ...reading.answer, message: error.message } };
      }
      return scripted.read(query, cursor && { page: cursor.page });
    },
    memory: () => scripted?.memory() ?? { ...http.memory },
    close: async () => scripted?.close(),
  };
}

/**
 * Opens the site at an address as something to query: by its form, as a listing, as JSON, or in a browser. It may run the
 * default query already, and then serves that page to the first `read` at no cost.
 */
export async function openSource(options: SourceOptions): Promise<OpenedSource> {
  if (wasScripted(options)) return handOver(options, 'The site needed its scripts before.');
  const opened = await openHttpSource(options);
  if ('json' in opened) return openJsonSource(options, opened.json);
  return 'reason' in opened ? handOver(options, opened.reason, opened.start) : withHandOver(opened, options);
}
