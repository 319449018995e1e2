import { isIP } from 'node:net';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { InputError, LimitError } from '../core/errors.ts';
import { decompress, tooLarge } from './decompress.ts';
import {
  ANSWER_SECONDS,
  BODY_SECONDS,
  CONNECT_SECONDS,
  DRIP_BYTES,
  DRIP_PIECES,
  DRIP_SECONDS,
  MAX_RESPONSE_BYTES,
} from './limits.ts';
import { createAddressGuard } from './private-addresses.ts';
import { describeAddress, hostOf } from './site.ts';

/** Sites with long security policies or many cookies pass Node's 16 kB. */
const MAX_HEADER_BYTES = 256 * 1024;

const PROXY_VARIABLES = ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY'];

/** One request on the wire. */
export interface Hop {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body?: Uint8Array;
}

/** The answer to one hop, whole and decompressed. */
export interface Reply {
  status: number;
  headers: Record<string, string>;
  setCookies: string[];
  body: Uint8Array;
}

/** Connections, proxies and the limits on one response. It knows nothing of redirects, retries or cookies. */
export interface Transport {
  exchange(hop: Hop): Promise<Reply>;
  close(): Promise<void>;
}

export function createTransport(home: URL, signal: AbortSignal): Transport {
  const guard = createAddressGuard(hostOf(home));
  const proxied = PROXY_VARIABLES.some((name) => process.env[name]);
  const options: Agent.Options = {
    connect: { lookup: guard.lookup, timeout: CONNECT_SECONDS * 1000 },
    headersTimeout: ANSWER_SECONDS * 1000,
    bodyTimeout: ANSWER_SECONDS * 1000,
    maxHeaderSize: MAX_HEADER_BYTES,
  };
  const dispatcher = proxied ? createProxyAgent(options) : new Agent(options);
  // Destroying the dispatcher ends whatever is under way, a connection that is still opening included.
  const close = (): Promise<void> => dispatcher.destroy();
  signal.addEventListener('abort', () => void close(), { once: true });

  return {
    async exchange(hop) {
      const host = hostOf(hop.url);
      if (proxied || (isIP(host) && hop.url.hostname !== home.hostname)) await guard.check(host);
      const reply = await receive(dispatcher, hop);
      const { 'content-encoding': encoding, ...headers } = reply.headers;
      if (!encoding) return reply;
      const body = decompress(reply.body, encoding, hop.url);
      return { ...reply, headers: { ...headers, 'content-length': String(body.length) }, body };
    },
    close,
  };
}

function createProxyAgent(options: Agent.Options): Dispatcher {
  const proxyFor = (scheme: string): string | undefined => {
    const names = [`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`, 'all_proxy', 'ALL_PROXY'];
    const value = names.map((name) => process.env[name]).find(Boolean);
    return value && !value.includes('://') ? `http://${value}` : value;
  };
  try {
    // Many proxies allow a tunnel only to port 443, so plain HTTP is sent to them as it is.
    const proxies = { httpProxy: proxyFor('http'), httpsProxy: proxyFor('https'), proxyTunnel: false };
    return new EnvHttpProxyAgent({ ...options, ...proxies });
  } catch (cause) {
    throw new InputError('A proxy variable such as HTTPS_PROXY cannot be used. Write it as http://HOST:PORT.', {
      cause,
    });
  }
}

/** Uses undici's handler interface, because a stream for each body would double the cost of a request. */
function receive(dispatcher: Dispatcher, { method, url, headers, body }: Hop): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Omit<Reply, 'body'>;
    let watch: NodeJS.Timeout | undefined;
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        // undici tells this interface from its older one by this method.
        onRequestStart() {},
        onResponseStart(controller, status, received) {
          if (status < 200) return;
          head = { status, ...splitHeaders(received) };
          if (Number(head.headers['content-length']) > MAX_RESPONSE_BYTES) controller.abort(tooLarge(url));
          else watch = watchProgress(url, chunks, controller);
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          size += chunk.length;
          if (size > MAX_RESPONSE_BYTES) controller.abort(tooLarge(url));
        },
        onResponseEnd() {
          clearInterval(watch);
          resolve({ ...head, body: Buffer.concat(chunks, size) });
        },
        onResponseError(_controller, error) {
          clearInterval(watch);
          reject(error);
        },
      },
    );
  });
}

/** Ends a body that drips or never finishes. Silence is no drip: a server may send the top of a page, then search. */
function watchProgress(url: URL, chunks: Buffer[], controller: Dispatcher.DispatchController): NodeJS.Timeout {
  let seconds = 0;
  let counted = 0;
  return setInterval(() => {
    seconds += DRIP_SECONDS;
    const arrived = chunks.slice(counted);
    counted = chunks.length;
    const bytes = arrived.reduce((sum, chunk) => sum + chunk.length, 0);
    if (seconds < BODY_SECONDS && (arrived.length < DRIP_PIECES || bytes >= DRIP_BYTES)) return;
    controller.abort(
      new LimitError(`${describeAddress(url)} sends its answer too slowly: given up after ${seconds} s.`),
    );
  }, DRIP_SECONDS * 1000);
}

function splitHeaders(received: Record<string, string | string[] | undefined>): Pick<Reply, 'headers' | 'setCookies'> {
  const { 'set-cookie': cookies = [], ...others } = received;
  const joined = Object.entries(others).map(([name, value = '']) => [
    name,
    Array.isArray(value) ? value.join(', ') : value,
  ]);
  return { headers: Object.fromEntries(joined), setCookies: [cookies].flat() };
}
