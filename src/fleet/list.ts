import { stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { withoutPasswords } from '../core/secrets/addresses.ts';
import { webAddress } from '../harvest/check-settings.ts';
import { isRecipePath } from '../harvest/recipes/path.ts';
import { readDelimited } from '../tables/read/delimited.ts';
import { tidy } from '../tables/read/grid.ts';
import { countExpected, type GridRow, isBlank } from '../tables/read/header.ts';
import { readJson } from '../tables/read/json.ts';
import { readContents } from '../tables/read/read.ts';

/** Names for the column of addresses, the likeliest first. */
const ADDRESS_COLUMNS = ['url', 'urls', 'search url', 'link', 'address', 'website', 'site'];
/** A `#` or `#12` before a separator belongs to a column of numbers. */
const COMMENT_LINE = /^[ \t]*"?#(?!\d*[,;\t|"]).*$/gm;
/** The same in a sheet's first cell. */
const COMMENT_CELL = /^#(?!\d*$)/;
const TRAILING_COMMENT = /\s#(?:\s.*)?$/;
/** Text that was meant as an address, and so is no title, however it is mistyped. */
const MEANT_AS_ADDRESS = /^(?:\S*(?::\/|\/\/)|www\.|https?:)/i;
const LIST_NAME = /^(?!https?:).*\.(?:txt|list|csv|tsv|xlsx?|jsonl?)$/i;
const LONGEST_QUOTE = 80;

/** Whether an argument names a file of addresses, and not an address. */
export async function isList(argument: string): Promise<boolean> {
  if (isRecipePath(argument)) return false;
  const found = await stat(argument).catch(() => null);
  return found ? !found.isDirectory() : LIST_NAME.test(argument);
}

/** The one address that a cell holds. Browsers would also take two run together, or one with words after it. */
function addressIn(cell: string): string | null {
  if (isRecipePath(cell) && !/[,;\t|]/.test(cell)) return cell;
  if (/\s|[,;|]https?:\/\/|^[^/:]*@/i.test(cell)) return null;
  try {
    const address = webAddress(cell);
    return /[,;"]/.test(new URL(address).host) ? null : address;
  } catch {
    return null;
  }
}

/** Text with one address on each line. It is not split, since an address may hold commas and semicolons. */
function gridOfLines(text: string): GridRow[] {
  return text.split('\n').map((line, index) => {
    const bare = tidy(line.replace(TRAILING_COMMENT, ''));
    return { line: index + 1, cells: [bare.replace(/[,;]$/, '').replace(/^["'<](.*)["'>]$/, '$1')] };
  });
}

/** Whether lines are bare addresses, and not the rows of a table under a header such as `url,name`. */
function isPlain(lines: GridRow[]): boolean {
  const first = lines.findIndex(({ cells }) => addressIn(cells[0] ?? ''));
  const above = lines.slice(0, first).map((row) => ({ ...row, cells: row.cells.join().split(/\s*[,;\t|]\s*/) }));
  return first !== -1 && !above.some((row) => row.cells.length > 1 && countExpected(row, ADDRESS_COLUMNS) > 0);
}

async function readGrid(path: string): Promise<GridRow[]> {
  const contents = await readContents(path, ADDRESS_COLUMNS);
  if ('sheet' in contents) return contents.sheet;
  if ('json' in contents) {
    const { columns, rows } = readJson(contents.json, path, ADDRESS_COLUMNS);
    const body = rows.map(({ line, values }) => ({ line, cells: columns.map((name) => String(values[name] ?? '')) }));
    return [{ line: 0, cells: columns }, ...body];
  }
  const text = contents.text.replace(COMMENT_LINE, '');
  const lines = gridOfLines(text);
  return !/\.[ct]sv$/i.test(path) && isPlain(lines) ? lines : readDelimited(text, path, ADDRESS_COLUMNS);
}

/** The column with the likeliest name among those that hold addresses, or else the only one that does. */
function chooseColumn(rows: GridRow[], header: GridRow | undefined, path: string): number {
  const holding = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, index) => (addressIn(cell) ? index : []))));
  const isNamed = (index: number, name: string): boolean =>
    countExpected({ line: 0, cells: [header?.cells[index] ?? ''] }, [name]) > 0;
  const [named] = ADDRESS_COLUMNS.flatMap((name) => [...holding].filter((index) => isNamed(index, name)));
  if (named !== undefined || holding.size <= 1) return named ?? [...holding][0] ?? 0;
  throw new InputError(`${path} has addresses in several columns. Put the name "url" above those to harvest.`);
}

function addressOf({ line, cells }: GridRow, column: number, header: GridRow | undefined, path: string): string {
  const cell = cells[column] ?? '';
  const address = addressIn(cell);
  if (!address) {
    const problem = cell ? `"${withoutPasswords(cell).slice(0, LONGEST_QUOTE)}" is not one web address` : 'no address';
    throw new InputError(`${path}, line ${line}: ${problem}. Mend the line, or start it with # to leave it out.`);
  }
  if (isRecipePath(address)) return isAbsolute(address) ? address : join(dirname(path), address);
  // A cell with no name above it may be the rest of an address that was cut at a comma.
  const mayBeCut = header
    ? cells.slice(header.cells.length).some(Boolean)
    : Boolean(cells[column + 1]) && new URL(address).href.includes('?');
  if (!mayBeCut) return address;
  throw new InputError(
    `${path}, line ${line}: cannot tell where the address ends. Put quotes round an address that holds the ` +
      'separator, and give every column a name in the first row.',
  );
}

/** The addresses in a list or table, in order. Throws an InputError that names the first line that holds none. */
export async function readAddresses(path: string): Promise<string[]> {
  const grid = (await readGrid(path)).filter((row) => !isBlank(row) && !COMMENT_CELL.test(row.cells[0] ?? ''));
  const start = grid.findIndex(({ cells }) => cells.some((cell) => MEANT_AS_ADDRESS.test(cell) || addressIn(cell)));
  if (start === -1) {
    throw new InputError(`${path} holds no web address. Give one on each line, or a table with a column named "url".`);
  }
  const above = grid.slice(0, start);
  const header = above.find((row) => countExpected(row, ADDRESS_COLUMNS) > 0) ?? above.at(-1);
  const rows = header ? grid.slice(grid.indexOf(header) + 1) : grid;
  const column = chooseColumn(rows, header, path);
  return rows.map((row) => addressOf(row, column, header, path));
}
