import { gunzipSync } from 'node:zlib';
import { decodeXML } from 'entities';
import type { HttpResponse } from '../../core/http.ts';
import { namesNews } from './subject.ts';

/** A site may have hundreds, of which the first few name its sections. */
const MAX_SITEMAPS = 3;
/** A large sitemap must leave room for the addresses that links give. */
const MAX_ADDRESSES = 10_000;
/** The sitemap protocol's own limit on a file. */
const MAX_BYTES = 50 * 1024 * 1024;

function textOf({ body }: HttpResponse): string {
  try {
    return new TextDecoder().decode(
      body[0] === 0x1f && body[1] === 0x8b ? gunzipSync(body, { maxOutputLength: MAX_BYTES }) : body,
    );
  } catch {
    return '';
  }
}

/** The addresses in a sitemap, which is XML or else one address a line. */
function addressesIn(text: string): string[] {
  const located = Array.from(
    text.matchAll(/<loc>\s*(?:<!\[CDATA\[([^\]<]*)|([^<]*))/g),
    ([, raw, escaped = '']) => raw ?? decodeXML(escaped),
  );
  return (text.trimStart().startsWith('<') ? located : text.split('\n')).flatMap(
    (line) => (/^\s*https?:/.test(line) && URL.parse(line)?.href) || [],
  );
}

/** The pages that a site's sitemaps name, the shortest addresses first. `get` gives null for what cannot be had. */
export async function readSitemaps(
  declared: string[],
  origin: string,
  get: (url: string) => Promise<HttpResponse | null>,
): Promise<string[]> {
  const sitemaps = declared.length > 0 ? [...declared] : [`${origin}/sitemap.xml`];
  const isNews = (url: string): number => Number(namesNews.test(url) || /\bposts?\b/.test(url));
  let pages: string[] = [];
  for (let read = 0; read < MAX_SITEMAPS; read++) {
    const url = sitemaps.sort((left, right) => isNews(left) - isNews(right)).shift();
    const response = url ? await get(url) : null;
    const text = response ? textOf(response) : '';
    if (text.includes('<sitemapindex')) sitemaps.push(...addressesIn(text).slice(0, MAX_ADDRESSES));
    else pages = pages.concat(addressesIn(text));
  }
  return pages.sort((left, right) => left.length - right.length).slice(0, MAX_ADDRESSES);
}
