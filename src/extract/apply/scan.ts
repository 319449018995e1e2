import type { Extent } from '../../html/tree.ts';
import type { Delimiters } from '../wrapper/model.ts';

/** The strings of a delimiter wrapper, without what it knows of the values. */
export type Pattern = Pick<Delimiters, 'head' | 'tail' | 'open' | 'close'> & {
  fields: { left: string; right: string }[];
};

/** The position just after a delimiter, or -1. One that the wrapper does not have is passed at once. */
export function skipPast(source: string, delimiter: string | undefined, from: number): number {
  if (delimiter === undefined || from < 0) return from;
  const position = source.indexOf(delimiter, from);
  return position < 0 ? -1 : position + delimiter.length;
}

/** The position of a delimiter, which may overlap with the one that follows it. */
export function skipTo(source: string, delimiter: string | undefined, from: number): number {
  return delimiter === undefined || from < 0 ? from : source.indexOf(delimiter, from);
}

/** Where each record's values stand in a source. The last record is short if a delimiter of it is missing. */
export function scan(source: string, { head, tail, open, close, fields }: Pattern): Extent[][] {
  const records: Extent[][] = [];
  let position = skipPast(source, head, 0);
  let end = -1;
  while (position >= 0) {
    if (end < position) end = tail === undefined ? Infinity : source.indexOf(tail, position);
    if (end < 0) end = Infinity;
    position = skipTo(source, fields[0]?.left, skipTo(source, open, position));
    if (position < 0 || position >= end) break;
    const record: Extent[] = [];
    records.push(record);
    for (const { left, right } of fields) {
      const start = skipPast(source, left, position);
      position = skipTo(source, right, start);
      if (position < 0) return records;
      record.push({ start, end: position });
    }
    position = skipTo(source, close, position);
  }
  return records;
}
