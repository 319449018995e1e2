import type { Browser, LaunchOptions } from 'playwright-core';
import { DredgeError, InputError, messageOf } from '../../core/errors.ts';
import { findChromium } from './chromium.ts';

const HOW_TO_GET_ONE =
  'Install Chromium or Chrome (on Debian: apt-get install chromium), or set DREDGE_BROWSER to the path of one.';

/**
 * Starts the machine's browser. It is driven over a pipe, and quits when that closes, so it cannot outlive this
 * process even after `kill -9`. `purpose` begins the message for a machine that has none.
 */
export async function launchBrowser(purpose: string, options: LaunchOptions): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new InputError(`${purpose}, and no browser was found. ${HOW_TO_GET_ONE}`);
  const { chromium } = await import('playwright-core');
  // A signal must reach the harvest, which has its rows to write first.
  const common = { ...options, executablePath, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  try {
    // Chromium's sandbox cannot start for root, nor in most containers.
    return await chromium.launch({ ...common, chromiumSandbox: process.getuid?.() !== 0 }).catch((error: unknown) => {
      if (!/sandbox/i.test(messageOf(error))) throw error;
      return chromium.launch(common);
    });
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    throw new DredgeError(`${purpose}, and ${executablePath} did not start (${reason}). ${HOW_TO_GET_ONE}`, undefined, {
      cause,
    });
  }
}
