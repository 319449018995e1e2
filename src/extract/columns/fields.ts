import { attribute, isElement } from '../../html/tree.ts';
import { inputType } from '../outline/controls.ts';
import { isDitto } from '../outline/dittos.ts';
import { hashText } from '../outline/hash.ts';
import { Spacing, joinText, leavesIn, linesOf, type Outline, type Part, type Siblings, TEXT } from '../outline/part.ts';
import { type Annotations, reworded } from '../values/annotations.ts';
import { accessibleName } from '../values/pictures.ts';
import { isAction } from './actions.ts';
import { contentOf } from './content.ts';
import { isBlank, type RecordField, type Markup, overflowOf, plainField, ScopePrefix, textOfField } from './field.ts';
import { iconBefore } from './icons.ts';
import { type Leads, valueBoxesOf } from './leads.ts';
import { imageOf } from './links.ts';
import { markupOf, seenAmong } from './markup.ts';
import { type Segment, segmentsOf } from './segments.ts';

/** What is needed to cut the records of one page into fields. */
export interface Cutter {
  outline: Outline;
  isEcho: (text: string) => boolean;
  /** The styles in which most records so far have had a value. Such an element is no highlight, whatever was searched for. */
  valueStyles: Set<number>;
  /** The labels that have no colon. */
  leads: Leads;
  markups: Map<Part, Markup>;
  annotations: Annotations;
}

/** Past this many fields, what is left of a record is an article or a nested list, and stays one text. */
const MOST_FIELDS = 80;

const HAS_CONTENT = /[\p{L}\p{N}\p{So}\p{Sc}]/u;
const LEADING_SEPARATOR = /^(?:[|·•,;)\]]\s*|[-–—/]\s+)+/;
const TRAILING_SEPARATOR = /(?:[|·•,;([]|\s[-–—/])$/;
const DASH = /^[-–—]{1,3}$/;
const INNER_SEPARATOR = / [|·•] /;
/** A text is cut at its separators, or loses its brackets, only in pieces as short as this; a longer one is prose. */
const PIECE_LENGTH = 48;

/** The field of an image or a tick box. */
function pictureField(leaf: Part, base: RecordField): RecordField | null {
  const { node } = leaf;
  if (!node || !isElement(node)) return null;
  if (leaf.tag === 'img') {
    const caption = accessibleName(node);
    return { ...base, kind: 'image', image: node, texts: caption ? [caption] : [], action: isAction(leaf, caption) };
  }
  if (inputType(node) !== 'checkbox') return null;
  const ticked = attribute(node, 'checked') !== null;
  // A box that selects its row is neither ticked nor disabled; one that shows a value is, at times.
  const action = !ticked && attribute(node, 'disabled') === null;
  return { ...base, kind: 'checkbox', texts: [ticked ? 'yes' : 'no'], action };
}

/** A text without the punctuation that parts it from its neighbours on the line. */
function withoutSeparators(text: string, isFirst: boolean, isLast: boolean): string {
  let bare = isFirst ? text : text.replace(LEADING_SEPARATOR, '');
  while (!isLast && TRAILING_SEPARATOR.test(bare.slice(-2))) bare = bare.slice(0, -1).trimEnd();
  if ((isFirst && isLast) || bare.length > PIECE_LENGTH) return bare;
  const bracketed = /^[([]([^()[\]]*)[)\]]?$|^([^()[\]]*)[)\]]$/.exec(bare);
  return (bracketed?.[1] ?? bracketed?.[2] ?? bare).trim();
}

function piecesOf(text: string): string[] {
  if (!INNER_SEPARATOR.test(text)) return [text];
  const pieces = text.split(INNER_SEPARATOR);
  return pieces.every((piece) => piece.length <= PIECE_LENGTH) ? pieces : [text];
}

/** Whether a segment is all that an inline element holds. */
function fillsElement({ leaves, owner }: Segment): boolean {
  return !owner.block && owner.to - owner.from === leaves.length;
}

/** Whether a segment runs on with the next or, as a unit does, with the figure before it. Its own element sets it apart. */
function isPhrased(segment: Segment, before: Segment | undefined, next: Segment | undefined): boolean {
  const isNextMarked = !next || fillsElement(next) || next.look !== '';
  if (fillsElement(segment) && !segment.look && (segment.owner.classes.length > 0 || isNextMarked)) return false;
  const touches = (left: Part | undefined, right: Part | undefined): boolean =>
    !!left && !!right && !TRAILING_SEPARATOR.test(left.text.slice(-2)) && !LEADING_SEPARATOR.test(right.text);
  const last = before?.leaves.at(-1);
  return (
    touches(segment.leaves.at(-1), next?.leaves[0]) || (touches(last, segment.leaves[0]) && /\d/.test(last?.text ?? ''))
  );
}

function mayBeLabel(field: RecordField): boolean {
  return field.captioning !== null || /[:：]$/.test(textOfField(field));
}

function fieldsOfLine(cutter: Cutter, line: Part, shown: Part[], container: Part | null, scope: string): RecordField[] {
  const { replacing } = cutter.annotations;
  const isValue = ({ look, parent }: Part): boolean =>
    look === '' &&
    parent?.children.length === 1 &&
    cutter.valueStyles.has(markupOf(parent, container, cutter.markups).style);
  const segments = segmentsOf(shown, (leaf) => cutter.isEcho(leaf.text) && !isValue(leaf), cutter.leads);
  const fields: RecordField[] = [];
  segments.forEach((segment, index) => {
    const { leaves, owner, look } = segment;
    const [leaf] = leaves;
    const markup = markupOf(leaf.tag === TEXT ? owner : leaf, container, cutter.markups);
    const base = plainField(scope, [], markup);
    base.line = line.from;
    base.link = leaf.link;
    base.node = leaf.node;
    base.captioning ??= cutter.leads.get(leaf) ?? null;
    if (leaf.tag === TEXT) base.icon = iconBefore(leaf);
    base.phrased = segments.length > 1 && isPhrased(segment, segments[index - 1], segments[index + 1]);
    if (replacing.size > 0) base.replaces = leaves.some((each) => replacing.has(each));
    if (look) base.style = hashText(look, markup.style);
    if (!leaf.text) {
      const picture = pictureField(leaf, base);
      const before = fields.at(-1);
      // A row of stars is one value.
      if (
        picture?.image &&
        before?.image &&
        imageOf(picture.image) === imageOf(before.image) &&
        picture.link === before.link
      )
        before.texts = before.texts.map((text) => text + textOfField(picture));
      else if (picture) fields.push(picture);
      return;
    }
    let text = joinText(leaves);
    const previous = fields.at(-1);
    if (previous?.kind === 'text' && /^[:：]/.test(text)) {
      // The colon of a label that stands outside the label's tags.
      if (!previous.link) previous.texts = [`${previous.texts[0]}:`];
      text = text.slice(1).trim();
    }
    // A dash in place of a value keeps the values after it in theirs. Elsewhere it only parts two texts.
    if (DASH.test(text) && index === segments.length - 1 && scope === ScopePrefix.rest && !isDitto(text)) {
      if (!previous || mayBeLabel(previous)) fields.push(base);
      return;
    }
    const isWhole = leaf.link !== null || leaf.tag !== TEXT;
    if (!isWhole) text = withoutSeparators(text, index === 0, index === segments.length - 1);
    for (const piece of isWhole || markup.heading ? [text] : piecesOf(text)) {
      const isKept = HAS_CONTENT.test(piece) || (isDitto(piece) && (segments.length === 1 || fillsElement(segment)));
      if (isKept) fields.push({ ...base, texts: [piece], action: isAction(leaf, piece) });
    }
  });
  const [last, leaf] = [fields.at(-1), segments.at(-1)?.leaves[0]];
  if (last && leaf && segments.length === 1 && mayBeLabel(last)) last.boxes = valueBoxesOf(leaf);
  return fields;
}

/** Whether a line break between two fields only wraps a sentence, as engines do in their snippets, or an address at a comma. */
function runsOn(above: RecordField, below: RecordField): boolean {
  if (above.path !== below.path || above.link || below.link || below.kind !== 'text') return false;
  const [start, rest] = [textOfField(above), textOfField(below)];
  if (start.length <= PIECE_LENGTH && start.endsWith(',') && above.style === below.style)
    return !isBlank(below) && !/[:：]/.test(rest) && /^(?:words|code)$/.test(contentOf(rest));
  if (start.length <= PIECE_LENGTH || !rest.includes(' ') || contentOf(rest) !== 'words') return false;
  return (
    !/^\S+(?: \S+)?:/.test(rest.slice(0, PIECE_LENGTH)) &&
    above.style === below.style &&
    (/^\p{Ll}/u.test(rest) || /\.\.\.|…/.test(rest))
  );
}

/** The fields of some parts of a record, cut wherever markup or punctuation sets a value apart. */
export function fieldsOfParts(
  cutter: Cutter,
  record: Siblings,
  parts: Part[],
  scope: string = ScopePrefix.rest,
): RecordField[] {
  const lines: Part[] = [];
  for (const part of parts) linesOf(part, lines);
  const fields: RecordField[] = [];
  const all = lines.map((line) => reworded(cutter.annotations, leavesIn(cutter.outline, line)));
  const seen = all.map((leaves) => seenAmong(leaves, record));
  // What is hidden as a whole waits to be opened, or stands for an icon.
  const shown = seen.some((leaves) => leaves.length > 0) ? seen : all;
  for (const [index, line] of lines.entries()) {
    const found = fieldsOfLine(cutter, line, shown[index] ?? [], record[0].parent, scope);
    const [above, first] = [fields.at(-1), found[0]];
    const isWrapped = above && first && line.gap === Spacing.lineBreak && runsOn(above, first);
    if (isWrapped) above.texts = [`${textOfField(above)} ${textOfField(first)}`];
    for (const field of found) if (!isWrapped || field !== first) fields.push(field);
  }
  if (fields.length <= MOST_FIELDS) return fields;
  return [...fields.slice(0, MOST_FIELDS), overflowOf(fields.slice(MOST_FIELDS))];
}
