import type pg from 'pg';
import { DredgeError, InputError, messageOf } from '../core/errors.ts';

const CONNECT_TIMEOUT_MS = 15_000;
/** How long a connection may be idle before either end checks that the other is still there. */
export const KEEP_ALIVE_SECONDS = 10;

/** The store cannot be used at the moment, through no fault of the harvest. Nothing is lost by trying again. */
export class StoreUnavailableError extends DredgeError {}

/** How to reach a PostgreSQL database, and how to speak of it. */
export interface Server {
  /** The address without its user, password and parameters. */
  label: string;
  config: Omit<pg.ClientConfig, 'password'>;
}

export function serverAt(location: string): Server {
  // An address that leads to a Unix socket may have a user and no host.
  const address = URL.parse(location.replace(/^([^/]*\/\/)[^/]*@\//, '$1/'));
  const hasStrayAt = address && /@/.test(address.pathname + address.hash + address.search.replace(/=[^&]*/g, ''));
  if (!address || hasStrayAt) {
    throw new InputError(
      'The store’s address cannot be read. Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any / # or ? ' +
        'in the password as %2F %23 or %3F, or leave the password out and set PGPASSWORD.',
    );
  }
  return {
    label: `postgres://${address.host}${address.pathname}`,
    config: {
      connectionString: location,
      fallback_application_name: 'dredge',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEP_ALIVE_SECONDS * 1000,
    },
  };
}

const TRUST_ISSUER =
  'To trust it, add sslrootcert=FILE to the address, with the certificate of its issuer in that file.';

/** What to do about refusals that trying again will not mend, by SQLSTATE or its class, or by the code of a TLS error. */
const ADVICE: [code: RegExp, advice: string][] = [
  [/^28/, 'Check the user, and give the password in the address, in PGPASSWORD or in ~/.pgpass.'],
  [/^3D000$/, 'Check its name, or make it with createdb.'],
  [/^42501$/, 'Use the database’s owner, or grant this user the rights that it lacks.'],
  [/^25006$/, 'Name the primary server, not a replica.'],
  [/^22P05$/, 'Use a database whose encoding is UTF8.'],
  [/SELF_SIGNED|^UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)/, `Its certificate is not trusted. ${TRUST_ISSUER}`],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'Its certificate is for another name. Use that name in the address.'],
  [/^CERT_(?:HAS_EXPIRED|NOT_YET_VALID)$/, 'Its certificate is out of date. Check your clock, or have it renewed.'],
  [/^(?:42P01|42703|XX00[12])$/, 'It is damaged. Restore a copy, or name another database.'],
];

/** The classes for a broken connection, a lack of resources, and a server that is stopping or starting. */
const PASSING = /^(?:08|53|57)/;
const TOO_MANY_CONNECTIONS = '53300';

/** A failure of the server or of the way to it, in words that say what to do. */
export function explainServerFailure(error: unknown, { label }: Server, during: 'opening' | 'use'): unknown {
  if (error instanceof DredgeError) return error;
  const { code = '', severity } = error as Partial<pg.DatabaseError>;
  // Where a host has several addresses, the error for all of them has only a code.
  const cause = messageOf(error) || code;
  // The driver, not the server, finds that a password is wanted and none was given.
  const state = /^SASL|password/i.test(cause) && !severity ? '28000' : code;
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(state)) ?? [];
  if (advice) return new InputError(`Cannot use the store ${label}: ${cause}. ${advice}`);
  if (severity && !PASSING.test(code)) return new DredgeError(`The store ${label} refused a statement: ${cause}.`);
  if (during === 'use') {
    return new StoreUnavailableError(
      `Lost the store ${label}: ${cause}. What was stored is safe, and the harvest can be resumed once the server is back.`,
    );
  }
  const remedy =
    code === TOO_MANY_CONNECTIONS
      ? 'Each running harvest takes one connection: lower --concurrency, or raise the server’s max_connections.'
      : 'Check the address, and that the server is running.';
  return new StoreUnavailableError(`Cannot open the store ${label}: ${cause}. ${remedy}`);
}
