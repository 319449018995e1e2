import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { elementsByTag } from './document.ts';
import type { Page } from './page.ts';
import { attribute } from './tree.ts';

/** What the URL standard escapes in the query of a web address, besides controls and non-ASCII text. */
const QUERY_ESCAPES = ` "#'<>`;

/** The address that the page's relative links start from: its first `<base href>`, or its own. */
function baseUrlOf(page: Page): string {
  for (const base of elementsByTag(page, 'base')) {
    const href = attribute(base, 'href');
    if (href !== null) return URL.parse(href, page.url)?.href ?? page.url;
  }
  return page.url;
}

/** The absolute address that a browser would go to for an `href`, or null if it is none. */
export function resolveLink(page: Page, href: string): string | null {
  // A browser sends the query in the page's own encoding, which `URL` cannot do.
  const encoded = page.encoding.startsWith('UTF-')
    ? href
    : href
        .trim()
        .replace(/[\t\n\r]/g, '')
        .replace(
          /^([^?#]*\?)([^#]+)/,
          (_all, path: string, query: string) => path + percentEncodeAfterEncoding(page.encoding, query, QUERY_ESCAPES),
        );
  return URL.parse(encoded, baseUrlOf(page))?.href ?? null;
}
