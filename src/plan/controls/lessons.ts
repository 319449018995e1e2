import type { Field } from '../../core/query.ts';
import type { Json } from '../../core/row.ts';
import type { Axis } from './axis.ts';
import type { PrefixBox } from './prefix-box.ts';

/** Raised when the shape of the lessons changes, so that older ones are dropped and not misread. */
const VERSION = 1;

/** What a field with choices does. */
export type Role =
  | 'filter' // it narrows a list, and can be left alone
  | 'partition' // it narrows a list, and no setting shows everything
  | 'order' // it sorts or formats the same records
  | 'inert'; // it changes nothing

/** What asking the site has shown of its controls. A later run starts from these. */
export interface Lessons {
  roles: Map<string, Role>;
  /** By the id of the range; null where the site ignores it or no format fits. */
  axes: Map<string, Axis | null>;
  /** By field name; null where the box does not match the starts of values. */
  prefixes: Map<string, PrefixBox | null>;
  /** The ranges that a slice was cut into, by the key of its query and the id of the range. */
  cuts: Map<string, [low: number, high: number][]>;
  /** Whether the site sorts a list before it cuts it off, and not after; null until tested. */
  sortsBeforeCutting: boolean | null;
}

type Entries<Table> = Table extends Map<infer Key, infer Value> ? [Key, Value][] : Table;
type Saved = { [Name in keyof Lessons]: Entries<Lessons[Name]> } & { form: string };

/** Lessons hold only for the form that taught them. */
function signatureOf(fields: Field[]): string {
  return JSON.stringify([VERSION, fields.map((field) => [field.name, field.choices !== null])]);
}

export function saveLessons(lessons: Lessons, fields: Field[]): Json {
  const saved: Saved = {
    form: signatureOf(fields),
    roles: [...lessons.roles],
    axes: [...lessons.axes],
    prefixes: [...lessons.prefixes],
    cuts: [...lessons.cuts],
    sortsBeforeCutting: lessons.sortsBeforeCutting,
  };
  return JSON.parse(JSON.stringify(saved)) as Json;
}

export function restoreLessons(knowledge: Json, fields: Field[]): Lessons {
  const copy = structuredClone(knowledge) as unknown as Saved | null;
  const saved = copy?.form === signatureOf(fields) ? copy : null;
  return {
    roles: new Map(saved?.roles),
    axes: new Map(saved?.axes),
    prefixes: new Map(saved?.prefixes),
    cuts: new Map(saved?.cuts),
    sortsBeforeCutting: saved?.sortsBeforeCutting ?? null,
  };
}
