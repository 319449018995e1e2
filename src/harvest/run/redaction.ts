import type { HttpResponse } from '../../core/http.ts';
import { withoutSecretHeaders } from '../../core/secrets/secrets.ts';
import type { Session } from '../../net/contract.ts';

/** A copy of plain data with no cookie or credential left in it. Unlike a piece of a page, it keeps no page alive. */
export function redacted<T>(session: Session, data: T): T {
  return JSON.parse(session.redact(JSON.stringify(data))) as T;
}

export function redactedResponse(session: Session, { body, ...head }: HttpResponse): HttpResponse {
  const headers = withoutSecretHeaders(head.headers);
  return { ...redacted(session, { ...head, headers }), body: session.redactBytes(body) };
}
