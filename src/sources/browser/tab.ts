import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page as BrowserPage } from 'playwright-core';
import { DredgeError, LimitError, LostError, messageOf } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import { type Page, pageFromText } from '../../html/page.ts';
import type { Session } from '../../net/index.ts';
import { createResponseCache } from './response-cache.ts';
import { createCookieSync } from './cookie-sync.ts';
import { createGate, type Traffic, type Trial } from './gate.ts';
import { type Action, act } from './in-page/act.ts';
import { formValues, takeSnapshot } from './in-page/snapshot.ts';
import { waitForRest, watchPage } from './in-page/watch.ts';
import { launchBrowser } from './launch.ts';

/** The form that a snapshot gives to the controls that have none. */
export const LOOSE_FORM_ID = 'dredge-loose-controls';

/** No name resolves and no proxy is used, so whatever the gate does not see, a WebSocket say, goes nowhere. */
const CUT_OFF = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** Wide enough that a responsive table hides no column. */
const VIEWPORT = { width: 1920, height: 1080 };
/** A page that never stands still is read after this long. */
const RESTLESS_MS = 2000;
/** The longest wait for results that a page is still working on, not counting the time of its requests. */
const MAX_WAIT_MS = 15_000;
/** How often a page is looked at while its results are awaited. */
const POLL_MS = 150;
/** A page whose scripts let nothing else run for this long has hung. */
const HUNG_MS = 30_000;

/** What to wait for after an action, and for how long once the page shows no sign of working. */
export interface WaitCondition {
  test(page: Page): boolean;
  /** Whether the page says that it is still at work, so that nothing it shows is final. */
  isPending?(page: Page): boolean;
  patienceMs: number;
}

/** One page in a browser whose requests all go through the session. */
export interface Tab {
  /** Starts a new account of what the page asks for. */
  record(): Traffic;
  /** Opens an address afresh, or else the start address. */
  load(address?: string): Promise<void>;
  /** Acts on elements of the last snapshot. False if there was nothing to act on. */
  act(action: Action): Promise<boolean>;
  press(key: 'Enter' | 'Escape'): Promise<void>;
  /** Types over the text of the box that has the focus. False if none has. */
  typeAtFocus(text: string): Promise<boolean>;
  /** What the named controls of the page's forms hold, hidden ones too. */
  formValues(): Promise<Record<string, string>>;
  /** Waits for the page to come to rest, and gives a snapshot: the same object as before if nothing has changed. */
  look(expectation?: WaitCondition): Promise<Page>;
  /** Does something to a control of unknown use, with the gate on its guard. */
  onTrial<Result>(run: () => Promise<Result>, trial?: Trial): Promise<Result>;
  /** Holds the page's requests back until the next `record`. */
  pause(): void;
  /** The page has been studied. From now on its data comes from the site each time. */
  stopReplaying(): void;
  close(): Promise<void>;
}

export interface TabOptions {
  /** The site's answer for the address, where that is at hand. */
  start?: HttpResponse;
  acceptTerms?: boolean;
  onNotice?: (message: string) => void;
}

export async function openTab(session: Session, url: string, options: TabOptions = {}): Promise<Tab> {
  const browser = await launchBrowser('This site needs scripts', { args: CUT_OFF }, options.onNotice);
  try {
    return await createTab(browser, session, url, options);
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** Says whether the page still expects something. */
async function comeToRest(page: BrowserPage): Promise<boolean> {
  const isExpecting = await page.evaluate(waitForRest, RESTLESS_MS);
  if (page.workers().length === 0) return isExpecting;
  // A worker that is building an index shows no sign of it, but answers only once it has finished.
  await Promise.allSettled(page.workers().map((worker) => worker.evaluate('new Promise((done) => setTimeout(done))')));
  return page.evaluate(waitForRest, RESTLESS_MS);
}

async function createTab(browser: Browser, session: Session, url: string, options: TabOptions): Promise<Tab> {
  const { start, acceptTerms = false } = options;
  const context = await browser.newContext({
    viewport: VIEWPORT,
    serviceWorkers: 'block',
    acceptDownloads: false,
    reducedMotion: 'reduce',
  });
  await context.addInitScript(watchPage);
  const cookies = createCookieSync(context, session);
  const cache = createResponseCache();
  if (start) cache.keep({ method: 'GET', url: start.url.replace(/#.*/, '') }, start, 'document');
  const gate = await createGate({
    devtools: await browser.newBrowserCDPSession(),
    session,
    cookies,
    cache,
    startUrl: url,
  });
  context.on('dialog', (dialog) => void gate.answerDialog(dialog, acceptTerms));
  let tab: BrowserPage | null = null;
  let last: Page | null = null;

  /** Runs something in the page. Null if the page went to another address meanwhile. */
  async function inPage<Result>(run: (page: BrowserPage) => Promise<Result>): Promise<Result | null> {
    const finished = new AbortController();
    // A page that waits for a synchronous request has not hung.
    const watchdog = async (): Promise<never> => {
      for (let made = -1; made !== (made = await gate.idle()); )
        await sleep(HUNG_MS, null, { signal: finished.signal });
      throw new LimitError(`The page's scripts did not answer for ${HUNG_MS / 1000} s.`);
    };
    try {
      if (!tab) throw new LostError('The page has closed.');
      return await Promise.race([run(tab), watchdog()]);
    } catch (error) {
      if (/context was destroyed|navigat/i.test(messageOf(error))) return null;
      if (!browser.isConnected()) throw new DredgeError('The browser has quit. Run the command again to go on.');
      void tab?.close().catch(() => {});
      tab = null;
      throw error instanceof DredgeError
        ? error
        : new LostError(`The page failed in the browser: ${messageOf(error).split('\n')[0]}`);
    } finally {
      finished.abort();
    }
  }

  /** Waits until neither the network nor the page is at work, and says whether the page still expects something. */
  async function settle(): Promise<boolean> {
    for (let made = await gate.idle(); ; ) {
      const isExpecting = await inPage(comeToRest);
      const before = made;
      made = await gate.idle();
      if (isExpecting !== null && made === before) return isExpecting;
    }
  }

  return {
    record: () => gate.open(),
    async load(address = url) {
      await cookies.toBrowser();
      tab ??= (await context.newPage()).on('popup', (popup) => void popup.close().catch(() => {}));
      // Without this step, an address that differs only after its `#` would not load anything.
      if (address.includes('#')) await inPage((page) => page.goto('about:blank'));
      await inPage((page) => page.goto(address, { waitUntil: 'commit', timeout: 0 }));
    },
    act: async (action) => (await inPage((page) => page.evaluate(act, action))) ?? true,
    typeAtFocus: async (text) =>
      (await inPage((page) => page.evaluate(act, { do: 'type', at: null, text } as const))) ?? false,
    formValues: async () => (await inPage((page) => page.evaluate(formValues))) ?? {},
    async press(key) {
      await inPage((page) => page.keyboard.press(key));
    },
    async look(expectation) {
      let [waited, idle] = [0, 0];
      for (;;) {
        const isExpecting = await settle();
        const source = await inPage((page) => page.evaluate(takeSnapshot, LOOSE_FORM_ID));
        if (source === null) continue;
        const address = tab?.url() ?? url;
        if (last?.source !== source || last.url !== address) last = pageFromText(source, address);
        if (!expectation || waited >= MAX_WAIT_MS) return last;
        const isPending = expectation.isPending?.(last) ?? false;
        if (!isPending && (expectation.test(last) || idle >= expectation.patienceMs)) return last;
        await sleep(POLL_MS);
        waited += POLL_MS;
        idle = isExpecting || isPending ? 0 : idle + POLL_MS;
      }
    },
    onTrial(run, trial = 'must stay') {
      gate.setTrial(trial);
      return run().finally(() => gate.setTrial(null));
    },
    pause: () => gate.shut(),
    stopReplaying: () => cache.keepOnlyFiles(),
    close: () => browser.close(),
  };
}
