import type { Page } from '../../html/page.ts';
import type { Element, TextNode } from '../../html/tree.ts';

/** Stands for all elements or spans, on any page, whose markup is alike. */
export interface PathSignature {
  next: Map<string | number, PathSignature> | undefined;
}

/** An element, with its place among the text. */
export interface Box {
  element: Element;
  tag: string;
  parent: Box | null;
  children: Box[];
  depth: number;
  /** Its place among its parent's children, from 0. */
  index: number;
  /** The nearest block around it, or itself. */
  block: Box;
  hidden: boolean;
  /** The chunks inside it are those from `firstChunk` up to, but without, `endChunk`. */
  firstChunk: number;
  endChunk: number;
  /** The places of its start and end tags in the view's marks. */
  open: number;
  close: number;
  /** Worked out when first asked for. */
  route: string | undefined;
  outline: string | undefined;
  rank: [fromStart: number, fromEnd: number] | undefined;
  names: string[] | undefined;
  settings: string[] | undefined;
  address: string | undefined;
  signature: PathSignature | undefined;
}

/** Text that no tag interrupts. */
export interface Chunk {
  /** Its extent in the view's text. */
  from: number;
  to: number;
  box: Box;
  /** More than one only where comments part them. */
  nodes: TextNode[];
  /** The number of its line in the view. */
  line: number;
  /** Its place in the view's marks. */
  mark: number;
  /** Its text as a label, worked out when first asked for. */
  key: string | undefined;
}

/** Somewhere that a value could be: a chunk, a line, the text of an element, or an attribute. */
export interface Span {
  view: PageView;
  /** With a line break between blocks. */
  text: string;
  attribute: string | undefined;
  /** The innermost element that holds all of it. */
  box: Box;
  /** The outermost element that holds nothing else, if there is one. */
  outer: Box | null;
  firstChunk: number;
  endChunk: number;
  /** Its first and last place in the view's marks, which put all spans in one order. */
  open: number;
  close: number;
  /** Worked out when first asked for. */
  signature: PathSignature | undefined;
}

/** A page laid out flat: its text as a person reads it, and the elements around each piece. */
export interface PageView {
  page: Page;
  /** What the markup hides comes after what it shows. */
  text: string;
  chunks: Chunk[];
  boxes: Box[];
  /** Tags and chunks in reading order: `td`, `text`, `/td`. */
  marks: string[];
  /** The spans of text, in no useful order. */
  spans: Span[];
  /** What has been worked out about the page so far. */
  notes: Map<object, unknown>;
}
