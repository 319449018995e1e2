import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { LimitError } from '../core/errors.ts';
import type { Trust } from './certificates.ts';
import { createConnections, forwardsRequests, networkError, requestHead } from './connections.ts';
import { decompress, tooLarge } from './decompress.ts';
import { ANSWER_SECONDS, BODY_SECONDS, DRIP_BYTES, DRIP_PIECES, DRIP_SECONDS, MAX_RESPONSE_BYTES } from './limits.ts';
import { createAddressGuard } from './private-addresses.ts';
import { proxiesFromEnvironment, proxyLogin } from './proxies.ts';
import { createResponseParser, type Head, type ResponseParser } from './response-parser.ts';
import { describeAddress, hostOf } from './site.ts';

/** Headers that frame a message are written here, whatever the request came with. */
const FRAMING_HEADER = /^(?:host|connection|content-length|transfer-encoding)$/i;
const NO_BYTES = new Uint8Array();

/** One request on the wire. */
export interface Hop {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body?: Uint8Array;
  /** The most that its answer may hold, where that is less than usual. */
  maxBytes?: number;
  /** It goes without cookies or credentials, even to the site. */
  isAnonymous?: boolean;
}

/** The answer to one hop, whole and decompressed. */
export interface Reply extends Head {
  body: Uint8Array;
}

/** One request and its answer, within the limits on a response. It knows nothing of redirects, retries or cookies. */
export interface Transport {
  exchange(hop: Hop): Promise<Reply>;
}

/** Its connections end when the signal aborts. */
export function createTransport(home: URL, trust: Trust, signal: AbortSignal): Transport {
  const proxyFor = proxiesFromEnvironment();
  const connections = createConnections(createAddressGuard(hostOf(home)), trust);
  signal.addEventListener('abort', () => connections.close(), { once: true });

  return {
    async exchange(hop) {
      const proxy = proxyFor(hop.url);
      const request = bytesOf(hop, proxy);
      const socket = await connections.take(hop.url, proxy);
      const parser = createResponseParser();
      try {
        await converse(socket, request, parser, hop);
      } catch (error) {
        socket.destroy();
        if (!isWholeDespite(error, parser)) throw error;
      }
      if (!parser.head) throw networkError('ECONNRESET');
      const { 'content-encoding': encoding, ...headers } = parser.head.headers;
      if (parser.isReusable && socket.writableLength === 0) connections.keep(hop.url, socket, headers['keep-alive']);
      else socket.destroy();
      const received = Buffer.concat(parser.pieces);
      if (!encoding) return { ...parser.head, body: received };
      const body = decompress(received, encoding, hop.url, hop.maxBytes);
      return { ...parser.head, headers: { ...headers, 'content-length': String(body.length) }, body };
    },
  };
}

function bytesOf({ method, url, headers, body = NO_BYTES }: Hop, proxy: URL | null): Buffer {
  const isForwarded = proxy && forwardsRequests(proxy, url);
  const head = requestHead(method, (isForwarded ? url.origin : '') + url.pathname + url.search, {
    host: url.host,
    connection: 'keep-alive',
    ...Object.fromEntries(Object.entries(headers).filter(([name]) => !FRAMING_HEADER.test(name))),
    ...(isForwarded && proxyLogin(proxy)),
    ...((method === 'POST' || body.length > 0) && { 'content-length': String(body.length) }),
  });
  return Buffer.concat([head, body]);
}

/**
 * A body that ends by closing is whole only if the connection closed in good order (RFC 9112, section 8). But some
 * servers reset every connection, and a page that has come as far as its last tag has lost nothing.
 */
function isWholeDespite(error: unknown, { endsByClosing, pieces }: ResponseParser): boolean {
  if (!endsByClosing || (error as NodeJS.ErrnoException).code !== 'ECONNRESET') return false;
  const text = Buffer.concat(pieces).toString('latin1').trimEnd().toLowerCase();
  return text.endsWith('</html>') && text.split('<html').length <= text.split('</html>').length;
}

/** Sends a request, and feeds the parser until the answer is whole. */
function converse(socket: Socket, request: Buffer, parser: ResponseParser, hop: Hop): Promise<void> {
  const { url, maxBytes = MAX_RESPONSE_BYTES } = hop;
  return new Promise((resolve, reject) => {
    let size = 0;
    let counted = 0;
    let watch: NodeJS.Timeout | undefined;
    const silence = setTimeout(() => finish(networkError('ANSWER_TIMEOUT')), ANSWER_SECONDS * 1000);

    function finish(error?: unknown): void {
      clearTimeout(silence);
      clearInterval(watch);
      socket.off('data', onData).off('end', onEnd).off('error', finish).off('close', onClose);
      if (error) reject(error);
      else resolve();
    }

    function onData(bytes: Buffer): void {
      silence.refresh();
      try {
        const isWhole = parser.push(bytes);
        for (; counted < parser.pieces.length; counted++) size += parser.pieces[counted]?.length ?? 0;
        if (size > maxBytes || Number(parser.head?.headers['content-length']) > maxBytes) throw tooLarge(url, maxBytes);
        if (isWhole) finish();
        else watch ??= watchProgress(url, parser.pieces, finish);
      } catch (error) {
        finish(error);
      }
    }

    function onEnd(): void {
      if (!parser.endsByClosing) return finish(networkError(parser.head ? 'CUT_OFF' : 'ECONNRESET'));
      socket.off('error', finish).off('close', onClose);
      void wasReset(socket).then((isReset) => finish(isReset && networkError('ECONNRESET')));
    }

    const onClose = (): void => finish(networkError('ECONNRESET'));
    socket.on('data', onData).on('end', onEnd).on('error', finish).on('close', onClose);
    socket.resume().write(request);
  });
}

/** Node reports a reset that arrives together with data as a plain end, so the socket is asked which it was. */
async function wasReset(socket: Socket): Promise<boolean> {
  // Writing nothing brings the error out, but TLS swallows it. There the sign is that the socket has lost its peer.
  if (socket instanceof TLSSocket) return socket.remoteAddress === undefined;
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => socket.write(NO_BYTES, done));
  return error?.code === 'ECONNRESET';
}

/** Ends an answer that drips or never finishes. Silence is no drip: a server may send the top of a page, then search. */
function watchProgress(url: URL, pieces: Buffer[], fail: (error: Error) => void): NodeJS.Timeout {
  let seconds = 0;
  let counted = 0;
  return setInterval(() => {
    seconds += DRIP_SECONDS;
    const arrived = pieces.slice(counted);
    counted = pieces.length;
    const bytes = arrived.reduce((sum, { length }) => sum + length, 0);
    if (seconds < BODY_SECONDS && (arrived.length < DRIP_PIECES || bytes >= DRIP_BYTES)) return;
    fail(new LimitError(`${describeAddress(url)} sends its answer too slowly: given up after ${seconds} s.`));
  }, DRIP_SECONDS * 1000);
}
