import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Server, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Visit {
  method: string;
  url: URL;
  headers: IncomingMessage['headers'];
  body: Buffer;
  /** The fields of the address and of a URL-encoded body together. */
  params: URLSearchParams;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string | string[]>;
  body?: string | Uint8Array;
}

/** Gives a page, a whole reply, or nothing once it has dealt with the response itself. */
export type Handler = (
  visit: Visit,
  response: ServerResponse,
) => string | Reply | void | Promise<string | Reply | void>;

/** Serves a site on loopback until the test ends. It has no robots.txt unless one is given. */
export async function serve(handler: Handler, { robots }: { robots?: string } = {}) {
  const visits: Visit[] = [];
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    // As a proxy, it is sent whole addresses.
    const url = new URL(request.url?.replace(/^\//, `http://${request.headers.host}/`) ?? '');
    const body = await buffer(request);
    const params = new URLSearchParams([...url.searchParams, ...new URLSearchParams(body.toString())]);
    const visit = { method: request.method ?? 'GET', url, headers: request.headers, body, params };
    visits.push(visit);
    const given =
      url.pathname === '/robots.txt' ? { status: robots ? 200 : 404, body: robots } : await handler(visit, response);
    if (given === undefined) return;
    const reply: Reply = typeof given === 'string' ? { body: given } : given;
    response.writeHead(reply.status ?? 200, { 'content-type': 'text/html; charset=utf-8', ...reply.headers });
    response.end(reply.body);
  };
  const server = createServer((request, response) => void answer(request, response));
  return { url: `http://${await listen(server)}/`, visits };
}

/** Puts any server on loopback until the test ends, and gives its host and port. */
export async function listen(server: Server) {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
