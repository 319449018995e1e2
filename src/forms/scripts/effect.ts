import type { Form } from '../form.ts';

/** What a script does to a form, or where it sends the browser. */
export interface Effect {
  /** The values that it puts in fields, by name. */
  settings: Map<string, string>;
  /** The form that it submits. */
  form?: Form;
  action?: string;
  method?: string;
  /** The address that it goes to instead. */
  address?: string;
  /** It does something to the request that could not be worked out, so only a browser can follow it. */
  unclear?: boolean;
}

/** What an expression stands for. `undefined` is anything that is not known. */
export type Value =
  | string
  | number
  | Value[]
  | { kind: 'form'; form: Form }
  | { kind: 'field'; form: Form; name: string; value: string }
  | { kind: 'window' | 'forms' | 'location' }
  | undefined;

export function textOf(value: Value): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** The value, if it is a part of the page. */
export function partOf(value: Value): Extract<Value, { kind: string }> | undefined {
  return typeof value === 'object' && !Array.isArray(value) ? value : undefined;
}
