import type { HttpRequest } from '../../core/http.ts';
import { CONSENT } from '../../core/words/actions.ts';
import { TERMS } from '../../core/words/gates.ts';
import { containing } from '../../core/words/match.ts';
import { plainlyAsksForChange } from '../../forms/commands.ts';
import { collapse } from '../../html/text.ts';
import { type Intent, intentOf } from './intent.ts';

const consents = containing(CONSENT);
const namesTerms = containing(TERMS);

/** A message quotes this much of a page's question. */
const MAX_QUESTION_LENGTH = 300;

/** What the browser tells of a request that it holds back. */
export interface HeldRequest {
  resourceType: string;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    postDataEntries?: { bytes?: string }[];
  };
}

/** A page to show, a script or style sheet, data for a script, a picture, or a question about cross-origin rules. */
export type RequestRole = 'document' | 'asset' | 'data' | 'image' | 'preflight';

const ROLES: Record<string, Exclude<RequestRole, 'preflight'>> = {
  Document: 'document',
  Script: 'asset',
  Stylesheet: 'asset',
  Image: 'image',
  XHR: 'data',
  Fetch: 'data',
};

/** The session writes these itself. Without the conditional ones, every answer has its body. */
const NOT_FORWARDED = /^(?:cookie|user-agent|host|connection|content-length|accept-encoding|if-.*|sec-.*|upgrade-.*)$/;

export function httpRequestOf({ request }: HeldRequest): HttpRequest {
  const lowerCased = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  const headers = Object.fromEntries(lowerCased.filter(([name]) => !NOT_FORWARDED.test(name)));
  if (request.method !== 'POST') return { method: 'GET', url: request.url, headers };
  const body = Buffer.concat((request.postDataEntries ?? []).map(({ bytes }) => Buffer.from(bytes ?? '', 'base64')));
  return { method: 'POST', url: request.url, headers, body };
}

/** What a request is for. It is sent only if it has a role: not with an intent other than reading, nor if no search needs it. */
export async function requestRoleOf(
  held: HeldRequest,
  startUrl: string,
): Promise<RequestRole | Exclude<Intent, 'read'> | null> {
  const { url, method, headers } = held.request;
  if (method === 'OPTIONS') return 'preflight';
  if (method !== 'GET' && method !== 'POST') return method === 'HEAD' ? null : 'change';
  const isIdle = Object.entries(headers).some(
    ([name, value]) => /purpose$/i.test(name) || (/^accept$/i.test(name) && value === 'text/event-stream'),
  );
  // The scripts of workers have no type of their own.
  const isWorker =
    held.resourceType === 'Other' && !/\.(?:ico|png|svg)(?:\?|$)/.test(url) && !headers.Accept?.startsWith('image');
  const role = isWorker ? 'asset' : ROLES[held.resourceType];
  if (isIdle || !role) return null;
  if (role === 'image') return role;
  const intent = await intentOf(httpRequestOf(held), role, startUrl);
  return intent === 'read' ? role : intent;
}

/** Why a page's `confirm()` gets Cancel, or null if it gets OK. What follows an OK is judged like any request. */
export function objectionTo(question: string, acceptTerms: boolean): string | null {
  const asked = `The page asked "${collapse(question).slice(0, MAX_QUESTION_LENGTH)}", and Dredge answered Cancel.`;
  if (plainlyAsksForChange(question)) return asked;
  const wantsConsent = consents.test(question) && namesTerms.test(question);
  return wantsConsent && !acceptTerms ? `${asked} If you accept these terms, add --accept-terms.` : null;
}
