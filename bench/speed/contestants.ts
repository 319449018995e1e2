import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TenderSite } from './site.ts';

const CRAWLEE_VERSION = '3.18.1';

const inProject = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** The built command. */
export const DREDGE = [process.execPath, inProject('dist/cli.js')];

/** Installs Crawlee in the user's cache, once, and gives the path of our crawler beside it. */
function installCrawler(): string {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const folder = join(cache, 'dredge-bench');
  if (!existsSync(join(folder, 'node_modules/@crawlee/cheerio'))) {
    mkdirSync(folder, { recursive: true });
    const options = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', ...options, `@crawlee/cheerio@${CRAWLEE_VERSION}`], { stdio: 'inherit' });
  }
  const crawler = join(folder, 'crawler.mjs');
  copyFileSync(inProject('bench/speed/peers/crawler.mjs'), crawler);
  return crawler;
}

function floor(work: string, { listUrl, pages }: TenderSite): string[] {
  return [process.execPath, inProject('build/bench/speed/floor.js'), work, listUrl, `${pages}`];
}

/** The command with which each reads the site. All but the two floors write its rows to a file. */
export const CONTESTANTS = {
  fetch: (site) => floor('fetch', site),
  parse5: (site) => floor('parse', site),
  scrapy: (site, rows) => ['/usr/bin/python3', inProject('bench/speed/peers/spider.py'), site.listUrl, rows],
  crawlee: (site, rows) => [process.execPath, installCrawler(), site.listUrl, rows],
  dredge: (site, rows) => [...DREDGE, 'harvest', site.url, '-o', rows, '--delay', '0', '--yes'],
} satisfies Record<string, (site: TenderSite, rows: string) => string[]>;
