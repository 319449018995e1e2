import type { Query } from '../core/query.ts';
import * as words from '../core/words/fields.ts';
import { containing, wholly } from '../core/words/match.ts';
import { attribute } from '../html/tree.ts';
import type { Option } from './control.ts';
import type { Form } from './form.ts';
import { type Group, groupsOf } from './groups.ts';
import { textAfter } from './labels.ts';
import { outlineOf } from './outline.ts';
import { ownWordsOf } from './wording.ts';

const namesPageSize = containing(words.PAGE_SIZE);
const namesCount = containing(words.COUNT);
const isOnlyCount = wholly(words.COUNT);
const namesAmount = containing(words.AMOUNT);
const meansAll = containing(words.NEUTRAL);

/** What to ask for in a free box: few requests, yet a page that servers still build in time. */
const FREE_BOX_SIZE = 1000;
/** A list of page sizes starts at or below this, and a list of prices or mileages seldom does. */
const MAX_SMALLEST_SIZE = 100;

/** The number of rows that an option stands for: `Infinity` for "All", and null if it is no count. */
function sizeOf({ label, value }: Option): number | null {
  const numbers = (label || value).replace(/(?<=\d)[,. ](?=\d{3})/g, '').match(/\d+/g) ?? [];
  if (numbers.length === 1) return Number(numbers[0]);
  return numbers.length === 0 && meansAll.test(label) && !/select|choose/i.test(label) ? Infinity : null;
}

function largestOption(options: Option[], name: string, around: string): string | null {
  const sized = options.flatMap((option) => {
    const size = sizeOf(option);
    return size === null ? [] : [{ size, value: option.value }];
  });
  const sizes = sized.map(({ size }) => size).filter(Number.isFinite);
  // One option may be a heading, such as "Results per page".
  if (sizes.length === 0 || sized.length < options.length - 1 || !sizes.some((size) => size <= MAX_SMALLEST_SIZE))
    return null;
  const isNamed = namesPageSize.test(`${name} ${around} ${options[0]?.label} ${options.at(-1)?.label}`);
  const areRound =
    sizes.length > 1 && sizes.every((size) => size >= 5 && (size % 5 === 0 || size % 4 === 0 || size % 6 === 0));
  // A bare "Size" or "Max" may be a shoe's or a price's.
  const isCounted = namesCount.test(around) || (around.trim() === '' && isOnlyCount.test(name));
  const isSuggested = areRound && isCounted && !/^\s*(?:size|length|max)\s*$/i.test(around);
  if (!isNamed && !isSuggested) return null;
  return sized.reduce((largest, option) => (option.size > largest.size ? option : largest)).value;
}

function largestTyped({ first }: Group, wording: string): string | null {
  if (!/^\d+$/.test(first.value) || !namesPageSize.test(wording)) return null;
  const max = Number(attribute(first.element, 'max')) || FREE_BOX_SIZE;
  const longest = 10 ** (Number(attribute(first.element, 'maxlength')) || Infinity) - 1;
  return String(Math.max(Number(first.value), Math.min(FREE_BOX_SIZE, max, longest)));
}

/** The value that asks for the most rows a page, or null if the control is no page size. */
export function largestPageSizeOf(form: Form, group: Group): string | null {
  const { first, label, options } = group;
  if (group.multiple || first.type === 'checkbox' || first.disabled) return null;
  const name = ownWordsOf(first.name);
  const around = `${label} ${textAfter(outlineOf(form.page), first.element)}`;
  if (namesAmount.test(`${name} ${label}`)) return null;
  return options ? largestOption(options, name, around) : largestTyped(group, `${name} ${around}`);
}

/** The settings that ask for the largest page on offer. Empty if the form has no page size. */
export function pageSizeOf(form: Form): Query {
  const settings = groupsOf(form).flatMap((group) => {
    const largest = largestPageSizeOf(form, group);
    return largest === null ? [] : [[group.first.key, largest] as const];
  });
  return Object.fromEntries(settings);
}
