import { counted } from '../../core/describe.ts';
import { givenKeyOf } from '../../identity/rule.ts';
import type { Scope } from '../../store/connection.ts';
import { readRecords } from '../../store/records.ts';
import type { HarvestOptions } from '../options.ts';
import { tableColumnsOf, ruleOf, type RunState } from '../state.ts';

const SHOWN_CHARACTERS = 60;

/** Tells the user if their key does not name each record of a run. No row is lost by that. */
export async function noteRepeatedKey(scope: Scope, state: RunState, { onNotice }: HarvestOptions): Promise<void> {
  const rule = ruleOf(state);
  if (rule.givenKey.length === 0 || !onNotice) return;
  const keys = new Set<string>();
  let [rows, repeats, example] = [0, 0, ''];
  for await (const records of readRecords(scope)) {
    for (const record of records.filter(({ carried }) => !carried)) {
      const key = givenKeyOf(rule, record);
      rows++;
      if (key === '' || keys.size < keys.add(key).size) continue;
      repeats++;
      example ||= key.replaceAll('\t', ', ').slice(0, SHOWN_CHARACTERS);
    }
  }
  const named = `The key ${rule.givenKey.join(', ')}`;
  if (rows > 0 && keys.size === 0)
    onNotice(
      `${named} has no value in the list, and was not used. The columns are ${tableColumnsOf(state).columns.join(', ')}.`,
    );
  if (repeats > 0)
    onNotice(
      `${named} is not unique: it repeats in ${counted(repeats, 'row')}, as with "${example}". ` +
        'All of them are kept. Add a column to the key that tells them apart.',
    );
}
