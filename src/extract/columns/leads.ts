import { countsOf, groupBy } from '../../core/collections.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, childrenOf, type Element, findAll, isElement, isText, parentElement } from '../../html/tree.ts';
import { leavesIn, LINE, linesOf, type Outline, type Part, type Siblings, TEXT } from '../outline/part.ts';

// What the markup around a label says of it: that it is one though it has no colon, and where its value is.

const WORDING = /^(?=.*\p{L})[^\d:：]{1,40}(?: \d)?$/u;
const BADGE = /[._-](?:badge|pill|chip|tag)\b|\.label-/i;
const ENDS_ITEM = /[|·•;]$/;
/** In a markup that is used for labels, this share of the texts recurs from record to record. */
const RECURRING_SHARE = 0.8;

/** The labels that have no colon, each with how certain it is to be one. */
export type Leads = ReadonlyMap<Part, 'sure' | 'likely'>;

/** A few words in markup of their own, which open a line or one of its items. */
interface Lead {
  leaf: Part;
  record: number;
  markup: string;
  /** Something in other markup comes next. */
  isFollowed: boolean;
}

/** What sets a text off from that around it: its formatting, and the tag and classes of an element that it fills. */
function markupOf({ parent, look }: Part): string {
  const own = parent?.tag === LINE ? parent.parent : parent;
  const isSetOff = own && own.to - own.from === 1 && own.classes.length > 0;
  return isSetOff ? `${own.tag}.${own.classes.join('.')}${look}` : look;
}

function leadsIn(line: Part[], record: number, below: Part | undefined): Lead[] {
  return line.flatMap((leaf, at) => {
    const [before, beside] = [line[at - 1], line[at + 1]];
    if (leaf.tag !== TEXT || leaf.link || (before && !ENDS_ITEM.test(before.text.slice(-1)))) return [];
    const markup = markupOf(leaf);
    if (!markup || BADGE.test(markup) || !WORDING.test(leaf.text) || /^[:：]/.test(beside?.text ?? '')) return [];
    const next = beside ?? below;
    const isFollowed = !!next && markupOf(next) !== markup && !/^[|·•,;]/.test(next.text);
    return { leaf, record, markup, isFollowed };
  });
}

/**
 * The labels that have no colon, as in `<b>Fee</b> £20`. Two or more come in most records, each once and before its
 * value, and the other texts in their markup recur too. `known` are the labels of earlier pages.
 */
export function findLeads(
  outline: Outline,
  runs: Siblings[],
  known: string[],
  isEcho: (text: string) => boolean,
): Leads {
  const leads = runs.flatMap((run, record) => {
    const lines = run.flatMap((part) => linesOf(part)).map((line) => leavesIn(outline, line));
    return lines.flatMap((line, at) => leadsIn(line, record, lines[at + 1]?.[0]));
  });
  const labels = [...groupBy(leads, ({ markup }) => markup).values()].flatMap((alike) => {
    const followed = alike.filter(({ isFollowed }) => isFollowed);
    const uses = countsOf(alike.map(({ leaf }) => leaf.text));
    const recurs = ({ leaf }: Lead): boolean => (uses.get(leaf.text) ?? 0) > 1 || known.includes(leaf.text);
    const usual = [...groupBy(followed, ({ leaf }) => leaf.text)].filter(([text, own]) => {
      const isOncePerRecord = new Set(own.map(({ record }) => record)).size === own.length;
      return known.includes(text) || (isOncePerRecord && own.length > Math.max(1, runs.length / 2) && !isEcho(text));
    });
    if (usual.length < 2) return [];
    const fillMarkup = alike.filter(recurs).length >= RECURRING_SHARE * alike.length;
    // A markup that holds values too may hold two that have not varied yet.
    if (!fillMarkup && runs.length > 1 && !usual.some(([text]) => known.includes(text))) return [];
    const texts = new Set(fillMarkup ? followed.map(({ leaf }) => leaf.text) : usual.map(([text]) => text));
    const isBlank = (text: string): boolean => fillMarkup && uses.get(text) === runs.length;
    const isLabel = (text: string): boolean => texts.has(text) || known.includes(text) || isBlank(text);
    // A label with no value fills the element around it, and so seems to be in other markup.
    const own = leads.filter(({ leaf }) => leaf.look === alike[0]?.leaf.look && isLabel(leaf.text));
    // Two may still be values that have not varied yet.
    return own.map(({ leaf }) => [leaf, usual.length > 2 ? 'sure' : 'likely'] as const);
  });
  return new Map(labels);
}

/** The element after that of a label, if it is meant for the value: it is of another kind, or the two are a pair. */
function boxAfter({ node }: Part): Element | undefined {
  let own = node && parentElement(node);
  for (let parent = own && parentElement(own); own && parent; own = parent, parent = parentElement(own)) {
    const nodes = childrenOf(parent).filter((each) => isElement(each) || (isText(each) && each.value.trim()));
    if (nodes.length === 1) continue;
    const next = nodes[nodes.indexOf(own) + 1];
    if (!next || !isElement(next) || !/^(?:dd|td|div|span|p)$/.test(next.tagName)) return undefined;
    const isOther = next.tagName !== own.tagName || attribute(next, 'class') !== attribute(own, 'class');
    return isOther || nodes.length === 2 ? next : undefined;
  }
  return undefined;
}

/** The elements that are meant for the value of a label on a line of its own: none if they are empty, null if it has no such. */
export function valueBoxesOf(label: Part): Element[] | null {
  const box = boxAfter(label);
  if (!box) return null;
  const siblings = childrenOf(parentElement(box) ?? box).filter(isElement);
  const later = siblings.slice(siblings.indexOf(box));
  const end = box.tagName === 'dd' ? later.findIndex(({ tagName }) => tagName !== 'dd') : 1;
  const boxes = end < 0 ? later : later.slice(0, end);
  const isControl = ({ tagName }: Element): boolean => /^(?:input|select|textarea|img)$/.test(tagName);
  if (boxes.some((each) => visibleText(each) || findAll(each, isControl).length > 0)) return boxes;
  // An empty element that is no partner of the label's only makes room.
  return /^(?:dd|td)$/.test(box.tagName) || later.length === 1 ? [] : null;
}
