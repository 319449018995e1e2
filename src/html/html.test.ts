import { expect, test } from 'vitest';
import { LimitError } from '../core/errors.ts';
import { documentOf, elementsByTag, MAX_DEPTH, parserFormOf } from './document.ts';
import { resolveLink } from './links.ts';
import { decodePage, pageFromText } from './page.ts';
import { visibleLines } from './text.ts';
import { extentOf } from './tree.ts';

const ADDRESS = 'http://site.test/a/search';

test.each([
  ['UTF-8 with no label', Buffer.from('café €'), undefined],
  ['windows-1252 with no label', Buffer.from([0x63, 0x61, 0x66, 0xe9, 0x20, 0x80]), undefined],
  ['the header’s label', Buffer.from([0x63, 0x61, 0x66, 0xe9, 0x20, 0xa4]), 'text/html; charset="ISO-8859-15"'],
  ['UTF-16 with a byte order mark', Buffer.from('\ufeffcafé €', 'utf16le'), 'text/html; charset=utf-8'],
])('decodes %s', (_name, bytes, contentType) => {
  expect(decodePage(bytes, ADDRESS, contentType).source).toBe('café €');
});

test('a <meta> that breaks off after "charset" names no encoding', () => {
  expect(decodePage(Buffer.from('<meta content="text/html; charset=">'), ADDRESS).encoding).toBe('UTF-8');
});

test('a <meta> that stands late in the page still names its encoding', () => {
  const head = Buffer.from(`<style>${' '.repeat(2000)}</style><meta charset="Shift_JIS">`);
  expect(decodePage(Buffer.concat([head, Buffer.from([0x96, 0x7b])]), ADDRESS).source.at(-1)).toBe('本');
});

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
