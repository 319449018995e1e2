import type { Page } from '../../../html/page.ts';
import type { Element, TextNode } from '../../../html/tree.ts';

/** Stands for all elements or spots, on any page, whose markup is alike. */
export interface Niche {
  next: Map<string | number, Niche> | undefined;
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
  /** The runs inside it are those from `firstRun` up to, but without, `endRun`. */
  firstRun: number;
  endRun: number;
  /** The places of its start and end tags in the sheet's marks. */
  open: number;
  close: number;
  /** Worked out when first asked for. */
  route: string | undefined;
  outline: string | undefined;
  rank: [fromStart: number, fromEnd: number] | undefined;
  names: string[] | undefined;
  settings: string[] | undefined;
  address: string | undefined;
  niche: Niche | undefined;
}

/** Text that no tag interrupts. */
export interface Run {
  /** Its extent in the sheet's text. */
  from: number;
  to: number;
  box: Box;
  /** More than one only where comments part them. */
  nodes: TextNode[];
  /** The number of its line in the sheet. */
  line: number;
  /** Its place in the sheet's marks. */
  mark: number;
  /** Its text as a label, worked out when first asked for. */
  key: string | undefined;
}

/** Somewhere that a value could be: a run, a line, the text of an element, or an attribute. */
export interface Spot {
  sheet: Sheet;
  /** With a line break between blocks. */
  text: string;
  attribute: string | undefined;
  /** The innermost element that holds all of it. */
  box: Box;
  /** The outermost element that holds nothing else, if there is one. */
  outer: Box | null;
  firstRun: number;
  endRun: number;
  /** Its first and last place in the sheet's marks, which put all spots in one order. */
  open: number;
  close: number;
  /** Worked out when first asked for. */
  niche: Niche | undefined;
}

/** A page laid out flat: its text as a person reads it, and the elements around each piece. */
export interface Sheet {
  page: Page;
  /** What the markup hides comes after what it shows. */
  text: string;
  runs: Run[];
  boxes: Box[];
  /** Tags and runs in reading order: `td`, `text`, `/td`. */
  marks: string[];
  /** The spots of text, in no useful order. */
  spots: Spot[];
  /** What has been worked out about the page so far. */
  notes: Map<object, unknown>;
}
