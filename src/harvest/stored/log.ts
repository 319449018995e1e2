import { InputError } from '../../core/errors.ts';
import { openStore } from '../../store/open.ts';
import { readRequests } from '../../store/requests.ts';
import { readRunRows } from '../../store/runs.ts';
import { findHarvest } from './stored.ts';

/** One request that was sent. It holds no secret and no dropped value. */
export type LoggedRequest = {
  run: number;
  /** When it was sent, in ISO 8601. */
  time: string;
  method: string;
  url: string;
  body: string | null;
  /** Null where no whole answer came. `failure` then says why. */
  status: number | null;
  failure: string | null;
  /** The length of the answer's body. */
  bytes: number;
  seconds: number;
};

export interface LogOptions {
  /** Which harvest, where the store holds several. */
  harvest?: string;
  /** Only the requests of this run. */
  run?: number;
}

export async function* readStoredLog(location: string, options: LogOptions): AsyncGenerator<LoggedRequest> {
  const store = await openStore(location, 'read');
  try {
    const [{ id, name }, { database }] = [await findHarvest(store, options.harvest), store];
    const all = (await readRunRows(database, id)).map(({ run }) => run).reverse();
    const runs = all.filter((run) => run === (options.run ?? run));
    if (options.run !== undefined && runs.length === 0)
      throw new InputError(`The harvest "${name}" has no run ${options.run}. Its latest is run ${all.at(-1) ?? 0}.`);
    for (const run of runs) {
      for await (const request of readRequests({ database, harvest: id, run })) {
        const { time, method, url, status, failure, bytes } = request;
        const body = request.body && Buffer.from(request.body).toString();
        yield { run, time, method, url, body, status, failure, bytes, seconds: Number(request.seconds.toFixed(3)) };
      }
    }
  } finally {
    await store.close();
  }
}
