import type { HttpRequest } from '../../core/http.ts';
import { isSafeAddress } from '../../forms/index.ts';
import { pageFromText } from '../../html/page.ts';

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
export type Role = 'document' | 'asset' | 'data' | 'image' | 'preflight';

const ROLES: Record<string, Role> = {
  Document: 'document',
  Script: 'asset',
  Stylesheet: 'asset',
  Image: 'image',
  XHR: 'data',
  Fetch: 'data',
};

/** The session writes these itself. Without the conditional ones, every answer has its body. */
const NOT_FORWARDED = /^(?:cookie|user-agent|host|connection|content-length|accept-encoding|if-.*|sec-.*|upgrade-.*)$/;

const GRAPHQL_MUTATION = /"query"\s*:\s*"(?:\s|\\n)*mutation\b/;

export function httpRequestOf({ request }: HeldRequest): HttpRequest {
  const lowerCased = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  const headers = Object.fromEntries(lowerCased.filter(([name]) => !NOT_FORWARDED.test(name)));
  if (request.method !== 'POST') return { method: 'GET', url: request.url, headers };
  const body = Buffer.concat((request.postDataEntries ?? []).map(({ bytes }) => Buffer.from(bytes ?? '', 'base64')));
  return { method: 'POST', url: request.url, headers, body };
}

/** What a request is for. Neither one that may `change` something is sent, nor one with no role: no search needs that. */
export function roleOf(held: HeldRequest, startUrl: string): Role | 'change' | null {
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
  return (method === 'POST' || role === 'document') && changesSomething(httpRequestOf(held), startUrl)
    ? 'change'
    : role;
}

function changesSomething({ url, body, headers }: HttpRequest, startUrl: string): boolean {
  if (url === startUrl.split('#')[0] && !body) return false;
  const text = new TextDecoder().decode(body);
  if (GRAPHQL_MUTATION.test(text) || /^(?:put|patch|delete)$/i.test(headers?.['x-http-method-override'] ?? ''))
    return true;
  // A form's fields give commands just as an address's do.
  const fields = headers?.['content-type']?.includes('urlencoded') ? `${url.includes('?') ? '&' : '?'}${text}` : '';
  return !isSafeAddress(pageFromText('', startUrl), url + fields);
}
