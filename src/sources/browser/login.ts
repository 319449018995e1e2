import { randomBytes } from 'node:crypto';
import { lstat, rename, rm, writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import { DredgeError, InputError, messageOf } from '../../core/errors.ts';
import { formatCookieFile } from '../../net/cookies.ts';
import { userAgent } from '../../net/headers.ts';
import type { CookieRecord } from '../../net/index.ts';
import { isCookieFor, isWebAddress } from '../../net/site.ts';
import { launchBrowser } from './launch.ts';

/** The cookies go with the window, so they are read this often while it is open. */
const POLL_MS = 250;

export interface LoginOptions {
  /** The cookies.txt file to write. */
  output: string;
  /** As in the harvest: a site may tie a passed check to the User-Agent. */
  contact?: string;
  /** Says that the user has finished. Closing the window says the same. */
  signal?: AbortSignal;
  /** Called once the window is open. */
  onOpen?: () => void;
  onNotice?: (message: string) => void;
  /** Shows no window: for a link that logs in by itself. */
  headless?: boolean;
}

export async function saveLogin(
  url: string,
  { output, contact, signal, onOpen, onNotice, headless = false }: LoginOptions,
): Promise<void> {
  const home = URL.parse(url);
  if (!home || !isWebAddress(home)) throw new InputError('The address must start with http:// or https://.');
  const existing = await lstat(output).catch(() => null);
  if (existing && !existing.isFile())
    throw new InputError(`${output} is not a plain file. Choose another name with -o.`);
  if (!headless && process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new DredgeError(
      'There is no screen to open a window on. Run "dredge login" on your own computer, and copy the file here.',
    );
  }
  const browser = await launchBrowser('Logging in needs a browser window', { headless }, onNotice);
  try {
    const context = await browser.newContext({ viewport: null, userAgent: userAgent(contact) });
    await (await context.newPage()).goto(home.href, { waitUntil: 'commit' }).catch((cause: unknown) => {
      const reason = /net::\w+/.exec(messageOf(cause))?.[0] ?? 'no answer';
      throw new DredgeError(`Cannot reach ${home.host} (${reason}). Check the address and your connection.`);
    });
    onOpen?.();
    const cookies = (await lastCookies(context, signal)).filter(({ domain }) => isCookieFor(home, domain));
    if (cookies.length === 0) {
      throw new DredgeError(
        `${home.host} set no cookie, so nothing was saved. If its login is a token, give that with --header.`,
      );
    }
    await writePrivately(output, formatCookieFile(cookies));
  } finally {
    await browser.close();
  }
}

async function lastCookies(context: BrowserContext, signal: AbortSignal | undefined): Promise<CookieRecord[]> {
  let cookies: CookieRecord[] = [];
  for (let isOpen = true; isOpen; ) {
    await sleep(POLL_MS);
    isOpen = !signal?.aborted && context.pages().length > 0;
    cookies = await context.cookies().catch(() => cookies);
  }
  return cookies;
}

/** A new file takes the old one's place, so that nobody else can read it even for a moment. */
async function writePrivately(path: string, text: string): Promise<void> {
  const temporary = `${path}.${randomBytes(6).toString('hex')}.tmp`;
  try {
    await writeFile(temporary, text, { mode: 0o600, flag: 'wx' });
    await rename(temporary, path);
  } catch (cause) {
    await rm(temporary, { force: true });
    throw new InputError(`Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}
