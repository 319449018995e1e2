import { memoize } from '../core/memoize.ts';
import { shareOf } from '../core/statistics.ts';
import { isLanguageName } from '../core/words/languages.ts';
import type { Page } from '../html/page.ts';
import { attribute, type Element, findAll } from '../html/tree.ts';
import { type Option, readControl } from './control.ts';
import { labelOfControl } from './form.ts';
import { hintsOf, isNeutral } from './hints.ts';
import { areSizes } from './page-size.ts';
import { webAddressOf } from './request.ts';
import { addressOnChange } from './scripts/trace.ts';

/** A select, read by itself: it need have no form and no name. */
export interface Menu {
  element: Element;
  name: string;
  label: string;
  options: (Option & { element: Element })[];
  /** The option that it stands on, unless that is a prompt or "All". */
  chosen: Option | undefined;
  /** It sets the order, size, layout or language of what is shown, and picks no records. */
  onlyArranges: boolean;
}

const ADDRESS = /^(?:https?:|\.{0,2}\/|\?)|^[\w/.-]+(?:\?\w+=|\.(?:s?html?|php|aspx?|jsp|cfm)$|\/$)/i;
const ORDER_VALUE = /(?<!\p{L})(?:asc|desc|sort(?:by)?|orderby|relevance)(?!\p{L})/iu;

function readMenu(page: Page, element: Element): Menu {
  const label = labelOfControl(page, element);
  const first = readControl(element, label);
  const { name, options } = first;
  const group = { first: { ...first, name: name || (attribute(element, 'id') ?? '') }, controls: [first], options };
  const { hint } = hintsOf({ ...group, label, unit: '', preset: false, multiple: false });
  const isPrompt = (option: Option, index: number): boolean =>
    isNeutral(option, index, options) || option.disabled || (index === 0 && /^[#0]$/.test(option.value));
  const real = options.filter((option, index) => !isPrompt(option, index));
  const mostly = (test: (option: Option) => boolean): boolean => real.length > 0 && shareOf(real, test) > 0.5;
  const elements = findAll(element, ({ tagName }) => tagName === 'option');
  return {
    element,
    name,
    label: label.replace(/[\s:*]+$/, ''),
    options: options.map((option, index) => ({ ...option, element: elements[index] ?? element })),
    chosen: real.find(({ selected }) => selected),
    onlyArranges:
      ['sort', 'format', 'operator'].includes(hint ?? '') ||
      areSizes(options) ||
      mostly(({ value }) => ORDER_VALUE.test(value)) ||
      mostly((option) => isLanguageName(option.label)),
  };
}

const menusOf = memoize((page: Page) => memoize((select: Element) => readMenu(page, select)));

export function menuOf(page: Page, select: Element): Menu {
  return menusOf(page)(select);
}

/** The address that a select's script goes to when a value is chosen. */
export function jumpOf(page: Page, select: Element, value: string): string | null {
  const address = addressOnChange(page, select, value);
  return address ? webAddressOf(page, address) : null;
}

/** The address that an option's value is. */
export function addressInValue(page: Page, value: string): string | null {
  return ADDRESS.test(value) ? webAddressOf(page, value) : null;
}
