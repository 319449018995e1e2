import { createRequire } from 'node:module';

// The package's types describe a default export that it does not have under Node's module rules.
const robotsParser = createRequire(import.meta.url)('robots-parser') as typeof import('robots-parser').default;

/** The name that a robots.txt addresses Dredge by. */
export const PRODUCT = 'Dredge';

/** RFC 9309 lets a crawler ignore what comes after 500 KiB. */
const MAX_ROBOTS_BYTES = 500 * 1024;

/** What one origin's robots.txt asks of Dredge. */
export interface Robots {
  allows(url: URL): boolean;
  /** In seconds; 0 where none is asked for. */
  crawlDelay: number;
}

export const NO_ROBOTS: Robots = { allows: () => true, crawlDelay: 0 };

export function parseRobots(origin: string, body: Uint8Array): Robots {
  const text = new TextDecoder().decode(body.subarray(0, MAX_ROBOTS_BYTES));
  const rules = robotsParser(`${origin}/robots.txt`, normalise(text));
  return {
    allows: (url) => rules.isAllowed(origin + normalise(encodeAsRule(url.pathname + url.search)), PRODUCT) !== false,
    crawlDelay: rules.getCrawlDelay(PRODUCT) ?? 0,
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
