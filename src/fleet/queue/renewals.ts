import { QUEUE_SCHEMA, type Sql } from './connection.ts';

const EXTEND = `
  update ${QUEUE_SCHEMA}.hosts set free_at = now() + make_interval(secs => asked.seconds)
  from json_to_recordset($1) as asked (host text, holder text, seconds float)
  where hosts.host = asked.host and hosts.holder = asked.holder returning hosts.host, hosts.holder`;

/** Makes a host's lease last this many seconds from now. */
export interface Renewal {
  host: string;
  holder: string;
  seconds: number;
}

/** Gives whether the lease was still the holder's. Rejects where the server cannot be reached. */
export type Renew = (renewal: Renewal) => Promise<boolean>;

type Holding = Omit<Renewal, 'seconds'>;

/**
 * Sends all of a worker's renewals that have come in meanwhile as one statement. Each statement takes a turn of the
 * event loop, so a busy worker that sent one for each lease would fall behind and lose them all.
 */
export function createRenewer(sql: Sql): Renew {
  let gathering: { renewals: Map<string, Renewal>; renewed: Promise<Set<string>> } | null = null;
  let lastSent: Promise<unknown> = Promise.resolve();
  const keyOf = ({ host, holder }: Holding): string => `${host} ${holder}`;

  async function send(renewals: Map<string, Renewal>): Promise<Set<string>> {
    gathering = null;
    const rows = await sql<Holding>(EXTEND, [JSON.stringify([...renewals.values()])]);
    return new Set(rows.map(keyOf));
  }

  return async (renewal) => {
    if (!gathering) {
      const renewals = new Map<string, Renewal>();
      gathering = { renewals, renewed: lastSent.then(() => send(renewals)) };
      lastSent = gathering.renewed.catch(() => {});
    }
    gathering.renewals.set(keyOf(renewal), renewal);
    return (await gathering.renewed).has(keyOf(renewal));
  };
}
