import fc from 'fast-check';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { LimitError } from '../core/errors.ts';
import { documentOf, elementsByTag, extentOfAttribute, MAX_DEPTH, parserFormOf } from './document.ts';
import { resolveLink } from './links.ts';
import { pageFromText } from './page.ts';
import { visibleLines } from './text.ts';
import { childrenOf, extentOf, isElement, isText, type Node } from './tree.ts';
import { isBox, marksOf, textOf, viewOf } from './view.ts';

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

test('what the parser changes in one element reaches no other that is written alike', () => {
  const attrsOf = (source: string, tag: string) => elementsByTag(pageFromText(source, ADDRESS), tag)[0]?.attrs;
  expect(attrsOf('<svg><a viewbox=1>', 'a')).toEqual([{ name: 'viewBox', value: '1' }]);
  expect(attrsOf('<a viewbox=1>', 'a')).toEqual([{ name: 'viewbox', value: '1' }]);
  for (const start of ['<body>', '<body id=a>']) {
    expect(attrsOf(`${start}<body lang=en>`, 'body')).toContainEqual({ name: 'lang', value: 'en' });
    expect(attrsOf(start, 'body')).not.toContainEqual({ name: 'lang', value: 'en' });
  }
});

const SCRAPS = [
  ...'< > </ /> / = " \' & ; <!-- --> <![CDATA[x]]> <!doctype a b é 😀 &amp; &amp &notit; &#32; &#13; &#0; &#x1F600;'.split(
    ' ',
  ),
  ' ',
  '\n',
  '\r',
  '\r\n',
  '\t',
  '\f',
  '\0',
  'two words',
  ' id=x',
  ' ID="a&amp;b&copy=1"',
  " title='\r\n'",
  ' hidden',
  ...'a b P pre textarea title script style table tr td caption select option svg math template form head frameset br'
    .split(' ')
    .flatMap((tag) => [`<${tag}>`, `</${tag}>`, `<${tag}`]),
];

function describeTree(node: Node): unknown {
  const place: { startOffset?: number; endOffset?: number } = node.sourceCodeLocation ?? {};
  const tags = isElement(node) && [
    node.sourceCodeLocation?.startTag?.endOffset,
    node.sourceCodeLocation?.endTag?.startOffset,
  ];
  const own = isText(node) ? node.value : isElement(node) && node.attrs;
  const children = childrenOf('content' in node ? node.content : node).map(describeTree);
  return [node.nodeName, place.startOffset, place.endOffset, tags, own, children];
}

test('any markup gives the tree and offsets that plain parse5 gives', () => {
  const sameAsParse5 = fc.property(fc.array(fc.constantFrom(...SCRAPS), { maxLength: 40, size: 'max' }), (scraps) => {
    const source = scraps.join('');
    // Around these two things that it drops, parse5 misplaces the edge of a text.
    fc.pre(!source.includes('\0&') && !source.includes('</>'));
    const plain = parse(source, { sourceCodeLocationInfo: true, scriptingEnabled: false });
    expect(describeTree(documentOf(pageFromText(source, ADDRESS)))).toEqual(describeTree(plain));
  });
  fc.assert(sameAsParse5, { seed: 1, numRuns: 1500 });
});

test('an attribute is found in the source, wherever its element stands', () => {
  const page = pageFromText('<table><tr><TD\nclass=a TITLE = "b c">', ADDRESS);
  const [cell] = elementsByTag(page, 'td');
  const { start, end } = extentOfAttribute(page, cell, 'title')!;
  expect(page.source.slice(start, end)).toBe('TITLE = "b c"');
  expect(extentOfAttribute(page, cell, 'id')).toBeNull();
});

test('the view has hidden text in its place among the content, but after all that is shown', () => {
  const view = viewOf(
    pageFromText('<p>Fee: <s>5</s><span hidden>old</span> 4<!-- -->0<sup>1</sup><p>Due\n now', ADDRESS),
  );
  const paragraph = view.boxes.find(({ tag }) => tag === 'p')!;
  expect(view.text.trim()).toBe('Fee: 5 401\nDue now\nold');
  expect(textOf(view, paragraph)).toBe('Fee: 5 401');
  expect(paragraph.content.map((item) => (isBox(item) ? `${item.tag} ${item.hidden}` : item.text))).toEqual([
    'Fee:',
    's false',
    'span true',
    '40',
    'sup false',
  ]);
  expect(
    marksOf(view)
      .slice(paragraph.open, paragraph.close + 1)
      .join(' '),
  ).toBe('p text s text /s text sup text /sup /p');
});
