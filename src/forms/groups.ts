import { memoize } from '../core/memoize.ts';
import { type Control, hasAttribute, isTickable, type Option } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { groupLabelOf } from './labels.ts';
import { controlIndexOf } from './control-index.ts';
import { unitAfter } from './units.ts';

/** The controls that one setting governs: a text box, a select, or the radio buttons or boxes of one name. */
export interface Group {
  first: Control;
  controls: Control[];
  label: string;
  /** What is written after it to say what it counts, or the empty text. */
  unit: string;
  /** It comes filled in by the site, and not with what the page's address asked for. */
  preset: boolean;
  /** What can be chosen, without repeats and disabled entries. Null where text is typed. */
  options: Option[] | null;
  multiple: boolean;
}

function optionsOf(first: Control, controls: Control[]): Option[] | null {
  if (first.type !== 'select' && !isTickable(first)) return null;
  const ticks = controls.map(({ value, label, checked, disabled }) => ({ value, label, selected: checked, disabled }));
  const byValue = new Map<string, Option>();
  for (const option of isTickable(first) ? ticks : first.options) {
    if (!option.disabled && !byValue.has(option.value)) byValue.set(option.value, option);
  }
  return [...byValue.values()];
}

/** The form's settable controls, gathered by the key that a query sets them with. */
export const groupsOf = memoize((form: Form): Group[] => {
  const byKey = new Map<string, [Control, ...Control[]]>();
  for (const control of inputsOf(form)) {
    const namesakes = byKey.get(control.key);
    if (namesakes) namesakes.push(control);
    else byKey.set(control.key, [control]);
  }
  const asked = URL.parse(form.page.url)?.searchParams;
  return [...byKey.values()].map((controls) => {
    const [first] = controls;
    const isSet = controls.length > 1;
    return {
      first,
      controls,
      label: isSet ? groupLabelOf(controlIndexOf(form.page), first.element) : first.label,
      unit: isTickable(first) ? '' : (unitAfter(controlIndexOf(form.page), first.element)?.unit ?? ''),
      preset: first.value !== '' && !asked?.has(first.name),
      options: optionsOf(first, controls),
      multiple: first.type === 'checkbox' ? isSet : first.type === 'select' && hasAttribute(first.element, 'multiple'),
    };
  });
});
