import { expect, test } from 'vitest';
import { decodeData, decodePage } from './page.ts';

const ADDRESS = 'http://site.test/a/search';
const STYLE = `<style>${' '.repeat(2000)}</style>`;
const latin9 = (head) => Buffer.from(`${head}caf\xe9 \xa4`, 'latin1');

test.each([
  ['UTF-8 with no label', Buffer.from('café €'), undefined],
  ['UTF-8 with a byte order mark and a wrong label', Buffer.from('\ufeffcafé €'), 'text/html; charset=latin1'],
  ['windows-1252 with no label', Buffer.from('caf\xe9 \x80', 'latin1'), undefined],
  ['the header’s label', latin9(''), 'text/html; charset="ISO-8859-15"'],
  ['a type that cannot be parsed', Buffer.from('café €'), 'html'],
  ['a late <meta>', latin9(`${STYLE}<meta charset="ISO-8859-15">`), undefined],
  ['a <meta> after one in a comment', latin9('<!-- <meta charset=koi8-r> --><meta charset=iso-8859-15>'), undefined],
  ['an XML declaration', latin9('<?xml version="1.0" encoding="ISO-8859-15"?>'), undefined],
  ['UTF-16 with a byte order mark', Buffer.from('\ufeffcafé €', 'utf16le'), 'text/html; charset=utf-8'],
])('decodes %s', (_name, bytes, contentType) => {
  expect(decodePage(bytes, ADDRESS, contentType).source.replace(/.*>/, '')).toBe('café €');
});

test.each([
  ['<p>Montr&eacute;al', 'windows-1252'],
  ['<meta content="text/html; charset=">', 'windows-1252'],
  [`${STYLE}<meta charset=utf-8>`, 'UTF-8'],
  ['<p>Montréal', 'UTF-8'],
])('page %# submits in the encoding that a browser would use', (markup, encoding) => {
  expect(decodePage(Buffer.from(markup), ADDRESS, 'text/html').encoding).toBe(encoding);
});

test.each([
  ['utf8', 'application/json; charset=ISO-8859-1'],
  ['utf8', 'text/html; charset=Shift_JIS'],
  ['utf8', 'text/plain; charset=utf-16'],
  ['latin1', 'application/json; charset=ISO-8859-1'],
])('JSON in %s is read right under the label %s', (encoding, label) => {
  expect(decodeData(Buffer.from('["Zoé"]', encoding), label)).toBe('["Zoé"]');
});

test('email addresses that a proxy has hidden are written out, in their place', () => {
  const code = (text) => Buffer.from([90, ...Buffer.from(text).map((byte) => byte ^ 90)]).toString('hex');
  const hidden = (text) => `<span class="e" data-code="${code(text)}">[email&#160;protected]</span>`;
  const source = `<a href="/l/email-protection#${code('jo@ayr.test')}">${hidden('jo@ayr.test')}</a>${hidden('<b>@x.test')}`;
  const page = decodePage(Buffer.from(source), ADDRESS);
  expect(page.source).toHaveLength(source.length);
  expect(page.source.replaceAll(/ +>/g, '>')).toBe(
    `<a href="mailto:jo@ayr.test"><span>jo@ayr.test</span></a>${hidden('<b>@x.test')}`,
  );
});
