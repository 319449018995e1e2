import { kindOfLink } from '../lists/linked.ts';
import { RANK } from '../lists/marks.ts';
import { Spacing, joinText, type Part, TEXT } from '../outline/part.ts';
import type { Leads } from './leads.ts';

/** Leaves of one line that make up one value. */
export interface Segment {
  leaves: [Part, ...Part[]];
  /** The nearest element around them that is no highlight. */
  owner: Part;
  /** Their formatting, apart from that of highlights. */
  look: string;
}

const HIGHLIGHT_CLASS = /highl|hili|^hl|match$|(?:^|[-_])hit$|search-?(?:term|word)|query-?(?:term|word)|^term$/i;
/** These classes mean a highlight only on a tag that stresses. On a `span` they as often name a record's subjects. */
const STRESSED_CLASS = /^(?:key-?word|kw|query|found|search)$/i;
const STRESS_TAGS = new Set(['b', 'strong', 'em', 'font']);
const EMPHASIS = / (?:b|i|em|u|mark|sup|sub|tt|nobr|wbr)\b/g;
const ENDS_APART = /(?:[:：|·•([]|(?:^|\s)[-–—/])$/;
const STARTS_APART = /^(?:[:：|·•([]|[-–—/](?:\s|$))/;
/** What stands between one emphasised value and the next, as in `Size: <b>2</b>, Type: <b>map</b>`. */
const NEXT_LABEL = /^[,;|] ?\S+(?: \S+){0,2}$/;
/** After this much text on a line, a link or span that follows with no separator is a part of the sentence. */
const SENTENCE_LENGTH = 30;

export function isHighlighter(part: Part, isEcho: boolean): boolean {
  if (part.block || part.tag === 'a') return false;
  if (STRESS_TAGS.has(part.tag) && part.classes.some((name) => STRESSED_CLASS.test(name))) return true;
  if (part.to - part.from > 1) return false;
  if (part.tag === 'mark' || part.classes.some((name) => HIGHLIGHT_CLASS.test(name))) return true;
  // An element of any other name marks a query word when it stands within text.
  return isEcho && (part.parent?.children.some((sibling) => sibling.tag === TEXT) ?? false);
}

/**
 * Whether two texts that touch in the source are shown one above the other, as a style sheet sets a name over its number:
 * each has an element of its own class, or a word runs into the capital or figure that starts the other's element.
 */
export function areStacked(left: Part, right: Part): boolean {
  const [above, below] = [left, right].map(({ parent }) => (parent && !parent.block ? parent : null));
  if (right.spaced || !below || above === below || below.from !== right.from || isHighlighter(below, false))
    return false;
  if (
    !/[\p{L}\p{N}].*[\p{L}\p{N}].*[\p{L}\p{N}.)]$/u.test(left.text.slice(-40)) ||
    !/^[\p{L}\p{N}].{2}/u.test(right.text)
  )
    return false;
  if (above && isHighlighter(above, false)) return false;
  const areNamed =
    above?.classes[0] !== undefined && below.classes.length > 0 && above.classes.join() !== below.classes.join();
  return areNamed || (/\p{Ll}$/u.test(left.text) && /^[\p{Lu}\d]/u.test(right.text));
}

interface Piece {
  leaf: Part;
  owner: Part;
  highlighted: boolean;
}

function pieceOf(leaf: Part, isEcho: (leaf: Part) => boolean): Piece {
  const parent = leaf.parent ?? leaf;
  const echo = (leaf.look !== '' || !parent.block) && isEcho(leaf);
  let owner = parent;
  // A word that matches two terms may be highlighted twice over.
  while (owner.parent && isHighlighter(owner, echo && owner === parent)) owner = owner.parent;
  return { leaf, owner, highlighted: echo || owner !== parent || leaf.look.includes(' mark') };
}

function areApart(left: Part, right: Part): boolean {
  return ENDS_APART.test(left.text.slice(-2)) || STARTS_APART.test(right.text);
}

/** Whether a piece in another element goes on with a segment, as a link in the middle of a sentence does. */
function continuesAcross(segment: Segment, before: Piece, { leaf, owner }: Piece): boolean {
  if (owner === segment.owner) return true;
  const isNested = owner.from >= segment.owner.from && owner.to <= segment.owner.to;
  if (!isNested || owner.tag === 'time' || before.owner !== segment.owner || areApart(before.leaf, leaf)) return false;
  // A link to a document or to a record would be lost within a sentence.
  if (leaf.link !== before.leaf.link && kindOfLink(leaf) !== null) return false;
  const isPlainSpanInLink = before.leaf.link !== null && owner.classes.length === 0;
  const endsLine = owner.to === segment.owner.to;
  return isPlainSpanInLink || (!endsLine && joinText(segment.leaves).length >= SENTENCE_LENGTH);
}

/** Whether a piece goes on with the text before it, or starts another value. */
function continues(segment: Segment, before: Piece, piece: Piece): boolean {
  const [left, right] = [before.leaf, piece.leaf];
  // Typed text pads an hour of one digit with a second space, which starts no column.
  if (left.node === right.node && /\d$/.test(left.text) && /^\d:\d\d\b/.test(right.text)) return true;
  if (left.tag !== TEXT || right.tag !== TEXT || right.gap !== Spacing.none) return false;
  if (before.owner !== piece.owner) return continuesAcross(segment, before, piece);
  if (left.look === right.look || right.link) return true;
  const isFirst = segment.leaves.length === 1;
  if (isFirst && /[:：]$/.test(left.text) && !piece.highlighted) return false;
  if (before.highlighted || piece.highlighted) return true;
  // Engines stress more words than the query's own, and a value of its own would seldom start in lower case.
  const isStressedWord = right.look === `${left.look} b` && /^\p{Ll}/u.test(right.text);
  if (isFirst && areApart(left, right) && !isStressedWord) return false;
  if (/[:：]$/.test(right.text) && (right.look.length > left.look.length || NEXT_LABEL.test(right.text))) return false;
  if (left.look.replace(EMPHASIS, '') !== right.look.replace(EMPHASIS, '')) return false;
  // Emphasis at the start of a line sets off a name or a rank, unless the sentence plainly runs on.
  const leads = isFirst && right.spaced && left.look.length > right.look.length;
  return !(leads && (RANK.test(left.text) || left.text.includes(' ') || /^[\p{Lu}\d]/u.test(right.text)));
}

/** The class of the inline element that a text fills. */
function ownClassOf({ parent }: Part): string | undefined {
  return parent && !parent.block && parent.to - parent.from === 1 ? parent.classes[0] : undefined;
}

/** The labels of a line such as `<b>Size</b>: 2 <b>Type</b>: map`, which starts with one and has others set like it. */
function runInLabels(line: Part[], isEcho: (leaf: Part) => boolean): Part[] {
  const [first, second] = line;
  if (!first || !second || isEcho(first)) return [];
  const name = ownClassOf(first);
  if (name && /[:：]$/.test(first.text))
    return line.filter((leaf) => !leaf.link && ownClassOf(leaf) === name && /[:：]$/.test(leaf.text));
  if (!first.look || first.look === second.look || !/^[:：]/.test(second.text)) return [];
  return line.filter(({ look, link }, at) => look === first.look && !link && /^[:：]/.test(line[at + 1]?.text ?? ''));
}

/** Cuts a line where one value ends and another starts. Highlighted words stay in their sentence. */
export function segmentsOf(line: Part[], isEcho: (leaf: Part) => boolean, leads: Leads): Segment[] {
  const runIn = runInLabels(line, isEcho);
  const isLabel = (leaf: Part): boolean => leads.has(leaf) || runIn.includes(leaf);
  const segments: Segment[] = [];
  let before: Piece | undefined;
  for (const leaf of line) {
    const piece = pieceOf(leaf, isEcho);
    const segment = segments.at(-1);
    if (segment && before && !isLabel(leaf) && !isLabel(before.leaf) && continues(segment, before, piece)) {
      segment.leaves.push(leaf);
      if (piece.owner === segment.owner && leaf.look.length < segment.look.length) segment.look = leaf.look;
    } else {
      segments.push({ leaves: [leaf], owner: piece.owner, look: leaf.look });
    }
    before = piece;
  }
  return segments;
}
