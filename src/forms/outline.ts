import { memoize } from '../core/memoize.ts';
import { documentOf } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { collapse, isBlock, isHidden } from '../html/text.ts';
import { attribute, childrenOf, type Element, isElement, isText, type Node } from '../html/tree.ts';
import { typeOf } from './control.ts';

const CONTROL_TAGS = new Set(['input', 'select', 'textarea', 'button']);

/** A step in reading a page: a run of text, or a control that a person sees. */
export interface Step {
  /** The control, or the element that the text starts in. */
  element: Element;
  /** Null for a control. */
  text: string | null;
  /** Rises at the edge of each block, so steps with one number stand on one line. */
  line: number;
}

/** What the reading of forms needs from a page, gathered in one walk. All lists are in tree order. */
export interface Outline {
  forms: Element[];
  controls: Element[];
  byId: Map<string, Element>;
  /** By the id that each names in its `for`. */
  labels: Map<string, Element>;
  steps: Step[];
  /** Where each control stands among the steps. */
  places: Map<Element, number>;
}

function register(outline: Outline, element: Element): void {
  const id = attribute(element, 'id');
  if (id && !outline.byId.has(id)) outline.byId.set(id, element);
  if (element.tagName === 'form') outline.forms.push(element);
  if (CONTROL_TAGS.has(element.tagName)) outline.controls.push(element);
  const labelled = element.tagName === 'label' && attribute(element, 'for');
  if (labelled && !outline.labels.has(labelled)) outline.labels.set(labelled, element);
}

function drawOutline(page: Page): Outline {
  const outline: Outline = {
    forms: [],
    controls: [],
    byId: new Map(),
    labels: new Map(),
    steps: [],
    places: new Map(),
  };
  let line = 0;
  let run: { element: Element; text: string } | null = null;
  const endRun = (): void => {
    if (run) outline.steps.push({ element: run.element, text: collapse(run.text), line });
    run = null;
  };
  const visit = (node: Node, parent: Element, silent: boolean): void => {
    if (isText(node) && !silent) {
      if (run) run.text += node.value;
      else if (node.value.trim()) run = { element: parent, text: node.value };
    }
    if (!isElement(node)) return;
    register(outline, node);
    const isControl = CONTROL_TAGS.has(node.tagName);
    const breaksLine = !isControl && !silent && isBlock(node);
    const endsRun = breaksLine || node.tagName === 'label' || (isControl && typeOf(node) !== 'hidden');
    if (endsRun) endRun();
    if (breaksLine) line++;
    if (isControl && endsRun) outline.places.set(node, outline.steps.push({ element: node, text: null, line }) - 1);
    // A hidden block keeps its text: it is often a panel of fields that a script will show.
    const muted = silent || isControl || (isHidden(node) && !isBlock(node));
    for (const child of node.childNodes) visit(child, node, muted);
    if (endsRun) endRun();
    if (breaksLine) line++;
  };
  for (const root of childrenOf(documentOf(page)).filter(isElement)) visit(root, root, false);
  return outline;
}

export const outlineOf = memoize(drawOutline);
