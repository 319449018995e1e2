import { memoize } from '../core/memoize.ts';
import type { Page } from '../html/page.ts';
import { attribute, type Element } from '../html/tree.ts';
import { type Box, type Chunk, isBlockBox, isBox, spacedText, viewOf } from '../html/view.ts';
import { typeOf } from './control.ts';

const CONTROL_TAGS = new Set(['input', 'select', 'textarea', 'button']);

/** A step in reading a page: a stretch of text, or a control that a person sees. */
export interface ReadingStep {
  /** The control, or the element that the text starts in. */
  element: Element;
  /** Null for a control. */
  text: string | null;
  /** Rises at the edge of each block, so steps with one number stand on one line. */
  line: number;
}

/** What the reading of forms needs from a page's view. All lists are in tree order. */
export interface ControlIndex {
  forms: Element[];
  controls: Element[];
  byId: Map<string, Element>;
  /** By the id that each names in its `for`. */
  labels: Map<string, Element>;
  steps: ReadingStep[];
  /** Where each control stands among the steps. */
  places: Map<Element, number>;
}

function register(controlIndex: ControlIndex, element: Element): void {
  const id = attribute(element, 'id');
  if (id && !controlIndex.byId.has(id)) controlIndex.byId.set(id, element);
  if (element.tagName === 'form') controlIndex.forms.push(element);
  if (CONTROL_TAGS.has(element.tagName)) controlIndex.controls.push(element);
  const labelled = element.tagName === 'label' && attribute(element, 'for');
  if (labelled && !controlIndex.labels.has(labelled)) controlIndex.labels.set(labelled, element);
}

function indexControls(page: Page): ControlIndex {
  const controlIndex: ControlIndex = {
    forms: [],
    controls: [],
    byId: new Map(),
    labels: new Map(),
    steps: [],
    places: new Map(),
  };
  let line = 0;
  /** The step that further text adds to. */
  let open: ReadingStep | null = null;
  const addText = (chunk: Chunk): void => {
    if (chunk.text === '') return;
    if (open) open.text += spacedText(chunk);
    else controlIndex.steps.push((open = { element: chunk.box.element, text: chunk.text, line }));
  };
  const visit = (box: Box, silent: boolean): void => {
    const { element, tag } = box;
    register(controlIndex, element);
    const isControl = CONTROL_TAGS.has(tag);
    const breaksLine = !isControl && !silent && isBlockBox(box);
    const endsStep = breaksLine || tag === 'label' || (isControl && typeOf(element) !== 'hidden');
    if (endsStep) open = null;
    if (breaksLine) line++;
    if (isControl && endsStep)
      controlIndex.places.set(element, controlIndex.steps.push({ element, text: null, line }) - 1);
    // A hidden block keeps its text: it is often a panel of fields that a script will show.
    const muted = silent || isControl || (box.hides && !isBlockBox(box));
    for (const item of box.content) {
      if (isBox(item)) visit(item, muted);
      else if (!muted) addText(item);
    }
    if (endsStep) open = null;
    if (breaksLine) line++;
  };
  visit(viewOf(page).root, false);
  return controlIndex;
}

export const controlIndexOf = memoize(indexControls);
