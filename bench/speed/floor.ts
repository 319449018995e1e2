// The least that a scraper can do: fetch every page, and perhaps build its tree.
// Usage: node floor.js fetch|parse URL PAGES
import { gunzipSync } from 'node:zlib';
import { request } from 'undici';

const [work, url, pages] = process.argv.slice(2);
const parser = work === 'parse' ? await import('parse5') : null;
for (let page = 1; page <= Number(pages); page++) {
  const { body } = await request(`${url}&page=${page}`, { headers: { 'accept-encoding': 'gzip' } });
  const source = gunzipSync(await body.arrayBuffer()).toString();
  parser?.parse(source);
}
