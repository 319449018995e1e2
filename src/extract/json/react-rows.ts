import type { Payload } from './payload.ts';

/** A row of React's stream: its number, and for a long text its length in bytes. */
const ROW = /^([\da-f]*):(?:T([\da-f]+),)?/;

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
export function parseReactRows(text: string, parseJson: (text: string) => Payload | undefined): Payload | undefined {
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
