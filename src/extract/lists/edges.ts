import { countsOf } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { attribute } from '../../html/tree.ts';
import { DATE_SHAPE } from '../outline/dates.ts';
import {
  isBold,
  LINE,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  textIn,
} from '../outline/part.ts';
import { followsItsCount } from './counts.ts';
import { holdsOnlyHeadings } from './heading-lines.ts';
import { kindOfLink } from './linked.ts';
import { linkKind } from './marks.ts';
import { isRuledOff } from './runs.ts';

// In content that is edited by hand, an introduction, "Questions?" or a few useful links have the markup of the records.

const SAMPLE = 30;
/** It takes so many records to show what they share. */
const FEWEST_RECORDS = 5;
const MOST_AT_EDGE = 8;
const NEARLY_ALL = 0.9;
/** A block must lack so many things that nearly all records have, and one more if they have sentences as it does. */
const FEWEST_LACKING = 2;
/** What recurs in this share of the records, as a label or the "Ltd" of a title may, marks a block as one of them. */
const RECURRING_SHARE = 0.1;
const LABEL = /^\p{L}[^:：]{0,30}?(?= ?[:：])/u;
const SENTENCE = /^(?:\S+ ){4}.*[.!?…؟।]["”»)]?$|.{8}[。？！]$/u;
const TITLE_WORD = /\p{Lu}\p{L}{2,}|\p{L}{5,}/gu;

const leftOut = new WeakMap<Part, Siblings[]>();

function linesIn(outline: Outline, record: Siblings): string[] {
  return record.flatMap((part) => linesOf(part)).map((line) => textIn(outline, line));
}

function kindsOfLinks(outline: Outline, record: Siblings): string[] {
  return leavesIn(outline, rangeOf(record)).flatMap(({ link }) => {
    const href = link && attribute(link, 'href');
    return href && !/^(?:#|javascript:|mailto:|tel:)/.test(href) ? linkKind(href) : [];
  });
}

/** The labels and further lines of a block, the kinds of its links, and the shapes of its keys and dates. */
function traitsOf(outline: Outline, record: Siblings): Set<string> {
  const traits = new Set(kindsOfLinks(outline, record).map((kind) => `link ${kind}`));
  for (const line of linesIn(outline, record)) {
    traits.add(`text ${LABEL.exec(line)?.[0] ?? line}`);
    if (DATE_SHAPE.test(line)) traits.add('date');
    for (const word of line.replace(DATE_SHAPE, '').match(/[\p{L}\d]+(?:[-/.][\p{L}\d]+)*/gu) ?? []) {
      const isKey = /\d/.test(word) && !/^(?:\d{1,3}|(?:19|20)\d\d)$/.test(word);
      if (isKey) traits.add(`key ${word.replace(/\p{L}+/gu, 'A').replace(/\d+/g, '9')}`);
    }
  }
  return traits;
}

function hasSentence(outline: Outline, record: Siblings): boolean {
  return linesIn(outline, record).some((line) => SENTENCE.test(line));
}

/** Gives a test of whether a block has nothing of some records': no usual trait or word of a title, no file, no numbered address. */
function createUnlikeTest(
  outline: Outline,
  sample: Siblings[],
  traits: Map<string, number>,
): (block: Siblings) => boolean {
  const wordsOf = (record: Siblings): string[] => [...new Set(linesIn(outline, record)[0]?.match(TITLE_WORD))];
  const words = countsOf(sample.flatMap(wordsOf));
  const isRare = (count = 0): boolean => count < Math.max(2, RECURRING_SHARE * sample.length);
  return (block) =>
    !leavesIn(outline, rangeOf(block)).some(kindOfLink) &&
    [...traitsOf(outline, block)].every((trait) => isRare(traits.get(trait))) &&
    wordsOf(block).every((word) => isRare(words.get(word)));
}

/**
 * The blocks at the start and end of a list that are no records. A sparse record too lacks what the others share, so it takes
 * a second sign: the block is prose, or it leads elsewhere from beyond a heading.
 */
function edgesOf(outline: Outline, records: Siblings[]): Siblings[] {
  // Rows in the same columns are records, however few of their cells are filled.
  if (records.length <= FEWEST_RECORDS || records[0]?.[0].tag === 'tr') return [];
  const margin = Math.min(MOST_AT_EDGE, Math.floor(records.length / 3));
  const sample = records.slice(margin, -margin).slice(0, SAMPLE);
  const traits = countsOf(sample.flatMap((record) => [...traitsOf(outline, record)]));
  const lacking = [...traits.values()].filter((count) => count >= NEARLY_ALL * sample.length).length;
  if (lacking < FEWEST_LACKING) return [];
  const isUnlike = createUnlikeTest(outline, sample, traits);
  const start = records.findIndex((record) => !isUnlike(record));
  const end = records.findLastIndex((record) => !isUnlike(record)) + 1;
  if (end - start === records.length || end - start < FEWEST_RECORDS) return [];
  // One such block among the records shows that a record may be so bare.
  if (records.slice(start, end).some(isUnlike) || followsItsCount(outline, records)) return [];
  const isProseTelling =
    lacking > FEWEST_LACKING || shareOf(sample, (record) => hasSentence(outline, record)) < RECURRING_SHARE;
  const isAllProse = (block: Siblings): boolean => {
    const [, ...further] = linesIn(outline, block);
    return further.length > 0 && further.every((line) => SENTENCE.test(line));
  };
  const isAllProseTelling = !sample.some(isAllProse);
  const isPartedAt = (at: number): boolean => {
    const [before, after] = [records[at - 1], records[at]];
    const gap = before && after && { from: rangeOf(before).to, to: after[0].from };
    return !!gap && gap.from < gap.to && holdsOnlyHeadings(outline, gap);
  };
  const ownOfPage = (blocks: Siblings[], isParted: boolean): Siblings[] => {
    const hasSign = (block: Siblings): boolean =>
      (isProseTelling && hasSentence(outline, block)) ||
      (isAllProseTelling && isAllProse(block)) ||
      (isParted && kindsOfLinks(outline, block).length > 0);
    return blocks.length <= margin && blocks.every(hasSign) ? blocks : [];
  };
  return [...ownOfPage(records.slice(0, start), isPartedAt(start)), ...ownOfPage(records.slice(end), isPartedAt(end))];
}

/**
 * The page's closing words, where they were taken for the end of the last record: plain sentences, or a bold line with
 * sentences under it, where no other record has the like and no rule closes them in.
 */
function closingOf(outline: Outline, records: Siblings[]): Part[] {
  const last = records.at(-1);
  if (!last || records.length <= FEWEST_RECORDS || last.length < 2 || last.slice(-1).some(isRuledOff)) return [];
  const others = records.slice(-SAMPLE, -1);
  const isText = ({ tag }: Part): boolean => tag === 'p' || tag === LINE;
  const isProse = (part: Part): boolean =>
    isText(part) && !outline.leaves[part.from]?.look && hasSentence(outline, [part]);
  const isTitle = (part: Part): boolean => isText(part) && isBold(leavesIn(outline, part));
  const isNew = (test: (part: Part) => boolean): boolean => !others.some((record) => record.slice(1).some(test));
  const title = last.findIndex((part, at) => at > 0 && isTitle(part) && last.slice(at + 1, at + 2).some(isProse));
  if (title < 0 && !last.slice(-1).some(isProse)) return [];
  const traits = new Set(others.flatMap((record) => [...traitsOf(outline, record)]));
  const isShared = (part: Part): boolean => [...traitsOf(outline, [part])].some((trait) => traits.has(trait));
  const prose = isNew(isProse) ? last.findLastIndex((part) => !isProse(part) || isShared(part)) + 1 : last.length;
  const start = title > 0 && isNew(isTitle) && !last.slice(title).some(isShared) ? title : prose;
  // A title with nothing but a sentence under it is a sparse record or none, and is not cut in two.
  return linesIn(outline, last.slice(0, start) as Siblings).length > 1 ? last.slice(start) : [];
}

/** A list without the page's own blocks at its start and end, which `leftAtEdges` then gives, with those `dropped` before. */
export function withoutEdges(outline: Outline, records: Siblings[], dropped: Siblings[] = []): Siblings[] {
  const edges = edgesOf(outline, records);
  const kept = records.filter((record) => !edges.includes(record));
  const closing = closingOf(outline, kept);
  if (closing.length > 0) {
    kept.push(kept.pop()?.slice(0, -closing.length) as Siblings);
    edges.push(closing as Siblings);
  }
  if (kept[0] && edges.length + dropped.length > 0)
    leftOut.set(kept[0][0], [...edges, ...dropped.slice(0, MOST_AT_EDGE)]);
  return kept;
}

/** The blocks that were left out of a list that `withoutEdges` gave. */
export function leftAtEdges(records: Siblings[]): Siblings[] {
  const edges = (records[0] && leftOut.get(records[0][0])) ?? [];
  return edges.filter(([opener]) => !records.some((record) => record.includes(opener)));
}

/** The paragraphs just before and after a list of paragraphs that start as its own do, in bold or with a link, and go on below. */
export function passedOver(outline: Outline, records: Siblings[]): Siblings[] {
  const [first, last] = [records[0]?.[0], records.at(-1)?.at(-1)];
  const makeOf = (part: Part): string | null => {
    const leaf = outline.leaves[part.from];
    const isTitled = part.tag === 'p' && leaf && (leaf.look || leaf.link) && linesOf(part).length > 1;
    return isTitled ? [part.classes[0], leaf.look, leaf.link !== null].join() : null;
  };
  const make = first && makeOf(first);
  if (!first || !last || !make) return [];
  const beyond = (edge: Part, step: number): Siblings[] => {
    const siblings = edge.parent?.children ?? [];
    const found: Siblings[] = [];
    for (let at = siblings.indexOf(edge) + step; found.length < MOST_AT_EDGE; at += step) {
      const part = siblings[at];
      if (!part || makeOf(part) !== make) break;
      found.push([part]);
    }
    return found;
  };
  return [...beyond(first, -1), ...beyond(last, 1)];
}
