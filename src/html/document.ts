import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse, type TreeAdapter } from 'parse5';
import { LimitError } from '../core/errors.ts';
import { createAttachments } from '../core/memoize.ts';
import type { Page } from './page.ts';
import { requireRoom } from './room.ts';
import type { Document, Element } from './tree.ts';

/** Browsers flatten a tree at 512 levels. Up to this depth, code may walk a tree by recursion. */
export const MAX_DEPTH = 1500;

const FORM_ASSOCIATED = new Set(['button', 'fieldset', 'input', 'object', 'output', 'select', 'textarea']);

interface Parsed {
  document: Document;
  /** Every element, in the order that the parser made them, by tag name. */
  byTag: Map<string, Element[]>;
  parserForms: Map<Element, Element>;
}

const parsedPages = createAttachments<Page, Parsed>();

function parsePage(page: Page): Parsed {
  requireRoom(page.source.length, 0);
  const byTag = new Map<string, Element[]>();
  const parserForms = new Map<Element, Element>();
  let depth = 0;
  let elements = 0;
  const treeAdapter: TreeAdapter<DefaultTreeAdapterMap> = {
    ...defaultTreeAdapter,
    onElementCreated(element, { formElement, isInTemplate }) {
      requireRoom(page.source.length, ++elements);
      if (isInTemplate) return;
      const sameTag = byTag.get(element.tagName);
      if (sameTag) sameTag.push(element);
      else byTag.set(element.tagName, [element]);
      if (formElement && FORM_ASSOCIATED.has(element.tagName)) parserForms.set(element, formElement);
    },
    onItemPush() {
      if (++depth > MAX_DEPTH) throw new LimitError(`The page nests its elements more than ${MAX_DEPTH} deep.`);
    },
    onItemPop() {
      depth--;
    },
  };
  // Without scripting, the links and buttons that a site offers inside <noscript> are part of the tree.
  const document = parse(page.source, { treeAdapter, sourceCodeLocationInfo: true, scriptingEnabled: false });
  return { document, byTag, parserForms };
}

function parsed(page: Page): Parsed {
  let result = parsedPages.get(page);
  if (!result) {
    result = parsePage(page);
    parsedPages.set(page, result);
  }
  return result;
}

/** The page's tree, with source offsets. Built once, and never to be changed. */
export function documentOf(page: Page): Document {
  return parsed(page).document;
}

/** The page's elements with a tag name, in source order, without a walk. Template contents are left out. */
export function elementsByTag(page: Page, tagName: string): readonly Element[] {
  return parsed(page).byTag.get(tagName) ?? [];
}

/** The form that was open when the parser met a control. In misnested markup it is not an ancestor. */
export function parserFormOf(page: Page, control: Element): Element | null {
  return parsed(page).parserForms.get(control) ?? null;
}
