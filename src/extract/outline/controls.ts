import { collapse } from '../../html/text.ts';
import { attribute, childrenOf, type Element, findAll, isText } from '../../html/tree.ts';

/** Inputs that show no value as text. A password is shown as dots, and is never ours to read. */
const VALUELESS_INPUTS = new Set('button checkbox color file image password radio range reset submit'.split(' '));

export function isControl(tag: string): boolean {
  return tag === 'input' || tag === 'select' || tag === 'textarea';
}

export function inputType(input: Element): string {
  return attribute(input, 'type')?.toLowerCase() ?? 'text';
}

export function ownText(element: Element): string {
  return childrenOf(element).reduce((text, child) => (isText(child) ? text + child.value : text), '');
}

/** The text that a person sees in a control: what is typed in it, or the option that the page chose. */
export function shownValue(control: Element): string {
  if (control.tagName === 'textarea') return collapse(ownText(control));
  if (control.tagName === 'input') {
    return VALUELESS_INPUTS.has(inputType(control)) ? '' : collapse(attribute(control, 'value') ?? '');
  }
  const chosen = findAll(control, (option) => option.tagName === 'option' && attribute(option, 'selected') !== null);
  return collapse(chosen.map(ownText).join(', '));
}
