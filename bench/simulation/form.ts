import type { Choice, Field } from '../../src/core/query.ts';
import type { Design, SelectDesign } from './design.ts';

const ALL: Choice = { setting: '', label: 'All', neutral: true };
export const ORDERS = ['default', 'oldest', 'name down'] as const;

export function field(name: string, changes: Partial<Field> = {}): Field {
  return {
    name,
    label: name,
    choices: null,
    multiple: false,
    initial: '',
    required: false,
    hint: null,
    bound: null,
    ...changes,
  };
}

export function choicesOf(settings: readonly (string | number)[]): Choice[] {
  return settings.map((setting) => ({ setting: String(setting), label: String(setting), neutral: false }));
}

function counting(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function selectOf({ name, choices, kind }: SelectDesign): Field {
  const real = choicesOf(counting(0, choices - 1).map((index) => `c${index}`));
  return field(name, {
    choices: kind === 'forced' ? real : [ALL, ...real],
    initial: kind === 'forced' || kind === 'preset' ? 'c0' : '',
  });
}

function dateFieldsOf({ dates }: Design): Field[] {
  if (!dates) return [];
  const parts = { day: counting(1, 31), month: counting(1, 12), year: counting(1990, 2030) };
  return (['from', 'to'] as const).flatMap((bound) => {
    if (dates.format !== 'selects') return [field(`filed_${bound}`, { hint: 'date', bound })];
    const hints = ['day', 'month', 'year'] as const;
    return hints.map((hint) => field(`${hint}_${bound}`, { hint, bound, choices: [ALL, ...choicesOf(parts[hint])] }));
  });
}

/** The fields of a simulated site's form. */
export function fieldsOf(design: Design): Field[] {
  const { keywords, names, prices, box, sorting } = design;
  const unticked: Choice = { setting: [], label: '(none)', neutral: true };
  return [
    ...(keywords ? [field('q', { hint: 'keywords' })] : []),
    ...(names ? [field('name')] : []),
    ...design.selects.map(selectOf),
    ...dateFieldsOf(design),
    ...(prices ? (['from', 'to'] as const).map((bound) => field(`price_${bound}`, { hint: 'number', bound })) : []),
    ...(box ? [field('flag', { choices: [unticked, ...choicesOf(['on'])], initial: [] })] : []),
    ...(sorting
      ? [
          field('view', {
            choices: choicesOf(ORDERS),
            initial: 'default',
            hint: sorting === 'labelled' ? 'sort' : null,
          }),
        ]
      : []),
  ];
}
