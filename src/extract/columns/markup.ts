import { remembering } from '../../core/memoize.ts';
import { hashText } from '../outline/hash.ts';
import { attributeOf, hasHidingClass, isCell, isHeading, LINE, type Part, type Siblings } from '../outline/part.ts';
import { type Markup, NO_MARKUP } from './field.ts';

const CAPTION_TAGS = new Set(['dt', 'th']);
const CAPTION_CLASS = /(?:^|[-_])(?:label|lbl|key)$|[a-z]Label$/;
/** Style sheets give these to badges, beside the class `label`. */
const BADGE_CLASS =
  /^(?:badge|pill|label-(?:default|primary|secondary|success|info|warning|danger|important|inverse))$/;
const READ_ALOUD_CLASS = /^(?:sr-only|screen-?reader(?:-text|-only)?|visually-?hidden|element-invisible)$/;
const MOST_HINTS = 6;

export const namesCaption = remembering((name) => CAPTION_CLASS.test(name));
const isReadAloud = remembering((name) => READ_ALOUD_CLASS.test(name));

/** The last word of a control's name: `price` in `rows[3][price]`. */
function controlName(part: Part): string | undefined {
  const words = part.children.length === 0 ? attributeOf(part, 'name')?.match(/\p{L}[\p{L}_]+/gu) : null;
  return words?.at(-1);
}

/** What may name a part's value, followed by what may name that of the part above. */
function hintsOf(part: Part, above: string[]): string[] {
  const stated = attributeOf(part, 'itemprop') ?? attributeOf(part, 'property') ?? attributeOf(part, 'data-label');
  const control = controlName(part);
  let own = part.tag === 'time' ? part.classes.concat('date') : part.classes;
  if (control !== undefined) own = [control, ...own];
  if (stated !== null) own = [stated, ...own];
  return own.length > 0 ? own.concat(above).slice(0, MOST_HINTS) : above;
}

function captioningOf(part: Part, ownClass: string, above: Markup): Markup['captioning'] {
  if (CAPTION_TAGS.has(part.tag)) return 'sure';
  if (above.captioning && !part.block) return above.captioning;
  const isNamed = part.tag === 'label' || namesCaption(ownClass);
  return isNamed && !part.classes.some((name) => BADGE_CLASS.test(name)) ? 'likely' : null;
}

/** The markup of a part below `container`, whose children are records. `known` spares the work for its ancestors. */
export function markupOf(part: Part | null, container: Part | null, known: Map<Part, Markup>): Markup {
  if (!part || part === container) return NO_MARKUP;
  let markup = known.get(part);
  if (markup) return markup;
  const above = markupOf(part.parent, container, known);
  if (part.tag === LINE) return above;
  // A record's own classes tell its state more often than its kind, and name none of its fields.
  const isTop = part.parent === container;
  const ownClass = isTop ? '' : (part.classes[0] ?? '');
  const isItem = part.tag === 'a' || part.tag === 'li' || (!part.block && (ownClass !== '' || above.repeatable));
  markup = {
    path: hashText(part.tag, above.path),
    style: hashText(ownClass, hashText(part.tag, above.style)),
    hints: isTop ? above.hints : hintsOf(part, above.hints),
    heading: above.heading || isHeading(part) || part.tag === 'summary',
    captioning: isTop ? null : captioningOf(part, ownClass, above),
    repeatable: !isTop && isItem,
  };
  known.set(part, markup);
  return markup;
}

/** Whether a class hides a leaf within its record or cell, or keeps it for screen readers. */
function isUnseen(leaf: Part, container: Part | null): boolean {
  for (let part = leaf.parent; part && part.parent !== container && !isCell(part); part = part.parent) {
    if (part.classes.some(isReadAloud) || hasHidingClass(part)) return true;
  }
  return false;
}

/** Those of a record's leaves that a person sees. */
export function seenAmong(leaves: Part[], [opener]: Siblings): Part[] {
  return leaves.filter((leaf) => !isUnseen(leaf, opener.parent));
}
