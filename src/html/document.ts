import { getHeapStatistics } from 'node:v8';
import {
  type DefaultTreeAdapterMap,
  defaultTreeAdapter,
  type html,
  Parser,
  parseFragment,
  Token,
  type TreeAdapter,
} from 'parse5';
import { appended } from '../core/collections.ts';
import { LimitError } from '../core/errors.ts';
import { memoize } from '../core/memoize.ts';
import type { Page } from './page.ts';
import { applySheets } from './sheets.ts';
import { collapse } from './text.ts';
import { StridingTokenizer } from './tokenizer.ts';
import { type Document, type Element, type Extent, isElement, isText, type ParentNode } from './tree.ts';

/** Browsers flatten a tree at 512 levels. Up to this depth, code may walk a tree by recursion. */
export const MAX_DEPTH = 1500;

const FORM_ASSOCIATED = new Set(['button', 'fieldset', 'input', 'object', 'output', 'select', 'textarea']);

/** What a page takes at its peak, from parsing to finding its records, as measured, and half as much again. */
const BYTES = { perCharacter: 60, perElement: 3000 };

const HEAP_BYTES = getHeapStatistics().heap_size_limit;

/** Refuses a page that would exhaust the heap, which would end the process with no report. */
function requireRoom(characters: number, elements: number): void {
  if (characters * BYTES.perCharacter + elements * BYTES.perElement <= HEAP_BYTES) return;
  throw new LimitError(
    `The page is too large to read in ${Math.round(HEAP_BYTES / 2 ** 20)} MB of memory. ` +
      'To give Dredge more, set NODE_OPTIONS=--max-old-space-size=MEGABYTES.',
  );
}

/** The default tree. Its nodes have a place for their location from the start, and locations are changed in place. */
const TREE_ADAPTER: TreeAdapter<DefaultTreeAdapterMap> = {
  ...defaultTreeAdapter,
  createElement: (tagName, namespaceURI, attrs) => ({
    nodeName: tagName,
    tagName,
    attrs,
    namespaceURI,
    childNodes: [],
    parentNode: null,
    sourceCodeLocation: null,
  }),
  appendChild(parent, child) {
    parent.childNodes = appended(parent.childNodes, child);
    child.parentNode = parent;
  },
  insertText(parent, value) {
    const last = parent.childNodes.at(-1);
    if (last && isText(last)) last.value += value;
    else TREE_ADAPTER.appendChild(parent, { nodeName: '#text', value, parentNode: parent, sourceCodeLocation: null });
  },
  updateNodeSourceCodeLocation({ sourceCodeLocation: location }, { endOffset }) {
    if (location && endOffset !== undefined) location.endOffset = endOffset;
  },
};

/** parse5's parser, which keeps to the limits, indexes the elements, and notes offsets without copying locations. */
class PageParser extends Parser<DefaultTreeAdapterMap> {
  /** Every element, in the order that it was made, by tag name. */
  readonly byTag = new Map<string, Element[]>();
  readonly forms = new Map<Element, Element>();
  private elements = 0;
  private readonly characters: number;

  constructor(source: string) {
    // Without scripting, the links and buttons that a site offers inside <noscript> are part of the tree.
    super({ treeAdapter: TREE_ADAPTER, sourceCodeLocationInfo: true, scriptingEnabled: false });
    this.characters = source.length;
    this.tokenizer = new StridingTokenizer(this, source);
  }

  override _createElement(tagName: string, namespace: html.NS, attrs: Token.Attribute[]): Element {
    requireRoom(this.characters, ++this.elements);
    const element = TREE_ADAPTER.createElement(tagName, namespace, attrs);
    if (this.openElements.tmplCount > 0) return element;
    const sameTag = this.byTag.get(tagName);
    if (sameTag) sameTag.push(element);
    else this.byTag.set(tagName, [element]);
    if (this.formElement && FORM_ASSOCIATED.has(tagName)) this.forms.set(element, this.formElement);
    return element;
  }

  override _attachElementToTree(
    element: Element,
    startTag: Token.Location | null,
    { parent, beforeElement }: { parent: ParentNode; beforeElement: Element | null },
  ): void {
    if (startTag) {
      const { startOffset, endOffset } = startTag;
      // Until its end tag comes, it has a place for one, so that all elements' locations have one shape.
      element.sourceCodeLocation = {
        startLine: 0,
        startCol: 0,
        startOffset,
        endLine: 0,
        endCol: 0,
        endOffset,
        startTag,
        endTag: undefined,
      };
    }
    if (beforeElement) TREE_ADAPTER.insertBefore(parent, element, beforeElement);
    else TREE_ADAPTER.appendChild(parent, element);
  }

  override _setEndLocation({ tagName, sourceCodeLocation: location }: Element, closing: Token.Token): void {
    if (!location || !closing.location) return;
    const isEndTag = closing.type === Token.TokenType.END_TAG && closing.tagName === tagName;
    if (isEndTag) location.endTag = closing.location;
    location.endOffset = isEndTag ? closing.location.endOffset : closing.location.startOffset;
  }

  override onItemPush(node: ParentNode, tagId: number, isTop: boolean): void {
    if (this.openElements.stackTop >= MAX_DEPTH)
      throw new LimitError(`The page nests its elements more than ${MAX_DEPTH} deep.`);
    super.onItemPush(node, tagId, isTop);
  }
}

const parsed = memoize(({ source, linkedRules }: Page) => {
  requireRoom(source.length, 0);
  const parser = new PageParser(source);
  parser.tokenizer.write(source, true);
  const { document, byTag, forms } = parser;
  applySheets(byTag, linkedRules);
  return { document, byTag, forms };
});

/** The page's tree, with source offsets but no lines or columns. Built once, and never to be changed. */
export function documentOf(page: Page): Document {
  return parsed(page).document;
}

/** The page's elements with a tag name, in source order, without a walk. Template contents are left out. */
export function elementsByTag(page: Page, tagName: string): readonly Element[] {
  return parsed(page).byTag.get(tagName) ?? [];
}

/** The text of the page's `<title>`, with its white space collapsed. */
export function documentTitle(page: Page): string {
  return collapse(elementsByTag(page, 'title')[0]?.childNodes.find(isText)?.value ?? '');
}

/** The form that was open when the parser met a control. In misnested markup it is not an ancestor. */
export function parserFormOf(page: Page, control: Element): Element | null {
  return parsed(page).forms.get(control) ?? null;
}

/** Where an attribute stands in the source, from its name to the end of its value. Few are asked for, so none is kept. */
export function extentOfAttribute({ source }: Page, element: Element, name: string): Extent | null {
  const tag = element.sourceCodeLocation?.startTag;
  if (!tag) return null;
  // They are read as those of an `<i>`, which may stand anywhere.
  const written = source.slice(tag.startOffset, tag.endOffset);
  const nameEnd = written.search(/[ \t\n\r\f/>]/);
  const [italic] = parseFragment(`<i${written.slice(nameEnd)}`, { sourceCodeLocationInfo: true }).childNodes;
  const found = italic && isElement(italic) ? italic.sourceCodeLocation?.attrs?.[name] : undefined;
  const shift = tag.startOffset + nameEnd - '<i'.length;
  return found ? { start: found.startOffset + shift, end: found.endOffset + shift } : null;
}
