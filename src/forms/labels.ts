import { collapse, isHidden } from '../html/text.ts';
import {
  attribute,
  closest,
  type Element,
  findAll,
  isElement,
  isText,
  type Node,
  parentElement,
} from '../html/tree.ts';
import { typeOf } from './control.ts';
import type { ControlIndex, ReadingStep } from './control-index.ts';
import { unitAfter } from './units.ts';

/** Longer text beside a control is an explanation, not its label. */
const MAX_NEARBY_LENGTH = 70;
/** Text that is more block edges away than this belongs to another part of the page. */
const MAX_LINES_AWAY = 6;
/** One cell ends and the next begins. A new row would add two more. */
const EDGES_BETWEEN_CELLS = 2;
/** How far to the left a row's heading is looked for. */
const MAX_CELLS_AWAY = 4;
/** Labels are cut here, which also bounds the work of matching words in them. */
const MAX_LABEL_LENGTH = 200;

const SILENT_TAGS = new Set(['select', 'textarea', 'script', 'style']);

function tidy(text: string | null | undefined): string {
  return collapse(
    collapse(text ?? '')
      .slice(0, MAX_LABEL_LENGTH)
      .replace(/^[\s*]+|[\s:：*]+$/g, ''),
  );
}

/** The text of a label or button, with its images' alternatives and without the contents of controls in it. */
function wording(node: Node): string {
  if (isText(node)) return node.value;
  if (!isElement(node) || SILENT_TAGS.has(node.tagName)) return '';
  if (node.tagName === 'img') return ` ${attribute(node, 'alt') || attribute(node, 'title') || ''} `;
  if (node.tagName === 'br') return ' ';
  return node.childNodes.map((child) => (isElement(child) && isHidden(child) ? '' : wording(child))).join('');
}

/** What is written on a button or link, or else what a screen reader or tooltip says of it. */
export function captionOf(element: Element): string {
  const isImage = typeOf(element) === 'image';
  const written = element.tagName === 'input' ? attribute(element, isImage ? 'alt' : 'value') : wording(element);
  const spoken = tidy(attribute(element, 'aria-label')) || tidy(attribute(element, 'title'));
  return tidy(written) || spoken || (isImage ? tidy(attribute(element, 'value')) : '');
}

/** The label that the markup ties to a control. */
export function statedLabelOf(controlIndex: ControlIndex, control: Element): string {
  const label =
    controlIndex.labels.get(attribute(control, 'id') ?? '') ?? closest(control, ({ tagName }) => tagName === 'label');
  const labellers = (attribute(control, 'aria-labelledby') ?? '')
    .split(' ')
    .flatMap((id) => controlIndex.byId.get(id) ?? []);
  return (
    tidy(label && wording(label)) || tidy(labellers.map(wording).join(' ')) || tidy(attribute(control, 'aria-label'))
  );
}

function stepBeside(controlIndex: ControlIndex, control: Element, side: -1 | 1, maxLines: number): ReadingStep | null {
  const place = controlIndex.places.get(control) ?? Number.NaN;
  const own = controlIndex.steps[place];
  const step = controlIndex.steps[place + side];
  if (!own || !step?.text || step.text.length > MAX_NEARBY_LENGTH) return null;
  const label = closest(step.element, ({ tagName }) => tagName === 'label');
  const labelsAnother = label !== null && controlIndex.byId.has(attribute(label, 'for') ?? '');
  const isOutside = step.line !== own.line && closest(step.element, isForm) !== closest(control, isForm);
  return labelsAnother || isOutside || Math.abs(step.line - own.line) > maxLines ? null : step;
}

/** The text that follows a control on its line, such as "per page". */
export function textAfter(controlIndex: ControlIndex, control: Element): string {
  return tidy(stepBeside(controlIndex, control, 1, 0)?.text);
}

/** Whether the text after a control leads up to another, as a colon or a capital letter before one shows. */
export function isLabelOfNext(controlIndex: ControlIndex, control: Element): boolean {
  const place = controlIndex.places.get(control) ?? Number.NaN;
  const [text, next] = [controlIndex.steps[place + 1], controlIndex.steps[place + 2]];
  return next?.text === null && next.line === text?.line && /^\p{Lu}|[:：]$/u.test(text.text ?? '');
}

const isForm = ({ tagName }: Element): boolean => tagName === 'form';
const isCell = ({ tagName }: Element): boolean => tagName === 'td' || tagName === 'th';

function headingIn(cell: Element | undefined): string {
  if (!cell || findAll(cell, ({ tagName }) => /^(?:input|select|textarea|table)$/.test(tagName)).length > 0) return '';
  const text = tidy(wording(cell));
  return text.length <= MAX_NEARBY_LENGTH ? text : '';
}

/** The heading of a control's row in a table or, failing that, the cell above it. */
function tableHeadingOf(cell: Element, row: Element): string {
  const cells = row.childNodes.filter(isElement);
  const column = cells.indexOf(cell);
  const headings = cells.slice(Math.max(0, column - MAX_CELLS_AWAY), column).map(headingIn);
  // Neighbouring cells of text make one heading, as a column's name and its type do.
  const end = headings.findLastIndex(Boolean) + 1;
  if (end > 0) return headings.slice(headings.lastIndexOf('', end - 1) + 1, end).join(' ');
  const rows = parentElement(row)?.childNodes ?? [];
  const place = rows.indexOf(row);
  const above = rows.slice(Math.max(0, place - MAX_CELLS_AWAY), place).findLast(isElement);
  return headingIn(above?.childNodes.filter(isElement)[column]);
}

/** The text that leads up to a control: on its line, in a cell that heads it, or just above. */
function textBefore(controlIndex: ControlIndex, control: Element): string {
  const step = stepBeside(controlIndex, control, -1, MAX_LINES_AWAY);
  const cell = closest(control, isCell);
  const row = cell && parentElement(cell);
  const isInSameCell = step !== null && closest(step.element, isCell) === cell;
  if (cell && row && !isInSameCell) return tableHeadingOf(cell, row) || tidy(step?.text);
  return tidy(step?.text);
}

/** The label of a set of radio buttons or boxes, given the first. */
export function groupLabelOf(controlIndex: ControlIndex, first: Element): string {
  const legend = closest(first, ({ tagName }) => tagName === 'fieldset')?.childNodes.find(
    ({ nodeName }) => nodeName === 'legend',
  );
  return textBefore(controlIndex, first) || tidy(legend && wording(legend));
}

/** What a person would take as the label of a control. */
export function labelOf(controlIndex: ControlIndex, control: Element): string {
  const type = typeOf(control);
  if (type === 'hidden') return '';
  if (/^(?:submit|image|reset|button)$/.test(type)) return captionOf(control);
  const stated = statedLabelOf(controlIndex, control);
  if (stated) return stated;
  const tooltip = tidy(attribute(control, 'title'));
  if (type === 'checkbox' || type === 'radio') {
    // A box's own line speaks first. Next comes the cell or block after it, since the one before is its neighbour's.
    const beside = stepBeside(controlIndex, control, 1, 0) ?? stepBeside(controlIndex, control, -1, 0);
    const next = stepBeside(controlIndex, control, 1, EDGES_BETWEEN_CELLS);
    return tidy(beside?.text) || tooltip || tidy(next?.text) || textBefore(controlIndex, control);
  }
  // The text between two boxes may begin with the unit of the first, which says nothing of the second.
  const earlier = controlIndex.steps[(controlIndex.places.get(control) ?? Number.NaN) - 2];
  const lead = earlier?.text === null ? unitAfter(controlIndex, earlier.element)?.rest : undefined;
  const before = tidy(lead) || (lead === undefined ? textBefore(controlIndex, control) : '');
  return before || tooltip || tidy(attribute(control, 'placeholder')) || (unitAfter(controlIndex, control)?.unit ?? '');
}
