import Papa from 'papaparse';
import { InputError } from '../../core/errors.ts';
import { tidy } from './grid.ts';
import { findHeader, type GridRow, HEADER_SEARCH_ROWS } from './header.ts';

/** Where two fit equally, the earlier wins: commas also turn up in names and as decimal marks. */
const SEPARATORS = ['\t', ';', ',', '|'];
/** The first line by which a file tells Excel its separator. */
const SEPARATOR_LINE = /^"?sep=([\t;,|])"?[\t;,| ]*$/i;

/** Drops the spaces in `a, "b"`, which would hide the quotes. Quoted cells are matched whole, and so stay as they are. */
function closeUpQuotes(text: string, separator: string): string {
  return text.replace(new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1$2');
}

export function splitRows(
  text: string,
  separator: string,
  { preview = 0, firstLine = 1 } = {},
): { grid: GridRow[]; badQuoteLine?: number } {
  const options = { delimiter: separator, newline: '\n', preview } as const;
  const { data, errors } = Papa.parse<string[]>(closeUpQuotes(text, separator), options);
  let nextLine = firstLine;
  const grid = data.map((cells) => {
    const line = nextLine;
    nextLine += cells.join('').split('\n').length;
    return { line, cells: cells.map(tidy) };
  });
  const [error] = errors;
  return { grid, badQuoteLine: error && (grid[error.row ?? 0]?.line ?? firstLine) };
}

/** How many of the first rows are as wide as the header under this separator; none if the header is one cell. */
function countAgreeingRows(text: string, separator: string, expectedColumns: string[]): number {
  const { grid } = splitRows(text, separator, { preview: HEADER_SEARCH_ROWS });
  const width = findHeader(grid, expectedColumns)?.cells.length ?? 0;
  return width > 1 ? grid.filter((row) => row.cells.length === width).length : 0;
}

function guessSeparator(text: string, path: string, expectedColumns: string[]): string {
  const counts = SEPARATORS.map((separator) => countAgreeingRows(text, separator, expectedColumns));
  const most = Math.max(...counts);
  const byName = /\.csv$/i.test(path) ? ',' : '\t';
  return most > 0 ? (SEPARATORS[counts.indexOf(most)] ?? byName) : byName;
}

/** The separator that a text declares or uses, and the text without the declaration. */
export function separatorOf(
  text: string,
  path: string,
  expectedColumns: string[],
): { separator: string; body: string } {
  const [firstLine = ''] = text.split('\n', 1);
  const declared = SEPARATOR_LINE.exec(firstLine)?.[1];
  if (declared) return { separator: declared, body: text.slice(firstLine.length) };
  return { separator: guessSeparator(text, path, expectedColumns), body: text };
}

export function unclosedQuote(path: string, line: number): InputError {
  return new InputError(
    `${path}, line ${line}: a value starts with a quote but does not end with one. ` +
      'Put quotes round the whole value, and double each quote inside it.',
  );
}

/** The cells of CSV or TSV text whose lines end in `\n`, with whichever separator it uses. */
export function readDelimited(text: string, path: string, expectedColumns: string[]): GridRow[] {
  const { separator, body } = separatorOf(text, path, expectedColumns);
  const { grid, badQuoteLine } = splitRows(body, separator);
  if (badQuoteLine === undefined) return grid;
  throw unclosedQuote(path, badQuoteLine);
}
