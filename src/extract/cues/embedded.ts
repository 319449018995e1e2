import { decodeHTML } from 'entities';
import { remember } from '../../core/collections.ts';
import { documentTitle, elementsByTag } from '../../html/document.ts';
import { attribute, type Element, isText } from '../../html/tree.ts';
import type { PageView } from '../../html/view.ts';
import type { Span } from '../spans/spans.ts';
import { type Kind, type Sample, valueOf } from './kind.ts';

/** Real JSON-LD nests a few levels. */
const MAX_NESTING = 12;
/** Texts are compared by their start, which is enough to tell them apart. */
const COMPARED_LENGTH = 200;
const MIN_TITLE_PART = 4;

/** A text that a page states for machines, under a key such as `Recipe.name` or `og:title`. */
export interface EmbeddedValue {
  key: string;
  text: string;
}

function contentOf(element: Element): string {
  return element.childNodes.map((node) => (isText(node) ? node.value : '')).join('');
}

function collect(data: unknown, key: string, depth: number, statements: EmbeddedValue[]): void {
  if (depth > MAX_NESTING || data === null) return;
  if (Array.isArray(data)) for (const item of data) collect(item, key, depth + 1, statements);
  else if (typeof data === 'string' || typeof data === 'number') {
    statements.push({ key, text: decodeHTML(decodeHTML(String(data)).replace(/<[^<>]*>/g, ' ')) });
  } else if (typeof data === 'object') {
    const entries = Object.entries(data);
    const type = [entries.find(([name]) => name === '@type')?.[1]].flat()[0];
    // Only the outermost type and property, and the innermost property, name a value: what lies between varies.
    const stem = key ? key.split('.', 2).join('.') : typeof type === 'string' ? type : 'Thing';
    for (const [name, value] of entries) {
      if (name === '@graph' || name === 'mainEntity') collect(value, '', depth + 1, statements);
      else if (!name.startsWith('@'))
        collect(value, name === 'text' && key ? stem : `${stem}.${name}`, depth + 1, statements);
    }
  }
}

function parseLeniently(json: string): unknown {
  try {
    // Templates often leave raw line breaks inside strings.
    return JSON.parse(json.replace(/[\n\r\t]/g, ' '));
  } catch {
    return null;
  }
}

function findStatements({ page }: PageView): EmbeddedValue[] {
  const statements: EmbeddedValue[] = [];
  for (const script of elementsByTag(page, 'script')) {
    if (attribute(script, 'type')?.includes('ld+json')) collect(parseLeniently(contentOf(script)), '', 0, statements);
  }
  for (const meta of elementsByTag(page, 'meta')) {
    const key = attribute(meta, 'property') ?? attribute(meta, 'itemprop');
    if (key) statements.push({ key, text: attribute(meta, 'content') ?? '' });
  }
  return statements;
}

const statementsByView = new WeakMap<PageView, EmbeddedValue[]>();

/** What a page states in JSON-LD and in `<meta>` properties. */
export function statementsOf(view: PageView): EmbeddedValue[] {
  return remember(statementsByView, view, findStatements);
}

/** A text's letters and digits alone, since the machine's copy is often spaced or punctuated differently. */
export function gistOf(text: string): string {
  return text
    .slice(0, COMPARED_LENGTH * 2)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .slice(0, COMPARED_LENGTH);
}

const keysByView = new WeakMap<PageView, Map<string, string[]>>();

function indexKeys(view: PageView): Map<string, string[]> {
  const keys = new Map<string, string[]>();
  for (const { key, text } of statementsOf(view)) remember(keys, gistOf(text), () => []).push(key);
  keys.delete('');
  return keys;
}

function keysStating({ view }: Span, sample: Sample): string[] | undefined {
  const keys = remember(keysByView, view, indexKeys);
  return keys.size > 0 ? keys.get(gistOf(valueOf(sample))) : undefined;
}

const titles = new WeakMap<PageView, string>();

function titleOf({ page }: PageView): string {
  return gistOf(documentTitle(page));
}

export function partOfTitle({ view }: Span, sample: Sample): string | undefined {
  if (sample.end - sample.start > COMPARED_LENGTH) return undefined;
  const gist = gistOf(valueOf(sample));
  const position = gist.length < MIN_TITLE_PART ? -1 : remember(titles, view, titleOf).indexOf(gist);
  if (position < 0) return undefined;
  return position === 0 ? 'its start' : 'a later part';
}

/** What the page tells machines about a value. */
export const EMBEDDED_KINDS: Kind[] = [
  { name: 'stated-as', cue: 'embedded', trust: 1.2, ofValue: true, ask: keysStating },
  { name: 'in-title', cue: 'embedded', trust: 0.8, unconfirmed: 0.7, ofValue: true, ask: partOfTitle },
];
