import { InputError } from '../../core/errors.ts';
import type { Row, Value } from '../../core/row.ts';
import { unflatten, unguardFormula } from '../cell-text.ts';
import { findHeader, type GridRow, isBlankRow, nameColumn } from './header.ts';

/** A table that a user gave. */
export interface InputTable {
  columns: string[];
  /** Each row has every column, with null for an empty cell. `line` is its line in the file or its row in the sheet. */
  rows: { line: number; values: Row }[];
}

/** A cell without the differences that its author cannot see. */
export function tidy(cell: string): string {
  return cell.normalize('NFC').replaceAll('\u00a0', ' ').trim();
}

function valueOf(cell: string): Value {
  return cell === '' ? null : unflatten(unguardFormula(cell));
}

function checkNames(names: string[], header: GridRow, path: string): void {
  const seen = new Set<string>();
  for (const name of names.filter(Boolean)) {
    if (seen.has(name)) {
      throw new InputError(`${path}, line ${header.line}: two columns are named "${name}". Rename or remove one.`);
    }
    seen.add(name);
  }
}

function checkFits(row: GridRow, names: string[], header: GridRow, path: string): void {
  const stray = row.cells.findIndex((cell, index) => cell !== '' && !names[index]);
  if (stray === -1) return;
  throw new InputError(
    `${path}, line ${row.line}: "${row.cells[stray]}" is in column ${stray + 1}, which has no name in the header on ` +
      `line ${header.line}. Name the column, put quotes round a value that holds the separator, or leave an empty ` +
      'line under a title.',
  );
}

/** The table in a grid of cells: the header, and the rows under it that are not empty. */
export function tableOfGrid(grid: GridRow[], path: string, expectedColumns: string[]): InputTable {
  const header = findHeader(grid, expectedColumns);
  if (!header) throw new InputError(`${path} is empty. It needs a row of column names, and rows of values under it.`);
  return tableUnder(header, grid, path, expectedColumns);
}

export function tableUnder(header: GridRow, grid: GridRow[], path: string, expectedColumns: string[]): InputTable {
  const names = header.cells.map((cell) => nameColumn(unguardFormula(cell), expectedColumns));
  checkNames(names, header, path);

  const rows = grid
    .filter((row) => row.line > header.line && !isBlankRow(row))
    .map((row) => {
      checkFits(row, names, header, path);
      const entries = names.map((name, index) => [name, valueOf(row.cells[index] ?? '')] as const);
      return { line: row.line, values: Object.fromEntries(entries.filter(([name]) => name !== '')) };
    });
  return { columns: names.filter(Boolean), rows };
}
