import { evenSample, own, remember } from '../../core/collections.ts';
import { type Field, isSameSetting, type Query, queryKey } from '../../core/query.ts';
import type { Row } from '../../core/row.ts';
import { freeName, toName } from '../../extract/index.ts';
import { chosenIn, isOption, isShown } from '../../identity/options.ts';
import { isDropped } from '../../recipe/columns.ts';
import type { Scope } from '../../store/connection.ts';
import { readPageHeads } from '../../store/pages.ts';
import { putRecords, readRecords, readRecordsByNumber } from '../../store/records.ts';
import { listColumnsOf, type OptionColumn, type RunState } from '../state.ts';
import { inList } from './journal.ts';

/** A field gets a column if at least this share of the records came under one of its choices. Probes alone give none. */
const FILLED_ENOUGH = 0.9;
/** These many records show whether the rows give a field's choice away. */
const SAMPLE = 1000;

/** The records that came under each choice of a field, and those that came while it was left open. */
interface Findings {
  field: Field;
  chosen: Map<number, string[]>;
  open: Set<number>;
}

function isPartOf(partial: Query, query: Query): boolean {
  return Object.entries(partial).every(([name, setting]) => isSameSetting(own(query, name) ?? '', setting));
}

async function findingsOf(scope: Scope, start: Field[], isWanted: (field: Field) => boolean): Promise<Findings[]> {
  const findings = new Map<string, Findings>();
  // A choice may open other fields, whose choices then differ with it.
  const offers: { query: Query; fields: Field[] }[] = [];
  const searches = new Map<string, { found: Findings; choice: string | null }[]>();
  const choicesOf = (query: Query) =>
    (offers.findLast((offer) => isPartOf(offer.query, query))?.fields ?? start)
      .filter((field) => isOption(field) && isWanted(field))
      .map((field) => ({
        found: remember(findings, field.name, (): Findings => ({ field, chosen: new Map(), open: new Set() })),
        choice: chosenIn(query, field),
      }));
  for await (const { query, numbers, answer } of readPageHeads(scope)) {
    if (answer.fields) offers.push({ query, fields: answer.fields });
    const listed = inList(answer, numbers);
    if (listed.length === 0) continue;
    for (const { found, choice } of remember(searches, queryKey(query), () => choicesOf(query))) {
      for (const number of listed) {
        const choices = found.chosen.get(number) ?? [];
        if (choice === null) found.open.add(number);
        else if (!choices.includes(choice)) found.chosen.set(number, [...choices, choice]);
      }
    }
  }
  return [...findings.values()].map(withoutUniversal);
}

/** A choice under which every record came, such as the widest radius, says nothing of any. */
function withoutUniversal({ field, chosen, open }: Findings): Findings {
  const all = [...chosen.values()];
  const [universal, another] = (all[0] ?? []).filter((choice) => all.every((choices) => choices.includes(choice)));
  if (universal === undefined || another !== undefined) return { field, chosen, open };
  const found: Findings = { field, chosen: new Map(), open: new Set(open) };
  for (const [number, choices] of chosen) {
    if (choices.length === 1) found.open.add(number);
    else
      found.chosen.set(
        number,
        choices.filter((choice) => choice !== universal),
      );
  }
  return found;
}

/** Whether the table was put together from a field's choices, and its rows do not say which. */
async function needsColumn(scope: Scope, { chosen, open }: Findings, isExclusive: boolean): Promise<boolean> {
  const count = new Set([...chosen.keys(), ...open]).size;
  const isDivided = chosen.size >= FILLED_ENOUGH * count && (open.size < count || isExclusive);
  if (!isDivided || new Set([...chosen.values()].flat()).size < 2) return false;
  const sample = await readRecordsByNumber(scope, evenSample([...chosen.keys()], SAMPLE));
  return !isShown(
    sample.flatMap(({ number, values: row }) => (chosen.get(number) ?? []).map((choice) => ({ row, choice }))),
  );
}

function cellOf({ field, chosen }: Findings, number: number): Row[string] {
  const labels = (field.choices ?? []).map(({ label }) => label);
  const choices = (chosen.get(number) ?? []).toSorted(
    (left, right) => labels.indexOf(left) - labels.indexOf(right) || left.localeCompare(right, 'en'),
  );
  return choices.length > 1 ? choices : (choices[0] ?? null);
}

/**
 * Gives a column to each option that a run's records were found under and do not show, and fills it. It follows from the
 * stored pages alone, so any field does: a select, tabs, or a family of links.
 */
export async function addOptionColumns(
  scope: Scope,
  state: RunState,
  isWanted: (field: Field) => boolean,
): Promise<void> {
  const taken = new Set([...listColumnsOf(state), ...state.linked.columns]);
  const exclusive = state.recipe.identity.learned?.exclusive ?? [];
  const columns: (OptionColumn & { found: Findings })[] = [];
  for (const found of await findingsOf(scope, state.start?.outline.fields ?? [], isWanted)) {
    const { name, label } = found.field;
    if (!(await needsColumn(scope, found, exclusive.includes(name)))) continue;
    const column = freeName([toName(label), toName(name), 'option'].filter(Boolean), taken);
    taken.add(column);
    columns.push({ field: name, column, isAlwaysSet: found.open.size === 0, found });
  }
  if (columns.length + (state.optionColumns?.length ?? 0) === 0) return;
  state.optionColumns = columns.map(({ found: _found, ...column }) => column);
  const drop = state.recipe.columns.user?.drop ?? [];
  const optionsOf = (number: number): Row =>
    Object.fromEntries(
      columns.map(({ column, found }) => [column, isDropped(drop, column) ? null : cellOf(found, number)]),
    );
  for await (const records of readRecords(scope)) {
    const seen = records.filter(({ carried }) => !carried);
    await putRecords(
      scope,
      seen.map((record) => ({ ...record, options: optionsOf(record.number) })),
    );
  }
}
