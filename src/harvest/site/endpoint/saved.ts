import { unescape } from 'node:querystring';
import type { HttpRequest } from '../../../core/http.ts';
import { keysIn, looksRandom, MIN_SECRET_LENGTH } from '../../../core/secrets/addresses.ts';
import { elementsByTag } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { attribute, isText } from '../../../html/tree.ts';
import type { Session } from '../../../net/index.ts';
import { isSecretHeader } from '../../../core/secrets/secrets.ts';
import type { EndpointRecipe } from '../../../recipe/site.ts';
import { digestOf } from '../../../results/standing.ts';
import {
  type Changes,
  isInPath,
  like,
  slotNameOf,
  slotsOf,
  textOfJson,
  withChanges,
} from '../../../sources/endpoint/slots.ts';
import type { Endpoint } from './learn.ts';
import { isVolatile, type Paging, pagingSlotsOf } from './paging.ts';
import { hasPages } from './read.ts';

/** What a slot's key starts with where it names a header. */
const HEADER = 'header.';
const TOKEN_NAME = /[cx]srf|nonce|token/i;
/** A year, alone or in a date, or a time in seconds or milliseconds. */
const TIME = /(?<!\d)(?:(?:19|20)\d\d(?:\d{4})?|1\d{9}|1\d{12})(?!\d)/;

const isUnguessable = (text: string): boolean => /\d/.test(text) && looksRandom(text);

/** The values that a page's scripts take their tokens from, by where a later run finds them again. */
function tokensOf(session: Session, start: Page): Map<string, string> {
  const tags = [...elementsByTag(start, 'meta'), ...elementsByTag(start, 'input')];
  return new Map([
    ...session.cookies().map(({ name, value }) => [`cookie ${name}`, unescape(value)] as const),
    ...tags.map((tag) => {
      const name = attribute(tag, 'name') ?? attribute(tag, 'id');
      return [`page ${name}`, attribute(tag, 'content') ?? attribute(tag, 'value') ?? ''] as const;
    }),
    ...[...new URL(start.url).searchParams].map(([name, value]) => [`address ${name}`, value] as const),
    ['address', start.url],
  ]);
}

/** A digest that changes with the scripts that a page names or holds and the choices that it offers, but not its tokens. */
function programOf(start: Page): string {
  const parts = ['script', 'option'].flatMap((tag) => elementsByTag(start, tag));
  const texts = parts.map((part) => {
    const text = part.childNodes.find(isText)?.value ?? '';
    const lasting = text.replace(/[\w+=-]+/g, (word) => (isUnguessable(word) || /^\d{10,}$/.test(word) ? '' : word));
    return [attribute(part, 'src') ?? attribute(part, 'value'), lasting];
  });
  const boxes = elementsByTag(start, 'input').filter((box) =>
    /^(?:radio|checkbox)$/i.test(attribute(box, 'type') ?? ''),
  );
  return digestOf(JSON.stringify([texts, boxes.map((box) => attribute(box, 'value'))]));
}

/** The values of a request by slot, headers included, but for those that page or only tell requests apart. */
function valuesOf({ request, ...rest }: Paging): [slot: string, text: string][] {
  const slots = slotsOf(request);
  const paging = pagingSlotsOf(rest);
  const own = [...slots].filter(([slot]) => !paging.has(slot) && !isVolatile(slot, slots));
  return [
    ...own.map(([slot, value]): [string, string] => [slot, textOfJson(value)]),
    ...Object.entries(request.headers ?? {}).map(([name, value]): [string, string] => [HEADER + name, value]),
  ];
}

/** A request with new values in slots and headers. */
function filled(request: HttpRequest, values: Changes): HttpRequest {
  const inHeaders = [...values].filter(([slot]) => slot.startsWith(HEADER));
  const changed = withChanges(request, new Map([...values].filter(([slot]) => !slot.startsWith(HEADER))));
  const headers = Object.fromEntries(inHeaders.map(([slot, value]) => [slot.slice(HEADER.length), textOfJson(value)]));
  return { ...changed, headers: { ...changed.headers, ...headers } };
}

/** Whether the endpoint could come to leave records out, although the start page and its answers look the same. */
function mayGoOutOfDate({ paging, fields }: Endpoint, start: Page): boolean {
  const { pathname } = new URL(paging.request.url);
  const holdsTime = valuesOf(paging).some(([slot, text]) => !slot.startsWith(HEADER) && TIME.test(text));
  // A script may have worked out a date, looked up a file's version, or fetched a list of choices.
  const isVersioned = !hasPages(paging) && /\d[^/]*$/.test(pathname);
  const choices = fields.flatMap((field) => (field.hint === 'sort' ? [] : (field.choices ?? [])));
  const isDrawn = choices.some(({ setting }) => !start.source.includes(String(setting)));
  return paging.request.url !== start.url && (holdsTime || isVersioned || isDrawn);
}

/** An endpoint as a recipe keeps it, with no secret and no session state. `start` is the page as the site sent it. */
export function saveEndpoint(endpoint: Endpoint, session: Session, start: Page): EndpointRecipe {
  const { request, ...paging } = endpoint.paging;
  const tokens = [...tokensOf(session, start)];
  const isRandom = (text: string): boolean => isUnguessable(text) && !start.url.includes(text);
  const isSecret = ([slot, text]: [string, string]): boolean =>
    text !== '' &&
    ((slot.startsWith(HEADER) ? isSecretHeader(slot.slice(HEADER.length)) : TOKEN_NAME.test(slotNameOf(slot))) ||
      keysIn(`?${slotNameOf(slot)}=${text}`).length > 0 ||
      session.redact(text) !== text ||
      text.split(/[\s,;]/).some(isRandom) ||
      (text.length >= MIN_SECRET_LENGTH &&
        tokens.some(([from, value]) => from.startsWith('cookie') && value === text)));
  const secrets = valuesOf(endpoint.paging)
    .filter((value) => !isInPath(value[0]) && isSecret(value))
    .map(([slot, text]) => ({ slot, from: tokens.find(([, value]) => value === text)?.[0] ?? null }));
  const blanks: Changes = new Map(secrets.map(({ slot }) => [slot, '']));
  if (paging.token?.slot) blanks.set(paging.token.slot, paging.token.first);
  const { method, url, headers = {}, body } = filled(request, blanks);
  const address = new URL(url);
  const path = address.pathname
    .split('/')
    .map((part) => (isSecret(['path', part]) ? '-' : part))
    .join('/');
  if (path !== address.pathname) secrets.push({ slot: 'path', from: null });
  address.pathname = path;

  const isKept = ({ slot }: { slot: string }): boolean => !blanks.has(slot);
  const bindings = endpoint.bindings.map(({ field, exact, pattern, several }) => ({
    field,
    exact: exact.map(({ setting, changes }) => ({ setting, changes: changes && changes.filter(isKept) })),
    pattern: pattern && { ...pattern, changes: pattern.changes.filter(isKept) },
    several: several?.filter(isKept),
  }));
  // A slot that a field writes to is no token, but without its changes the field would silently do nothing.
  if (session.redact(JSON.stringify(bindings)) !== JSON.stringify(endpoint.bindings))
    secrets.push({ slot: 'bindings', from: null });
  if (endpoint.lookups.length > 0) secrets.push({ slot: 'lookups', from: null });
  const { base, widest, fixed, joints, facets, totals, isWhole } = endpoint;
  const holdsFor = mayGoOutOfDate(endpoint, start) ? null : programOf(start);
  const saved = { method, url: address.href, headers, body: new TextDecoder().decode(body) };
  return { request: saved, base, widest, fixed, joints, facets, secrets, bindings, paging, totals, isWhole, holdsFor };
}

/** A saved endpoint's paging with today's tokens. Null if one cannot be had, or if the page has changed since the last run. */
export function restorePaging(
  { request: { body, ...head }, paging, secrets, holdsFor }: EndpointRecipe,
  { session, isResumed }: { session: Session; isResumed?: boolean },
  start: Page,
): Paging | null {
  if (!isResumed && holdsFor !== programOf(start)) return null;
  const tokens = tokensOf(session, start);
  const values: Changes = new Map(secrets.map(({ slot, from }) => [slot, tokens.get(from ?? '')]));
  if ([...values.values()].includes(undefined)) return null;
  const request = { ...head, ...(body && { body: Buffer.from(body) }) };
  const slots = slotsOf(request);
  // A time stamp is there to get past caches, which an old one would not.
  for (const [slot, value] of slots)
    if (isVolatile(slot, slots) && textOfJson(value).length >= 10) values.set(slot, like(value, Date.now()));
  return { ...paging, request: filled(request, values) };
}
