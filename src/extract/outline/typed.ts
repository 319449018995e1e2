import { greatest, shareOf } from '../../core/statistics.ts';
import { collapse } from '../../html/text.ts';
import { extentOfParts } from './extent.ts';
import { blockOf, isBold, type Part } from './part.ts';

/** A line of preformatted text as it was typed, with the stretch of it that each of its leaves has. */
export interface TypedLine {
  text: string;
  pieces: { leaf: Part; from: number; to: number }[];
}

/** A line of dashes. */
export const TYPED_RULE = /^[+| ]*(?:[-=_]{2,3}[ +|]+)*[-=_]{4}[-=_+| ]*$/;
/** A report's title and date take no more lines than this above its header. */
const HEADER_DISTANCE = 12;
/** A title that could be taken for the header stands no more lines above it. */
const TITLE_DISTANCE = 4;
/** So many blanks do not stand within a value. */
const WIDE_GUTTER = 2;
/** The share of the lines that must keep to the columns. The others are titles, notes and sums. */
const ALIGNED_SHARE = 0.75;

function isClear({ text }: TypedLine, at: number): boolean {
  return (text[at] ?? ' ') === ' ' || text[at] === '|';
}

/** The last place of the widest stretch that most lines keep clear, with their share. A narrower one parts a figure from its unit. */
function gutterIn(lines: TypedLine[], start: number, end: number): { cut: number; clearest: number } {
  const shares = Array.from({ length: end - start }, (_share, at) =>
    shareOf(lines, (line) => isClear(line, start + at)),
  );
  const clearest = greatest(shares);
  let [cut, width, widest] = [-1, 0, 0];
  shares.forEach((share, at) => {
    width = share === clearest ? width + 1 : 0;
    if (width > 0 && width >= Math.min(widest, WIDE_GUTTER)) [cut, widest] = [start + at, Math.max(width, widest)];
  });
  return { cut, clearest };
}

/** Where a header's columns are parted: between each two titles, at a place that the lines under it keep clear. */
function cutsUnder(header: TypedLine, rule: TypedLine | undefined, lines: TypedLine[]): number[] {
  const dashes = [...(rule?.text.matchAll(/[-=_]+/g) ?? [])];
  const words = dashes.length > 1 ? dashes : [...header.text.matchAll(/[^ |]+/g)];
  return words.slice(1).flatMap(({ index: end, 0: word }, before) => {
    const from = words[before]?.index ?? 0;
    const start = from + (words[before]?.[0].length ?? 0);
    const { cut, clearest } = gutterIn(lines, start, end);
    // One space may as well stand within a title, unless a value starts right under the next word, or ends with it beside another.
    const showsBoth = (line: TypedLine): boolean =>
      !isClear(line, end) ||
      (line.text.startsWith('  ', start) &&
        /\S/.test(line.text.slice(from, start)) &&
        !isClear(line, end + word.length - 1) &&
        isClear(line, end + word.length));
    const isParted = dashes.length > 1 || end - start > 1 || (clearest === 1 && lines.some(showsBoth));
    return isParted && clearest >= ALIGNED_SHARE ? cut : [];
  });
}

/** A cut never parts a word. One that is set off, and starts past the title on the left, is the next column's. */
function cutIn(line: TypedLine, cut: number, header: TypedLine): number {
  let [start, end] = [cut, cut];
  while (!isClear(line, end)) end++;
  while (end > cut && start > 0 && !isClear(line, start - 1)) start--;
  const isSetOff = start >= header.text.slice(0, cut).trimEnd().length && line.text.startsWith('  ', start - 2);
  return isSetOff ? start : end;
}

function rowOf({ text, pieces }: TypedLine, cuts: number[], tag: 'td' | 'th'): Part {
  const cells = [0, ...cuts].map((start, column) => {
    const end = cuts[column] ?? text.length;
    const leaves = pieces.flatMap(({ leaf, from, to }): Part[] => {
      const [first, last] = [Math.max(from, start), Math.min(to, end)];
      const own = collapse(text.slice(first, Math.max(first, last)).replace(/^\s*\||\|\s*$/g, ''));
      return own ? [{ ...leaf, text: own, gap: 0, spaced: leaf.spaced || first === start }] : [];
    });
    return blockOf(tag, leaves);
  });
  return { ...blockOf('tr', cells), extent: extentOfParts(pieces.map(({ leaf }) => leaf)) };
}

/** A line that may be the header, with the columns that it would give. */
interface Heading {
  header: TypedLine;
  index: number;
  cuts: number[];
  /** It is bold, or has dashes under it. */
  isSetOff: boolean;
}

function keepsTo(cuts: number[], line: TypedLine): boolean {
  return cuts.every((cut) => isClear(line, cut));
}

function headingAt(lines: TypedLine[], index: number): Heading | null {
  const header = lines[index];
  if (!header || /\d{2}|:/.test(header.text) || !/\p{L}/u.test(header.text)) return null;
  const rule = lines.slice(index + 1, index + 2).find(({ text }) => TYPED_RULE.test(text));
  const body = lines.slice(index + 1).filter(({ pieces }) => pieces.length > 0);
  // A line of one short text, such as a total, says nothing of the columns. All others count, so that their order does not.
  const sample = body.filter(({ text }) => text.trimEnd().length * 3 > header.text.trimEnd().length);
  // With no dashes under it and no bold, a header is told from a record by having no figures.
  const isSetOff = rule !== undefined || isBold(header.pieces.map(({ leaf }) => leaf));
  if (!isSetOff && (body.length < 2 || shareOf(sample, ({ text }) => /\d{2}/.test(text)) < ALIGNED_SHARE)) return null;
  const cuts = cutsUnder(header, rule, sample);
  const fits = cuts.length >= (rule ? 1 : 2) && shareOf(sample, (line) => keepsTo(cuts, line)) >= ALIGNED_SHARE;
  return fits ? { header, index, cuts, isSetOff } : null;
}

/** The first line that fits as the header, unless it is a title with a page number: one below it names many more columns. */
function headingOf(lines: TypedLine[]): Heading | null {
  let chosen: Heading | null = null;
  for (let index = 0; index < HEADER_DISTANCE && index <= (chosen?.index ?? index) + TITLE_DISTANCE; index++) {
    const next = headingAt(lines, index);
    const columns = chosen ? chosen.cuts.length + 1 : 0;
    if (next && next.cuts.length + 1 >= (next.isSetOff ? columns + 1 : columns * 2)) chosen = next;
  }
  return chosen;
}

/** Makes a table of preformatted text whose lines keep to the columns of a header line, and gives that table. */
export function tabulateTyped(block: Part, typed: TypedLine[]): Part | null {
  const lines = typed.filter(({ text }) => /\S/.test(text));
  const heading = lines.some(({ text }) => text.includes('\t')) ? null : headingOf(lines);
  if (!heading) return null;
  const { header, index, cuts } = heading;
  const above = lines.slice(0, index).filter(({ pieces }) => pieces.length > 0);
  // A printout of several sheets has its title on each, with another number.
  const wordingOf = ({ text }: TypedLine): string => collapse(text).replace(/\d+/g, '9');
  const titles = new Set(above.map(wordingOf));
  const below = lines.slice(index + 1).filter(({ pieces }) => pieces.length > 0);
  const isTitle = (line: TypedLine, at: number): boolean =>
    below.slice(at + 1, at + 1 + above.length).some(({ text }) => text === header.text) && titles.has(wordingOf(line));
  const isSpaced = (line: TypedLine): boolean =>
    line.text.length > (cuts[0] ?? 0) + 1 &&
    (keepsTo(cuts, line) || (line.text.trim().match(/ {2,}/g)?.length ?? 0) * 2 >= cuts.length);
  const rows = below
    .filter((line, at) => !isTitle(line, at))
    .map((line) =>
      rowOf(
        line,
        isSpaced(line) ? cuts.map((cut) => cutIn(line, cut, header)) : [],
        line.text === header.text ? 'th' : 'td',
      ),
    );
  const table = blockOf('table', [blockOf('tbody', [rowOf(header, cuts, 'th'), ...rows])]);
  block.children = [
    ...above.map(({ pieces }) =>
      blockOf(
        'p',
        pieces.map(({ leaf }) => leaf),
      ),
    ),
    table,
  ];
  return table;
}
