import { expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { refreshOf } from './http.ts';

const SITE = 'http://library.test';

test.each([
  ["0; url=/r?name=O'Hara", '0 /r?name=O%27Hara'],
  ["14;URL = '/r?a=1' trailing", '14 /r?a=1'],
  [`2.9, "/o'hara`, "2 /o'hara"],
  ['.5 /r', '0 /r'],
  ['3', '3 /wait'],
  ['1; urn.html', '1 /urn.html'],
  ['3x; url=/r', null],
  ['url=/r', null],
  ['1800; url=/timeout', null],
  ['0; url=/logout', null],
])('the refresh %s leads to %s', (refresh, wanted) => {
  const found = refreshOf(pageFromText('', `${SITE}/wait`), { headers: { refresh } });
  expect(found && `${found.seconds} ${found.url.replace(SITE, '')}`).toBe(wanted);
});
