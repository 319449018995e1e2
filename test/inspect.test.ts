import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspect } from '../src/index.ts';
import { dredge, scratchFolder } from './support/command.ts';
import { serve } from './support/server.ts';

const ROWS = ['Ash', 'Birch', 'Cedar', 'Elm'].map(
  (name, index) => `<tr><td><a href="/case/${index}">${name} v. Council</a><td>2020-01-1${index}<td>North`,
);

const PAGE = `<title>Cases</title>
<form method=post action=/login>User <input name=user> <input type=password name=pass> <button>Log in</button></form>
<form action=/cases>Party\u001b[2J <input name=party>
  Court <select name=court><option value="">All<option value=n>North<option value=s>South</select>
  <label><input type=checkbox name=open> Open only</label>
  Sort by <select name=sort><option>Name<option>Date</select>
  <select name=size><option>10<option>50</select> per page <button>Search</button></form>
<p>Showing 1 to 4 of 1,234 results</p>
<table><tr><th>Case<th>Filed<th>Court${ROWS.join('')}</table><a href="/cases?page=2">Next</a>`;

function savePage() {
  const path = join(scratchFolder(), 'page.html');
  writeFileSync(path, PAGE);
  return path;
}

test('inspect prints the forms, total, next page and lists of a saved page as JSON', async () => {
  const { stdout, status } = await dredge([
    'inspect',
    savePage(),
    '--base-url',
    'https://courts.example/cases',
    '--format',
    'json',
  ]);
  expect(status).toBe(0);
  const inspection = JSON.parse(stdout);
  expect(inspection).toMatchObject({
    kind: 'results',
    total: { count: 1234 },
    next: 'https://courts.example/cases?page=2',
    forms: [
      { index: 0, kind: 'login', submittable: false, chosen: false },
      {
        index: 1,
        kind: 'search',
        submittable: true,
        chosen: true,
        keywordField: 'party',
        settings: 6,
        pageSize: { size: '50' },
      },
    ],
  });
  expect(inspection.lists[0]).toMatchObject({ list: 1, records: 4, chosen: true });
});

test("inspect tells a person the same, without the site's escape sequences", async () => {
  const { stdout } = await dredge(['inspect', savePage()]);
  expect(stdout).toContain('Form 0: login. Never sent, as it asks for a password.');
  expect(stdout).toContain('6 settings and 1 text box');
  expect(stdout).toContain('3: All, n (North), s (South)');
  expect(stdout).toContain('Stated total: 1,234 records');
  expect(stdout).not.toContain('\u001b');
});

test('inspecting an address fetches that page alone, and keeps the cookie out of the result', async () => {
  const secret = 'f3a9c1d27be84056';
  const site = await serve(() => PAGE.replace('action=/cases', `action=/cases;s=${secret}`));
  const inspection = await inspect(site.url, { cookies: [`session=${secret}`], delay: 0 });
  expect(site.visits.map(({ url }) => url.pathname)).toEqual(['/robots.txt', '/']);
  expect(site.visits[1]?.headers.cookie).toContain(secret);
  expect(inspection.forms).toHaveLength(2);
  expect(JSON.stringify(inspection)).not.toContain(secret);
});
