import { InputError, messageOf } from '../../core/errors.ts';
import type { Value } from '../../core/row.ts';
import { type InputTable, tidy } from './grid.ts';
import { nameColumn } from './header.ts';

interface Item {
  line: number;
  parsed: unknown;
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gi;

/** Parses JSON with its numbers as they are spelled, so that `12.50` and a 20-digit identifier keep every digit. */
function parse(text: string, place: string): unknown {
  try {
    JSON.parse(text);
  } catch (error) {
    throw new InputError(`${place} is not valid JSON (${messageOf(error)}). Write one object on each line.`);
  }
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`)));
}

function itemsOf(text: string, path: string, firstLine: number): Item[] {
  if (text.trimStart().startsWith('[')) {
    return (parse(text, path) as unknown[]).map((parsed, index) => ({ line: index + 1, parsed }));
  }
  return text
    .split('\n')
    .flatMap((source, index) =>
      source.trim() === ''
        ? []
        : [{ line: firstLine + index, parsed: parse(source, `${path}, line ${firstLine + index}`) }],
    );
}

function valueOf(parsed: unknown, place: string): Value {
  const texts = [parsed].flat().flatMap((item) => {
    if (item === null) return [];
    if (typeof item === 'string' || typeof item === 'boolean') return tidy(String(item)) || [];
    throw new InputError(`${place} holds nested data. Give a text, a number or a list of them.`);
  });
  if (texts.length === 0) return null;
  return Array.isArray(parsed) ? texts : (texts[0] ?? null);
}

function cellsOf({ line, parsed }: Item, path: string, expectedColumns: string[]): Map<string, Value> {
  if (typeof parsed !== 'object' || parsed === null || Array.isArray(parsed)) {
    throw new InputError(`${path}, line ${line} is not an object. Write each row as {"column": "value"}.`);
  }
  const cells = new Map<string, Value>();
  for (const [key, value] of Object.entries(parsed)) {
    const name = nameColumn(tidy(key), expectedColumns);
    if (cells.has(name)) throw new InputError(`${path}, line ${line}: two keys are named "${name}". Remove one.`);
    cells.set(name, valueOf(value, `${path}, line ${line}: "${key}"`));
  }
  return cells;
}

/** The table in JSON Lines, or in one JSON array of objects, where a row's `line` is its place in the array. */
export function readJson(text: string, path: string, expectedColumns: string[], firstLine = 1): InputTable {
  const rows = itemsOf(text, path, firstLine).map((item) => ({
    line: item.line,
    cells: cellsOf(item, path, expectedColumns),
  }));
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  if (columns.length === 0) throw new InputError(`${path} is empty. It needs one JSON object on each line.`);
  return {
    columns,
    rows: rows
      .filter(({ cells }) => cells.size > 0)
      .map(({ line, cells }) => ({
        line,
        values: Object.fromEntries(columns.map((column) => [column, cells.get(column) ?? null])),
      })),
  };
}
