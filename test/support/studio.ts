import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, vi } from 'vitest';
import { startStudio } from '../../src/studio/index.ts';
import { CHROMIUM, requireBrowser } from './browser.ts';
import { scratchFolder } from './command.ts';

const PATIENCE_MS = 60_000;

/** Serves a studio until the test ends, with the means to call it as its app does. */
export async function serveStudio(folder = scratchFolder()) {
  const studio = await startStudio({ folder });
  onTestFinished(() => studio.close());
  const send = (path: string, body?: unknown) =>
    fetch(`${studio.url}api/${path}`, body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) });
  const call = async (path: string, body?: unknown) => (await send(path, body)).json();
  /** A harvest's view, once its run has ended. */
  const ended = (path: string) =>
    vi.waitUntil(async () => {
      const view = await call(path);
      return view.activity !== 'running' && view;
    }, PATIENCE_MS);
  /** Starts a harvest, and gives its path. */
  const start = async (request: object) => {
    const { file, name } = await call('harvests', { delay: 0, ...request });
    return `harvests/${file}/${name}`;
  };
  return { ...studio, folder, send, call, ended, start };
}

/** For a file of browser tests. Gives a function that opens a tab, which notes its requests and its errors. */
export function useTabs() {
  let browser: Promise<Browser> | undefined;
  beforeEach(requireBrowser);
  afterAll(async () => (await browser)?.close());
  return async (url: string) => {
    browser ??= chromium.launch({ executablePath: CHROMIUM });
    const page = await (await browser).newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });
    onTestFinished(() => page.context().close());
    page.setDefaultTimeout(PATIENCE_MS);
    const [requests, errors]: [string[], Error[]] = [[], []];
    page.on('request', (request) => void requests.push(request.url()));
    page.on('pageerror', (error) => void errors.push(error));
    await page.goto(url);
    const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
    return { page, button, requests, errors };
  };
}

/** The stored page is the site's work, so axe is kept out of its frame. */
export async function expectAccessible(page: Page, colorScheme: 'light' | 'dark' = 'light') {
  await page.emulateMedia({ colorScheme });
  await page.evaluate(`globalThis.axe ? null : (() => { ${axe.source} })()`);
  const { violations }: axe.AxeResults = await page.evaluate(
    'axe.run({ iframes: false, resultTypes: ["violations"] })',
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** The file that an action downloads. */
export async function downloadBy(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}
