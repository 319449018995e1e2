import { containing } from '../../core/words/match.ts';
import { SUM } from '../../core/words/records.ts';
import type { Page } from '../../html/page.ts';
import { type Box, textOf, viewOf } from '../../html/view.ts';
import { countsClaimedIn, mentionsResults } from '../lists/counts.ts';
import { leftAtEdges, passedOver } from '../lists/edges.ts';
import { isLone } from '../lists/grid.ts';
import { looseLines } from '../lists/paragraphs.ts';
import { isControl } from '../outline/controls.ts';
import { isWithheld } from '../outline/folded.ts';
import { leftOfGrids } from '../outline/grids.ts';
import { outlineOf } from '../outline/outline.ts';
import { leavesIn, type Outline, type Part, rangeOf, type Siblings, textIn } from '../outline/part.ts';
import { tagSignatureOf } from '../outline/withheld.ts';
import { quoted } from '../wording.ts';
import type { Aligned } from './align.ts';

/** Fewer texts between records are headings or advertisements. */
const FEWEST = 3;
/** A last row with less text says nothing that a record could. */
const LEAST_TEXT = 16;

/** A notice stops naming further blocks at this length. */
const LONGEST_NOTICE = 600;
const AT_EDGE = 'Text at the start or end of the list';

const saysSum = containing(SUM);

/** A sentence about rows at the end of the records' table that are neither records nor a count, a sum or a pager. */
function lastRowsLeft(outline: Outline, runs: Siblings[]): string | null {
  const last = runs.at(-1)?.at(-1);
  if (last?.tag !== 'tr' || !last.parent || last.to === last.parent.to) return null;
  const left = last.parent.children.filter((row) => {
    if (row.from < last.to || !isLone(row)) return false;
    const text = textIn(outline, row);
    const hasCaption = ({ tag, link, text: own }: Part): boolean =>
      isControl(tag) || (link !== null && own.length < LEAST_TEXT / 2);
    return (
      text.length >= LEAST_TEXT &&
      !leavesIn(outline, row).some(hasCaption) &&
      !saysSum.test(text) &&
      !mentionsResults.test(text) &&
      countsClaimedIn(text).length === 0
    );
  });
  return left[0] ? `Text at the end of the table, such as ${quoted(textIn(outline, left[0]))}, is in no row.` : null;
}

/**
 * A sentence about text that stands between most of the records, differs each time, and is in none of their rows. It
 * belongs to them, but nothing tells whether to the one before it or the one after. In running text, one such
 * paragraph is enough.
 */
function unplacedText(outline: Outline, runs: Siblings[], records: Aligned[]): string | null {
  const texts = new Set<string>();
  const loose = new Set(looseLines(outline, runs).map(({ from }) => from));
  let lost: string | undefined;
  for (let at = 1; at < runs.length; at++) {
    const [before, after] = [runs[at - 1], runs[at]];
    const gap = before && after && { from: rangeOf(before).to, to: after[0].from };
    if (!gap || gap.from >= gap.to) continue;
    const fields = records.slice(at - 1, at + 1).flatMap((record) => [...record.values()]);
    const placed = fields.flatMap((field) => field.texts).join(' ');
    const isLeft = leavesIn(outline, gap).some(({ text }) => /[\p{L}\p{N}]{3}/u.test(text) && !placed.includes(text));
    if (isLeft) texts.add(textIn(outline, gap));
    if (isLeft && loose.has(gap.from)) lost ??= textIn(outline, gap);
  }
  const [first = ''] = lost ? [lost] : texts;
  if (!lost && texts.size < Math.max(FEWEST, runs.length / 2)) return lastRowsLeft(outline, runs);
  return `Text between the records, such as ${quoted(first)}, is in no row. A wrapper can be taught to take it.`;
}

/** A sentence about the entries that a grid has no room for, or that a calendar shows for the months around its own. */
function entriesLeft(runs: Siblings[]): string | null {
  const left = leftOfGrids(runs);
  const [more] = left.flatMap((grid) => grid.more);
  if (more) return `Some cells have more entries than they show, such as ${quoted(more)}.`;
  const entry = left.find(({ stray }) => stray)?.stray;
  return entry
    ? `Entries for another month than the calendar's, such as ${quoted(entry)}, are read only from that month's page.`
    : null;
}

/** A sentence about hidden rows like the records, which are left out because nothing on the page would show them. */
function withheldRows(page: Page, runs: Siblings[]): string | null {
  const view = viewOf(page);
  const lists = new Map(runs.map(([{ node, parent }]) => [parent?.node, node]));
  const withheldBeside = ({ element, children }: Box): Box[] => {
    const record = lists.has(element) && children.find((child) => child.element === lists.get(element));
    return record
      ? children.filter((row) => isWithheld(view, row) && tagSignatureOf(row) === tagSignatureOf(record))
      : [];
  };
  const last = view.boxes
    .filter(({ children }) => children.length > 2)
    .flatMap(withheldBeside)
    .at(-1);
  if (!last) return null;
  return `Rows that the page hides, with no sign of a way to show them, are left out, such as ${quoted(textOf(view, last))}.`;
}

/**
 * What is said of text that is in no row, with what a page adds. One example does for most kinds. A block at the edge of a
 * list may be a record after all, so each page's are named.
 */
export function withUnplaced(known: string | null, page: Page, runs: Siblings[], records: Aligned[]): string | null {
  const outline = outlineOf(page);
  const hasExample = known !== null && !known.startsWith(AT_EDGE);
  const example = hasExample
    ? null
    : (unplacedText(outline, runs, records) ?? withheldRows(page, runs) ?? entriesLeft(runs));
  const edges = (known?.length ?? 0) < LONGEST_NOTICE ? [...leftAtEdges(runs), ...passedOver(outline, runs)] : [];
  const names = [...new Set(edges.map((block) => quoted(textIn(outline, rangeOf(block)))))].filter(
    (name) => !known?.includes(name),
  );
  const atEdges = names.length > 0 && `${AT_EDGE} is unlike the records, and is in no row: ${names.join(', ')}.`;
  return [example, known, atEdges].filter(Boolean).join(' ') || null;
}
