import { createRequire } from 'node:module';
import { DredgeError, ForbiddenError } from '../core/errors.ts';
import { redirectOf } from './redirects.ts';
import { isWebAddress, logsOut } from './site.ts';
import type { Hop, Reply } from './transport.ts';

// The package's types describe a default export that it does not have under Node's module rules.
const robotsParser = createRequire(import.meta.url)('robots-parser') as typeof import('robots-parser').default;

/** The name that a robots.txt addresses Dredge by. */
export const PRODUCT = 'Dredge';

/** RFC 9309 lets a crawler ignore what comes after 500 KiB. */
const MAX_ROBOTS_BYTES = 500 * 1024;

/** RFC 9309 asks for five to be followed, and lets the file count as missing after that. */
const MAX_ROBOTS_REDIRECTS = 5;

/** What one origin's robots.txt asks of Dredge. */
export interface Robots {
  allows(url: URL): boolean;
  /** In seconds; 0 where none is asked for. */
  crawlDelay: number;
  sitemaps: string[];
  /** What it says, as the rest of a sentence about it. */
  summary: string;
}

const NO_ROBOTS: Robots = {
  allows: () => true,
  crawlDelay: 0,
  sitemaps: [],
  summary: 'is missing, which allows everything',
};

/** The rules that a summary quotes. */
const MOST_QUOTED = 30;

/** As RFC 9309 has it: a missing file allows everything, and one that the server fails to give allows nothing. */
export async function fetchRobots(send: (hop: Hop) => Promise<Reply>, origin: string): Promise<Robots> {
  let hop: Hop | null = { method: 'GET', url: new URL('/robots.txt', origin), headers: { accept: 'text/plain, */*' } };
  for (let redirects = 0; redirects <= MAX_ROBOTS_REDIRECTS; redirects++) {
    const reply: Reply | null = await send(hop).catch((error: unknown) => {
      if (redirects > 0 && error instanceof ForbiddenError) return null;
      throw error;
    });
    if (!reply) break;
    if (reply.status < 300) return parseRobots(origin, reply.body);
    if (reply.status >= 500) {
      throw new DredgeError(
        `${origin}/robots.txt answers with status ${reply.status}, so Dredge cannot tell what the site allows. Try again later.`,
      );
    }
    hop = redirectOf(hop, reply);
    if (!hop || !isWebAddress(hop.url) || logsOut(hop.url)) break;
  }
  return NO_ROBOTS;
}

function parseRobots(origin: string, body: Uint8Array): Robots {
  const lines = normalise(new TextDecoder().decode(body.subarray(0, MAX_ROBOTS_BYTES))).split(/[\r\n]+/);
  const parse = (kept: RegExp): ReturnType<typeof robotsParser> =>
    robotsParser(`${origin}/robots.txt`, lines.filter((line) => kept.test(line)).join('\n'));
  // The parser lets any line end a list of user agents, where RFC 9309 lets only a rule do so.
  const rules = parse(/^\s*(?:user-agent|allow|disallow)\s*:/i);
  // A delay is for the user agents above it.
  const delays = parse(/^\s*(?:user-agent|allow|disallow|crawl-delay)\s*:/i);
  const crawlDelay = delays.getCrawlDelay(PRODUCT) ?? 0;
  const forbidden = [...new Set(lines.flatMap((line) => /^\s*disallow\s*:\s*([^\s#]+)/i.exec(line)?.[1] ?? []))].filter(
    (path) => rules.isAllowed(origin + path.replace(/\$$/, '').replace(/^\*/, '/'), PRODUCT) === false,
  );
  const paths = forbidden.slice(0, MOST_QUOTED).join(', ') + (forbidden.length > MOST_QUOTED ? ' and more' : '');
  const delay = crawlDelay > 0 ? `asks for ${crawlDelay} s between requests (Crawl-delay)` : 'asks for no delay';
  return {
    summary: `forbids ${paths || 'nothing'} to ${PRODUCT}, and ${delay}`,
    allows: (url) => rules.isAllowed(origin + normalise(encodeAsRule(url.pathname + url.search)), PRODUCT) !== false,
    crawlDelay,
    sitemaps: parse(/^\s*sitemap\s*:/i)
      .getSitemaps()
      .flatMap((address) => URL.parse(address, origin)?.href ?? []),
  };
}

/** The parser escapes brackets and the like in its rules, where `URL` leaves them as they are. */
function encodeAsRule(path: string): string {
  return encodeURI(path).replaceAll('%25', '%');
}

/** `%7E` and `~` are one path, and so are `Special%3ASearch` and `Special:Search`. */
function normalise(text: string): string {
  return text.replace(/%[2-7][0-9a-f]/gi, (escaped) => {
    const character = decodeURIComponent(escaped);
    return /[\w.~:-]/.test(character) ? character : escaped;
  });
}
