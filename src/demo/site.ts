import { Hono } from 'hono';
import { html } from 'hono/html';
import { layout } from './layout.ts';
import { readSearch } from './search.ts';
import { homePage, resultsPage } from './search-page.ts';
import { vesselPage } from './vessel-page.ts';
import type { Vessel } from './vessels.ts';

/** The register's addresses and what each answers. */
export function createDemoSite(vessels: Vessel[]): Hono {
  const site = new Hono();
  site.get('/', (context) => context.html(homePage(readSearch(new URLSearchParams()))));
  site.get('/robots.txt', (context) => context.text('User-agent: *\nAllow: /\n'));
  site.get('/search', (context) => {
    const search = readSearch(new URL(context.req.url).searchParams);
    return context.html(resultsPage(vessels, search));
  });
  site.get('/vessels/:number', (context) => {
    const vessel = vessels.find(({ number }) => number === context.req.param('number'));
    return vessel ? context.html(vesselPage(vessel)) : context.notFound();
  });
  site.notFound((context) => context.html(layout('Page not found', html`<p><a href="/">New search</a></p>`), 404));
  return site;
}
