import type { OutputRow } from '../core/row.ts';
import type { Table } from '../index.ts';
import { printable, say } from './terminal.ts';

export type RowFormat = 'table' | 'csv' | 'jsonl';

const GUTTER = '  ';
/** A column squeezed below this shows too little to be of use, so later columns are left out instead. */
const NARROWEST_COLUMN = 12;
/** For output that goes to a log, which has no width of its own. */
const DEFAULT_WIDTH = 120;
/** Rows encoded at a time, so that a large table is never one string. */
const BATCH_SIZE = 1000;

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
const DOUBLE_WIDTH =
  /[\p{Emoji_Presentation}\p{sc=Han}\u1100-\u115f\u3000-\u33ff\uac00-\ud7a3\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6]/u;

/** How many cells of a terminal a text takes. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text) {
    if (!ZERO_WIDTH.test(character)) width += DOUBLE_WIDTH.test(character) ? 2 : 1;
  }
  return width;
}

/** The text padded to a width, or cut to it with an ellipsis. */
function fit(text: string, width: number): string {
  const spare = width - widthOf(text);
  if (spare >= 0) return text + ' '.repeat(spare);
  let kept = '';
  for (const character of text) {
    if (widthOf(kept + character) >= width) break;
    kept += character;
  }
  return fit(`${kept}…`, Math.max(width, 1));
}

function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' '));
}

function cellText(row: OutputRow, column: string): string {
  return Object.hasOwn(row, column) ? oneLine([row[column] ?? []].flat().join('; ')) : '';
}

/** The widths of as many leading columns as fit. Narrow columns keep theirs, and wide ones share the rest. */
function shareWidth(wanted: number[], available: number): number[] {
  const total = (widths: number[]): number =>
    widths.reduce((sum, width) => sum + width + GUTTER.length, -GUTTER.length);
  if (total(wanted) <= available) return wanted;
  const capped = (count: number, cap: number): number[] => wanted.slice(0, count).map((width) => Math.min(width, cap));
  let count = 1;
  while (count < wanted.length && total(capped(count + 1, NARROWEST_COLUMN)) <= available) count++;
  let cap = available;
  while (cap > 1 && total(capped(count, cap)) > available) cap--;
  return capped(count, cap);
}

/** Rows as aligned lines no wider than `width`, free of escape sequences. The last line names any columns left out. */
export function renderTable(
  rows: OutputRow[],
  columns: string[],
  width: number = process.stdout.columns || DEFAULT_WIDTH,
): string {
  if (columns.length === 0) return '';
  const header = columns.map(oneLine);
  const body = rows.map((row) => columns.map((column) => cellText(row, column)));
  const wanted = header.map((name, index) =>
    body.reduce((widest, cells) => Math.max(widest, widthOf(cells[index] ?? '')), widthOf(name)),
  );
  const widths = shareWidth(wanted, width);
  const rule = widths.map((columnWidth) => '─'.repeat(columnWidth));
  const lines = [header, rule, ...body].map((cells) =>
    widths.map((columnWidth, index) => fit(cells[index] ?? '', columnWidth)).join(GUTTER),
  );
  const leftOut = header.slice(widths.length);
  if (leftOut.length > 0) lines.push(fit(`No room for ${leftOut.length} more: ${leftOut.join(', ')}`, width));
  return lines.map((line) => line.trimEnd()).join('\n');
}

/** False if nobody reads any longer. */
export function print(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

/** Data stays exact in a pipe or file, but on a terminal it must not act as a command. */
function forStandardOutput(text: string): string {
  return process.stdout.isTTY ? printable(text) : text;
}

/** Prints a table on standard output. As `table` it is cut to fit a terminal, and left whole in a pipe. */
export async function printTable(given: Table, format: RowFormat): Promise<void> {
  if (format === 'table') {
    const batches: OutputRow[][] = [];
    for await (const batch of given.rows()) batches.push(batch);
    const all = batches.flat();
    if (all.length > 0)
      await print(`${renderTable(all, given.columns, process.stdout.isTTY ? undefined : Infinity)}\n`);
    return;
  }
  const { createTextEncoder, spellSetTypes } = await import('../index.ts');
  const { table, notices } = await spellSetTypes(given, format);
  const encoder = createTextEncoder(format, table.columns);
  await print(forStandardOutput(encoder.head));
  for await (const batch of table.rows()) if (!(await print(forStandardOutput(encoder.encode(batch))))) return;
  for (const notice of [...notices, ...encoder.notices()]) say(notice);
}

export function printRows(rows: OutputRow[], columns: string[], format: RowFormat): Promise<void> {
  function* batches(): Generator<OutputRow[]> {
    for (let start = 0; start < rows.length; start += BATCH_SIZE) yield rows.slice(start, start + BATCH_SIZE);
  }
  return printTable({ columns, rows: batches }, format);
}
