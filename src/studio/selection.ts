import { folded } from '../core/folding.ts';
import { type Row, textsOf } from '../core/row.ts';
import { convert, createColumnReader } from '../core/values/index.ts';
import type { GridRow, Selection } from './contract.ts';

const COLLATOR = new Intl.Collator('en', { numeric: true });

/** Rows in memory, to be searched and sorted. */
export interface RowIndex {
  select(selection: Omit<Selection, 'table'>): GridRow[];
}

function firstText(values: Row, column: string): string {
  return (Object.hasOwn(values, column) && textsOf(values[column])[0]) || '';
}

/** For each distinct text, a number that puts it in order: as an amount or a date where all are such, or else as words. */
function ranksOf(texts: string[]): Map<string, number> {
  const distinct = [...new Set(texts)].filter(Boolean);
  const reader = createColumnReader();
  for (const text of distinct) reader.add(text);
  const type = reader.type();
  if (type.kind !== 'text')
    return new Map(distinct.map((text) => [text, convert(text.trim(), type) ?? -Number.MAX_VALUE]));
  return new Map(distinct.sort(COLLATOR.compare).map((text, rank) => [text, rank]));
}

/** The positions of the rows in sorted order. Empty cells come last, whatever the direction. */
function orderOf(rows: GridRow[], { sort, direction }: Omit<Selection, 'table'>): number[] {
  const positions = [...rows.keys()];
  if (!sort) return positions;
  const texts = rows.map(({ values }) => firstText(values, sort));
  const ranks = ranksOf(texts);
  const sign = direction === 'ascending' ? 1 : -1;
  const keys = Float64Array.from(texts, (text) => (text ? sign * (ranks.get(text) ?? 0) : Number.MAX_VALUE));
  return positions.sort((left, right) => (keys[left] ?? 0) - (keys[right] ?? 0));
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

export function indexRows(rows: GridRow[]): RowIndex {
  const [orders, selections] = [lastOnly<number[]>(), lastOnly<GridRow[]>()];
  let haystacks: string[] | undefined;

  function matcher(search: string): (position: number) => boolean {
    const words = folded(search).match(/\S+/g);
    if (!words) return () => true;
    const texts = (haystacks ??= rows.map(({ values }) => folded(Object.values(values).flat().join('\n'))));
    return (position) => words.every((word) => texts[position]?.includes(word));
  }

  return {
    select(selection) {
      const { search, sort, direction } = selection;
      return selections([search, sort, direction], () => {
        const order = orders([sort, direction], () => orderOf(rows, selection));
        return order.filter(matcher(search)).map((position) => rows[position] as GridRow);
      });
    },
  };
}
