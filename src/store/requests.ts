import { z } from 'zod';
import type { SentRequest } from '../core/http.ts';
import { readRows } from './archive.ts';
import { putBlob, readBlob } from './blobs.ts';
import { inBatches, type Scope } from './connection.ts';
import { isFormat1 } from './format.ts';
import type { Schema } from './schema.ts';
import { parseStored, schemaOf } from './values.ts';

const headSchema = schemaOf<Omit<SentRequest, 'body'>>()(
  z.object({
    time: z.string(),
    method: z.enum(['GET', 'POST']),
    url: z.string(),
    contentType: z.string().nullable(),
    status: z.number().nullable(),
    failure: z.string().nullable(),
    bytes: z.number(),
    seconds: z.number(),
  }),
);

/** Takes note of requests as they end, which cannot wait for the store, and adds them to one run's log. */
export interface RequestLog {
  note: (request: SentRequest) => void;
  /** When the last one ended, in ISO 8601. */
  lastEndedAt(): string | undefined;
  /** Has each body changed as it is stored. */
  blankWith(blank: (body: Uint8Array) => Uint8Array): void;
  /** Stores those that were noted since the last time. */
  flush(scope: Scope): Promise<void>;
}

async function countRequests({ database, harvest, run }: Scope): Promise<number> {
  const all = database.selectFrom('requests').select('position').where('harvest', '=', harvest).where('run', '=', run);
  return ((await all.orderBy('position', 'desc').limit(1).executeTakeFirst())?.position ?? -1) + 1;
}

export function createRequestLog(): RequestLog {
  const waiting: SentRequest[] = [];
  let position: number | undefined;
  let fitToStore = (body: Uint8Array): Uint8Array => body;
  let endedAt: string | undefined;
  return {
    note(request) {
      waiting.push(request);
      endedAt = new Date().toISOString();
    },
    lastEndedAt: () => endedAt,
    blankWith(blank) {
      fitToStore = blank;
    },
    async flush(scope) {
      const { database, harvest, run } = scope;
      const rows: Schema['requests'][] = [];
      for (const { body, ...head } of waiting.splice(0)) {
        position ??= await countRequests(scope);
        const hash = body && (await putBlob(scope, fitToStore(body)));
        rows.push({ harvest, run, position: position++, head: JSON.stringify(head), body: hash });
      }
      for (const batch of inBatches(rows)) await database.insertInto('requests').values(batch).execute();
    },
  };
}

/** The requests that were sent for a run, in the order that they ended. Format 1 kept none. */
export async function* readRequests(scope: Scope): AsyncGenerator<SentRequest> {
  if (isFormat1(scope.database)) return;
  for await (const rows of readRows(scope, 'requests')) {
    for (const { head, body } of rows)
      yield { ...parseStored(headSchema, head), body: body === null ? null : await readBlob(scope, body) };
  }
}
