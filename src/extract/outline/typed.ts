import { shareOf } from '../../core/statistics.ts';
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
/** The share of the lines that must keep to the columns. The others are titles, notes and sums. */
const ALIGNED_SHARE = 0.75;

function isClear({ text }: TypedLine, at: number): boolean {
  return (text[at] ?? ' ') === ' ' || text[at] === '|';
}

/** Where a header's columns are parted: between each two titles, the last place that the lines under it keep clear. */
function cutsUnder(header: TypedLine, rule: TypedLine | undefined, lines: TypedLine[]): number[] {
  const dashes = [...(rule?.text.matchAll(/[-=_]+/g) ?? [])];
  const words = dashes.length > 1 ? dashes : [...header.text.matchAll(/[^ |]+/g)];
  const cuts: number[] = [];
  words.slice(1).forEach(({ index: end }, before) => {
    const start = (words[before]?.index ?? 0) + (words[before]?.[0].length ?? 0);
    let [cut, clearest] = [-1, 0];
    for (let at = start; at < end; at++) {
      const share = shareOf(lines, (line) => isClear(line, at));
      if (share >= clearest) [cut, clearest] = [at, share];
    }
    // One space may as well stand within a title, unless a value starts right under the next word.
    const isParted =
      dashes.length > 1 || end - start > 1 || (clearest === 1 && lines.some((line) => !isClear(line, end)));
    if (isParted && clearest >= ALIGNED_SHARE) cuts.push(cut);
  });
  return cuts;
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

/** Makes a table of preformatted text whose lines keep to the columns of a header line, and gives that table. */
export function tabulateTyped(block: Part, typed: TypedLine[]): Part | null {
  const lines = typed.filter(({ text }) => /\S/.test(text));
  if (lines.some(({ text }) => text.includes('\t'))) return null;
  for (const [index, header] of lines.slice(0, HEADER_DISTANCE).entries()) {
    if (/\d{2}|:/.test(header.text) || !/\p{L}/u.test(header.text)) continue;
    const rule = lines.slice(index + 1, index + 2).find(({ text }) => TYPED_RULE.test(text));
    const body = lines.slice(index + 1).filter(({ pieces }) => pieces.length > 0);
    // A line of one short text, such as a total, says nothing of the columns. All others count, so that their order does not.
    const sample = body.filter(({ text }) => text.trimEnd().length * 3 > header.text.trimEnd().length);
    // With no dashes under it and no bold, a header is told from a record by having no figures.
    const isSetOff = rule !== undefined || isBold(header.pieces.map(({ leaf }) => leaf));
    if (!isSetOff && (body.length < 2 || shareOf(sample, ({ text }) => /\d{2}/.test(text)) < ALIGNED_SHARE)) continue;
    const cuts = cutsUnder(header, rule, sample);
    const isAligned = (line: TypedLine): boolean => cuts.every((cut) => isClear(line, cut));
    if (cuts.length < (rule ? 1 : 2) || shareOf(sample, isAligned) < ALIGNED_SHARE) continue;
    const isSpaced = (line: TypedLine): boolean =>
      line.text.length > (cuts[0] ?? 0) + 1 &&
      (isAligned(line) || (line.text.trim().match(/ {2,}/g)?.length ?? 0) * 2 >= cuts.length);
    const rows = body.map((line) =>
      rowOf(
        line,
        isSpaced(line) ? cuts.map((cut) => cutIn(line, cut, header)) : [],
        line.text === header.text ? 'th' : 'td',
      ),
    );
    const table = blockOf('table', [blockOf('tbody', [rowOf(header, cuts, 'th'), ...rows])]);
    const above = lines.slice(0, index).map(({ pieces }) =>
      blockOf(
        'p',
        pieces.map(({ leaf }) => leaf),
      ),
    );
    block.children = [...above.filter(({ children }) => children.length > 0), table];
    return table;
  }
  return null;
}
