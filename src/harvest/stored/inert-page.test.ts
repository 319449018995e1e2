import { expect, test } from 'vitest';
import { inertPage } from './inert-page.ts';

function inert(source: string, type = 'text/html') {
  const response = { url: 'https://site.example/list', redirected: false, status: 200 };
  return inertPage({ ...response, headers: { 'content-type': type }, body: Buffer.from(source) });
}

test.for([
  '<script>bait()</script>',
  '<p onclick="bait()">x</p>',
  '<img src=bait srcset="bait 2x">',
  '<meta http-equiv=refresh content="0;url=bait"><link rel=preconnect href=//bait><base href=//bait>',
  '<svg><image href=bait /></svg><object data=bait></object><iframe srcdoc=bait></iframe><video poster=bait></video>',
  '<form action=bait><button formaction=bait>x</button><input type=image src=bait></form>',
  '<table background=bait><tr><td>x</table>',
  '<noscript><p title="</noscript>"><img src=bait></p></noscript>',
  '<dredge-text data-extent="bait" is=bait>x</dredge-text>',
])('leaves nothing of %s', (source) => {
  expect(inert(source)).not.toMatch('bait');
});

test('keeps styles, but not what they load', () => {
  const markup = inert('<style>@import "a"; p { color: red; background: u\\rl(a) }</style><p style="cursor: URL(a)">x');
  expect(markup).toMatch('color: red');
  expect(markup).not.toMatch(/url\(|@import|\\/i);
});

test('says where each element and text stands, and where a link led', () => {
  expect(inert('<a href="/7">A &lt; B</a>')).toMatch(
    '<a data-link="https://site.example/7" data-extent="0 25"><dredge-text data-extent="13 21">A &lt; B</dredge-text></a>',
  );
});

test('shows JSON as text, in blocks', () => {
  expect(inert('[{"a":"<b>}"},<i>]', 'application/json')).toBe(
    '<!doctype html><body><div class="json">[<div class="json">{&quot;a&quot;:&quot;&lt;b&gt;}&quot;},</div>&lt;i&gt;]</div>',
  );
});
