// Measures how often `find` ranks first a register three clicks into a site of about 700 pages, in a made-up language.
// Usage: node build/bench/find.js [SITES OF EACH KIND]
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { seededRandom } from '../src/core/random.ts';
import { find } from '../src/index.ts';

/** What tells the register from the pages of advice around it, before it is fetched. */
const SIGNS = ['other software', 'cited elsewhere', 'records in the sitemap', 'nothing'] as const;

function inventSite(sign: (typeof SIGNS)[number], seed: number): { pages: Map<string, string>; register: string } {
  const random = seededRandom(seed);
  const upTo = (count: number): number => Math.floor(random() * count);
  const some = <Item>(count: number, make: (index: number) => Item): Item[] =>
    Array.from({ length: count }, (_, index) => make(index));
  const word = (): string => some(4, () => `${'bdgklmnrtv'[upTo(10)]}${'aeiou'[upTo(5)]}`).join('');
  const prose = (): string => `<p>${some(14, word).join(' ')}.`;
  const link = (path: string): string => `<a href="${path}">${word()} ${word()}</a>`;
  const menu = (paths: string[]): string => `<ul>${paths.map((path) => `<li>${link(path)}`).join('')}</ul>`;
  const below = (parent: string, count: number): string[] => some(count, () => `${parent}/${word()}`);

  const sections = below('', 7);
  const topics = sections.map((section) => below(section, 10));
  const home = topics.flat()[upTo(70)] ?? '';
  const register = sign === 'other software' ? `/${word()}/${word()}.aspx` : `${home}/${word()}`;
  const bodies = new Map([['/', prose() + menu(sections)]]);
  for (const [index, section] of sections.entries()) bodies.set(section, prose() + menu(topics[index] ?? []));
  for (const topic of topics.flat()) {
    // Forms to fill in are on other software too.
    const leaves = [...below(topic, 8), ...(random() < 0.3 ? [`/ffurf/llenwi.php?f=${upTo(900)}`] : [])];
    for (const leaf of leaves) bodies.set(leaf, prose() + prose());
    if (topic === home) leaves.splice(upTo(8), 0, register);
    const isCiting = sign === 'cited elsewhere' && random() < 0.04;
    const aside = isCiting ? link(register) : random() < 0.3 ? link([...bodies.keys()][upTo(bodies.size)] ?? '/') : '';
    bodies.set(topic, `${prose()} ${aside}${menu(leaves)}`);
  }
  const rows = some(30, (index) => `<tr><td>K-${400 + index}<td>${word()}<td>${word()}<td>2024-03-${10 + (index % 9)}`);
  bodies.set(register, `<table><tr><th>${some(4, word).join('<th>')}${rows.join('')}</table>`);
  const header = `<header><a href=/>${word()}</a><nav>${menu(sections)}</nav></header>`;
  const pages = new Map([...bodies].map(([path, body]) => [path, `${header}<main><h1>${word()}</h1>${body}</main>`]));
  if (sign === 'records in the sitemap') {
    const paths = [...bodies.keys(), ...some(200, (index) => `${register}/k-${400 + index}`)];
    pages.set(
      '/sitemap.xml',
      `<urlset>${paths.map((path) => `<url><loc>ORIGIN${path}</loc></url>`).join('')}</urlset>`,
    );
  }
  return { pages, register };
}

const count = Number(process.argv[2] ?? 10);
for (const sign of SIGNS) {
  let found = 0;
  for (let seed = 1; seed <= count; seed++) {
    const { pages, register } = inventSite(sign, seed);
    const server = createServer(({ url = '', headers }, response) => {
      response.writeHead(pages.has(url) ? 200 : 404, {
        'content-type': url.endsWith('.xml') ? 'text/xml' : 'text/html',
      });
      response.end(pages.get(url)?.replaceAll('ORIGIN', `http://${headers.host}`));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { databases } = await find(origin, { delay: 0 });
    found += Number(databases[0]?.url === origin + register);
    server.close();
  }
  console.log(`Told apart by ${sign}: first on ${found} of ${count} sites`);
}
