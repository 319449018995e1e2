import type { Browser, LaunchOptions } from 'playwright-core';
import { DredgeError, InputError, messageOf } from '../../core/errors.ts';
import { findChromium } from './chromium.ts';

const HOW_TO_GET_ONE =
  'Install Chromium or Chrome (on Debian: apt-get install chromium), or set DREDGE_BROWSER to the path of one.';

const FOR_ROOT = 'It has none for root: run Dredge as another user.';
const FOR_OTHERS = 'This system offers none: allow user namespaces, or install the package chromium-sandbox.';

/** A run may start the browser several times, and is told once. */
const warned = new WeakSet<object>();

/**
 * Starts the machine's browser. It is driven over a pipe, and quits when that closes, so it cannot outlive this
 * process even after `kill -9`. `purpose` begins the message for a machine that has none.
 */
export async function launchBrowser(
  purpose: string,
  options: LaunchOptions,
  onNotice?: (message: string) => void,
): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new InputError(`${purpose}, and no browser was found. ${HOW_TO_GET_ONE}`);
  const { chromium } = await import('playwright-core');
  // A signal must reach the harvest, which has its rows to write first.
  const common = { ...options, executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  try {
    const isRoot = process.getuid?.() === 0;
    const sandboxed = isRoot
      ? null
      : await chromium.launch({ ...common, chromiumSandbox: true }).catch((error: unknown) => {
          if (!/sandbox/i.test(messageOf(error))) throw error;
          return null;
        });
    if (sandboxed) return sandboxed;
    const browser = await chromium.launch(common);
    if (onNotice && !warned.has(onNotice)) {
      warned.add(onNotice);
      onNotice(
        `The browser runs without its sandbox, which keeps a hostile page from this machine. ${isRoot ? FOR_ROOT : FOR_OTHERS}`,
      );
    }
    return browser;
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    throw new DredgeError(`${purpose}, and ${executablePath} did not start (${reason}). ${HOW_TO_GET_ONE}`, undefined, {
      cause,
    });
  }
}
