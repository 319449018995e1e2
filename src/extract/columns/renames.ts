import { isSameTitle } from '../lists/same-title.ts';
import { type ContentKind, contentOf } from './content.ts';
import { type RecordField, ScopePrefix, textOfField, titleOfScope } from './field.ts';
import { toName } from './names.ts';
import type { Alignment } from './slots.ts';

/** Any two columns of these sorts look alike, so their values cannot show that they are one column. */
const COMMON_CONTENT = new Set<ContentKind | undefined>(['words', 'number', 'date', 'price', 'code']);
const STEM_LENGTH = 3;

function nameOf(scope: string): string {
  return toName(titleOfScope(scope));
}

/** Whether one title may be the other, abridged or spelled out: "Case no." and "Case number", "Name" and "Full name". */
function areKin(left: string, right: string): boolean {
  const [shorter = [], longer = []] = [left, right]
    .map((scope) => nameOf(scope).split('_'))
    .sort((one, other) => one.length - other.length);
  const abridges = (word: string, other: string): boolean =>
    word.slice(0, STEM_LENGTH) === other.slice(0, STEM_LENGTH) ||
    (word[0] === other[0] && Math.min(word.length, other.length) <= STEM_LENGTH);
  return shorter.every((word) => longer.some((other) => abridges(word, other)));
}

/** A table's scopes as they are known: a title that other tables have spelled a little differently is theirs. */
export function asSpelledBefore(scopes: string[], known: ReadonlySet<string>): string[] {
  const free = new Set([...known].filter((old) => old.startsWith(ScopePrefix.header) && !scopes.includes(old)));
  return scopes.map((scope) => {
    if (known.has(scope)) return scope;
    const same = [...free].find((old) => isSameTitle(titleOfScope(old), titleOfScope(scope)));
    return same && free.delete(same) ? same : scope;
  });
}

/**
 * Finds the columns whose title has changed since the last page: a new title stands where one that is now gone stood,
 * over the same sort of values. Any other new title is a new column, so that no value lands under a wrong name.
 */
export function findRenames(alignment: Alignment, scopes: string[], records: RecordField[][]): [string, string][] {
  const known = new Set(alignment.slots.map(({ scope }) => scope));
  const gone = [...known].filter((old) => old.startsWith(ScopePrefix.header) && !scopes.includes(old));
  return scopes.flatMap((scope, column): [string, string][] => {
    if (known.has(scope) || !scope.startsWith(ScopePrefix.header)) return [];
    const old = alignment.scopes[column];
    if (!old || !gone.includes(old) || scopes.length !== alignment.scopes.length) return [];
    const content = alignment.slots.find((slot) => slot.scope === old && slot.text.seen > 0)?.content;
    const isSameSort = records
      .flat()
      .some((field) => field.scope === scope && contentOf(textOfField(field)) === content);
    return isSameSort && (!COMMON_CONTENT.has(content) || areKin(old, scope)) ? [[scope, old]] : [];
  });
}
