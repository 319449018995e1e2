import type { HttpResponse } from '../../core/http.ts';
import type { Session } from '../../net/contract.ts';

/** Plain data with no cookie or credential left in it. */
export function redacted<T>(session: Session, data: T): T {
  const text = JSON.stringify(data);
  const clean = session.redact(text);
  return clean === text ? data : (JSON.parse(clean) as T);
}

export function redactedResponse(session: Session, { body, ...head }: HttpResponse): HttpResponse {
  return { ...redacted(session, head), body: session.redactBytes(body) };
}
