import { escapeUTF8 } from 'entities';
import { createAttachments } from '../../core/memoize.ts';
import { type Sighting, textsOf, type Value } from '../../core/row.ts';
import { type Page, pageFromText } from '../../html/page.ts';
import { itemsOf, type JsonList } from './list.ts';
import type { Payload } from './payload.ts';
import { cellsOfItem, isAddress, sightingOfCells } from './rows.ts';

/** What a page that `listAsTablePage` made sets out. Each item's sighting has the place of its row. */
export interface JsonTable {
  list: Omit<JsonList, 'pageUrl'>;
  keys: string[];
  items: { cells: Map<string, Value>; sighting: Sighting }[];
}

const tables = createAttachments<Page, JsonTable>();

function contentOf(value: Value | undefined): string {
  const texts = textsOf(value).map((text) =>
    isAddress(text) ? `<a href="${escapeUTF8(text)}">${escapeUTF8(text)}</a>` : escapeUTF8(text),
  );
  return Array.isArray(value) ? `<ul>${texts.map((text) => `<li>${text}</li>`).join('')}</ul>` : texts.join('');
}

/** The items of a JSON list as a page with one table: a row for each item, and a column for each key, named after it. */
export function listAsTablePage(payload: Payload, list: JsonList): Page {
  const rows = (itemsOf(payload, list) ?? []).map((item) => cellsOfItem(item, list));
  const keys = [...new Set(rows.flatMap((cells) => [...cells.keys()]))];
  const classOf = (key: string): string => escapeUTF8(key.replace(/\s+/g, '_'));
  let source = `<table><thead><tr>${keys.map((key) => `<th>${escapeUTF8(key)}</th>`).join('')}</tr></thead><tbody>`;
  const items = rows.map((cells) => {
    const start = source.length;
    source += `<tr>${keys.map((key) => `<td class="${classOf(key)}">${contentOf(cells.get(key))}</td>`).join('')}</tr>`;
    return { cells, sighting: { ...sightingOfCells(new Map(cells), list), start, end: source.length } };
  });
  const page = pageFromText(`${source}</tbody></table>`, list.pageUrl);
  const { path, kind, headings } = list;
  tables.set(page, { list: { path, kind, headings }, keys, items });
  return page;
}

/** The JSON that a page sets out, if `listAsTablePage` made it. */
export function jsonTableOn(page: Page): JsonTable | undefined {
  return tables.get(page);
}
