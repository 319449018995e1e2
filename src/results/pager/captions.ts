import { remembering } from '../../core/memoize.ts';
import * as counts from '../../core/words/counts.ts';
import * as paging from '../../core/words/paging.ts';
import { attribute, type Element, findAll } from '../../html/tree.ts';
import { namesOf, ownNamesOf } from '../markup.ts';
import type { Piece } from '../surroundings.ts';
import { pattern, plainText, word } from '../wording.ts';

/** What a caption means in a pager. `arrow` is ">" or "→"; `arrows` is "»" or ">>", which may also mean the last page. */
export type Sense = 'next' | 'further' | 'more' | 'arrow' | 'arrows' | 'previous' | 'last' | 'ellipsis' | 'elsewhere';

/** No caption in a pager is longer, tooltips included. */
export const MAX_CAPTION = 70;

const MARKS = String.raw`[^\p{L}\p{N}]*`;
const PAGE = word(counts.PAGE);
const COMPANY = `(?:${word(counts.PAGE, counts.RESULTS, counts.THINGS, counts.SHOWING, counts.OF)}|go|to|the|set|eine|zur|à|la|a|ir|aller|vai|alla|naar|на|\\d+(?!\\d))`;

const isNext = pattern(
  `^${MARKS}(?:${COMPANY} ?){0,4}${word(paging.NEXT)}(?:${MARKS}(?:${COMPANY}|${word(paging.NEXT)})){0,5}${MARKS}$`,
);
const isNextSet = pattern(`^${MARKS}(?:\\p{L}+ ){0,3}${word(paging.NEXT)} \\d+(?: \\p{L}+){0,2}${MARKS}$`);
const startsWithNextPage = pattern(`^${MARKS}${word(paging.NEXT)} ?${PAGE}`);
const isFurther = pattern(`^${MARKS}${word(paging.FURTHER)}${MARKS}$`);
const isMore = pattern(`^${MARKS}${word(paging.MORE)}${MARKS}$`);
const saysNext = pattern(word(paging.NEXT));
const saysPrevious = pattern(word(paging.PREVIOUS));
const saysLast = pattern(word(paging.LAST));
const saysNotAPage = pattern(word(paging.NOT_A_PAGE, paging.SPANS_OF_TIME));
const isNumber = pattern(
  `^[[(| -]*(?:(?:go to |current |第)? ?(?:${PAGE})?:? ?)(\\d{1,3}(?:[,.]\\d{3})|\\d{1,6})(?: ?${PAGE})?(?: ?\\(current\\))?[\\]).,| -]*$`,
);

const senseOfText = remembering((caption): Sense | null => {
  // A caption for screen readers often follows the visible one without a space: "NextNext page".
  const text = plainText(caption.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  if (/^\[?(?:\.{2,4})\]?$/.test(text)) return 'ellipsis';
  if (
    /^[[( ]*(?:[-=]{0,2}>|[›→⟩〉❯▶►▸⇒➔➜⟶]\ufe0f?|(?:chevron|keyboard_arrow)_right|navigate_next|arrow_forward)[\]) ]*$/.test(
      text,
    )
  )
    return 'arrow';
  if (/^[[( ]*(?:[»≫》⟫]|[>›→▶►]{2,3})[\]) ]*$/.test(text)) return 'arrows';
  if (/^[>»›→▶]+ ?\|$/.test(text)) return 'last';
  if (/^[[(| ]*[<«‹←◀◄❮]+[\]) ]*$/.test(text)) return 'previous';
  if (saysNext.test(text) && saysNotAPage.test(text)) return 'elsewhere';
  if (isNext.test(text) || isNextSet.test(text) || startsWithNextPage.test(text)) return 'next';
  if (isFurther.test(text)) return 'further';
  if (isMore.test(text)) return 'more';
  if (saysPrevious.test(text)) return 'previous';
  return saysLast.test(text) ? 'last' : null;
});

const senseOfNames = remembering((names): Sense | null => {
  const words = names.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  if (/(?<![a-z])(?:last|end)(?:page)?(?![a-z])/.test(words) && !words.includes('next')) return 'last';
  if (/prev(?!iew|[-_ ]?next)|(?<![a-z])(?:first|newer)/.test(words)) return 'previous';
  if (/(?<!prev[-_ ]?)next(?![-_ ]?prev)|(?<![a-z])(?:older|forward|fwd|suivant|weiter|siguiente)/.test(words))
    return 'next';
  if (/double[-_ ]?right|right[-_ ]?double|angles-right/.test(words)) return 'arrows';
  return /(?:chevron|arrow|angle|caret|arr)[-_ ]?r(?:ight)?\b|right[-_ ]?arrow|\bright\.(?:gif|png|svg)/.test(words)
    ? 'arrow'
    : null;
});

/** The page number that a caption gives: "3", "[3]", "Page 3". */
export const pageNumberIn = remembering((caption): number | null => {
  const digits = isNumber.exec(plainText(caption))?.[1];
  return digits === undefined ? null : Number(digits.replace(/\D/g, ''));
});

const DESCRIBING_ATTRIBUTES = new Set(['aria-label', 'title', 'alt']);

/** What tooltips and alternative texts say of a control and the icons in it. */
export function descriptionsOf(element: Element): string[] {
  return [element, ...findAll(element, () => true)]
    .flatMap(({ attrs }) => attrs.filter(({ name }) => DESCRIBING_ATTRIBUTES.has(name)))
    .map(({ value }) => value.trim())
    .filter((text) => text !== '' && text.length <= MAX_CAPTION);
}

/** What the names of a control, and the names and files of its icons, suggest. */
export function namedSenseOf(element: Element): Sense | null {
  const names = [element, ...findAll(element, () => true)].map((part) => {
    const file = (attribute(part, 'src') ?? '').slice(-MAX_CAPTION).split('/').at(-1);
    return `${part === element ? ownNamesOf(part) : namesOf(part)} ${file}`;
  });
  return senseOfNames(names.join(' '));
}

/** What a control means to a person: by its text, or for an arrow or icon by its tooltip. */
export function senseOf({ text, element }: Piece): Sense | null {
  if (text.length > MAX_CAPTION) return null;
  // The markup outweighs any words, and an arrow that points left in a script that runs that way.
  const relation = attribute(element, 'rel');
  if (relation && /\bnext\b/i.test(relation) && pageNumberIn(text) === null) return 'next';
  const shown = text === '' ? null : senseOfText(text);
  if (text !== '' && shown !== 'arrow' && shown !== 'arrows') return shown;
  return descriptionsOf(element).map(senseOfText).find(Boolean) ?? shown;
}
