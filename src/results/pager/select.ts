import { PAGE } from '../../core/words/counts.ts';
import { containing } from '../../core/words/match.ts';
import { formOf, takesTyping } from '../../forms/index.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, type Element, findAll } from '../../html/tree.ts';
import { isNamed } from '../markup.ts';
import { claimsOf } from '../statement/claims.ts';
import { distanceFromList, type Surroundings } from '../surroundings.ts';
import { isPositionName, isSizeName } from './addresses.ts';
import { MAX_CAPTION, pageNumberIn } from './captions.ts';
import { NEAR_LIST, PAGER_NAMES } from './numbers.ts';

/** A select that lists the pages, or a box to type a page's number in. */
export interface PageField {
  element: Element;
  current: number;
  last: number;
  /** What to set it to for a page. */
  valueFor(page: number): string;
}

const saysPage = containing(PAGE);

export function optionsOf(select: Element): Element[] {
  return findAll(select, ({ tagName }) => tagName === 'option');
}

export function valueOfOption(option: Element): string {
  return attribute(option, 'value') ?? visibleText(option);
}

/** Whether an option stands for a page: "3", "Page 3", "3 of 12", or ranks from "1–10" on. */
function standsFor(option: Element | undefined, page: number): boolean {
  const text = option ? visibleText(option).slice(0, MAX_CAPTION) : '';
  if (pageNumberIn(text) === page || claimsOf(text).page === page || text.startsWith(`${page}/`)) return true;
  const ranks = /^(\d+) ?[-–] ?(\d+)/.exec(text);
  return ranks !== null && (Number(ranks[1]) === 1) === (page === 1);
}

function selectOfPages(element: Element): PageField | null {
  const options = optionsOf(element);
  if (!standsFor(options[0], 1) || !standsFor(options[1], 2) || !standsFor(options.at(-1), options.length)) return null;
  const chosen = options.findIndex((option) => attribute(option, 'selected') !== null);
  return {
    element,
    current: Math.max(0, chosen) + 1,
    last: options.length,
    valueFor: (page) => valueOfOption(options[page - 1] as Element),
  };
}

/** Whether a select offers the ranks from 1 on in equal steps, of which the chosen one is as long as the list. */
function offersRanks(select: Element, { current }: PageField, rows: number): boolean {
  const ranks = optionsOf(select).map(
    (option) => /^(\d+) ?[-–] ?(\d+)/.exec(visibleText(option))?.slice(1).map(Number) ?? [],
  );
  const size = ranks[0]?.[1] ?? 0;
  const fits = current === ranks.length ? rows <= size : rows === size;
  return fits && ranks.every(([first], index) => first === index * size + 1);
}

/** The 12 of "[3] / 12" in any language, where a box or select by the list has nothing else to fill in beside it. */
function countAfter(index: number, surroundings: Surroundings): number | null {
  const [field, after] = surroundings.pieces.slice(index, index + 2);
  const count = /^(?:\/|\p{L}{1,5}) ?(\d{1,6})(?: ?\p{L}{1,12})?$/u.exec(
    after?.role === 'text' ? after.text.trim() : '',
  )?.[1];
  if (!field || !count || !surroundings.list || distanceFromList(surroundings, field.start) > NEAR_LIST) return null;
  const others = formOf(surroundings.page, field.element)?.controls.filter(({ element }) => element !== field.element);
  const isAlone = !others?.some((control) => takesTyping(control) || control.type === 'select');
  return (isAlone || after?.text.includes('/')) && Number(field.text) >= 1 && Number(field.text) <= Number(count)
    ? Number(count)
    : null;
}

/** The list's page select, or its box in "Page [3] of 12". */
export function findPageField(surroundings: Surroundings): PageField | null {
  const { pieces, rows } = surroundings;
  for (const [index, { role, element, text }] of pieces.entries()) {
    const name = role === 'field' ? (attribute(element, 'name') ?? '') : null;
    if (name === null || isSizeName(name)) continue;
    const before = pieces[index - 1]?.text.slice(-MAX_CAPTION) ?? '';
    if (element.tagName === 'select') {
      const isAboutPages = /page/i.test(name) || saysPage.test(before) || isNamed(element, PAGER_NAMES, 2);
      const field = selectOfPages(element);
      if (!field) continue;
      if (isAboutPages || (isPositionName(name) && text === '')) return field;
      if (offersRanks(element, field, rows) || countAfter(index, surroundings) === field.last) return field;
    } else if (text !== '') {
      const { page, pages } = claimsOf(`${before} ${text} ${pieces[index + 1]?.text.slice(0, MAX_CAPTION)}`);
      const last = (page === Number(text) && pages) || countAfter(index, surroundings);
      if (last) return { element, current: Number(text), last, valueFor: String };
    }
  }
  return null;
}
