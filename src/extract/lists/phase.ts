import { best, countsOf } from '../../core/collections.ts';
import { median, shareOf } from '../../core/statistics.ts';
import {
  isBold,
  isHeading,
  LINE,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  type Siblings,
  Spacing,
  textIn,
} from '../outline/part.ts';
import { createMarker, isSeparator, type Mark } from './marks.ts';
import { cutRuns, makeOf } from './runs.ts';

// Runs of siblings are just as regular wherever they are cut, so a list may be cut with each title at the end of the
// record before. Only the way that people read tells: a title opens a record, and a rule or a blank line closes one.

const FEWEST_RECORDS = 3;
/** What this share of the records do is the list's custom. */
const USUAL_SHARE = 0.6;
/** Titles name their records, so at least this share of them differ. "In stock" and "Read more" do not. */
const DISTINCT_SHARE = 0.6;
/** A record's start is sought so many siblings before the place where it was cut. */
const FURTHEST = 4;
const TYPED_TAGS = new Set(['p', 'div', 'ul', 'ol', 'blockquote', LINE]);
const LABELLED = /^\p{L}[^:：]{0,30}[:：]/u;

interface Cut {
  records: Siblings[];
  marks: Mark[];
}

/** How strongly a sibling's first line is set off as a title: 2 as a heading, 1 in bold or as a link, else 0. */
export function titleRank(outline: Outline, part: Part): number {
  if (isHeading(part)) return 2;
  const line = linesOf(part)[0] ?? part;
  const leaves = leavesIn(outline, line).filter(({ text }) => text);
  const text = textIn(outline, line);
  const isName = /\p{L}{2}/u.test(text) && !/[:：]$/.test(text);
  return Number(isName && (isBold(leaves) || leaves.every(({ link }) => link)));
}

/** How many siblings before a place its record really starts, or 0. */
function leadAt(outline: Outline, siblings: Part[], at: number): number {
  const opener = siblings[at];
  if (!opener || opener.gap === Spacing.rule) return 0;
  const rank = titleRank(outline, opener);
  const isLabelled = (part: Part): boolean => LABELLED.test(textIn(outline, part));
  for (let lead = 1; lead <= FURTHEST; lead++) {
    const part = siblings[at - lead];
    if (!part || !(isHeading(part) || TYPED_TAGS.has(part.tag))) break;
    const own = titleRank(outline, part);
    const isSetOff = part.gap >= Spacing.blank && part.gap > opener.gap;
    if (isSetOff) return own >= rank && (own > 0 || !outline.leaves[opener.from]?.link) ? lead : 0;
    // Further up, a title may stand in the middle of its record, under a date. It never stands amid labelled lines.
    const isNear = opener.gap < Spacing.blank || isHeading(part);
    const isOverAll = lead === 1 || siblings.slice(at - lead + 1, at + 1).every(isLabelled);
    if (own > rank && isNear && isOverAll && linesOf(part).length === 1) return lead;
  }
  return 0;
}

/** The marks that tell some siblings from the others among them, best first. */
function marksOfOpeners(outline: Outline, siblings: Part[], openers: Set<Part>): Mark[] {
  const marker = createMarker(outline);
  const worth = new Map<Mark, number>();
  for (const sibling of siblings) {
    const own = new Set<Mark>();
    marker(sibling, (mark) => own.add(mark));
    for (const mark of own) worth.set(mark, (worth.get(mark) ?? 0) + (openers.has(sibling) ? 1 : -1));
  }
  const ranked = [...worth]
    .filter(([, value]) => value >= USUAL_SHARE * openers.size)
    .sort(([, left], [, right]) => right - left);
  const top = ranked[0]?.[1] ?? 0;
  return ranked
    .filter(([mark, value]) => value === top || (isSeparator(mark) && value + 1 === top))
    .map(([mark]) => mark);
}

/** A list whose records start where a reader sees them start. */
export function inPhase(outline: Outline, list: Cut): Cut {
  const { records } = list;
  const parent = records[0]?.[0].parent;
  // A bare list of values is seldom all of a record.
  const isRun = ([opener, next]: Siblings): boolean => !!next || (opener.tag === 'ul' && opener.classes.length === 0);
  if (!parent || records.length < FEWEST_RECORDS || shareOf(records, isRun) < 1 - USUAL_SHARE) return list;
  if (records.some(([opener]) => opener.parent !== parent)) return list;
  const siblings = parent.children;
  const placeOf = new Map(siblings.map((part, at) => [part, at]));
  const places = records.map(([opener]) => placeOf.get(opener) ?? 0);
  const leads = places.map((at) => leadAt(outline, siblings, at));
  if (shareOf(leads.slice(1), (lead) => lead > 0) < USUAL_SHARE) return list;
  const lead = Math.floor(median(leads.filter(Boolean)));
  const starts = places.flatMap((at, index) => siblings[at - (leads[index] || lead)] ?? []);
  const [make] = best([...countsOf(starts.map(makeOf))], ([, count]) => count) ?? [];
  const titles = starts.filter((part) => makeOf(part) === make);
  const [title] = titles;
  if (!title || titles.length < USUAL_SHARE * records.length) return list;
  if (new Set(titles.map((part) => textIn(outline, part))).size < DISTINCT_SHARE * titles.length) return list;
  // If the lines end their records after all, the first record has none above it.
  const isSetOff = titleRank(outline, title) > 0;
  const [top = 0, next = 0] = places;
  const above = siblings[top - (leads[0] || lead)];
  const isAbove =
    above !== undefined && makeOf(above) === make && (leads[0] !== 0 || lead === 1 || title.gap >= Spacing.blank);
  const holdsOwn = isSetOff && records[0]?.slice(0, -1).some((part) => makeOf(part) === make);
  const isIntroduction = makeOf(siblings[top] ?? title) !== makeOf(siblings[next] ?? title);
  if (!isAbove && !holdsOwn && !isIntroduction) return list;
  const stretch = siblings.slice(isAbove ? placeOf.get(above) : top, (places.at(-1) ?? 0) + 1);
  const openers = new Set(isSetOff ? stretch.filter((part) => makeOf(part) === make) : titles);
  const marks = marksOfOpeners(outline, stretch, openers);
  const cut = [...openers].map((part) => placeOf.get(part) ?? 0);
  const recut = cutRuns(siblings, cut);
  // A title over two records heads a group.
  const known = new Set(records.map(([opener]) => opener));
  const joinsTwo = (run: Siblings): boolean => {
    const makes = run.filter((part) => known.has(part)).map(makeOf);
    return new Set(makes).size < makes.length;
  };
  return marks.length > 0 && !recut.some(joinsTwo) ? { records: recut, marks } : list;
}
