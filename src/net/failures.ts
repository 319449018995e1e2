import { messageOf } from '../core/errors.ts';

/** Attempts at one request after a broken connection or a status that usually passes. */
const ATTEMPTS = 6;

/** Attempts by status. A 500 is mostly the query's fault and comes again; a rate limit always lifts. */
const ATTEMPTS_BY_STATUS = new Map([
  [429, 9],
  [500, 3],
  ...[408, 502, 503, 504, 520, 521, 522, 523, 524].map((status) => [status, ATTEMPTS] as const),
]);

/** The first wait before a retry, in seconds, where there is no delay to start from. */
const MIN_BACKOFF = 0.02;
const MAX_BACKOFF = 120;

/** Why an attempt failed, and how many attempts that kind of failure is worth. */
export interface Failure {
  cause: string;
  attempts: number;
}

const NETWORK_FAILURES: [code: RegExp, failure: Failure][] = [
  [/^ENOTFOUND$/, { cause: 'there is no host of that name', attempts: 2 }],
  [/^EAI_/, { cause: 'its name could not be looked up', attempts: ATTEMPTS }],
  [/^ECONNREFUSED$/, { cause: 'the connection was refused', attempts: ATTEMPTS }],
  [/^E(?:HOST|NET)UNREACH$/, { cause: 'there is no route to it', attempts: ATTEMPTS }],
  [/^ETIMEDOUT$|CONNECT_TIMEOUT/, { cause: 'the connection timed out', attempts: 3 }],
  [/HEADERS_TIMEOUT|BODY_TIMEOUT/, { cause: 'it took too long to answer', attempts: 2 }],
  [/^ECONNRESET$|^EPIPE$|UND_ERR_SOCKET/, { cause: 'the connection was cut', attempts: ATTEMPTS }],
  [/CONTENT_LENGTH_MISMATCH|^Z_|^ERR__ERROR_/, { cause: 'the answer was cut off or damaged', attempts: ATTEMPTS }],
  [
    /CERT|UNABLE_TO_VERIFY/,
    { cause: 'its certificate is not trusted (NODE_EXTRA_CA_CERTS can name its issuer)', attempts: 1 },
  ],
  [/^ERR_SSL_/, { cause: 'it does not speak HTTPS as expected', attempts: 2 }],
];

export function failureOfError(error: unknown): Failure {
  const code = (error as NodeJS.ErrnoException).code ?? '';
  return NETWORK_FAILURES.find(([pattern]) => pattern.test(code))?.[1] ?? { cause: messageOf(error), attempts: 3 };
}

/** Null for a status that asking again will not change. */
export function failureOfStatus(status: number): Failure | null {
  const attempts = ATTEMPTS_BY_STATUS.get(status);
  return attempts ? { cause: `it answered with status ${status}`, attempts } : null;
}

/** The seconds to wait after so many failed attempts. */
export function backoff(failedAttempts: number, delay: number): number {
  return Math.min(MAX_BACKOFF, Math.max(MIN_BACKOFF, 2 * delay) * 2 ** (failedAttempts - 1));
}

/** The seconds that `Retry-After` asks for. A date is measured against the site's own clock, which may be wrong. */
export function retryAfter(headers: Record<string, string>): number {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value);
  const siteNow = Date.parse(headers.date ?? '') || Date.now();
  return Math.max(0, (Date.parse(value) - siteNow) / 1000 || 0);
}
