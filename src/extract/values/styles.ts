import { memoize } from '../../core/memoize.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { ownText } from '../outline/controls.ts';

const STRUCK_TAGS = new Set(['s', 'del', 'strike']);
const STRUCK_CLASS = /strike|struck|line-through|crossed|(?:old|was)[-_]?price|price[-_]*(?:old|was)/i;

/** What a page's own style elements declare, by the class that a selector ends in. */
function declarationsIn(sheets: string): Map<string, string> {
  const declared = new Map<string, string>();
  for (const [body = '', selectors = ''] of sheets.split('}').map((rule) => rule.split('{').reverse())) {
    for (const [, name = ''] of selectors.matchAll(/\.([\w-]+)(?:[ >]+t[dh])?\s*(?:,|$)/g))
      declared.set(name, `${declared.get(name) ?? ''};${body}`);
  }
  return declared;
}

/** The style sheets that were read last, which the site's next page has again. */
let last = { sheets: '', declared: declarationsIn('') };

const declarationsOf = memoize((page: Page): Map<string, string> => {
  const sheets = elementsByTag(page, 'style').map(ownText).join('}');
  if (sheets !== last.sheets) last = { sheets, declared: declarationsIn(sheets) };
  return last.declared;
});

export function classesOf(element: Element): string[] {
  return attribute(element, 'class')?.match(/\S+/g) ?? [];
}

function styleOf(page: Page, element: Element): string {
  const declared = classesOf(element).map((name) => declarationsOf(page).get(name) ?? '');
  return `${declared.join('')};${attribute(element, 'style') ?? ''}`.toLowerCase();
}

/** The colours of an element's background and text, as `fill #fcc` and `ink red`. Linked style sheets are not read. */
export function coloursOf(page: Page, element: Element): string[] {
  const written = `${styleOf(page, element)};background:${attribute(element, 'bgcolor') ?? ''};color:${attribute(element, 'color') ?? ''}`;
  return [...written.toLowerCase().matchAll(/;\s*(background(?:-color)?|color)\s*:\s*([^;!]+)/g)].map(
    ([, property, colour = '']) => `${property === 'color' ? 'ink' : 'fill'} ${colour.replace(/[\s#]/g, '')}`,
  );
}

/** A test of whether an element of a page is struck through. */
export function createStrikeTest(page: Page): (element: Element) => boolean {
  const isStyled = page.source.includes('line-through');
  const known = new Map<string, boolean>();
  return (element) => {
    if (STRUCK_TAGS.has(element.tagName)) return true;
    if (element.attrs.length === 0) return false;
    const names = attribute(element, 'class') ?? '';
    const key = isStyled ? `${names} ${attribute(element, 'style')}` : names;
    let isStruck = known.get(key);
    if (isStruck === undefined) {
      isStruck = STRUCK_CLASS.test(names) || (isStyled && styleOf(page, element).includes('line-through'));
      known.set(key, isStruck);
    }
    return isStruck;
  };
}
