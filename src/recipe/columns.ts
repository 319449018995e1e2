import { z } from 'zod';
import { partOf } from './part.ts';

const names = z.array(z.string());
const byName = z.record(z.string(), z.string());

const choices = z.strictObject({
  /** What the table calls a column. */
  rename: byName,
  /** The columns that are never kept. */
  drop: names,
  /** Types as `--type` spells them. */
  type: byName,
  /** Each name that a column has been given, with its own: a command that uses one still works when it is repeated. */
  aliases: byName,
});

/** What the user has chosen for columns, in the table and its child tables alike. Each goes by the name that the pages give it. */
export type ColumnChoices = z.infer<typeof choices>;

export const NO_CHOICES: ColumnChoices = { rename: {}, drop: [], type: {}, aliases: {} };

/** What is learned is the columns that the result pages give, in the table's order. */
export const columnsSchema = partOf(z.strictObject({ names }), choices);

const folded = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, '');

/** Whether a user's name is for a column. `Date of birth` is for `date_of_birth`. */
export function isNameFor(typed: string, column: string): boolean {
  return typed === column || (folded(typed) !== '' && folded(typed) === folded(column));
}

/** What a choice holds for a column. */
export function choiceFor(choice: Record<string, string>, column: string): string | undefined {
  const entries = Object.entries(choice);
  return (entries.find(([name]) => name === column) ?? entries.find(([name]) => isNameFor(name, column)))?.[1];
}

/** The name of the column whose link or copy a column is. */
export function withoutEndings(column: string): string {
  return column.replace(/(?:_detail)?(?:_url)?$/, '');
}

/** Whether a column is dropped. Its link, and its copy on the record's own page, go with it. */
export function isDropped(drop: readonly string[], column: string): boolean {
  const forms = [column, withoutEndings(column)];
  return drop.some((name) => forms.some((form) => isNameFor(name, form)));
}
