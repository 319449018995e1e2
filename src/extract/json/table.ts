import { escapeUTF8 } from 'entities';
import { createAttachments } from '../../core/memoize.ts';
import { textsOf, type Value } from '../../core/row.ts';
import { type Page, pageFromText } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { itemsOf, type JsonList } from './list.ts';
import type { Payload } from './payload.ts';
import { cellsOfItem, isAddress } from './rows.ts';

const rowExtents = createAttachments<Page, Extent[]>();

function contentOf(value: Value | undefined): string {
  const texts = textsOf(value).map((text) =>
    isAddress(text) ? `<a href="${escapeUTF8(text)}">${escapeUTF8(text)}</a>` : escapeUTF8(text),
  );
  return Array.isArray(value) ? `<ul>${texts.map((text) => `<li>${text}</li>`).join('')}</ul>` : texts.join('');
}

/** The items of a JSON list as a page with one table: a row for each item, and a column for each key, named after it. */
export function tableOf(payload: Payload, list: JsonList): Page {
  const rows = (itemsOf(payload, list) ?? []).map((item) => cellsOfItem(item, list));
  const keys = [...new Set(rows.flatMap((cells) => [...cells.keys()]))];
  const classOf = (key: string): string => escapeUTF8(key.replace(/\s+/g, '_'));
  let source = `<table><thead><tr>${keys.map((key) => `<th>${escapeUTF8(key)}</th>`).join('')}</tr></thead><tbody>`;
  const extents = rows.map((cells) => {
    const start = source.length;
    source += `<tr>${keys.map((key) => `<td class="${classOf(key)}">${contentOf(cells.get(key))}</td>`).join('')}</tr>`;
    return { start, end: source.length };
  });
  const page = pageFromText(`${source}</tbody></table>`, list.pageUrl);
  rowExtents.set(page, extents);
  return page;
}

/** Where each item stands, on a page that `tableOf` made. */
export function recordExtentsOn(page: Page): Extent[] | undefined {
  return rowExtents.get(page);
}
