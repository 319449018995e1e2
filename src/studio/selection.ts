import { own } from '../core/collections.ts';
import { folded } from '../core/folding.ts';
import { textsOf } from '../core/row.ts';
import { type ColumnType, convert, createColumnReader, parseColumnType } from '../core/values/index.ts';
import type { Table } from '../index.ts';
import type { GridRow, Selection } from './contract.ts';

const COLLATOR = new Intl.Collator('en', { numeric: true });
/** What has no accent to take off, with what people type for it. */
const TYPED_AS = new Map(
  Object.entries({
    o: 'ø',
    l: 'ł',
    d: 'đð',
    h: 'ħ',
    i: 'ı',
    ae: 'æ',
    oe: 'œ',
    ss: 'ß',
    th: 'þ',
    σ: 'ς',
    "'": '‘’ʼʻ`',
    '"': '“”„',
    '-': '‐‑‒–—−',
  }).flatMap(([typed, signs]) => Array.from(signs, (sign) => [sign, typed] as const)),
);
const HARD_TO_TYPE = new RegExp(`[${[...TYPED_AS.keys()].join('')}]`, 'g');
/** The ways to read a column whose values leave a doubt, likeliest first. */
const READINGS = ['number:.', 'number:,', 'date:DMY', 'date:MDY', 'date:YMD'].map(parseColumnType);

/** Which rows, in which order. The hidden columns are not searched. */
type Wish = Pick<Selection, 'search' | 'sort' | 'direction'> & { hidden: string[] };

/** Rows in memory, to be searched and sorted. */
export interface RowIndex {
  select(wish: Wish): GridRow[];
}

function searchable(text: string): string {
  return folded(text.normalize('NFKC')).replace(HARD_TO_TYPE, (sign) => TYPED_AS.get(sign) ?? sign);
}

/** How to read a column's texts. An order must be given even where an export would leave them as they are. */
function typeOf(texts: string[], set: ColumnType | undefined): ColumnType {
  if (set?.kind === 'text') return set;
  const reader = createColumnReader(set);
  for (const text of texts) reader.add(text);
  const { type, doubt } = reader.reading();
  if (!doubt) return type;
  // 1,003 beside 991 is a whole number too.
  const meritOf = (reading: ColumnType): number =>
    texts.reduce((sum, text) => {
      const value = convert(text, reading);
      return sum + (value === null ? 0 : texts.length + Number(Number.isInteger(value)));
    }, 0);
  const merits = READINGS.map((reading) => (set && set.kind !== reading.kind ? -1 : meritOf(reading)));
  return READINGS[merits.indexOf(Math.max(...merits))] ?? type;
}

/** The place of each distinct text. Amounts or dates go by value; whatever else is among them follows, then empty cells. */
function ranksOf(texts: string[], sign: number, set: ColumnType | undefined): Map<string, number> {
  const distinct = [...new Set(texts)].filter(Boolean);
  const type = typeOf(distinct, set);
  const values = new Map(distinct.map((text) => [text, convert(text, type)]));
  const valued = distinct.filter((text) => values.get(text) !== null);
  const words = distinct.filter((text) => values.get(text) === null);
  valued.sort((left, right) => sign * ((values.get(left) ?? 0) - (values.get(right) ?? 0)));
  words.sort((left, right) => sign * COLLATOR.compare(left, right));
  return new Map([...valued, ...words, ''].map((text, rank) => [text, rank]));
}

/** The positions of the rows in sorted order. */
function orderOf(rows: GridRow[], { sort, direction }: Wish, types: Table['types']): number[] {
  const positions = [...rows.keys()];
  if (!sort) return positions;
  const texts = rows.map(({ values }) => textsOf(own(values, sort))[0]?.trim() ?? '');
  const ranks = ranksOf(texts, direction === 'ascending' ? 1 : -1, own(types, sort));
  const keys = Uint32Array.from(texts, (text) => ranks.get(text) ?? 0);
  return positions.sort((left, right) => (keys[left] ?? 0) - (keys[right] ?? 0));
}

/** All that a row shows: in a change, the old values too. */
function shownTextOf({ values, change }: GridRow, hidden: string[]): string {
  const cells = [...Object.entries(values), ...Object.entries(change?.old ?? {})];
  return cells.flatMap(([column, value]) => (hidden.includes(column) ? [] : textsOf(value))).join('\n');
}

/** Remembers the answer for the last key: scrolling asks for the same selection again and again. */
function lastOnly<Result>(): (key: unknown[], compute: () => Result) => Result {
  let last: { key: string; result: Result } | undefined;
  return (parts, compute) => {
    const key = JSON.stringify(parts);
    if (last?.key !== key) last = { key, result: compute() };
    return last.result;
  };
}

/** `types` are those that the user has set. */
export function indexRows(rows: GridRow[], types?: Table['types']): RowIndex {
  const [orders, haystacks, selections] = [lastOnly<number[]>(), lastOnly<string[]>(), lastOnly<GridRow[]>()];

  function matcher({ search, hidden }: Wish): (position: number) => boolean {
    const words = searchable(search).match(/\S+/g);
    if (!words) return () => true;
    const texts = haystacks(hidden, () => rows.map((row) => searchable(shownTextOf(row, hidden))));
    return (position) => words.every((word) => texts[position]?.includes(word));
  }

  return {
    select(wish) {
      const { search, sort, direction, hidden } = wish;
      return selections([search, sort, direction, hidden], () => {
        const order = orders([sort, direction], () => orderOf(rows, wish, types));
        return order.filter(matcher(wish)).flatMap((position) => rows[position] ?? []);
      });
    },
  };
}
