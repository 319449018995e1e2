import type { TestContext } from 'vitest';
import { findChromium } from '../../src/sources/browser/chromium.ts';

/** The browser for `chromium.launch({ executablePath })`, if the machine has one. */
export const CHROMIUM = findChromium() ?? undefined;

/** For `beforeEach`. Without a browser the test is listed as skipped, except in CI, where it fails. */
export function requireBrowser({ skip }: TestContext) {
  if (!CHROMIUM && process.env.CI) throw new Error('CI must have Chromium: apt-get install chromium');
  skip(!CHROMIUM, 'needs Chromium');
}
