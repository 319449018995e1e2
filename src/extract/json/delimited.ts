import Papa from 'papaparse';
import { shareOf } from '../../core/statistics.ts';

/** A message of a line or two may have as many commas in each. */
const MIN_LINES = 3;
/** The lines that tell a table from a script, before all of a large file is parsed. */
const SAMPLE = 50;
/** The share of the lines that have as many cells as the first. Some programs leave out empty cells at the end. */
const EVEN_SHARE = 0.5;
/** How markup, JSON and scripts begin. */
const CODE = /^\s*(?:[[<]|\/[/*])|^.*(?:\{|[=(:]\s*\[)/;

function linesOf(text: string, preview: number): string[][] | null {
  const delimitersToGuess = ['\t', ';', ',', '|'];
  const { data, errors } = Papa.parse<string[]>(text, { delimitersToGuess, skipEmptyLines: 'greedy', preview });
  const width = data[0]?.length ?? 0;
  const isEven = shareOf(data, ({ length }) => length === width) >= EVEN_SHARE;
  return errors.length === 0 && data.length >= MIN_LINES && width > 1 && isEven ? data : null;
}

/** Whether a first line is unlike the others. In doubt it is a row: a junk row shows, and a lost one does not. */
function isHeader(first: string[], rest: string[][]): boolean {
  const shapeOf = (cell: string): string => cell.replace(/\d+/g, '0').replace(/\p{L}+/gu, 'a');
  const votes = first.map((name, column) => {
    const cells = rest.flatMap((line) => line[column] || []);
    if (name === '' || cells.length === 0) return 0;
    if (cells.includes(name) || (/\d/.test(name) && cells.some((cell) => shapeOf(cell) === shapeOf(name)))) return -1;
    const marks = [/\d/, /[@/]/].filter((mark) => !mark.test(name) && cells.every((cell) => mark.test(cell)));
    return Number(marks.length > 0 || new Set(cells).size * 2 <= cells.length);
  });
  return votes.filter((vote) => vote > 0).length > votes.filter((vote) => vote < 0).length;
}

/** The rows of a CSV or TSV file, as JSON would hold them: objects under a header, or else arrays. Null for other text. */
export function parseDelimited(text: string): Record<string, string>[] | string[][] | null {
  const lines = CODE.test(text) || !linesOf(text, SAMPLE) ? null : linesOf(text, 0);
  const [first = [], ...rest] = lines ?? [];
  if (!lines || !isHeader(first, rest)) return lines;
  const nameOf = (name: string | undefined, column: number): string =>
    name?.trim() && first.indexOf(name) === column ? name.trim() : `${name?.trim() || 'column'}_${column + 1}`;
  return rest.map((cells) => Object.fromEntries(cells.map((cell, column) => [nameOf(first[column], column), cell])));
}

/** The column of a CSV or TSV file that a place in it belongs to, as the separators before it in its line. */
export function separatorsBefore(text: string, position: number): string {
  const before = text.slice(text.lastIndexOf('\n', position) + 1, position);
  return before.replace(/"[^"]*(?:"|$)|[^\t;,|]/g, '');
}
