import { expect, test } from 'vitest';
import { PAGE_URL } from '../../test/support/forms.ts';
import { decodePage } from '../html/page.ts';
import { formsOf, submit } from './index.ts';

test.each([
  ['windows-1252', 'café €', 'caf%E9+%80'],
  ['windows-1252', '検', '%26%2326908%3B'],
  ['euc-jp', '検索', '%B8%A1%BA%F7'],
  ['utf-8', 'é&=+', '%C3%A9%26%3D%2B'],
])('a page in %s sends "%s" as %s', (charset, typed, sent) => {
  const [form] = formsOf(decodePage(Buffer.from(`<meta charset=${charset}><form><input name=q>`), PAGE_URL));
  expect(submit(form!, { settings: { q: typed } }).url).toBe(`${PAGE_URL}?q=${sent}`);
});
