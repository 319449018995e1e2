import { isUtf8 } from 'node:buffer';
import type { BrowserContext } from 'playwright-core';
import type { CookieRecord, Session } from '../../net/index.ts';

/** The session holds the cookies and sends them. The browser has a copy of those that scripts may read and write. */
export interface CookieSync {
  toBrowser(): Promise<void>;
  fromBrowser(): Promise<void>;
}

function recoded(cookie: CookieRecord, recode: (text: string) => string): CookieRecord {
  return { ...cookie, name: recode(cookie.name), value: recode(cookie.value) };
}

// The session holds a cookie as a header does, one byte a character. The browser holds text, and sends it as UTF-8.
const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

function asText(bytes: string): string {
  const buffer = Buffer.from(bytes, 'latin1');
  return isUtf8(buffer) ? buffer.toString() : bytes;
}

export function createCookieSync(context: BrowserContext, session: Session): CookieSync {
  const shared = new Map<string, string>();
  const changedAmong = (cookies: CookieRecord[]): CookieRecord[] =>
    cookies.filter(({ name, domain, path, value }) => {
      const key = JSON.stringify([name, domain, path]);
      const isChanged = shared.get(key) !== value;
      shared.set(key, value);
      return isChanged;
    });

  return {
    async toBrowser() {
      const readable = changedAmong(
        session
          .cookies()
          .filter(({ httpOnly }) => !httpOnly)
          .map((cookie) => recoded(cookie, asText)),
      );
      // One that the browser will not take is still sent by the session.
      await Promise.allSettled(readable.map((cookie) => context.addCookies([cookie])));
    },
    async fromBrowser() {
      session.adoptCookies(changedAmong(await context.cookies()).map((cookie) => recoded(cookie, asBytes)));
    },
  };
}
