import { countsOf, groupBy } from '../../core/collections.ts';
import { median, shareOf } from '../../core/statistics.ts';
import {
  ancestorsOf,
  isHeading,
  LINE,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  Spacing,
  TEXT,
  textIn,
} from '../outline/part.ts';
import { isHeadingLine } from './heading-lines.ts';
import { kindOfLink } from './linked.ts';
import { isRuledOff } from './runs.ts';

// Where a list is typed as running text, a line of a record may be a paragraph of its own in one record and not in the
// next. Such a line is unlike the records in markup, so only its place tells whose it is.

const SAMPLE = 30;
const FEWEST_RECORDS = 3;
/** What this share of the records do is the list's custom. */
const USUAL_SHARE = 0.6;
/** Lines are worded alike if so many characters at their starts differ only in figures. */
const OPENING = 8;
const TEXT_BLOCKS = new Set(['p', 'div', 'ul', 'ol', 'blockquote', LINE]);
const SENTENCE = /^(?:\S+ ){4}.*[.!?…]["”»)]?$| \p{L}\p{Ll}{4,}[.!?]$|.{8}。$/u;
const LABELLED = /^\p{L}[^:：]{0,30}[:：] ?\S/u;

function linesIn(parts: Part[]): Part[] {
  return parts.flatMap((part) => linesOf(part));
}

function isTyped([opener]: Siblings): boolean {
  const isBare =
    opener.tag === 'div' && opener.classes.length === 0 && opener.children.every(({ node, block }) => !block || !node);
  return opener.tag === 'p' || opener.tag === LINE || isHeading(opener) || isBare;
}

/** What the records of one list are usually like. */
interface Custom {
  outline: Outline;
  lines: number;
  classes: Set<string>;
  /** Whether a part starts as they do. Null where nothing sets their first lines off. */
  opens: ((part: Part) => boolean) | null;
  /** Whether a part is a sentence or has a label, as their first lines do not. */
  goesOn: (part: Part) => boolean;
  /** Whether it begins with the words of their further lines. */
  echoes: (part: Part) => boolean;
}

function customOf(outline: Outline, records: Siblings[]): Custom | null {
  const sample = records.slice(0, SAMPLE);
  if (records.length < FEWEST_RECORDS || !sample.every(isTyped)) return null;
  const share = (test: (part: Part) => boolean): number => shareOf(sample, ([opener]) => test(opener));
  const firstLine = (part: Part): string => textIn(outline, linesOf(part)[0] ?? part);
  const starts = [
    isHeading,
    (part: Part) => / b\b/.test(outline.leaves[part.from]?.look ?? ''),
    (part: Part) => Boolean(outline.leaves[part.from]?.link),
  ].filter((test) => share(test) >= USUAL_SHARE);
  const readings = [SENTENCE, LABELLED].filter((form) => share((part) => form.test(firstLine(part))) < 1 - USUAL_SHARE);
  const wordingOf = (part: Part): string => firstLine(part).replace(/\d+/g, '9').slice(0, OPENING);
  const wordings = countsOf(sample.flatMap((record) => [...new Set(linesIn(record).slice(1).map(wordingOf))]));
  return {
    outline,
    lines: median(sample.map((record) => linesIn(record).length)),
    classes: new Set(sample.flat().flatMap(({ classes }) => classes)),
    opens: starts.length > 0 ? (part) => starts.some((test) => test(part)) : null,
    goesOn: (part) => readings.some((form) => form.test(firstLine(part))),
    echoes: (part) =>
      (wordings.get(wordingOf(part)) ?? 0) * 2 >= sample.length &&
      share((opener) => wordingOf(opener) === wordingOf(part)) < 1 - USUAL_SHARE,
  };
}

/** Whether a block that is in no record is plain text, and no heading, pager or advertisement. */
function isPlainText({ outline, classes }: Custom, part: Part): boolean {
  const leaves = leavesIn(outline, part);
  return (
    TEXT_BLOCKS.has(part.tag) &&
    part.classes.every((name) => classes.has(name)) &&
    leaves.some(({ link, text }) => !link && /[\p{L}\p{N}]{2}/u.test(text)) &&
    leaves.every((leaf) => leaf.tag === TEXT && (!leaf.link || kindOfLink(leaf) !== null)) &&
    !isHeadingLine(outline, part)
  );
}

/** Whether what was taken for a record is one sentence, where records have three lines or more. */
function isStub({ outline, lines }: Custom, record: Siblings): boolean {
  return lines > 2 && linesIn(record).length === 1 && SENTENCE.test(textIn(outline, record[0]));
}

/** Whether what was taken for a record is the rest of the one before. To join two records loses one, so it takes two signs. */
function isRest(custom: Custom, record: Siblings, isLacking: boolean): boolean {
  const { lines, opens, goesOn, echoes } = custom;
  const [opener] = record;
  if (opens?.(opener) || linesIn(record).length >= lines) return false;
  return [opens !== null, isLacking, goesOn(opener), echoes(opener), isStub(custom, record)].filter(Boolean).length > 1;
}

/** Whether what was taken for the first or last record is a sentence of the page's own, without a record's start or link. */
function isRemark(custom: Custom, record: Siblings): boolean {
  const { outline, lines, opens, goesOn } = custom;
  const [opener] = record;
  if (opens?.(opener) || lines < 2 || linesIn(record).length > 1 || !goesOn(opener)) return false;
  const leaves = leavesIn(outline, opener);
  if (isStub(custom, record)) return !leaves.some((leaf) => kindOfLink(leaf) !== null || /\d{3}/.test(leaf.text));
  return (
    opens !== null &&
    SENTENCE.test(textIn(outline, opener)) &&
    leaves.every(({ link, text }) => !link && !/\d/.test(text))
  );
}

/** The records among some siblings, each with its further lines. */
function gather(custom: Custom, records: Siblings[]): Siblings[] {
  const siblings = records[0]?.[0].parent?.children ?? [];
  const byOpener = new Map(records.map((record) => [record[0], record]));
  const members = new Set(records.flat());
  // Some records are put together from parts of several places, or of none.
  if (siblings.filter((part) => members.has(part)).length < members.size) return records;
  const end = siblings.findLastIndex((part) => members.has(part));
  const above = siblings[siblings.findIndex((part) => members.has(part)) - 1];
  // Plain lines head groups where one stands above the first record too.
  const isGrouped = above !== undefined && isPlainText(custom, above) && !custom.goesOn(above);
  const isRuled = records.at(-1)?.[0].gap === Spacing.rule;
  const addedTags = new Set<string>();
  const isOwn = (part: Part, at: number, isLacking: boolean): boolean => {
    const goesOn = custom.goesOn(part) || custom.echoes(part);
    if (!isPlainText(custom, part) || (custom.opens?.(part) && !goesOn)) return false;
    if (isLacking) return true;
    // Where no rule closes the last record, the page may go on with words of its own.
    if (at > end && !addedTags.has(part.tag) && !(isRuled && isRuledOff(part))) return false;
    return goesOn || (!isGrouped && linesOf(part).length < custom.lines);
  };
  const gathered: Siblings[] = [];
  let open: Siblings | undefined;
  for (const [at, part] of siblings.entries()) {
    const record = byOpener.get(part);
    if (!record && members.has(part)) continue;
    const parts = record ?? [part];
    const isLacking = open !== undefined && linesIn([...open, ...parts]).length <= custom.lines;
    const isNear = part.gap < (isLacking ? Spacing.rule : Spacing.blank);
    if (open && isNear && (record ? isRest(custom, record, isLacking) : isOwn(part, at, isLacking))) {
      open.push(...parts);
      if (!isLacking) addedTags.add(part.tag);
    } else {
      const isAtEdge = !open && (gathered.length === 0 || at === end);
      open = record && !(isAtEdge && isRemark(custom, record)) ? [...record] : undefined;
      if (open) gathered.push(open);
    }
  }
  return gathered;
}

/** The records of running text, each with the lines after it that were left out or taken for records of their own. */
export function withOwnLines(outline: Outline, records: Siblings[]): Siblings[] {
  const custom = customOf(outline, records);
  if (!custom) return records;
  const sections = [...groupBy(records, ([{ parent }]) => parent).values()];
  return sections.flatMap((section) => gather(custom, section)).sort(([left], [right]) => left.from - right.from);
}

/** The blocks of plain text that follow a record of running text, before the next, and are in neither. */
export function looseLines(outline: Outline, records: Siblings[]): Part[] {
  const custom = customOf(outline, records);
  if (!custom) return [];
  return records.slice(1).flatMap(([next], at) => {
    const { to } = rangeOf(records[at] ?? [next]);
    const leaf = to < next.from ? outline.leaves[to] : undefined;
    const block = leaf && ancestorsOf(leaf).findLast((part) => part.from === to && part.to <= next.from);
    return block && isPlainText(custom, block) ? block : [];
  });
}
