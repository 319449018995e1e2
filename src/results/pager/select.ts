import { PAGE } from '../../core/words/counts.ts';
import { containing } from '../../core/words/match.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, type Element, findAll } from '../../html/tree.ts';
import { isNamed } from '../markup.ts';
import { claimsOf } from '../statement/claims.ts';
import type { Surroundings } from '../surroundings.ts';
import { isPositionName, isSizeName } from './addresses.ts';
import { MAX_CAPTION, pageNumberIn } from './captions.ts';
import { PAGER_NAMES } from './numbers.ts';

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

/** The list's page select, or its box in "Page [3] of 12". */
export function findPageField({ pieces }: Surroundings): PageField | null {
  for (const [index, { role, element, text }] of pieces.entries()) {
    const name = role === 'field' ? (attribute(element, 'name') ?? '') : null;
    if (name === null || isSizeName(name)) continue;
    const before = pieces[index - 1]?.text.slice(-MAX_CAPTION) ?? '';
    if (element.tagName === 'select') {
      const isAboutPages = /page/i.test(name) || saysPage.test(before) || isNamed(element, PAGER_NAMES, 2);
      const field = isAboutPages || (isPositionName(name) && text === '') ? selectOfPages(element) : null;
      if (field) return field;
    } else if (text !== '') {
      const { page, pages } = claimsOf(`${before} ${text} ${pieces[index + 1]?.text.slice(0, MAX_CAPTION)}`);
      if (page === Number(text) && pages) return { element, current: page, last: pages, valueFor: String };
    }
  }
  return null;
}
