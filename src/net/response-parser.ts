import { MAX_HEADER_BYTES } from './limits.ts';

const LINE_FEED = 0x0a;
/** Browsers pass over up to four stray bytes before it, which the last answer may have left. No status means 200. */
const STATUS_LINE = /^[\s\S]{0,4}?HTTP(?:\/(\d\.\d))?\S*(?:[ \t]+(\d+))?/i;
const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*(.*)$/s;
/** With no sign and no `0x`, which two parsers could read in two ways. */
const CHUNK_SIZE = /^([\da-f]+)[ \t]*(?:;|$)/i;
/** Two different values of these are the mark of a response that another was smuggled into. */
const SINGLE_HEADERS = ['content-length', 'location', 'content-disposition'];
const CHUNKED = /\bchunked\b/i;
const WITHOUT_BODY = new Set([204, 304]);

/** An answer that no browser would read. Its message says why, as a cause. */
class MalformedResponseError extends Error {}

export interface Head {
  status: number;
  /** By lower-case name, with the bytes of each value as Latin-1. */
  headers: Record<string, string>;
  setCookies: string[];
}

/** Reads one HTTP/1 response from the bytes of a connection. */
export interface ResponseParser {
  /** Takes the next bytes, and says whether the response is now whole. */
  push(bytes: Buffer): boolean;
  readonly head: Head | null;
  /** The pieces of the body so far, without the framing of chunks. */
  readonly pieces: Buffer[];
  /** Only the closing of the connection can end the body. */
  readonly endsByClosing: boolean;
  /** The response was framed beyond doubt and nothing came after it, so that another may follow on the connection. */
  readonly isReusable: boolean;
}

type Stage = 'head' | 'body' | 'chunk size' | 'chunk' | 'chunk end' | 'trailer' | 'done';

/** Node's and undici's parser refuses much that old servers send. This one is as tolerant as browsers, and no more. */
export function createResponseParser(): ResponseParser {
  let stage: Stage = 'head';
  let head: Head | null = null;
  let isReusable = false;
  /** Of the body or the chunk. */
  let bytesLeft = 0;
  let headLines: string[] = [];
  let line = '';
  let lineBytes = 0;
  const pieces: Buffer[] = [];

  function afterHead(): Stage {
    const { version, hasTwoFramings, ...parsed } = parseHead(headLines);
    headLines = [];
    if (parsed.status < 200) return 'head';
    head = parsed;
    const { 'content-length': length, 'transfer-encoding': coding, connection = '' } = head.headers;
    isReusable = version === '1.1' ? !/\bclose\b/i.test(connection) : /keep-alive/i.test(connection) && !coding;
    if (hasTwoFramings) isReusable = false;
    if (WITHOUT_BODY.has(head.status)) return 'done';
    if (CHUNKED.test(coding ?? '')) return 'chunk size';
    bytesLeft = /^\d+$/.test(length ?? '') ? Number(length) : Infinity;
    return bytesLeft > 0 ? 'body' : 'done';
  }

  function afterLine(text: string): Stage {
    if (stage === 'trailer') return text ? stage : 'done';
    if (stage === 'head') {
      if (text === '') return headLines.length > 0 ? afterHead() : stage;
      if (headLines.length === 0 && !STATUS_LINE.test(text)) throw new MalformedResponseError('its answer is not HTTP');
      headLines.push(text);
      return stage;
    }
    if (stage === 'chunk end' && text === '') return 'chunk size';
    const size = stage === 'chunk size' && CHUNK_SIZE.exec(text)?.[1];
    if (!size) throw new MalformedResponseError('the chunks of its answer are damaged');
    bytesLeft = Number.parseInt(size, 16);
    return bytesLeft > 0 ? 'chunk' : 'trailer';
  }

  function takeBody(bytes: Buffer, from: number): number {
    const piece = bytes.subarray(from, Math.min(bytes.length, from + bytesLeft));
    pieces.push(piece);
    bytesLeft -= piece.length;
    lineBytes = 0;
    if (bytesLeft === 0) stage = stage === 'body' ? 'done' : 'chunk end';
    return from + piece.length;
  }

  function takeLine(bytes: Buffer, from: number): number {
    const end = bytes.indexOf(LINE_FEED, from) + 1 || bytes.length;
    lineBytes += end - from;
    if (lineBytes > MAX_HEADER_BYTES)
      throw new MalformedResponseError(`its headers are over the limit of ${MAX_HEADER_BYTES / 1024} kB`);
    line += bytes.toString('latin1', from, end);
    if (bytes[end - 1] !== LINE_FEED) return end;
    stage = afterLine(line.slice(0, line.endsWith('\r\n') ? -2 : -1));
    line = '';
    return end;
  }

  return {
    push(bytes) {
      let at = 0;
      while (at < bytes.length && stage !== 'done')
        at = stage === 'body' || stage === 'chunk' ? takeBody(bytes, at) : takeLine(bytes, at);
      if (at < bytes.length) isReusable = false;
      return stage === 'done';
    },
    pieces,
    get head() {
      return head;
    },
    get endsByClosing() {
      return stage === 'body' && bytesLeft === Infinity;
    },
    get isReusable() {
      return isReusable && stage === 'done';
    },
  };
}

function parseHead([statusLine = '', ...lines]: string[]): Head & { version: string; hasTwoFramings: boolean } {
  const [, version = '1.0', status = 200] = STATUS_LINE.exec(statusLine) ?? [];
  const text = lines.join('\n');
  if (text.includes('\0')) throw new MalformedResponseError('its headers hold a NUL');
  const fields = new Map<string, string[]>();
  // A line that starts with a space goes on with the one before. One that is no header is passed over.
  for (const line of text.replace(/\n[ \t]+/g, ' ').split(/[\r\n]/)) {
    const [, given, value = ''] = HEADER_LINE.exec(line) ?? [];
    if (!given) continue;
    const name = given.toLowerCase();
    const values = fields.get(name) ?? [];
    values.push(withoutPadding(value));
    fields.set(name, values);
  }
  const setCookies = fields.get('set-cookie') ?? [];
  fields.delete('set-cookie');
  const hasTwoFramings = CHUNKED.test(fields.get('transfer-encoding')?.join() ?? '') && fields.delete('content-length');
  const headers = Object.fromEntries([...fields].map(([name, values]) => [name, joinValues(name, values)]));
  return { version, hasTwoFramings, status: Number(status), headers, setCookies };
}

/** `trimEnd` would also take the byte A0, which ends letters such as "à" in UTF-8. */
function withoutPadding(value: string): string {
  let end = value.length;
  while (value[end - 1] === ' ' || value[end - 1] === '\t') end--;
  return value.slice(0, end);
}

function joinValues(name: string, given: string[]): string {
  if (name === 'content-type') return given.findLast((value) => /charset/i.test(value)) ?? given.at(-1) ?? '';
  if (!SINGLE_HEADERS.includes(name)) return given.join(', ');
  const values = name === 'content-length' ? given.flatMap((list) => list.split(',').map((one) => one.trim())) : given;
  if (new Set(values).size > 1) throw new MalformedResponseError(`its answer has two different ${name} headers`);
  return values[0] ?? '';
}
