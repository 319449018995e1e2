import { expect, test } from 'vitest';
import { isSameSite, logsOut, mayHaveCredentials } from './site.ts';

test.each([
  ['http://example.co.uk/', 'https://www.example.co.uk/', true, true],
  ['https://example.co.uk/', 'http://example.co.uk/', true, false],
  ['https://example.co.uk/', 'https://search.example.co.uk/', true, false],
  ['https://example.co.uk/', 'https://other.co.uk/', false, false],
  ['https://one.github.io/', 'https://two.github.io/', false, false],
  ['http://localhost:3000/', 'http://localhost:3001/', false, false],
])('from %s, %s: same site %s, credentials %s', (home, url, sameSite, credentials) => {
  expect(isSameSite(new URL(home), new URL(url))).toBe(sameSite);
  expect(mayHaveCredentials(new URL(home), new URL(url))).toBe(credentials);
});

test.each([
  ['/admin/logout/', true],
  ['/Account/LogOff.aspx', true],
  ['/users/sign_out', true],
  ['/?logout=1', true],
  ['/index.php?title=Special:UserLogout', true],
  ['/abmelden', true],
  ['/search?q=logout', false],
  ['/packages/wlogout', false],
  ['/catalogout', false],
])('%s logs out: %s', (path, expected) => {
  expect(logsOut(new URL(path, 'http://site.test'))).toBe(expected);
});
