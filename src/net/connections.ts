import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { connect as connectTls } from 'node:tls';
import { CertificateError, type Trust } from './certificates.ts';
import { CONNECT_SECONDS } from './limits.ts';
import type { AddressGuard } from './private-addresses.ts';
import { proxyLogin } from './proxies.ts';
import { createResponseParser } from './response-parser.ts';
import { hostOf, portOf } from './site.ts';

/** Most servers close an idle connection after five seconds, and a request that crosses the closing is lost. */
const IDLE_SECONDS = 4;
const SOCKS_PORT = 1080;

/** A session's sockets. It sends one request at a time, so it keeps at most one open to each origin. */
export interface Connections {
  /** A socket that leads to an address's origin, or for plain HTTP to the proxy that will forward the request. */
  take(url: URL, proxy: URL | null): Promise<Socket>;
  /** Keeps a socket for the next request, for less long than the server's `Keep-Alive` header allows. */
  keep(url: URL, socket: Socket, keepAlive?: string): void;
  /** Ends whatever is under way, a connection that is still opening included. */
  close(): void;
}

export function networkError(code: string, message = code): Error {
  return Object.assign(new Error(message), { code });
}

/** Many proxies allow a tunnel only to port 443, so plain HTTP is sent to them as it is. */
export function forwardsRequests(proxy: URL, url: URL): boolean {
  return url.protocol === 'http:' && proxy.protocol.startsWith('http');
}

/** The start of a request. A line break in a header would start another header, or another request. */
export function requestHead(method: string, target: string, headers: Record<string, string>): Buffer {
  const lines = Object.entries(headers).map(([name, value]) => {
    if (/[^\w!#$%&'*+.^`|~-]/.test(name) || /[\r\n]/.test(value) || value.includes('\0'))
      throw new Error('a header of the request holds a line break or the like');
    // Text beyond Latin-1 cannot be the bytes that a server sent, and goes as UTF-8.
    return `${name}: ${/[\u0100-\uffff]/.test(value) ? Buffer.from(value).toString('latin1') : value}\r\n`;
  });
  return Buffer.from(`${method} ${target} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1');
}

export function createConnections(guard: AddressGuard, trust: Trust): Connections {
  const all = new Set<Socket>();
  const idle = new Map<string, () => Socket>();
  let isClosed = false;

  async function opened(socket: Socket, event: 'connect' | 'secureConnect'): Promise<Socket> {
    all.add(socket);
    // An error reaches whoever is waiting on the socket, and between requests nobody is.
    socket.on('error', () => {}).once('close', () => all.delete(socket));
    if (isClosed) close();
    await within(socket, once(socket, event));
    return socket;
  }

  function plain(url: URL, lookup?: LookupFunction): Promise<Socket> {
    const port = url.protocol.startsWith('socks') ? Number(url.port || SOCKS_PORT) : portOf(url);
    // Half open, so that the socket can still be asked how it ended.
    const options = { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 };
    return opened(connect({ host: hostOf(url), port, lookup, ...options }), 'connect');
  }

  async function secure(url: URL, socket: Socket): Promise<Socket> {
    if (url.protocol !== 'https:') return socket;
    const host = hostOf(url);
    const secured = connectTls({
      socket,
      host,
      servername: isIP(host) ? undefined : host,
      secureContext: trust.context(),
      ALPNProtocols: ['http/1.1'],
      // It is refused below, before anything is sent, once the certificate has told where its issuer's is.
      rejectUnauthorized: false,
    });
    await opened(secured, 'secureConnect');
    if (secured.authorized || process.env.NODE_TLS_REJECT_UNAUTHORIZED === '0') return secured;
    const error = new CertificateError(secured);
    secured.destroy();
    throw error;
  }

  async function open(url: URL, proxy: URL | null): Promise<Socket> {
    if (proxy || isIP(hostOf(url))) await guard.check(hostOf(url));
    if (!proxy) return secure(url, await plain(url, guard.lookup));
    const socket = await secure(proxy, await plain(proxy)).catch((error: unknown) => {
      throw Object.assign(error as Error, { proxy: proxy.host });
    });
    if (forwardsRequests(proxy, url)) return socket;
    await within(socket, (proxy.protocol.startsWith('socks') ? tunnelBySocks : tunnel)(socket, proxy, url));
    return secure(url, socket);
  }

  function close(): void {
    isClosed = true;
    for (const socket of all) socket.destroy(networkError('ECONNABORTED'));
  }

  return {
    async take(url, proxy) {
      const socket = idle.get(url.origin)?.();
      return socket && !socket.destroyed ? socket : open(url, proxy);
    },
    keep(url, socket, keepAlive = '') {
      const allowed = Number(/timeout=(\d+)/i.exec(keepAlive)?.[1] ?? Infinity);
      const seconds = Math.min(IDLE_SECONDS, allowed - 1);
      if (seconds <= 0) return void socket.destroy();
      // Bytes that nobody asked for must not be taken for the next answer.
      const drop = (): void => void socket.destroy();
      const timer = setTimeout(drop, seconds * 1000).unref();
      socket.on('data', drop).on('end', drop).unref();
      idle.set(url.origin, () => {
        idle.delete(url.origin);
        clearTimeout(timer);
        return socket.off('data', drop).off('end', drop).ref();
      });
    },
    close,
  };
}

/** Waits for one step of opening a connection, which is ended if that fails or takes too long. */
async function within(socket: Socket, step: Promise<unknown>): Promise<void> {
  const timer = setTimeout(() => socket.destroy(networkError('ETIMEDOUT')), CONNECT_SECONDS * 1000);
  try {
    await step;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

function tunnel(socket: Socket, proxy: URL, url: URL): Promise<void> {
  const host = `${url.hostname}:${portOf(url)}`;
  const parser = createResponseParser();
  return new Promise((resolve, reject) => {
    const onEnd = (): void => reject(networkError('ECONNRESET'));
    const onData = (bytes: Buffer): void => {
      try {
        parser.push(bytes);
      } catch (error) {
        reject(error);
      }
      if (!parser.head) return;
      socket.off('data', onData).off('end', onEnd);
      if (parser.head.status < 300) resolve();
      else reject(new Error(`the proxy ${proxy.host} refused a tunnel to it, with status ${parser.head.status}`));
    };
    socket.on('data', onData).on('end', onEnd).on('error', reject);
    socket.write(requestHead('CONNECT', host, { host, ...proxyLogin(proxy) }));
  });
}

async function tunnelBySocks(socket: Socket, proxy: URL, url: URL): Promise<void> {
  const { SocksClient } = await import('socks');
  const login = { userId: unescape(proxy.username), password: unescape(proxy.password) };
  await SocksClient.createConnection({
    existing_socket: socket,
    command: 'connect',
    proxy: { host: hostOf(proxy), port: Number(proxy.port || SOCKS_PORT), type: 5, ...login },
    destination: { host: hostOf(url), port: portOf(url) },
  });
}
