import type { HttpResponse } from '../../core/http.ts';
import { memoize } from '../../core/memoize.ts';
import { decodeData, type Page } from '../../html/page.ts';
import { parseDelimited } from './delimited.ts';
import { parseScriptData } from './script.ts';

/** JSON whose numbers are kept as they were written, so that `1.50` and a 19-digit id lose nothing. */
export type Payload = string | boolean | null | Payload[] | { [key: string]: Payload };

/** The keys that lead to a part of a payload. */
export type Path = string[];

/** Answers keep their rows and totals within a few levels of the top. */
const MAX_DEPTH = 8;
/** A longer array holds rows. A shorter one may hold the answers to several searches. */
const MAX_ANSWERS = 5;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/** A row of React's stream: its number, and for a long text its length in bytes. */
const ROW = /^([\da-f]*):(?:T([\da-f]+),)?/;

function parseJson(text: string): Payload | undefined {
  try {
    return JSON.parse(text.replace(STRING_OR_NUMBER, (token, number) => (number ? `"${number}"` : token)));
  } catch {
    return undefined;
  }
}

/** React writes a reference to another row, or a value that JSON lacks, as a text that starts with `$`. */
function resolved(value: Payload, rows: Map<string, Payload>): Payload {
  if (Array.isArray(value)) return value.map((item) => resolved(item, rows));
  if (typeof value === 'object' && value !== null)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolved(item, rows)]));
  if (typeof value !== 'string' || !value.startsWith('$')) return value;
  if (value === '$undefined') return null;
  const row = rows.get(value.slice(1));
  return typeof row === 'string' ? row : value.replace(/^\$(?:[Dn]|(?=\$))/, '');
}

/** An answer in the format of React's server functions, as an object with a key for each row. Undefined for any other. */
function parseReactRows(text: string, parseJson: (text: string) => Payload | undefined): Payload | undefined {
  const bytes = Buffer.from(text);
  const rows = new Map<string, Payload>();
  const texts = new Map<string, Payload>();
  for (let at = 0; at < bytes.length; ) {
    const [head, id = '', length] = ROW.exec(bytes.toString('latin1', at, at + 32)) ?? [];
    if (!head) return undefined;
    const start = at + head.length;
    const end = length ? start + Number.parseInt(length, 16) : bytes.indexOf('\n', start);
    const body = bytes.toString('utf8', start, end < 0 ? undefined : end);
    if (length) texts.set(id, body);
    else rows.set(id, parseJson(body) ?? null);
    at = end < 0 ? bytes.length : end + Number(!length);
  }
  return rows.size > 0 ? resolved(Object.fromEntries(rows), texts) : undefined;
}

/** What an answer holds: its JSON, also from inside a script or React's stream, the rows of its CSV, or else its text. */
function parsePayload(source: string): Payload {
  const text = source.trim();
  const rows = /^[\da-f]*:/.test(text) ? parseReactRows(source.trimStart(), parseJson) : undefined;
  const table = rows ?? parseDelimited(source);
  if (table) return table;
  const start = text.search(/[[{<]/);
  if (start < 0 || text[start] === '<') return text;
  const json = text.slice(start, Math.max(text.lastIndexOf(']'), text.lastIndexOf('}')) + 1);
  const payload = parseJson(json) ?? parseScriptData(text, parseJson) ?? text;
  // ASP.NET services answer with their JSON as one string.
  const wrapped = at(payload, ['d']);
  return typeof wrapped === 'string' && /^[[{]/.test(wrapped) ? (parseJson(wrapped) ?? payload) : payload;
}

export const payloadOf = memoize(
  ({ body, headers }: HttpResponse): Payload => parsePayload(decodeData(body, headers['content-type'])),
);

/** The same for a document that is already text. */
export const payloadIn = memoize((page: Page): Payload => parsePayload(page.source));

export function isJson(page: Page): boolean {
  return isContainer(payloadIn(page));
}

export function isContainer(value: Payload | undefined): value is Payload[] | { [key: string]: Payload } {
  return typeof value === 'object' && value !== null;
}

export function at(payload: Payload | undefined, path: Path): Payload | undefined {
  let value = payload;
  for (const key of path) {
    value = isContainer(value) && Object.hasOwn(value, key) ? (value as Record<string, Payload>)[key] : undefined;
  }
  return value;
}

/** Every part of a payload with its path, outer ones first, without going into long lists. */
export function partsOf(payload: Payload, path: Path = []): [Path, Payload][] {
  const isOpened =
    isContainer(payload) && path.length < MAX_DEPTH && !(Array.isArray(payload) && payload.length > MAX_ANSWERS);
  const inner = isOpened ? Object.entries(payload).flatMap(([key, value]) => partsOf(value, [...path, key])) : [];
  return [[path, payload], ...inner];
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((key, index) => path[index] === key);
}
