import { collapse } from '../html/text.ts';
import {
  attribute,
  childrenOf,
  closest,
  type Element,
  findAll,
  isElement,
  isText,
  type Node,
  parentElement,
} from '../html/tree.ts';
import { sanitizeValue } from './sanitize.ts';

/** One entry of a select. */
export interface Option {
  value: string;
  label: string;
  selected: boolean;
  disabled: boolean;
}

/** An input, select, textarea or button, in the state that it has when the page loads. */
export interface Control {
  element: Element;
  /** The type of an input or button, or `select`, `textarea`, or `link` for a link that acts as a button. */
  type: string;
  /** What it is sent as. Without a name it is not sent. */
  name: string;
  /** What a query calls it: its name, or `name#2` for the second text box or select of one name. */
  key: string;
  /** What a person reads on it or beside it. */
  label: string;
  value: string;
  checked: boolean;
  disabled: boolean;
  /** A select's options, and otherwise empty. */
  options: Option[];
}

const BUTTON_TYPES = new Set(['submit', 'image', 'reset', 'button']);
const TYPED_INPUTS = new Set('text search tel url email date month week time datetime-local number range'.split(' '));
const OTHER_INPUTS = new Set(['hidden', 'password', 'color', 'checkbox', 'radio', 'file']);

export function isButton(control: Control): boolean {
  return BUTTON_TYPES.has(control.type) || control.type === 'link';
}

/** Whether pressing it submits the form without any script. */
export function isSubmitButton(control: Control): boolean {
  return control.type === 'submit' || control.type === 'image';
}

/** Whether a person types into it, passwords aside. */
export function takesTyping(control: Control): boolean {
  return TYPED_INPUTS.has(control.type) || control.type === 'textarea';
}

export function isTickable(control: Control): boolean {
  return control.type === 'checkbox' || control.type === 'radio';
}

export function hasAttribute(element: Element, name: string): boolean {
  return attribute(element, name) !== null;
}

/** All the text below a node, shown or not, without that of scripts. */
export function textContent(node: Node): string {
  if (isText(node)) return node.value;
  return childrenOf(node)
    .map((child) => (isElement(child) && child.tagName === 'script' ? '' : textContent(child)))
    .join('');
}

export function typeOf(element: Element): string {
  const type = attribute(element, 'type')?.toLowerCase() ?? '';
  if (element.tagName === 'button') return type === 'reset' || type === 'button' ? type : 'submit';
  if (element.tagName === 'a') return 'link';
  if (element.tagName !== 'input') return element.tagName;
  return BUTTON_TYPES.has(type) || TYPED_INPUTS.has(type) || OTHER_INPUTS.has(type) ? type : 'text';
}

/** A disabled fieldset disables all that it holds, but for what is in its first legend. */
function isDisabled(element: Element): boolean {
  if (hasAttribute(element, 'disabled')) return true;
  const disabledPart = closest(element, (part) => {
    const parent = parentElement(part);
    if (parent?.tagName !== 'fieldset' || !hasAttribute(parent, 'disabled')) return false;
    return part !== parent.childNodes.find((child) => child.nodeName === 'legend');
  });
  return disabledPart !== null;
}

function readOption(element: Element): Option {
  // Only ASCII white space is stripped from a value: a no-break space is sent.
  const text = textContent(element)
    .replace(/[\t\n\f\r ]+/g, ' ')
    .replace(/^ | $/g, '');
  const parent = parentElement(element);
  return {
    value: attribute(element, 'value') ?? text,
    label: collapse(attribute(element, 'label') || text),
    selected: hasAttribute(element, 'selected'),
    disabled: hasAttribute(element, 'disabled') || (parent?.tagName === 'optgroup' && hasAttribute(parent, 'disabled')),
  };
}

/** The options after the standard's "selectedness setting algorithm". */
function readOptions(select: Element): Option[] {
  const options = findAll(select, ({ tagName }) => tagName === 'option').map(readOption);
  if (hasAttribute(select, 'multiple')) return options;
  const isDropDown = !(Number.parseInt(attribute(select, 'size') ?? '', 10) > 1);
  const marked = options.findLast(({ selected }) => selected);
  const chosen = marked ?? (isDropDown ? options.find(({ disabled }) => !disabled) : undefined);
  for (const option of options) option.selected = option === chosen;
  return options;
}

function initialValue(element: Element, type: string): string {
  if (type === 'textarea') return textContent(element);
  const value = attribute(element, 'value');
  if (type === 'checkbox' || type === 'radio') return value ?? 'on';
  // A submit input with no value sends the caption that the browser gives it.
  if (type === 'submit' && element.tagName === 'input') return value ?? 'Submit';
  return sanitizeValue(element, type, value ?? '');
}

export function readControl(element: Element, label: string): Control {
  const type = typeOf(element);
  const name = type === 'link' ? '' : (attribute(element, 'name') ?? '');
  return {
    element,
    type,
    name,
    key: name,
    label,
    value: initialValue(element, type),
    checked: hasAttribute(element, 'checked'),
    disabled: isDisabled(element),
    options: type === 'select' ? readOptions(element) : [],
  };
}
