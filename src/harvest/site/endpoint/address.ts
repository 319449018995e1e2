import { InputError } from '../../../core/errors.ts';
import { pageFromText } from '../../../html/page.ts';
import { createPageReader } from '../answer.ts';
import type { OpenedSource, SourceOptions } from '../contract.ts';
import { resolveSettings } from '../settings.ts';
import { learnFromList } from './learn.ts';
import type { Exchange } from '../../../extract/json/list.ts';
import { findLongestList } from './shown-list.ts';
import { createEndpointReader } from './source.ts';

/** Opens an address that gives JSON itself, as a listing. `start` is its answer. */
export async function openJsonSource(options: SourceOptions, start: Exchange): Promise<OpenedSource> {
  const { session, memory, reader, onNotice } = options;
  const { url } = start.response;
  const shown = { page: pageFromText('', url), exchanges: [start] };
  const list = findLongestList(shown.page, start);
  // There is no page to work, so all is learned from the address and its answers.
  const demonstrator = { fields: [], search: async () => shown, advance: async () => null };
  const knownSize = (memory as { pageSize?: number } | null | undefined)?.pageSize ?? undefined;
  const learned = list && (await learnFromList({ session, demonstrator, knownSize }, {}, shown, list));
  if (!learned) {
    const trouble = list ? 'whose paging is not understood' : 'with no list of records in it';
    throw new InputError(`${url} gives JSON ${trouble}. Give the address of the page that shows these records.`);
  }
  // Without a page to bear witness, one answer may be just the first part of the list.
  const endpoint = { ...learned, isWhole: false };
  const scope = `the list at ${url}`;
  onNotice(`The address gives JSON. The harvest is about ${scope}.`);
  const pages = createPageReader(reader, onNotice);
  return {
    outline: { fields: [], text: '', scope },
    pinned: resolveSettings(options.pinned, []),
    fields: async () => [],
    read: createEndpointReader({ session, endpoint, pages, relearn: async () => null }),
    memory: () => ({ by: 'json', pageSize: endpoint.paging.size }),
    close: async () => {},
  };
}
