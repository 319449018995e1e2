import { unescape } from 'node:querystring';
import { attribute, type Element } from '../../html/tree.ts';

/** The script that runs when an element is clicked or, for a select, changed. */
export function handlerOf(element: Element): string {
  const href = attribute(element, 'href')?.trim() ?? '';
  const linked = /^javascript:/i.test(href) ? unescape(href) : '';
  const sources = [attribute(element, 'onchange'), attribute(element, 'onclick'), linked];
  return sources.flatMap((source) => source?.replace(/^\s*javascript:/i, '') || []).join(';\n');
}
