import type { Query } from '../core/query.ts';
import * as words from '../core/words/fields.ts';
import { anyOf, containing, wholly } from '../core/words/match.ts';
import { attribute } from '../html/tree.ts';
import type { Option } from './control.ts';
import type { Form } from './form.ts';
import { type Group, groupsOf } from './groups.ts';
import { isLabelOfNext, textAfter } from './labels.ts';
import { controlIndexOf } from './control-index.ts';
import { opening, ownWordsOf } from './wording.ts';

const namesPageSize = containing(words.PAGE_SIZE);
const isOnlyCount = wholly({ all: `(?:(?:max|number of) )?${anyOf(words.COUNT)}(?: ${anyOf(words.COUNT)})?` });
const namesLimit = containing(words.LIMIT);
const namesAmount = containing(words.AMOUNT);
const meansAll = opening(words.ALL);

/** What to ask for in a free box: few requests, yet a page that servers still build in time. */
const FREE_BOX_SIZE = 1000;
/** A smaller number in a box that is vaguely named counts something else, such as rooms or guests. */
const MIN_LIMIT = 10;
/** A list of page sizes starts at or below this, and a list of prices or mileages seldom does. */
const MAX_SMALLEST_SIZE = 100;

/** The number of rows that an option stands for: `Infinity` for "All", and null if it is no count. */
function sizeOf({ label, value }: Option): number | null {
  const numbers = (label || value).replace(/(?<=\d)[,. ](?=\d{3})/g, '').match(/\d+/g) ?? [];
  if (numbers.length === 1) return Number(numbers[0]);
  return numbers.length === 0 && meansAll.test(label) ? Infinity : null;
}

/** Whether numbers are such as page sizes are: 10, 12, 25, 48. */
function areRound(sizes: number[]): boolean {
  return sizes.length > 1 && sizes.every((size) => size >= 5 && [4, 5, 6].some((factor) => size % factor === 0));
}

/** Whether a select's options are such as page sizes are, whatever it is called. */
export function areSizes(options: Option[]): boolean {
  const sizes = options.flatMap((option) => sizeOf(option) ?? []).filter(Number.isFinite);
  return sizes.length >= options.length - 1 && areRound(sizes) && Math.min(...sizes) <= MAX_SMALLEST_SIZE;
}

/** `wording` is the control's name, and the texts before and after it. */
function largestOption(options: Option[], wording: string[]): string | null {
  const sized = options.flatMap((option) => {
    const size = sizeOf(option);
    return size === null ? [] : [{ size, value: option.value }];
  });
  const sizes = sized.map(({ size }) => size).filter(Number.isFinite);
  // One option may be a heading, such as "Results per page".
  if (sized.length < options.length - 1 || !sizes.some((size) => size <= MAX_SMALLEST_SIZE)) return null;
  const texts = [...wording, ...[options[0], options.at(-1)].map((option) => option?.label.replace(/\d/g, '') ?? '')];
  const isNamed = texts.some((text) => namesPageSize.test(text));
  const isSuggested = areRound(sizes) && texts.some((text) => isOnlyCount.test(text));
  if (!isNamed && !isSuggested) return null;
  return sized.reduce((largest, option) => (option.size > largest.size ? option : largest)).value;
}

function largestTyped({ first }: Group, wording: string[]): string | null {
  if (!/^\d+$/.test(first.value)) return null;
  const isSuggested =
    Number(first.value) >= MIN_LIMIT && wording.some((text) => namesLimit.test(text) || isOnlyCount.test(text));
  if (!isSuggested && !wording.some((text) => namesPageSize.test(text))) return null;
  const max = Number(attribute(first.element, 'max')) || FREE_BOX_SIZE;
  const longest = 10 ** (Number(attribute(first.element, 'maxlength')) || Infinity) - 1;
  return String(Math.max(Number(first.value), Math.min(FREE_BOX_SIZE, max, longest)));
}

/** The value that asks for the most rows a page, or null if the control is no page size. */
export function largestPageSizeOf(form: Form, group: Group): string | null {
  const { first, label, options } = group;
  if (group.multiple || first.type === 'checkbox' || first.disabled) return null;
  const name = ownWordsOf(first.name);
  if (namesAmount.test(`${name} ${label}`)) return null;
  const controlIndex = controlIndexOf(form.page);
  const after = textAfter(controlIndex, first.element);
  // What follows counts as a unit ("per page"), unless it is the label of the next control.
  const wording = [name, label, isLabelOfNext(controlIndex, first.element) ? '' : after];
  return options ? largestOption(options, wording) : largestTyped(group, wording);
}

/** The settings that ask for the largest page on offer. Empty if the form has no page size. */
export function pageSizeOf(form: Form): Query {
  const settings = groupsOf(form).flatMap((group) => {
    const largest = largestPageSizeOf(form, group);
    return largest === null ? [] : [[group.first.key, largest] as const];
  });
  return Object.fromEntries(settings);
}
