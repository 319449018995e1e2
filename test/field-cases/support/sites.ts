import { serve } from '../../support/server.ts';
import { controls, escaped, nextLink, page, table } from './markup.ts';
import { matching } from './records.ts';

/** One page of some matches, and what a template needs to describe it. */
export function slice(found, number: number, { size = 10, cap = Infinity } = {}) {
  const reachable = found.slice(0, cap);
  const shown = reachable.slice((number - 1) * size, number * size);
  const first = (number - 1) * size + 1;
  return {
    shown,
    number,
    first,
    end: first + shown.length - 1,
    total: found.length,
    last: Math.ceil(reachable.length / size),
  };
}

export const showing = ({ first, end, total }) => `<p>Showing ${first}–${end} of ${total} cases</p>`;
export const sayNothing = () => '';

/** An address with the given parameters changed. */
export function addressWith({ url }, changes: object) {
  const params = new URLSearchParams({ ...Object.fromEntries(url.searchParams), ...changes });
  return escaped(`${url.pathname}?${params}`);
}

/**
 * Serves a register with a GET form at `/` and its results at `/search`. Every part can be replaced, and `intercept`
 * may answer any request in the site's place.
 */
export function serveSearch(cases, parts = {}) {
  const {
    fields = ['court'],
    form = (params) => controls(fields, params),
    button = 'Search',
    find = (params) => matching(cases, params),
    list = (shown) => table(shown),
    count = showing,
    pager = nextLink,
    nothing = '<p>No cases were found.</p>',
    intercept = () => undefined,
  } = parts;
  return serve((visit, response) => {
    const { url, params } = visit;
    const framed = (body) => page(`<form action="/search">${form(params)}<button>${button}</button></form>${body}`);
    const intercepted = intercept(visit, { response, framed });
    if (intercepted !== undefined) return intercepted ?? undefined;
    if (url.pathname === '/') return framed('');
    if (url.pathname !== '/search') return { status: 404, body: 'Not found' };
    const view = slice(find(params), Number(params.get('page') ?? 1), parts);
    if (view.shown.length === 0) return framed(nothing);
    const address = (number) => addressWith(visit, { page: number });
    return framed(count(view, visit) + list(view.shown, view, visit) + pager({ ...view, address }));
  });
}

/** Serves a site that keeps a session for each visitor. A session ends after `lifetime` requests. */
export function serveWithSessions(handler, { lifetime = Infinity } = {}) {
  const sessions = new Map();
  return serve(async (visit) => {
    const known = sessions.get(/sid=(\w+)/.exec(visit.headers.cookie ?? '')?.[1]);
    const session = known && known.age < lifetime ? known : { id: `visitor${sessions.size}k7f3q9z2m5`, age: 0 };
    sessions.set(session.id, session);
    session.age++;
    const given = await handler(visit, session);
    const reply = typeof given === 'string' ? { body: given } : given;
    return { ...reply, headers: { ...reply.headers, 'set-cookie': `sid=${session.id}; Path=/` } };
  });
}

export const redirect = (location: string) => ({ status: 302, headers: { location } });
