import type { Extent } from '../../html/tree.ts';
import type { Delimiters } from '../wrapper.ts';
import { type Pattern, scan, skipPast, skipTo } from '../apply/delimiters.ts';

/** A source, and where the values of all its records stand. */
export interface LabelledSource {
  source: string;
  records: Extent[][];
}

/** A delimiter is made of whole tags, words and signs, since parts of those agree only by chance. */
const TOKEN = /<\/?[a-z!][^<>]{0,200}>|<\/?[a-z]\w*|&#?\w+;|[\p{L}\p{N}]+|\s+|[^]/giu;
const MAX_LENGTH = 600;
/** Bounds on the search: the tokens in a head, tail, open or close, and the candidates for each delimiter. */
const MAX_TOKENS = 3;
const MAX_SIDE_CANDIDATES = 40;
const MAX_FRAME_CANDIDATES = 300;
/** A head or tail is looked for this many characters from the list. */
const FRAME_REACH = 10_000;

/** The ends of a text, shortest first. */
function endsOf(text: string, side: 'left' | 'right'): string[] {
  const near = side === 'left' ? text.slice(-MAX_LENGTH) : text.slice(0, MAX_LENGTH);
  const starts = [...near.matchAll(/<\/?\w+|&#?\w+;|[\p{L}\p{N}]+|\s+|[^]/gu)].map(({ index }) => index);
  const ends =
    side === 'left'
      ? starts.reverse().map((start) => near.slice(start))
      : [...starts.slice(1), near.length].map((end) => near.slice(0, end));
  // A lone sign, or half a tag, is tried only after the ends that say more.
  const isTelling = (end: string): boolean =>
    side === 'left' ? /^(?:<|\p{L})/u.test(end) : /[>"']$|^\s*[^\s<]/.test(end);
  return [...ends.filter(isTelling), ...ends.filter((end) => !isTelling(end))].filter(Boolean);
}

/** The stretches of a few tokens in a text. */
function piecesOf(text: string, nearest: 'start' | 'end'): string[] {
  const tokens = text.match(TOKEN) ?? [];
  const pieces = tokens.flatMap((_, start) =>
    Array.from({ length: MAX_TOKENS }, (__, extra) => tokens.slice(start, start + extra + 1).join('')),
  );
  const telling = pieces.filter((piece) => piece === piece.trim() && /<|\p{L}{3}/u.test(piece));
  return [...new Set(nearest === 'end' ? telling.reverse() : telling)]
    .slice(0, MAX_FRAME_CANDIDATES)
    .sort((one, other) => Number(!one.startsWith('<')) - Number(!other.startsWith('<')));
}

function everyRecord(pages: LabelledSource[], test: (source: string, record: Extent[]) => boolean): boolean {
  return pages.every(({ source, records }) => records.every((record) => test(source, record)));
}

function findRight(pages: LabelledSource[], field: number): string | undefined {
  const { source = '', records = [] } = pages[0] ?? {};
  const [value, next] = records[0]?.slice(field) ?? [];
  return endsOf(source.slice(value?.end, next?.start), 'right').find((right) =>
    everyRecord(pages, (text, record) => text.indexOf(right, record[field]?.start) === record[field]?.end),
  );
}

/** The left delimiters that stand before all of a field's values, and not earlier in their records. */
function findLefts(pages: LabelledSource[], field: number): string[] {
  const { source = '', records = [] } = pages[0] ?? {};
  const before = source.slice(records[0]?.[field - 1]?.end ?? 0, records[0]?.[field]?.start);
  return endsOf(before, 'left').filter((left) =>
    everyRecord(pages, (text, record) => {
      const start = record[field]?.start ?? 0;
      return skipPast(text, left, record[field - 1]?.end ?? start - left.length) === start;
    }),
  );
}

/** Whether the pattern leads from a position to a record. */
function leadsTo(source: string, { open, fields }: Pattern, from: number, record: Extent[] | undefined): boolean {
  return skipPast(source, fields[0]?.left, skipTo(source, open, from)) === record?.[0]?.start;
}

function fitsStart(pages: LabelledSource[], pattern: Pattern): boolean {
  return pages.every(({ source, records }) => leadsTo(source, pattern, skipPast(source, pattern.head, 0), records[0]));
}

function fitsBetween(pages: LabelledSource[], pattern: Pattern): boolean {
  return pages.every(({ source, records }) =>
    records
      .slice(1)
      .every((record, index) =>
        leadsTo(source, pattern, skipTo(source, pattern.close, records[index]?.at(-1)?.end ?? 0), record),
      ),
  );
}

function fitsAll(pages: LabelledSource[], pattern: Pattern): boolean {
  return pages.every(({ source, records }) => JSON.stringify(scan(source, pattern)) === JSON.stringify(records));
}

function withHeadAndTail(pages: LabelledSource[], pattern: Pattern): Pattern | undefined {
  const { source = '', records = [] } = pages[0] ?? {};
  const head = piecesOf(source.slice(0, records[0]?.[0]?.start).slice(-FRAME_REACH), 'end').find((each) =>
    fitsStart(pages, { ...pattern, head: each }),
  );
  if (head === undefined) return undefined;
  const tails = piecesOf(source.slice(records.at(-1)?.at(-1)?.end).slice(0, FRAME_REACH), 'start');
  const tail = tails.find(
    (each) => pages.every((page) => page.source.includes(each)) && fitsAll(pages, { ...pattern, head, tail: each }),
  );
  return tail === undefined ? undefined : { ...pattern, head, tail };
}

/** The patterns with an open and a close that lead from each record to the next. */
function* withOpenAndClose(pages: LabelledSource[], pattern: Pattern): Generator<Pattern> {
  const { source = '', records = [] } = pages.find((page) => page.records.length > 1) ?? {};
  const between = source.slice(records[0]?.at(-1)?.end, records[1]?.[0]?.start);
  const closes = piecesOf(between, 'start').slice(0, MAX_SIDE_CANDIDATES);
  for (const open of piecesOf(between, 'end').slice(0, MAX_SIDE_CANDIDATES)) {
    const close = closes.find((each) => fitsBetween(pages, { ...pattern, open, close: each }));
    if (close !== undefined) yield { ...pattern, open, close };
  }
}

/** The field for which no delimiter holds, by its place in the record; or none, if it is the list that cannot be bounded. */
export interface DelimiterFailure {
  class?: undefined;
  field?: number;
}

/** The wrapper of the simplest class that gives exactly the labelled records, as in Kushmerick's induction. */
export function searchDelimiters(pages: LabelledSource[]): (Pattern & Pick<Delimiters, 'class'>) | DelimiterFailure {
  const sides = (pages[0]?.records[0] ?? []).map((_, field) => ({
    lefts: findLefts(pages, field),
    right: findRight(pages, field),
  }));
  const field = sides.findIndex(({ lefts, right }) => lefts.length === 0 || right === undefined);
  if (field >= 0) return { field };
  // Only the first field's left delimiter depends on what lies around the records.
  const [first, ...rest] = sides.map(({ lefts, right = '' }) => ({ left: lefts[0] ?? '', right }));
  const plain = (sides[0]?.lefts ?? [])
    .slice(0, MAX_SIDE_CANDIDATES)
    .map((left): Pattern => ({ fields: [{ right: '', ...first, left }, ...rest] }));
  const between = plain.filter((pattern) => fitsBetween(pages, pattern));
  const framed = (): Pattern[] =>
    plain.slice(0, MAX_TOKENS).flatMap((pattern) => [...withOpenAndClose(pages, pattern)]);
  const exact = (pattern: Pattern): Pattern | undefined => (fitsAll(pages, pattern) ? pattern : undefined);
  const bounded = (pattern: Pattern): Pattern | undefined => withHeadAndTail(pages, pattern);
  const classes = [
    ['LR', () => between, exact],
    ['HLRT', () => between, bounded],
    ['OCLR', framed, exact],
    ['HOCLRT', framed, bounded],
  ] as const;
  for (const [name, candidates, complete] of classes) {
    for (const candidate of candidates()) {
      const pattern = complete(candidate);
      if (pattern) return { class: name, ...pattern };
    }
  }
  return {};
}
