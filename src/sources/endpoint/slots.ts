import { unescape } from 'node:querystring';
import type { HttpRequest } from '../../core/http.ts';
import type { Json } from '../../core/row.ts';
import { splitGraphql, writeArguments } from './graphql.ts';

/**
 * A request taken apart into its single values, wherever they are: in the path, the query, a `Range` header, a form
 * or JSON body, or in JSON, GraphQL or a query string inside any of those. Each key spells the way to its value:
 * `query?start`, `body$.variables.after`, `path#3`.
 */
export type Slots = Map<string, Json>;

/** New values for some slots; `undefined` takes one away. */
export type Changes = Map<string, Json | undefined>;

/** How a value sits in what holds it, under what name, and how many of that name came before. */
type Step = [kind: keyof typeof SIGNS, name: string, repeat?: number];
type Located = [steps: Step[], value: Json];

/** What stands before each kind of step in a key. A repeat follows its name, after `~`. */
const SIGNS = {
  part: '',
  piece: '#',
  field: '?',
  multipart: '&',
  json: '$',
  key: '.',
  index: '@',
  arguments: '!',
} as const;
const KINDS = ['piece', 'field', 'multipart', 'json', 'key', 'index', 'arguments'] as const;

/** Cuts `/list/page-2.json` so that its words and numbers each stand alone. */
const PATH_PIECES = /%[0-9a-f]{2}[^/.]*|[^/.=_\d%-][^/.=_\d-]*|\d+|./gis;
const QUERY_STRING = /^[\w.[\]%-]+=[^\s&]*(?:&[\w.[\]%-]+=[^\s&]*)+$/;
const MULTIPART_FIELD = /; name="([^"]*)"\r\n\r\n(.*?)\r\n--/gs;
const BOUNDARY = 'dredge-5f1c0b7a9e3d';

const under = (step: Step, entries: Located[]): Located[] => entries.map(([steps, value]) => [[step, ...steps], value]);

function keyOf(steps: Step[]): string {
  const escaped = (name: string): string =>
    name.replace(/[#?&$.@!~%]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return steps.map(([kind, name, repeat]) => SIGNS[kind] + escaped(name) + (repeat ? `~${repeat}` : '')).join('');
}

function stepsOf(key: string): Step[] {
  return key.split(/(?=[#?&$.@!])/).map((text) => {
    const kind = KINDS.find((each) => text.startsWith(SIGNS[each])) ?? 'part';
    const [name = '', repeat = 0] = text.slice(SIGNS[kind].length).split('~');
    return [kind, unescape(name), Number(repeat)];
  });
}

function fromJson(value: Json): Located[] {
  if (typeof value === 'string') return fromText(value);
  if (value === null || typeof value !== 'object' || Object.keys(value).length === 0) return [[[], value]];
  const kind = Array.isArray(value) ? 'index' : 'key';
  return Object.entries(value).flatMap(([name, child]) => under([kind, name], fromJson(child)));
}

function fromText(text: string): Located[] {
  if (QUERY_STRING.test(text)) return fromFields('field', new URLSearchParams(text));
  try {
    if (/^\s*[[{]/.test(text)) return under(['json', ''], fromJson(JSON.parse(text)));
  } catch {
    // Text that only starts like JSON is one value.
  }
  const parts = splitGraphql(text)?.flatMap((part, index) =>
    under(['piece', String(index)], typeof part === 'string' ? [[[], part]] : under(['arguments', ''], fromJson(part))),
  );
  return parts ?? [[[], text]];
}

function fromFields(kind: Step[0], fields: Iterable<[string, string]>): Located[] {
  const counts = new Map<string, number>();
  return [...fields].flatMap(([name, value]) => {
    const repeat = counts.get(name) ?? 0;
    counts.set(name, repeat + 1);
    return under([kind, name, repeat], fromText(value));
  });
}

function fromPieces(text: string): Located[] {
  return (text.match(PATH_PIECES) ?? []).map((piece, index) => [[['piece', String(index)]], piece]);
}

function fromBody({ body, headers }: HttpRequest): Located[] {
  const text = new TextDecoder().decode(body);
  const type = headers?.['content-type'] ?? '';
  if (type.startsWith('multipart/')) {
    const fields = [...text.matchAll(MULTIPART_FIELD)].map(([, name = '', value = '']): [string, string] => [
      name,
      value,
    ]);
    return fromFields('multipart', fields);
  }
  // Some clients send JSON under the type of a form, to spare a preflight request.
  const isForm = type.includes('urlencoded') && !/^\s*[[{]/.test(text);
  return isForm ? fromFields('field', new URLSearchParams(text)) : fromText(text);
}

export function slotsOf(request: HttpRequest): Slots {
  const url = new URL(request.url);
  const entries = [
    ...under(['part', 'path'], fromPieces(url.pathname)),
    ...under(['part', 'query'], fromFields('field', url.searchParams)),
    ...under(['part', 'range'], fromPieces(request.headers?.range ?? '')),
    ...under(['part', 'body'], request.body?.length ? fromBody(request) : []),
  ];
  return new Map(entries.map(([steps, value]) => [keyOf(steps), value]));
}

/** The entries by their first step, which is taken off. */
function grouped(entries: Located[]): [Step, Located[]][] {
  const groups = new Map<string, [Step, Located[]]>();
  for (const [[step, ...rest], value] of entries) {
    if (!step) continue;
    const group = groups.get(step.join()) ?? [step, []];
    group[1].push([rest, value]);
    groups.set(step.join(), group);
  }
  return [...groups.values()];
}

function toJson(entries: Located[]): Json {
  const groups = grouped(entries);
  const kind = groups[0]?.[0][0];
  if (kind === 'key') return Object.fromEntries(groups.map(([[, name], inner]) => [name, toJson(inner)]));
  if (kind === 'index') return groups.map(([, inner]) => toJson(inner));
  return kind ? toText(entries) : (entries[0]?.[1] ?? null);
}

function toText(entries: Located[]): string {
  const groups = grouped(entries);
  const [[kind] = [], inner = []] = groups[0] ?? [];
  const join = (separator: string, write: (name: string, text: string) => string): string =>
    groups.map(([[, name], value]) => write(name, toText(value))).join(separator);
  switch (kind) {
    case 'json':
      return JSON.stringify(toJson(inner));
    case 'arguments':
      return writeArguments(toJson(inner));
    case 'piece':
      return join('', (_name, text) => text);
    case 'field':
      return join('&', (name, text) => `${encodeURIComponent(name).replace('%24', '$')}=${encodeURIComponent(text)}`);
    case 'multipart': {
      const head = (name: string): string => `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"`;
      return `${join('', (name, text) => `${head(name)}\r\n\r\n${text}\r\n`)}--${BOUNDARY}--\r\n`;
    }
    default:
      return textOfJson(entries[0]?.[1]);
  }
}

/** The same request with some of its slots changed. */
export function withChanges(request: HttpRequest, changes: Changes): HttpRequest {
  const slots = [...new Map([...slotsOf(request), ...changes])];
  const entries = slots.flatMap(([key, value]): Located[] => (value === undefined ? [] : [[stepsOf(key), value]]));
  const parts = new Map(grouped(entries).map(([[, name], inner]) => [name, toText(inner)]));
  const url = new URL(request.url);
  url.pathname = parts.get('path') ?? '';
  url.search = parts.get('query') ?? '';
  const headers = { ...request.headers };
  if (headers.range) headers.range = parts.get('range') ?? '';
  if (headers['content-type']?.startsWith('multipart/'))
    headers['content-type'] = `multipart/form-data; boundary=${BOUNDARY}`;
  const body = parts.get('body');
  return { method: request.method, url: url.href, headers, ...(body ? { body: Buffer.from(body) } : {}) };
}

/** What turns one request's slots into another's. */
export function changesBetween(before: Slots, after: Slots): Changes {
  const keys = [...new Set([...before.keys(), ...after.keys()])];
  const changed = keys.filter((key) => JSON.stringify(before.get(key)) !== JSON.stringify(after.get(key)));
  return new Map(changed.map((key) => [key, after.get(key)]));
}

const isNamed = ([kind]: Step): boolean => kind === 'key' || kind === 'field' || kind === 'multipart';

/** A slot of this name in the same object or query as another. Null beside one that has no name. */
export function slotBeside(key: string, name: string): string | null {
  const steps = stepsOf(key);
  const last = steps.pop();
  if (!last || !isNamed(last)) return null;
  return keyOf([...steps, [last[0], last[1].replace(/(?<=\[)[^[]*(?=\]$)|^[^[]*$/, () => name)]]);
}

/** The slots that make one value with this one: those of the same object or list, unless that is the whole body. */
export function siblingsOf(key: string, slots: Slots): string[] {
  const steps = stepsOf(key).slice(0, -1);
  const name = steps.findLast(isNamed)?.[1];
  if (
    name === undefined ||
    /^(?:variables|params|requests|filters?|where|input)$/i.test(name) ||
    steps.at(-1)?.[0] === 'arguments'
  )
    return [key];
  return [...slots.keys()].filter((other) => keyOf(stepsOf(other).slice(0, steps.length)) === keyOf(steps));
}

/** An item of a list, or one of several parameters of one name. */
interface Item {
  index: number;
  /** False for the first parameter of its name, which may well be the only one allowed. */
  isList: boolean;
  /** The item so many places on, and the same slot within it. */
  at: (places: number) => { item: string; slot: string };
}

/** The items that a slot lies in, outermost first. */
export function itemsAround(key: string): Item[] {
  const steps = stepsOf(key);
  return steps.flatMap(([kind, name, repeat = 0], depth) => {
    if (kind !== 'index' && kind !== 'field') return [];
    const [, head, number, tail] = /^(.*?\[)(\d+)(\].*)$/.exec(name) ?? [];
    const index = kind === 'index' ? Number(name) : Number(number ?? repeat);
    const at = (places: number): { item: string; slot: string } => {
      const moved = index + places;
      const step: Step =
        kind === 'index' ? [kind, String(moved)] : head ? [kind, head + moved + tail] : [kind, name, moved];
      const item = keyOf([...steps.slice(0, depth), head ? [kind, head + moved] : step]);
      return { item, slot: keyOf(steps.with(depth, step)) };
    };
    return { index, at, isList: kind === 'index' || head !== undefined || repeat > 0 || name.endsWith('[]') };
  });
}

/** The nearest name above a slot; `#` for a piece of the path, which has none. */
export function slotNameOf(key: string): string {
  return stepsOf(key).findLast(isNamed)?.[1] ?? '#';
}

export function isInPath(key: string): boolean {
  return key.startsWith('path#');
}

export function textOfJson(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

/** A slot's value as a person would have typed it. Only the pieces of a path are still escaped. */
export function typedTextOf(key: string, value: Json | undefined): string {
  return isInPath(key) ? unescape(textOfJson(value)) : textOfJson(value);
}

/** A slot's value as a count, or NaN. */
export function countOf(value: Json | undefined): number {
  return /^\d{1,9}$/.test(textOfJson(value)) ? Number(value) : Number.NaN;
}

/** A value in the type that a slot already has. */
export function like(model: Json | undefined, value: string | number): Json {
  return typeof model === 'number' && String(Number(value)) === String(value) ? Number(value) : String(value);
}
