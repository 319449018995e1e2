import type { Choice, Field, Query, Setting } from '../../../core/query.ts';

/** A choice as the library takes it. One that sends several values, or none, is named by its label. */
export function pinFor({ setting, label }: Choice): string {
  return typeof setting === 'string' ? setting : label;
}

function pinsWhere(set: Query, fields: Field[], test: (field: Field, pin: Setting) => boolean): Query {
  const holds = ([name, pin]: [string, Setting]): boolean =>
    fields.some((field) => field.name === name && test(field, pin));
  return Object.fromEntries(Object.entries(set).filter(holds));
}

/** The pins that the form can show as it stands. No other is sent. */
export function shownPins(set: Query, fields: Field[]): Query {
  return pinsWhere(set, fields, ({ choices }, pin) => !choices || choices.some((choice) => pinFor(choice) === pin));
}

/** The pins on which other fields depend. */
export function leadingPins(set: Query, fields: Field[]): Query {
  return pinsWhere(shownPins(set, fields), fields, ({ leadsOn }) => leadsOn === true);
}

/** Pins a field, or frees it. The later links of its chain are freed, since their choices are about to change. */
export function withPin(set: Query, fields: Field[], field: Field, pin: Setting | undefined): Query {
  const later = field.leadsOn ? fields.slice(fields.indexOf(field)).filter(({ leadsOn }) => leadsOn) : [field];
  const others = Object.entries(set).filter(([name]) => !later.some((each) => each.name === name));
  return Object.fromEntries(pin === undefined ? others : [...others, [field.name, pin]]);
}
