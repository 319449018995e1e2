import type { BrowserContext } from 'playwright-core';
import type { CookieRecord, Session } from '../../net/index.ts';

/** The session holds the cookies and sends them. The browser has a copy of those that scripts may read and write. */
export interface CookieSync {
  toBrowser(): Promise<void>;
  fromBrowser(): Promise<void>;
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
      const readable = changedAmong(session.cookies().filter(({ httpOnly }) => !httpOnly));
      // One that the browser will not take is still sent by the session.
      await Promise.allSettled(readable.map((cookie) => context.addCookies([cookie])));
    },
    async fromBrowser() {
      session.adoptCookies(changedAmong(await context.cookies()));
    },
  };
}
