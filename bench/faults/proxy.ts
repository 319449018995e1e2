import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Random } from '../../src/core/random.ts';

const FAULTS = ['reset', 'cut-off body', '429', '500'] as const;

/** A loopback proxy that spoils a share of the answers of the site behind it. */
export interface FaultyProxy {
  url: string;
  /** The share of requests to spoil. */
  faultRate: number;
  requests: number;
  faults: number;
  onRequest: () => void;
  close(): void;
}

export async function startFaultyProxy(site: string, random: Random): Promise<FaultyProxy> {
  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    proxy.requests++;
    proxy.onRequest();
    const fault = random() < proxy.faultRate ? FAULTS[Math.floor(random() * FAULTS.length)] : undefined;
    if (fault) proxy.faults++;
    if (fault === 'reset') return void incoming.socket.resetAndDestroy();
    if (fault === '429') return void response.writeHead(429, { 'retry-after': '0' }).end('Slow down');
    if (fault === '500') return void response.writeHead(500).end('Internal Server Error');

    const forwarded = request(site, { path: incoming.url, method: incoming.method, headers: incoming.headers });
    const [reply] = (await once(incoming.pipe(forwarded), 'response')) as [IncomingMessage];
    const body = await buffer(reply);
    const { 'transfer-encoding': _chunked, ...headers } = reply.headers;
    response.writeHead(reply.statusCode ?? 500, { ...headers, 'content-length': body.length });
    if (fault) response.write(body.subarray(0, body.length / 2), () => response.destroy());
    else response.end(body);
  }

  const server = createServer((incoming, response) => void answer(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy: FaultyProxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${new URL(site).pathname}`,
    faultRate: 0,
    requests: 0,
    faults: 0,
    onRequest: () => {},
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return proxy;
}
