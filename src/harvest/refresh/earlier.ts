import { isDeepStrictEqual } from 'node:util';
import { RELEASE } from '../../core/release.ts';
import { textsOf } from '../../core/row.ts';
import { columnsOf, type Template, unlistedConstantsIn, withTaughtValues } from '../../extract/index.ts';
import { candidatesOf } from '../../identity/group.ts';
import { mergeCandidates } from '../../identity/merge.ts';
import type { Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { readPage, readPageHeads } from '../../store/pages.ts';
import { putRecords, readRecords, readRecordsByNumber, type StoredRecord } from '../../store/records.ts';
import { createDetailPages, startTabs } from '../links/detail-pages.ts';
import { readDetails } from '../links/merge.ts';
import { identifyingRow } from '../run/evidence.ts';
import { templateOf } from '../run/template.ts';
import { FILE_COLUMNS, listColumnsOf, type RunState } from '../state.ts';
import type { Pairs } from './column-changes.ts';
import { keepDetailNames } from './detail-names.ts';
import { isReadByPresentRules, readSourced, sightingsNow } from './relearn.ts';

// A refresh compares pages, not the rules that read them. Where those have changed, it compares with a copy of the
// earlier records as the present rules read them. The earlier run itself stays as it was.

/** The copy lies under a number that no run has, and only within the transaction that compares. */
export const COPY_RUN = 0;

/** A detail page that gives less than this share of the text it gave is of a design that the template does not know. */
const LEAST_KEPT = 0.5;

/** The run before a refresh, as the refresh compares with it. */
export interface EarlierRecords {
  scope: Scope;
  state: RunState;
}

/** A search's only match may have come on its own page, and gets its taught columns from what that showed. */
async function reteachLoneRecord(
  copy: Scope,
  template: Template,
  id: number,
  [number]: (number | undefined)[],
): Promise<void> {
  const [record] = number === undefined ? [] : await readRecordsByNumber(copy, [number]);
  const [sighting] = record?.page === id && record.detail ? (await readPage(copy, id)).sightings : [];
  if (!record || !sighting) return;
  await putRecords(copy, [
    { ...record, taught: withTaughtValues(template, { ...sighting, taught: undefined }).taught },
  ]);
}

/** Gives the records that a page shows their values by the template. `numbers` says which record each row is. */
async function rereadPage(copy: Scope, template: Template, id: number, numbers: (number | undefined)[]): Promise<void> {
  const page = await readSourced(copy, id);
  if (!page) return reteachLoneRecord(copy, template, id, numbers);
  const seen = sightingsNow(template, page).flatMap((sighting, place) => (sighting ? { sighting, place } : []));
  const rows = candidatesOf({ rows: seen.map(({ sighting }) => identifyingRow(sighting)), detail: false });
  const stored = await readRecordsByNumber(copy, [...new Set(numbers.filter((number) => number !== undefined))]);
  const records = new Map(stored.map((record) => [record.number, record]));
  for (const [at, { sighting, place }] of seen.entries()) {
    const [record, row] = [records.get(numbers[place] ?? -1), rows[at]];
    if (!record || !row) continue;
    const isFirst = record.page === id && record.place === place;
    const now = isFirst ? { ...row, taught: sighting.taught } : mergeCandidates(record, row);
    records.set(record.number, { ...record, ...now });
  }
  await putRecords(copy, [...records.values()]);
}

async function rereadLists(earlier: Scope, copy: Scope, template: Template): Promise<void> {
  for await (const { id, numbers } of readPageHeads(earlier))
    if (numbers.length > 0) await rereadPage(copy, template, id, numbers);
  const carriedFrom = new Map<number, number[]>();
  for await (const records of readRecords(earlier)) {
    for (const { page, place, number } of records.filter(({ carried }) => carried))
      carriedFrom.set(page, Object.assign(carriedFrom.get(page) ?? [], { [place]: number }));
  }
  for (const [id, numbers] of carriedFrom) await rereadPage(copy, template, id, numbers);
}

function lengthOf({ values, lists }: Pick<NonNullable<StoredRecord['extra']>, 'values' | 'lists'>): number {
  const rows = [values, ...Object.values(lists).flat()];
  return rows.flatMap((row) => Object.values(row).flatMap(textsOf)).join('').length;
}

/** Reads the earlier detail pages by the template, and gives what the copy then has from them. */
async function rereadDetails(
  earlier: Scope,
  copy: Scope,
  before: RunState,
  now: RunState,
): Promise<RunState['linked']> {
  const template = templateOf(now.recipe.detail);
  const details = createDetailPages(
    { follow: ({ url }) => readLinked(earlier, url), fail() {}, async forget() {} },
    before.linked.tabs ? await startTabs(earlier) : null,
  );
  for await (const records of readRecords(earlier)) for (const record of records) await details.fetch(record);
  await details.finish();
  const unread: StoredRecord[] = [];
  let count = 0;
  for await (const records of readRecords(copy)) {
    const [reread, stored] = [
      [] as StoredRecord[],
      await readRecordsByNumber(
        earlier,
        records.map(({ number }) => number),
      ),
    ];
    const links = new Map(stored.map((record) => [record.number, record]));
    for (const record of records) {
      const [{ extra }, asLinked] = [record, links.get(record.number) ?? record];
      if (!extra?.hasPage) continue;
      const pages = await details.of(earlier, asLinked);
      const read = readDetails(template, pages, record.taught ?? record.values);
      const files = Object.fromEntries(Object.entries(extra.values).filter(([name]) => FILE_COLUMNS.includes(name)));
      const fresh = read && { ...extra, values: { ...read.values, ...files }, lists: read.lists };
      if (fresh && lengthOf(fresh) >= LEAST_KEPT * lengthOf(extra)) reread.push({ ...record, extra: fresh });
      else unread.push(record);
    }
    count += reread.length;
    await putRecords(copy, reread);
  }
  if (count === 0) return before.linked;

  const rereadState = { ...now, linked: structuredClone(now.linked) };
  await keepDetailNames(copy, sameRecords(earlier, copy), before, rereadState);
  // These have the earlier names already.
  await putRecords(copy, unread);
  const { columns, childTables } = rereadState.linked;
  const place = (name: string): number => before.linked.columns.indexOf(name) + 1 || Infinity;
  return { ...before.linked, childTables, columns: columns.toSorted((one, other) => place(one) - place(other) || 0) };
}

async function* sameRecords(earlier: Scope, copy: Scope): Pairs {
  for await (const records of readRecords(earlier)) {
    const copies = await readRecordsByNumber(
      copy,
      records.map(({ number }) => number),
    );
    const byNumber = new Map(copies.map((record) => [record.number, record]));
    for (const record of records) yield [record, byNumber.get(record.number) ?? record];
  }
}

async function filledColumnsIn(scope: Scope): Promise<Set<string>> {
  const columns = new Set<string>();
  for await (const records of readRecords(scope)) {
    for (const { values, taught = values } of records)
      for (const column in taught) if (taught[column] !== null) columns.add(column);
  }
  return columns;
}

/** Whether a text that was taken for a label has varied since. It is a value, which the earlier records had too. */
function hasLabelVaried(before: RunState, now: RunState): boolean {
  const [old, present] = [templateOf(before.recipe.list), templateOf(now.recipe.list)];
  if (present.taught || old.layouts.length !== present.layouts.length) return false;
  const constants = unlistedConstantsIn(present);
  return unlistedConstantsIn(old).some((text) => !constants.includes(text));
}

/** The records of the run before, as the rules that read the refresh read them. */
export async function earlierRecords(earlier: Scope, before: RunState, now: RunState): Promise<EarlierRecords> {
  const hasSameRules = await isReadByPresentRules(earlier, before);
  const isRetaught = !isDeepStrictEqual(before.recipe.list.user, now.recipe.list.user);
  const isWidened = hasSameRules && hasLabelVaried(before, now);
  if (hasSameRules && !isRetaught && !isWidened) return { scope: earlier, state: before };
  const copy = { ...earlier, run: COPY_RUN };
  for await (const records of readRecords(earlier)) await putRecords(copy, records);
  const state = { ...before, recipe: { ...before.recipe } };
  // A refresh that an earlier release made, and to which only details are now added, has its lists read as they were.
  if (now.release === RELEASE) {
    state.recipe.list = { ...(hasSameRules && !isWidened ? before : now).recipe.list, user: now.recipe.list.user };
    const template = templateOf(state.recipe.list);
    await rereadLists(earlier, copy, template);
    const filled = isRetaught || isWidened ? await filledColumnsIn(copy) : [];
    const names = [...new Set([...listColumnsOf(before), ...(isWidened ? [] : columnsOf(template)), ...filled])];
    state.recipe.columns = { ...before.recipe.columns, learned: { names } };
    const key = before.recipe.identity.learned?.key;
    if (key && !columnsOf(template).includes(key)) state.recipe.identity = now.recipe.identity;
  }
  if (!hasSameRules && before.details && now.details && now.recipe.detail.learned && !now.recipe.detail.user)
    state.linked = await rereadDetails(earlier, copy, before, now);
  return { scope: copy, state };
}
