import { expect, test } from 'vitest';
import { LimitError } from '../core/errors.ts';
import { documentOf, elementsByTag, MAX_DEPTH, parserFormOf } from './document.ts';
import { resolveLink } from './links.ts';
import { pageFromText } from './page.ts';
import { visibleLines } from './text.ts';
import { extentOf } from './tree.ts';

const ADDRESS = 'http://site.test/a/search';

test('visible text has a line for each block, and nothing hidden', () => {
  const page = pageFromText('<p>one <b>two</b>s<br>three<script>x</script><i hidden>y</i><li>four&nbsp; ', ADDRESS);
  expect(visibleLines(documentOf(page))).toEqual(['one twos', 'three', 'four']);
});

test('a control belongs to the form that was open, even outside it', () => {
  const page = pageFromText('<table><form><tr><td><input name=q></td></tr></form></table><input name=z>', ADDRESS);
  const [inside, outside] = elementsByTag(page, 'input');
  expect(parserFormOf(page, inside)).toBe(elementsByTag(page, 'form')[0]);
  expect(parserFormOf(page, outside)).toBeNull();
});

test('an implied element spans its children', () => {
  const page = pageFromText('<table><tr><td>a</td></tr></table>', ADDRESS);
  expect(extentOf(elementsByTag(page, 'tbody')[0])).toEqual({ start: 7, end: 26 });
});

test('links start from <base>, with the query in the page’s encoding', () => {
  const page = { ...pageFromText('<base href="/b/">', ADDRESS), encoding: 'windows-1252' };
  expect(resolveLink(page, 'é?q=é#top')).toBe('http://site.test/b/%C3%A9?q=%E9#top');
  expect(resolveLink(page, 'http://[')).toBeNull();
});

test('a page nested past the limit is refused', () => {
  expect(() => documentOf(pageFromText('<div>'.repeat(MAX_DEPTH + 1), ADDRESS))).toThrow(LimitError);
});
