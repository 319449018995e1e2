import { dirname, resolve } from 'node:path';
import { counted } from '../../core/describe.ts';
import type { HttpResponse } from '../../core/http.ts';
import type { Scope } from '../../store/connection.ts';
import { type Linked, readAllLinked } from '../../store/linked.ts';
import { readPageHeads, readResponse } from '../../store/pages.ts';
import { type ArchivedPage, writeWarc } from '../../tables/index.ts';
import { readSaved } from '../links/documents.ts';
import type { HarvestOptions } from '../options.ts';

/** Format 1 has no mark for a snapshot, but gave it this one header, where a server sends at least a length or a date. */
function withSnapshotMark(response: HttpResponse): HttpResponse {
  const isUnmarked =
    !response.request && JSON.stringify(response.headers) === '{"content-type":"text/html; charset=utf-8"}';
  return isUnmarked ? { ...response, snapshot: true } : response;
}

/** Writes a run's pages as a web archive, with the documents that are still on disk as they were downloaded. */
export async function writeArchive(
  path: string,
  scope: Scope,
  store: string,
  { files, onNotice }: Pick<HarvestOptions, 'files' | 'onNotice'>,
): Promise<void> {
  let missing = 0;
  async function documentOf(linked: Linked): Promise<Uint8Array | null> {
    const saved = linked.file?.folder;
    // The folder is kept as it was typed, and may have moved with the store.
    for (const folder of [files, saved, saved && resolve(dirname(store), saved)]) {
      const bytes = folder && (await readSaved(folder, linked));
      if (bytes) return bytes;
    }
    return null;
  }
  async function* pages(): AsyncGenerator<ArchivedPage> {
    for await (const { id, fetchedAt } of readPageHeads(scope)) {
      const response = await readResponse(scope, id);
      if (response) yield { response: withSnapshotMark(response), fetchedAt };
    }
    for await (const linked of readAllLinked(scope)) {
      const body = linked.file ? await documentOf(linked) : linked.response.body;
      if (!body) missing++;
      else if (body.length > 0) yield { response: { ...linked.response, body }, fetchedAt: linked.fetchedAt };
    }
  }
  await writeWarc(path, pages());
  if (missing > 0) {
    const documents = counted(missing, 'downloaded document');
    onNotice?.(
      `The archive lacks ${documents}, moved or changed since. Name the folder with --files, or run the harvest again.`,
    );
  }
}
