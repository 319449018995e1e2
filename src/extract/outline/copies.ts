import { countsOf, remember } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { attribute } from '../../html/tree.ts';
import { attributeOf, isCell, isHeading, type Outline, type Part, leavesIn, textLength } from './part.ts';

/** How the usual style frameworks say that something is for narrow screens only. */
const FOR_PHONES =
  /(?:^|\s)(?:d-(?:sm|md|lg|xl)-none|(?:sm|md|lg|xl):hidden|visible-(?:xs|phone)\S*|hidden-(?:md|lg)(?:-up)?|show-for-small-only|is-hidden-(?:tablet|desktop)|(?:mobile|phone)[-_]only|only[-_](?:mobile|phone))(?:\s|$)/;
/** A copy has this share of its own words in the original, and has this many at least. */
const COPIED_SHARE = 0.85;
const FEWEST_TEXTS = 2;
/** In one pair labels cannot be told from values, so a smaller share will do where a class marks the copy. */
const HINTED_SHARE = 0.5;
/** A copy that no class gives away must come this often, or have this many texts, as that of a whole list has. */
const FEWEST_PAIRS = 2;
const WHOLE_LIST = 12;
const SAMPLE = 6;

type Pair = [Part, Part];

function wordsOf(outline: Outline, part: Part): string[] {
  const text = leavesIn(outline, part)
    .map((leaf) => leaf.text)
    .join(' ');
  return [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu))];
}

function isForPhones(part: Part): boolean {
  return part.classes.length > 0 && FOR_PHONES.test(attributeOf(part, 'class') ?? '');
}

function linkOf({ link }: Part): string | null {
  const href = link && attribute(link, 'href');
  return href?.[0] === '#' ? null : href;
}

function hasOwnLink(outline: Outline, [copy, original]: Pair): boolean {
  const links = new Set(leavesIn(outline, original).map(linkOf)).add(null);
  return leavesIn(outline, copy).some((leaf) => !links.has(linkOf(leaf)));
}

/** Whether the first of every pair has no link and next to no word that the second lacks, apart from its labels. */
function repeats(outline: Outline, pairs: Pair[]): boolean {
  if (pairs.some((pair) => hasOwnLink(outline, pair))) return false;
  const sample = pairs.slice(0, SAMPLE).map(([copy]) => wordsOf(outline, copy));
  const counts = countsOf(sample.flat());
  const isLabel = (word: string): boolean =>
    (counts.get(word) ?? 0) >= Math.max(2, sample.length / 2) && !/\d/.test(word);
  return pairs.every(([copy, original], at) => {
    const known = new Set(wordsOf(outline, original));
    const words = sample[at] ?? wordsOf(outline, copy);
    // A heading has no values to label: a line that adds words to it is a description.
    const own = isHeading(original) ? words : words.filter((word) => !isLabel(word) || known.has(word));
    const least = isForPhones(copy) && pairs.length === 1 ? HINTED_SHARE : COPIED_SHARE;
    if (own.length < Math.max(FEWEST_TEXTS, words.length / 3) || shareOf(own, (word) => known.has(word)) < least)
      return false;
    // Records of two kinds in turn may share all their words but a few, which are then their own.
    return own.every((word) => known.has(word) || !/\d{3}/.test(word));
  });
}

/** Neighbouring blocks that differ in their names, by their place in the page's template. */
function pairsIn(outline: Outline, part: Part, found: Map<string, Pair[]>): Map<string, Pair[]> {
  const nameOf = (some: Part): string => `${some.tag}.${some.classes.join('.')}`;
  part.children.forEach((child, index) => {
    if (!child.block || child.to - child.from < FEWEST_TEXTS) return;
    const next = part.children[index + 1];
    const isPair = next && next.to - next.from >= FEWEST_TEXTS && !isCell(child) && textLength(outline, next) > 0;
    if (isPair && (child.classes !== next.classes || child.tag !== next.tag) && nameOf(child) !== nameOf(next))
      remember(found, `${child.path} ${nameOf(child)} ${nameOf(next)}`, () => []).push([child, next]);
    pairsIn(outline, child, found);
  });
  return found;
}

/** Leaves out the second copy that a page holds of each record, or of its whole list, for screens of another width. */
export function dropCopies(outline: Outline): boolean {
  const copies = new Set<Part>();
  for (const pairs of pairsIn(outline, outline.root, new Map()).values()) {
    const [first] = pairs;
    if (!first || first.every(({ classes }) => classes.length === 0)) continue;
    const [shorter = 0, longer = 0] = first.map(({ from, to }) => to - from).sort((left, right) => left - right);
    const isLikely = pairs.length >= FEWEST_PAIRS || (shorter >= WHOLE_LIST && longer < 4 * shorter);
    if (!isLikely && !first.some(isForPhones)) continue;
    const reversed = pairs.map(([one, other]): Pair => [other, one]);
    // Where each repeats the other, a table is kept before cards, and else the first.
    const ways = isForPhones(first[0]) || first[1].tag === 'table' ? [pairs, reversed] : [reversed, pairs];
    const way = ways.find((some) => !isForPhones(some[0]?.[1] ?? outline.root) && repeats(outline, some));
    for (const [copy] of way ?? []) copies.add(copy);
  }
  for (const parent of new Set([...copies].map((copy) => copy.parent))) {
    if (parent) parent.children = parent.children.filter((child) => !copies.has(child));
  }
  return copies.size > 0;
}
