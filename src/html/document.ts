import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse, type Token, type TreeAdapter } from 'parse5';
import { LimitError } from '../core/errors.ts';
import { createAttachments } from '../core/memoize.ts';
import { aroundHoles } from './holes.ts';
import type { Page } from './page.ts';
import { requireRoom } from './room.ts';
import { childrenOf, type Document, type Element, type Extent, type Node } from './tree.ts';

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

/** Stands in the tree for a stretch that was left out. It is allowed anywhere, and changes nothing around it. */
const PLACEHOLDER = '<!---->';

/** Moves the offsets of a tree from those of an abridged source to those of the whole. */
function restoreOffsets(node: Node, omitted: Extent[]): void {
  const restored = (offset: number): number => {
    for (const { start, end } of omitted) if (start < offset) offset += end - start - PLACEHOLDER.length;
    return offset;
  };
  const visit = (part: Node): void => {
    const location: Token.ElementLocation | null | undefined = part.sourceCodeLocation;
    if (location) {
      location.startOffset = restored(location.startOffset);
      location.endOffset = restored(location.endOffset);
      // Elements that the parser reopens share the location of their start tag.
      location.startTag &&= {
        ...location.startTag,
        startOffset: location.startOffset,
        endOffset: restored(location.startTag.endOffset),
      };
    }
    for (const child of childrenOf(part)) visit(child);
  };
  visit(node);
}

/**
 * The same page, with a tree that has an empty comment in place of some stretches of the source, given in order.
 * The offsets of its nodes and start tags are those of the whole source.
 */
export function abridge(page: Page, omitted: Extent[]): Page {
  const tree = parsePage({ ...page, source: aroundHoles(page.source, omitted).join(PLACEHOLDER) });
  restoreOffsets(tree.document, omitted);
  const abridged = { ...page };
  parsedPages.set(abridged, tree);
  return abridged;
}
