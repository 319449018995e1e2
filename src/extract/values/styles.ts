import { groupBy } from '../../core/collections.ts';
import { memoize, remembering } from '../../core/memoize.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { matches, rulesIn, type StyleRule } from '../../html/sheets.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { ownText } from '../outline/controls.ts';

const STRUCK_TAGS = new Set(['s', 'del', 'strike']);
const STRUCK_CLASS = /strike|struck|line-through|crossed|(?:old|was)[-_]?price|price[-_]*(?:old|was)/i;

const namesStruck = remembering((classes) => STRUCK_CLASS.test(classes));

/** The rules that always hold, by the class that their selector ends in. One for the cells of a row counts for the row. */
function declarationsIn(sheets: string): Map<string, StyleRule[]> {
  const rules = rulesIn(sheets).flatMap((rule) => {
    const [, name, cell] = /\.([\w-]+)([ >]+t[dh])?$/.exec(rule.selector) ?? [];
    return name && !rule.isConditional ? { ...rule, name, steps: cell ? rule.steps.slice(0, -1) : rule.steps } : [];
  });
  return groupBy(rules, ({ name }) => name);
}

/** The style sheets that were read last, which the site's next page has again. */
let last = { sheets: '', declared: declarationsIn('') };

const declarationsOf = memoize((page: Page): Map<string, StyleRule[]> => {
  const sheets = [page.linkedRules ?? '', ...elementsByTag(page, 'style').map(ownText)].join('\n');
  if (sheets !== last.sheets) last = { sheets, declared: declarationsIn(sheets) };
  return last.declared;
});

export function classesOf(element: Element): string[] {
  return attribute(element, 'class')?.match(/\S+/g) ?? [];
}

function styleOf(page: Page, element: Element): string {
  const rules = classesOf(element).flatMap((name) => declarationsOf(page).get(name) ?? []);
  const declared = rules.filter(({ steps }) => matches(element, steps)).map(({ body }) => `;${body}`);
  return `${declared.join('')};${attribute(element, 'style') ?? ''}`.toLowerCase();
}

/** The colours of an element's background and text, as `fill #fcc` and `ink red`. */
export function coloursOf(page: Page, element: Element): string[] {
  const written = `${styleOf(page, element)};background:${attribute(element, 'bgcolor') ?? ''};color:${attribute(element, 'color') ?? ''}`;
  return [...written.toLowerCase().matchAll(/;\s*(background(?:-color)?|color)\s*:\s*([^;!]+)/g)].map(
    ([, property, colour = '']) => `${property === 'color' ? 'ink' : 'fill'} ${colour.replace(/[\s#]/g, '')}`,
  );
}

/** A test of whether an element of a page is struck through. */
export function createStrikeTest(page: Page): (element: Element) => boolean {
  const isStyled = [page.source, page.linkedRules].some((text) => text?.includes('line-through'));
  return (element) => {
    if (STRUCK_TAGS.has(element.tagName)) return true;
    if (element.attrs.length === 0) return false;
    return (
      namesStruck(attribute(element, 'class') ?? '') || (isStyled && styleOf(page, element).includes('line-through'))
    );
  };
}
