import { messageOf } from '../core/errors.ts';
import { CertificateError } from './certificates.ts';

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
  /** What to do about it, in a sentence. */
  advice?: string;
}

const NETWORK_FAILURES: [code: RegExp, failure: Failure][] = [
  [/^ENOTFOUND$/, { cause: 'there is no host of that name', attempts: 2 }],
  [/^EAI_/, { cause: 'its name could not be looked up', attempts: ATTEMPTS }],
  [/^ECONNREFUSED$/, { cause: 'the connection was refused', attempts: ATTEMPTS }],
  [/^E(?:HOST|NET)UNREACH$/, { cause: 'there is no route to it', attempts: ATTEMPTS }],
  [/^ETIMEDOUT$/, { cause: 'the connection timed out', attempts: 3 }],
  [/^ANSWER_TIMEOUT$/, { cause: 'it took too long to answer', attempts: 2 }],
  [/^ECONNRESET$|^EPIPE$/, { cause: 'the connection was cut', attempts: ATTEMPTS }],
  [/^CUT_OFF$|^Z_|^ERR__ERROR_/, { cause: 'the answer was cut off or damaged', attempts: ATTEMPTS }],
];

const TRUST_ISSUER =
  'If you trust its issuer, such as your company, name that certificate’s file in NODE_EXTRA_CA_CERTS.';
const TELL_OWNER = 'Only the site’s owner can mend that.';

const TLS_FAILURES: [code: RegExp, cause: string, advice: string][] = [
  [/CERT_HAS_EXPIRED/, 'its certificate has expired', 'Check your clock; if that is right, tell the site’s owner.'],
  [/CERT_NOT_YET_VALID/, 'its certificate is not valid yet', 'Check your clock.'],
  [/ALTNAME_INVALID/, 'its certificate is for another name', 'Check the address, with and without "www.".'],
  [
    /DEPTH_ZERO_SELF_SIGNED/,
    'its certificate is self-signed',
    'If you trust it, name its file in NODE_EXTRA_CA_CERTS.',
  ],
  [/SELF_SIGNED_CERT_IN_CHAIN/, 'its certificate comes from an authority that is not trusted', TRUST_ISSUER],
  [
    /^UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)/,
    'the issuer of its certificate is unknown or could not be had',
    TRUST_ISSUER,
  ],
  [/CERT_REVOKED/, 'its certificate was revoked', TELL_OWNER],
  [/CERT_SIGNATURE_FAILURE/, 'the signature on its certificate is wrong', TELL_OWNER],
  [/INVALID_PURPOSE/, 'its certificate was not issued for a server', TELL_OWNER],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'it does not speak HTTPS on that port', 'Try http:// instead.'],
  [/UNSUPPORTED_PROTOCOL|PROTOCOL_VERSION/, 'it offers only a version of TLS from before 1.2', TELL_OWNER],
  [/KEY_TOO_SMALL|MD_TOO_WEAK|WRONG_SIGNATURE_TYPE/, 'its key or signature is too weak to be safe', TELL_OWNER],
  [/CERTIFICATE_REQUIRED|ALERT_BAD_CERTIFICATE/, 'it asks for a client certificate', 'Dredge cannot send one.'],
  [/UNRECOGNIZED_NAME/, 'it serves no site of that name', 'Check the address.'],
  [/HANDSHAKE_FAILURE/, 'it shares no cipher with Dredge, or asks for a client certificate', TELL_OWNER],
];

export function failureOfError(error: unknown): Failure {
  const { code = '', proxy } = error as NodeJS.ErrnoException & { proxy?: string };
  const failure = NETWORK_FAILURES.find(([pattern]) => pattern.test(code))?.[1] ?? failureOfOther(error, code);
  return proxy ? { ...failure, cause: `the proxy ${proxy} cannot be used, since ${failure.cause}` } : failure;
}

function failureOfOther(error: unknown, code: string): Failure {
  const [, cause, advice] = TLS_FAILURES.find(([pattern]) => pattern.test(code)) ?? [];
  if (cause) return { cause, advice, attempts: 1 };
  const reason = code
    .replace(/^ERR_SSL_/, '')
    .replaceAll('_', ' ')
    .toLowerCase();
  if (error instanceof CertificateError)
    return { cause: `its certificate is not valid (${reason})`, advice: TELL_OWNER, attempts: 1 };
  return { cause: code.startsWith('ERR_SSL_') ? `TLS failed (${reason})` : messageOf(error), attempts: 3 };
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
