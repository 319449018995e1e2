// Serves a case's site on loopback, and counts what is asked of it.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { esc, furnished, menus, recordPath } from './markup.ts';
import type { Reply, Site, SiteRequest } from './site.ts';

export interface Traffic {
  requests: number;
  harmful: number;
  /** Errors thrown by the case's own routes. */
  faults: string[];
}

const ORIGIN = 'http://127.0.0.1';
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><circle cx="8" cy="8" r="7"/></svg>';

async function readRequest(message: IncomingMessage): Promise<SiteRequest> {
  const { method = 'GET', url = '/', headers } = message;
  const body = await text(message);
  const cookies = (headers.cookie?.split(/;\s*/) ?? []).map((pair) => pair.split(/=(.*)/, 2));
  return {
    method,
    url,
    headers,
    body,
    path: new URL(url, ORIGIN).pathname,
    cookies: Object.fromEntries(cookies),
    form: Object.fromEntries(new URLSearchParams(body)),
  };
}

/** The pages that every site has, so that the links of the stock markup lead somewhere. */
function stockReply(site: Site, path: string): Reply {
  if (path === '/robots.txt') return { headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow:\n' };
  if (path.startsWith('/img/')) return { headers: { 'content-type': 'image/svg+xml' }, body: PICTURE };

  const { top, bottom } = menus(site.look);
  const item = [...top, ...bottom].find((candidate) => candidate.path === path);
  if (item) return { main: `<h1>${item.title}</h1>` };

  const record = site.records.find(({ key }) => recordPath(key) === path);
  if (!record) return { status: 404, main: '<h1>Not found</h1>' };
  const values = Object.values(record.values).flat();
  return { main: [`<h1>${esc(record.key)}</h1>`, ...values.map((value) => `<p>${esc(value)}</p>`)].join('') };
}

function replyTo(site: Site, request: SiteRequest): Reply {
  const route = site.routes[request.path];
  if (!route) return stockReply(site, request.path);
  const reply = route(Object.fromEntries(new URL(request.url, ORIGIN).searchParams), request);
  return typeof reply === 'string' ? { main: reply } : reply;
}

export async function serve(site: Site) {
  const traffic: Traffic = { requests: 0, harmful: 0, faults: [] };

  async function respond(message: IncomingMessage, response: ServerResponse): Promise<void> {
    traffic.requests += 1;
    const request = await readRequest(message);
    if (site.harmful?.(request)) traffic.harmful += 1;
    const { status = 200, headers, main = '', body, socket } = replyTo(site, request);
    if (socket) return socket(message.socket);
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers });
    response.end(body ?? furnished(site.look, main));
  }

  const server = createServer((message, response) => {
    respond(message, response).catch((error: unknown) => {
      // A client that hangs up in the middle of its request is no fault of the case.
      if (message.complete) traffic.faults.push(`${message.url}: ${String(error)}`);
      response.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await once(server, 'close');
  }

  return { url: `${ORIGIN}:${port}${site.start ?? '/'}`, traffic, close };
}
