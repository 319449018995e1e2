import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AxeResults } from 'axe-core';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished, vi } from 'vitest';
import { harvest, type HarvestOptions } from '../../src/index.ts';
import { startStudio } from '../../src/studio/index.ts';
import { CHROMIUM, requireBrowser } from './browser.ts';
import { scratchFolder } from './command.ts';

const PATIENCE_MS = Number(process.env.STUDIO_PATIENCE_MS ?? 60_000);
/** Without the pages of its own address bar, and with fewer processes, Chromium takes half the CPU. */
const THRIFT = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--disable-site-isolation-trials',
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,BackForwardCache,RenderDocument,PaintHolding,SpareRendererForSitePerProcess',
];
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** A studio, with the means to call it as its app does. */
async function startCallable(folder: string) {
  const studio = await startStudio({ folder });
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
  /** The address of a harvest's screen. */
  const linkTo = (path: string, screen = 'harvest') => {
    const [, file = '', name = ''] = path.split('/');
    return `${studio.url}#/${screen}?${new URLSearchParams({ file, name })}`;
  };
  /** Harvests into the folder as the command line would, and gives the harvest's path. */
  const harvested = async (options: HarvestOptions, file = 'rows.dredge') => {
    const { report } = await harvest({ delay: 0, store: join(folder, file), ...options });
    return `harvests/${file}/${report.harvest}`;
  };
  return { ...studio, folder, send, call, ended, start, linkTo, harvested };
}

/** Serves a studio until the test ends. */
export async function serveStudio(folder = scratchFolder()) {
  const studio = await startCallable(folder);
  onTestFinished(() => studio.close());
  return studio;
}

async function launch(): Promise<BrowserContext> {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: THRIFT });
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });
  context.setDefaultTimeout(PATIENCE_MS);
  return context;
}

/** A tab that notes its requests and its errors. */
async function tabIn(context: BrowserContext) {
  const page = await context.newPage();
  const [requests, errors]: [string[], Error[]] = [[], []];
  page.on('request', (request) => void requests.push(request.url()));
  page.on('pageerror', (error) => void errors.push(error));
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  return { page, button, requests, errors };
}

/**
 * For a file of browser tests, which share one Chromium, one studio and one tab: loading a page costs more than a dozen
 * clicks. `open` gives the tab at the home screen and the studio with an empty folder, and fails the test if the app throws.
 * `openTab` is for a test that needs another tab.
 */
export function useStudio() {
  let context: Promise<BrowserContext> | undefined;
  let shared: Promise<[Awaited<ReturnType<typeof tabIn>>, Awaited<ReturnType<typeof startCallable>>]> | undefined;
  beforeEach(requireBrowser);
  afterAll(async () => {
    await (await context)?.browser()?.close();
    const [, studio] = (await shared) ?? [];
    await studio?.close();
    if (studio) rmSync(studio.folder, { recursive: true, force: true });
  });
  const newTab = async () => tabIn(await (context ??= launch()));
  return {
    open: async () => {
      shared ??= Promise.all([newTab(), startCallable(mkdtempSync(join(tmpdir(), 'dredge-test-')))]);
      const [tab, studio] = await shared;
      for (const file of readdirSync(studio.folder)) rmSync(join(studio.folder, file), { recursive: true });
      await tab.page.goto(`${studio.url}#/`);
      onTestFinished(async () => {
        await tab.page.evaluate('location.hash = "#/"; sessionStorage.clear()');
        tab.requests.length = 0;
        expect(tab.errors.splice(0)).toEqual([]);
      });
      /** Goes to a harvest's screen. */
      const show = (path: string, screen?: string) => tab.page.goto(studio.linkTo(path, screen));
      return { ...tab, studio, show };
    },
    openTab: async (url: string) => {
      const tab = await newTab();
      onTestFinished(() => tab.page.close());
      await tab.page.goto(url);
      return tab;
    },
  };
}

/** The stored page is the site's work, so axe is kept out of its frame. */
export async function expectAccessible(page: Page, colorScheme: 'light' | 'dark' = 'light') {
  await page.emulateMedia({ colorScheme });
  if (await page.evaluate('!globalThis.axe')) await page.evaluate(AXE);
  const faults = await page.evaluate<AxeResults['violations']>(
    'axe.run({ iframes: false, resultTypes: ["violations"] }).then(({ violations }) => violations)',
  );
  expect(faults.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** The file that an action downloads. */
export async function downloadBy(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}
