import { groupBy } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { elementsByTag } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { collapse, visibleText } from '../../html/text.ts';
import { attribute, type Element, isElement } from '../../html/tree.ts';
import { ownText } from '../outline/controls.ts';
import type { Siblings } from '../outline/part.ts';
import { type RecordField, plainField, ScopePrefix, textOfField } from './field.ts';
import { imageOf, linkOf } from './links.ts';

/** What a page publishes about one thing for machines: texts by property, with nested things flattened. */
type Item = Map<string, string[]>;

/** Things are nested this deep at most in a column's name: `offers` > `seller` > `name`. */
const DEEPEST = 3;
const DEEPEST_SEARCH = 8;
/** Published data is used when it agrees with this share of the records. */
const LEAST_AGREEMENT = 0.6;
/** Things that only group the properties of another, and add nothing to their names. */
const GROUPING = new Set(['offers', 'item', 'itemListElement', 'address', 'aggregateRating', 'priceSpecification']);
const NAMING = ['name', 'headline', 'title'];
const ADDRESS_ATTRIBUTES = new Map([
  ['a', 'href'],
  ['link', 'href'],
  ['img', 'src'],
]);

function add(item: Item, steps: string[], value: string): void {
  const named = steps.filter((step, index) => index === steps.length - 1 || !GROUPING.has(step));
  // A nested thing stands for its name, and an image for its address.
  if (named.length > 1 && named.at(-1) === (named[0] === 'image' ? 'url' : 'name')) named.pop();
  const name = named.join(' ');
  const text = collapse(value);
  if (name && text) item.set(name, [...(item.get(name) ?? []), text]);
}

function flattenJson(value: unknown, steps: string[] = [], item: Item = new Map()): Item {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    add(item, steps, String(value));
  } else if (Array.isArray(value)) {
    for (const part of value) if (!Array.isArray(part)) flattenJson(part, steps, item);
  } else if (value) {
    for (const [key, inner] of Object.entries(value)) {
      if (key === '@value' && typeof inner !== 'object') flattenJson(inner, steps, item);
      else if (!key.startsWith('@') && steps.length < DEEPEST) flattenJson(inner, [...steps, key], item);
    }
  }
  return item;
}

/** The things in JSON-LD that have a name, wherever it keeps them: at the top, in a graph or in a list. */
function namedThings(value: unknown, depth = 0): object[] {
  if (typeof value !== 'object' || value === null || depth > DEEPEST_SEARCH) return [];
  const inner = Object.values(value).flatMap((part) => namedThings(part, depth + 1));
  const isThing = NAMING.some((key) => key in value) && !('itemListElement' in value) && !('item' in value);
  return isThing ? [value] : inner;
}

function jsonItems(page: Page): Item[] {
  const scripts = elementsByTag(page, 'script').filter((script) => attribute(script, 'type')?.includes('ld+json'));
  return scripts.flatMap((script) => {
    try {
      return namedThings(JSON.parse(ownText(script))).map((thing) => flattenJson(thing));
    } catch {
      // Many sites publish broken JSON, and what the page shows is still there to read.
      return [];
    }
  });
}

function valueOf(page: Page, element: Element, property: string): string {
  const stated = attribute(element, 'content') ?? attribute(element, 'datetime');
  if (stated !== null) return stated;
  // Pages put a name on its link, though by the standard that makes the address the value.
  const isWorded = element.tagName === 'a' && !/url|sameAs|image/i.test(property);
  const address = isWorded ? null : attribute(element, ADDRESS_ATTRIBUTES.get(element.tagName) ?? '');
  return address === null ? visibleText(element) : (resolveLink(page, address) ?? '');
}

/** Gathers the microdata and RDFa properties below an element. */
function gatherMarked(page: Page, parent: Element, steps: string[], item: Item): void {
  for (const element of parent.childNodes.filter(isElement)) {
    const written = attribute(element, 'itemprop') ?? attribute(element, 'property');
    const names = written?.match(/\S+/g)?.map((name) => name.split(/[:/#]/).at(-1) ?? '') ?? [];
    const isThing = attribute(element, 'itemscope') !== null || attribute(element, 'typeof') !== null;
    if (!isThing) for (const name of names) add(item, [...steps, name], valueOf(page, element, name));
    const inner = isThing && names[0] ? [...steps, names[0]] : steps;
    if (inner.length < DEEPEST) gatherMarked(page, element, inner, item);
  }
}

function markedItem(page: Page, record: Siblings): Item {
  const item: Item = new Map();
  for (const { node } of record) if (node && isElement(node)) gatherMarked(page, node, [], item);
  return item;
}

/** For each record, the thing whose name it shows. Where several share a name, their addresses decide, then their order. */
function matchItems(page: Page, items: Item[], records: RecordField[][]): (Item | undefined)[] {
  const byName = groupBy(items, (item) => NAMING.flatMap((key) => item.get(key) ?? [])[0]?.toLowerCase());
  return records.map((fields) => {
    const named =
      fields.map((field) => byName.get(textOfField(field).toLowerCase())).find((found) => found?.length) ?? [];
    const links = fields.flatMap((field) => linkOf(field) ?? []).map((href) => resolveLink(page, href));
    const linked = named.findIndex((item) => item.get('url')?.some((url) => links.includes(resolveLink(page, url))));
    return named.splice(Math.max(0, linked), 1)[0];
  });
}

function withItem(page: Page, fields: RecordField[], item: Item | undefined): RecordField[] {
  if (!item) return fields;
  // The main link is taken from the page, and a position changes with the query.
  const properties = [...item].filter(([name]) => name !== 'url' && name !== 'position');
  const values = new Set(properties.flatMap(([, texts]) => texts));
  const isEcho = (field: RecordField): boolean => {
    if (field.kind === 'image') return values.has(resolveLink(page, imageOf(field.image) ?? '') ?? '');
    return field.texts.length > 0 && field.texts.every((text) => values.has(text));
  };
  const published = properties.map(([name, texts]) => plainField(ScopePrefix.data + name, [...new Set(texts)]));
  return [...published, ...fields.map((field) => ({ ...field, echo: isEcho(field) }))];
}

/** Adds to each record's fields what the page publishes about it as JSON-LD, microdata or RDFa, where they agree. */
export function withPublishedData(page: Page, runs: Siblings[], records: RecordField[][]): RecordField[][] {
  const agree = (items: (Item | undefined)[]): boolean =>
    shareOf(items, (item) => Boolean(item?.size)) >= LEAST_AGREEMENT;
  const json = jsonItems(page);
  let items = json.length > 0 ? matchItems(page, json, records) : [];
  if (!agree(items) && /itemprop=|typeof=/.test(page.source)) items = runs.map((run) => markedItem(page, run));
  return agree(items) ? records.map((fields, index) => withItem(page, fields, items[index])) : records;
}
