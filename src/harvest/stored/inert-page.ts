import { escapeUTF8 } from 'entities';
import type { HttpResponse } from '../../core/http.ts';
import { documentOf } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import { decodePage, type Page } from '../../html/page.ts';
import {
  attribute,
  childrenOf,
  type Element,
  type Extent,
  extentOf,
  isElement,
  isText,
  type Node,
} from '../../html/tree.ts';

const wordsOf = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Elements that only lay text out. Any other is written as a `span`, so that nothing unknown reaches the browser. */
const KEPT = wordsOf(`a abbr address article aside b bdi bdo big blockquote body br button caption center cite code col
  colgroup data dd del details dfn div dl dt em fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header
  hgroup hr html i img input ins kbd label legend li main mark menu nav nobr ol optgroup option p pre q s samp search
  section select small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr`);
const VOID = wordsOf('br col hr img input wbr');
/** Left out with all that is in them. */
const DROPPED = wordsOf(`applet area audio base canvas datalist embed frame frameset iframe link math meta noembed
  noframes object script source svg template textarea title track video`);
const CONTROLS = wordsOf('button input select');
/** Attributes that name no address and hold no code. */
const ATTRIBUTES = wordsOf(`align alt bgcolor border cellpadding cellspacing checked class color colspan dir face height
  hidden id lang nowrap open rowspan selected size span start style title type valign value width`);

/** A string, a bracket with any comma after it, or whatever lies between those. Every character is in one. */
const JSON_TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{[]|[}\]],?|[^"{}[\]]+/gs;

/** The ways in which CSS names something to load. */
const CSS_LOADS = /(?:url|image-set|image|src)(?=\()|(?<=@)import/gi;

/** Escapes go first, since they can spell any of those words. */
function inertStyle(css: string): string {
  return css.replace(/\\[\da-f]*/gi, '').replace(CSS_LOADS, 'removed');
}

function extentAttribute({ start, end }: Extent): string {
  return ` data-extent="${start} ${end}"`;
}

function attributesOf(page: Page, element: Element): string {
  const kept = element.attrs
    .filter(({ name }) => ATTRIBUTES.has(name))
    .map(({ name, value }) => ` ${name}="${escapeUTF8(name === 'style' ? inertStyle(value) : value)}"`);
  const href = element.tagName === 'a' ? attribute(element, 'href') : null;
  const link = href === null ? null : resolveLink(page, href);
  if (link) kept.push(` data-link="${escapeUTF8(link)}"`);
  if (CONTROLS.has(element.tagName)) kept.push(' disabled');
  const extent = extentOf(element);
  return kept.join('') + (extent ? extentAttribute(extent) : '');
}

function markupOf(page: Page, node: Node): string {
  if (isText(node)) {
    const extent = extentOf(node);
    const isPlain = !extent || node.value.trim() === '' || node.parentNode?.nodeName === 'option';
    const text = escapeUTF8(node.value);
    return isPlain ? text : `<dredge-text${extentAttribute(extent)}>${text}</dredge-text>`;
  }
  if (isElement(node) && DROPPED.has(node.tagName)) return '';
  if (node.nodeName === 'style') {
    const css = childrenOf(node).map((child) => (isText(child) ? child.value : ''));
    return `<style>${inertStyle(css.join('')).replaceAll('<', ' ')}</style>`;
  }
  const content = childrenOf(node).map((child) => markupOf(page, child));
  if (!isElement(node)) return content.join('');
  const tag = KEPT.has(node.tagName) ? node.tagName : 'span';
  return `<${tag}${attributesOf(page, node)}>${VOID.has(tag) ? '' : `${content.join('')}</${tag}>`}`;
}

/** JSON as the site sent it, with each object and array as a block of its own. */
function jsonMarkupOf(source: string): string {
  const blocks = source.replace(JSON_TOKENS, (token) => {
    if (token === '{' || token === '[') return `<div class="json">${token}`;
    return /^[}\]]/.test(token) ? `${token}</div>` : escapeUTF8(token);
  });
  return `<body>${blocks}`;
}

/**
 * A stored page as markup that runs nothing, loads nothing and leads nowhere. Each element has `data-extent`, its start
 * and end in the source; each piece of text is a `dredge-text` element; and a link has its address in `data-link`.
 */
export function inertPage(response: HttpResponse): string {
  const type = response.headers['content-type'];
  const page = decodePage(response.body, response.url, type);
  const isJson = /^\s*[{[]/.test(page.source);
  const markup = isJson ? jsonMarkupOf(page.source) : markupOf(page, documentOf(page));
  return `<!doctype html>${markup}`;
}
