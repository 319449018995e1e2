import { best, groupBy } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { attribute } from '../../html/tree.ts';
import { isControl } from '../outline/controls.ts';
import { periodIn } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import {
  ancestorsOf,
  isBold,
  isCell,
  leavesIn,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  textIn,
  textLength,
} from '../outline/part.ts';
import { withoutEdges } from './edges.ts';
import { holdsOnlyHeadings, isHeadingLine, linesIn } from './heading-lines.ts';
import { withKin } from './kin.ts';
import { kindOfLink, referenceIn, withLinksApart } from './linked.ts';
import { linkKind } from './marks.ts';
import { withOwnLines } from './paragraphs.ts';

const SAMPLE = 30;
/** A section shows what all records have once it has this many. */
const FEWEST_TELLING = 4;
/** Where this share of the records have links, having none tells a heading from a record. */
const LINKED_SHARE = 0.4;

/** Records without the headings that were taken for some of them, or for their last lines. */
function withoutHeadings(outline: Outline, records: Siblings[]): Siblings[] {
  const isLinked = (record: Siblings): boolean =>
    leavesIn(outline, rangeOf(record)).some((leaf) => kindOfLink(leaf) !== null);
  if (shareOf(records.slice(0, SAMPLE), isLinked) < LINKED_SHARE) return records;
  const isHeading = (part: Part): boolean => isHeadingLine(outline, part);
  const kept = records.filter((record) => isLinked(record) || !record.every(isHeading));
  const endsInHeading = (record: Siblings): boolean => record.length > 1 && isHeading(record.at(-1) ?? record[0]);
  // Lines that end records are headings only if one like them stands above the first record too.
  const [first] = kept[0] ?? [];
  const above = first?.parent?.children[first.parent.children.indexOf(first) - 1];
  if (!above || !isHeading(above)) return kept;
  const kindOfLine = (part: Part): string =>
    `${part.tag} ${isBold(leavesIn(outline, part))} ${periodIn(textIn(outline, part))?.period}`;
  const isLike = (record: Siblings): boolean =>
    endsInHeading(record) && kindOfLine(record.at(-1) ?? above) === kindOfLine(above);
  if (!kept.some(isLike) || (kept.every(endsInHeading) && !periodIn(textIn(outline, above)))) return kept;
  // A record's own last line may be a plain date, right above the next group's heading.
  const stacked = new Set(
    first.parent?.children.filter((part) => part.to <= first.from && isHeading(part)).map(kindOfLine),
  );
  const headsNext = (part: Part): boolean =>
    !isLinked([part]) && (stacked.has(kindOfLine(part)) || linesIn(outline, part).some(({ isMarked }) => isMarked));
  return kept.map((record) => {
    let own = record;
    while (endsInHeading(own) && headsNext(own.at(-1) ?? own[0])) own = own.slice(0, -1) as Siblings;
    return own;
  });
}

/** The entries in a record: the outermost like blocks that each have a link to a document and a reference of their own. */
function entriesIn(outline: Outline, record: Siblings): Part[] {
  const { from, to } = rangeOf(record);
  const links = leavesIn(outline, { from, to }).filter((leaf) => kindOfLink(leaf) !== null);
  const lines = links.flatMap(
    (leaf) => ancestorsOf(leaf).find((part) => part.block && !isCell(part) && referenceIn(textIn(outline, part))) ?? [],
  );
  const entries = [...new Set(lines)].filter((part) => part.from >= from && part.to <= to);
  const references = new Set(entries.map((part) => referenceIn(textIn(outline, part))));
  const areApart = entries.every((part, at) => part.tag === entries[0]?.tag && part.from >= (entries[at - 1]?.to ?? 0));
  if (!areApart || references.size < entries.length) return [];
  // An entry takes in the lines under it that share a box with it alone.
  return entries.map((entry, at) => {
    const end = entries[at + 1]?.from ?? to;
    const boxes = ancestorsOf(entry).filter((box) => box.from === entry.from && box.to <= end);
    return boxes.find((box) => box.to > entry.to && box.to === boxes.at(-1)?.to) ?? entry;
  });
}

/** The entries of records that are really groups: a dated heading, and under it one entry or several. */
function ungrouped(outline: Outline, records: Siblings[]): Siblings[] {
  const holdsSeveral = (record: Siblings): boolean =>
    leavesIn(outline, rangeOf(record)).filter(kindOfLink).length > 1 && entriesIn(outline, record).length > 1;
  if (!records.some(holdsSeveral)) return records;
  const groups: Part[][] = [];
  for (const record of records) {
    const entries = entriesIn(outline, record);
    const { from, to } = rangeOf(record);
    const gaps = [...entries, { from: to }].map((next, at) => ({ from: entries[at - 1]?.to ?? from, to: next.from }));
    if (!gaps[0] || entries.length === 0 || !gaps.every((gap) => holdsOnlyHeadings(outline, gap))) return records;
    if (textLength(outline, gaps[0]) > 0 && !periodIn(textIn(outline, gaps[0]))) return records;
    groups.push(entries);
  }
  const isHeaded = groups.some(([entry], at) => entry?.from !== records[at]?.[0].from || entry?.tag === 'li');
  return isHeaded ? groups.flat().map((entry) => [entry]) : records;
}

/** What a record holds, apart from its markup: a figure, links of some kinds, and short texts that may be labels. */
function traitsOf(outline: Outline, record: Siblings): Set<string> {
  const traits = new Set<string>();
  for (const { text, link } of leavesIn(outline, rangeOf(record))) {
    if (/\d\d/.test(text)) traits.add('figure');
    const href = link && attribute(link, 'href');
    if (href && !/^(?:#|javascript:)/.test(href)) traits.add(`link ${isDocument(link) ? 'file' : linkKind(href)}`);
    else if (/\p{L}{2}/u.test(text)) traits.add(`text ${text}`);
  }
  return traits;
}

/**
 * A list without the short sections that only share its markup, such as related pages or questions under a heading of their
 * own: none of their items has anything that all the records of the longest section have.
 */
function withoutOtherSections(outline: Outline, records: Siblings[]): Siblings[] {
  const sections = [...groupBy(records, ([{ parent }]) => parent).values()];
  const main = best(sections, ({ length }) => length) ?? [];
  // Rows in the same columns are records, however few of their cells are filled.
  if (sections.length < 2 || main.length < FEWEST_TELLING || main[0]?.[0].tag === 'tr') return records;
  const [first = new Set<string>(), ...others] = main.slice(0, SAMPLE).map((record) => traitsOf(outline, record));
  const common = [...first].filter((trait) => others.every((traits) => traits.has(trait)));
  const isOther = (section: Siblings[], at: number): boolean => {
    const before = sections[at - 1]?.at(-1);
    const isSetOff = !before || textLength(outline, { from: rangeOf(before).to, to: section[0]?.[0].from ?? 0 }) > 0;
    const shares = (record: Siblings): boolean => {
      const traits = traitsOf(outline, record);
      return traits.has('link file') || common.some((trait) => traits.has(trait));
    };
    return isSetOff && common.length > 0 && !section.some(shares);
  };
  const dropped = new Set(sections.filter(isOther).flat());
  return records.filter((record) => !dropped.has(record));
}

/**
 * The items that stand among records in their markup and are none, such as an appeal or an advertisement: each leads
 * elsewhere, and has nothing of what all the others have, which is a figure, a kind of link and a label.
 */
export function intrudersAmong(outline: Outline, records: Siblings[]): Siblings[] {
  const hasFigure = (record: Siblings): boolean =>
    leavesIn(outline, rangeOf(record)).some(({ text }) => /\d\d/.test(text));
  const odd = records.filter((record) => !hasFigure(record));
  if (odd.length === 0 || records.length - odd.length < FEWEST_TELLING * odd.length) return [];
  const [first = new Set<string>(), ...others] = records
    .filter(hasFigure)
    .slice(0, SAMPLE)
    .map((record) => traitsOf(outline, record));
  const common = [...first].filter((trait) => others.every((traits) => traits.has(trait)));
  const has = (traits: string[], kind: string): boolean => traits.some((trait) => trait.startsWith(kind));
  if (!has(common, 'link') || !has(common, 'text')) return [];
  return odd.filter((record) => {
    const traits = [...traitsOf(outline, record)];
    return has(traits, 'link') && !has(traits, 'link file') && !traits.some((trait) => common.includes(trait));
  });
}

/** A list without a fixed one of the same make that stands above the search form, where the results stand below it. */
function belowForm(outline: Outline, records: Siblings[]): Siblings[] {
  const starts = records.flatMap(([opener], at) => {
    const before = records[at - 1];
    if (!before || before[0].parent === opener.parent) return [];
    // A table may have boxes in its header, to filter by.
    const to = opener.tag === 'tr' ? (opener.parent?.parent?.from ?? 0) : opener.from;
    const gap = leavesIn(outline, { from: rangeOf(before).to, to });
    return gap.some(
      (leaf) =>
        isControl(leaf.tag) && ancestorsOf(leaf).some((part) => part.tag === 'form' && part.from >= rangeOf(before).to),
    )
      ? at
      : [];
  });
  return starts.length === 1 && new Set(records.slice(0, starts[0]).map(([{ parent }]) => parent)).size === 1
    ? records.slice(starts[0])
    : records;
}

/** A list of links without the last few that are set in another type and lead elsewhere, as "More" and "New search" do. */
function withoutLinksBelow(outline: Outline, records: Siblings[]): Siblings[] {
  const makeOf = (record: Siblings | undefined): string[] => {
    const [leaf, other] = record ? leavesIn(outline, rangeOf(record)).filter(({ text }) => text) : [];
    const href = leaf?.link && !other && !isDocument(leaf.link) ? attribute(leaf.link, 'href') : null;
    return leaf && href ? [leaf.look, linkKind(href).split('/', 2).join()] : [];
  };
  const usual = makeOf(records[0]);
  const isOther = (record: Siblings): boolean => {
    const make = makeOf(record);
    return make.length > 0 && make.every((trait, at) => trait !== usual[at]);
  };
  if (usual.length === 0) return records;
  const kept = records.slice(0, records.findLastIndex((record) => !isOther(record)) + 1);
  const isUniform = kept.slice(0, SAMPLE).every((record) => makeOf(record).join() === usual.join());
  return isUniform && kept.length >= FEWEST_TELLING && records.length - kept.length < FEWEST_TELLING ? kept : records;
}

/** A list of files, each named as its link is, without the bare link that leads up out of their folder. */
function withoutWayUp(outline: Outline, records: Siblings[]): Siblings[] {
  const wordsIn = (record: Siblings): Part[] =>
    leavesIn(outline, rangeOf(record)).filter(({ tag, text }) => tag !== 'img' && /[\p{L}\p{N}]|\.\./u.test(text));
  const hrefOf = (leaf: Part | undefined): string => (leaf?.link && attribute(leaf.link, 'href')) || '';
  const [up, more] = records[0] ? wordsIn(records[0]) : [];
  if (more || !/^(?:\.\.\/?|\/(?:[^?#]*\/)?)(?:\?.*)?$/.test(hrefOf(up))) return records;
  const isFile = (record: Siblings): boolean => {
    const [name] = wordsIn(record);
    return name !== undefined && hrefOf(name).replace(/^\.\//, '').startsWith(name.text.slice(0, 3));
  };
  return records.length > 1 && shareOf(records.slice(1, SAMPLE), isFile) > 0.5 ? records.slice(1) : records;
}

/** The entries that have no part in any record. Both lists are in the order of the page. */
function droppedFrom(entries: Siblings[], records: Siblings[]): Siblings[] {
  let at = 0;
  return entries.filter((entry) => {
    const { from, to } = rangeOf(entry);
    while ((records[at]?.at(-1)?.to ?? Infinity) <= from) at++;
    return from < to && (records[at]?.[0].from ?? Infinity) >= to;
  });
}

/** The records of a list as a person sees them: every entry that leads to a document, no heading, and no other section. */
export function completed(outline: Outline, records: Siblings[]): Siblings[] {
  const intruders = intrudersAmong(outline, records);
  const listed = withoutWayUp(outline, records).filter((record) => !intruders.includes(record));
  const entries = ungrouped(outline, withoutHeadings(outline, belowForm(outline, listed)));
  const own = withKin(outline, withoutLinksBelow(outline, withoutOtherSections(outline, entries)));
  const whole = withOwnLines(outline, withLinksApart(outline, own));
  return withoutEdges(outline, whole, droppedFrom(entries, whole));
}
