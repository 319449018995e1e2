import { stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { remember } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Query } from '../core/query.ts';
import { withoutPasswords } from '../core/secrets/addresses.ts';
import { webAddress } from '../harvest/check-settings.ts';
import { isRecipePath } from '../harvest/recipes/path.ts';
import { unguardFormula } from '../tables/cell-text.ts';
import { readDelimited } from '../tables/read/delimited.ts';
import { tidy } from '../tables/read/grid.ts';
import { countExpected, type GridRow, isBlankRow, nameColumn } from '../tables/read/header.ts';
import { readJson } from '../tables/read/json.ts';
import { readContents } from '../tables/read/read.ts';
import { uniqueNames } from '../tables/table.ts';

/** Names for the column of addresses, the likeliest first. */
const ADDRESS_COLUMNS = ['url', 'urls', 'search url', 'link', 'address', 'website', 'site', 'recipe'];
/** A `#` or `#12` before a separator belongs to a column of numbers. */
const COMMENT_LINE = /^[ \t]*"?#(?!\d*[,;\t|"]).*$/gm;
/** The same in a sheet's first cell. */
const COMMENT_CELL = /^#(?!\d*$)/;
const TRAILING_COMMENT = /\s#(?:\s.*)?$/;
/** Text that was meant as an address, and so is no title, however it is mistyped. */
const MEANT_AS_ADDRESS = /^(?:\S*(?::\/|\/\/)|www\.|https?:)/i;
const LIST_NAME = /^(?!https?:).*\.(?:txt|list|csv|tsv|xlsx?|jsonl?)$/i;
const LONGEST_QUOTE = 80;
/** The columns that say how to harvest a site. Any other is carried into its rows. */
const OWN_COLUMNS = ['name', 'set', 'recipe'];
/** A semicolon or a new line, and only before another `name=`, since a value may hold either. */
const NEXT_SETTING = /\s*[;\n]\s*(?=[^;=\n]+=)/;

/** A line of a list. */
export interface ListedSite {
  /** An address, or a recipe's file in its place. */
  url: string;
  /** Where the line is, for messages. */
  place?: string;
  name?: string;
  set?: Query;
  /** A recipe to use at that address. */
  recipe?: string;
  carry?: Record<string, string>;
}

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
  const recipes = [...holding].find((index) => isNamed(index, 'recipe'));
  if (recipes !== undefined && holding.size > 1) holding.delete(recipes);
  const [named] = ADDRESS_COLUMNS.flatMap((name) => [...holding].filter((index) => isNamed(index, name)));
  if (named !== undefined || holding.size <= 1) return named ?? [...holding][0] ?? 0;
  throw new InputError(`${path} has addresses in several columns. Put the name "url" above those to harvest.`);
}

function besideList(file: string, path: string): string {
  return isAbsolute(file) ? file : join(dirname(path), file);
}

function addressOf({ line, cells }: GridRow, column: number, header: GridRow | undefined, path: string): string {
  const cell = cells[column] ?? '';
  const address = addressIn(cell);
  if (!address) {
    const problem = cell ? `"${withoutPasswords(cell).slice(0, LONGEST_QUOTE)}" is not one web address` : 'no address';
    throw new InputError(`${path}, line ${line}: ${problem}. Mend the line, or start it with # to leave it out.`);
  }
  if (isRecipePath(address)) return besideList(address, path);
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

/** Fields to hold, as in `county=Kent; year=2024`. A field that is named twice gets both values. */
function settingsIn(cell: string, place: string): Query {
  const settings = new Map<string, string[]>();
  for (const part of cell.split(NEXT_SETTING).filter(Boolean)) {
    const [, name, value = ''] = /^([^=]+?)\s*=\s*(.*?);?$/s.exec(part) ?? [];
    if (!name) throw new InputError(`${place}: "${part}" sets no field. Write it as county=Kent; year=2024.`);
    remember(settings, name, () => []).push(value);
  }
  return Object.fromEntries([...settings].map(([name, values]) => [name, values.length > 1 ? values : values.join()]));
}

function siteOf(row: GridRow, column: number, header: GridRow | undefined, path: string): ListedSite {
  const place = `${path}, line ${row.line}`;
  // A title that stands over no address is no row of names.
  const names = header?.cells[column] ? header.cells.map((cell) => nameColumn(cell, OWN_COLUMNS)) : [];
  const cells = uniqueNames(names).flatMap((name, index) =>
    names[index] && index !== column ? [[name, unguardFormula(row.cells[index] ?? '')] as const] : [],
  );
  const { name = '', set = '', recipe = '', ...carry } = Object.fromEntries(cells);
  if (recipe && !isRecipePath(recipe))
    throw new InputError(`${place}: "${recipe.slice(0, LONGEST_QUOTE)}" is no recipe. Name a .yaml file.`);
  const url = recipe && !row.cells[column] ? besideList(recipe, path) : addressOf(row, column, header, path);
  return {
    url,
    place,
    ...(name && { name }),
    ...(set && { set: settingsIn(set, place) }),
    ...(recipe && !isRecipePath(url) && { recipe: besideList(recipe, path) }),
    ...(Object.keys(carry).length > 0 && { carry }),
  };
}

/** The sites in a list or table, in order. Throws an InputError that names the first line that holds none. */
export async function readSites(path: string): Promise<ListedSite[]> {
  const grid = (await readGrid(path)).filter((row) => !isBlankRow(row) && !COMMENT_CELL.test(row.cells[0] ?? ''));
  const start = grid.findIndex(({ cells }) => cells.some((cell) => MEANT_AS_ADDRESS.test(cell) || addressIn(cell)));
  if (start === -1) {
    throw new InputError(`${path} holds no web address. Give one on each line, or a table with a column named "url".`);
  }
  const above = grid.slice(0, start);
  const header = above.find((row) => countExpected(row, ADDRESS_COLUMNS) > 0) ?? above.at(-1);
  const rows = header ? grid.slice(grid.indexOf(header) + 1) : grid;
  const column = chooseColumn(rows, header, path);
  return rows.map((row) => siteOf(row, column, header, path));
}
