import type { Query } from '../core/query.ts';
import { attribute, closest } from '../html/tree.ts';
import { type Control, hasAttribute, isButton, isTickable, takesTyping } from './control.ts';
import { type Form, inputsOf } from './form.ts';

/** One name and value of a submission. */
export interface FormEntry {
  name: string;
  value: string;
  /** It stands for a file input with no file chosen. */
  isFile?: boolean;
}

/** The values that a control sends as the page stands. */
export function initialValuesOf(control: Control): string[] {
  if (control.disabled) return [];
  if (isTickable(control)) return control.checked ? [control.value] : [];
  if (control.type !== 'select') return [control.value];
  return control.options.filter(({ selected, disabled }) => selected && !disabled).map(({ value }) => value);
}

function buttonEntries({ type, name, value, disabled }: Control): FormEntry[] {
  if (disabled) return [];
  if (type !== 'image') return type === 'submit' && name ? [{ name, value }] : [];
  // An image sends the point that was clicked, which is the corner when the keyboard presses it.
  return ['x', 'y'].map((axis) => ({ name: name ? `${name}.${axis}` : axis, value: '0' }));
}

/**
 * The standard's "entry list", after the settings are made. A setting takes the place of its control's values;
 * one that names no control is added at the end.
 */
export function entryListOf(form: Form, settings: Query, button: Control | null, encoding: string): FormEntry[] {
  const wanted = new Map(Object.entries(settings).map(([key, setting]) => [key, [setting].flat()]));
  const unsent = new Map(wanted);
  // A hidden twin gives an unticked box its value, and is sent whatever the box is set to.
  const shownKeys = new Set(inputsOf(form).map(({ key }) => key));
  const valuesOf = (control: Control): string[] => {
    const isTwin = control.type === 'hidden' && shownKeys.has(control.key);
    if (wanted.has(control.key) && !isTwin) {
      const values = unsent.get(control.key) ?? [];
      unsent.delete(control.key);
      return values;
    }
    const asksForEncoding = control.type === 'hidden' && control.name.toLowerCase() === '_charset_';
    return initialValuesOf(control).map((value) => (asksForEncoding ? encoding : value));
  };

  const entries = form.controls.flatMap((control): FormEntry[] => {
    if (isButton(control)) return control === button ? buttonEntries(control) : [];
    if (!control.name || closest(control.element, ({ tagName }) => tagName === 'datalist')) return [];
    const own: FormEntry[] = valuesOf(control).map((value) => ({
      name: control.name,
      value,
      isFile: control.type === 'file',
    }));
    if (own.length > 0 && takesTyping(control) && hasAttribute(control.element, 'dirname')) {
      own.push({ name: attribute(control.element, 'dirname') ?? '', value: directionOf(control) });
    }
    return own;
  });
  const added = [...unsent].flatMap(([name, values]) => values.map((value) => ({ name, value })));
  return [...entries, ...added];
}

function directionOf(control: Control): string {
  const setter = closest(control.element, (element) => hasAttribute(element, 'dir'));
  return setter && attribute(setter, 'dir')?.toLowerCase() === 'rtl' ? 'rtl' : 'ltr';
}
