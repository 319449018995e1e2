import { own } from '../../core/collections.ts';
import type { Row } from '../../core/row.ts';
import { currentWrapper } from '../../extract/index.ts';
import { isDropped } from '../../recipe/columns.ts';
import { addChanges, type Change, deleteChanges, readChanges } from '../../store/changes.ts';
import { inTransaction, type Scope } from '../../store/connection.ts';
import { readPage, readPageHeads, readResponse, revisePage, type StoredPage } from '../../store/pages.ts';
import { putRecords, readRecords, type StoredRecord } from '../../store/records.ts';
import { replaceResponse, rewriteLinked, rewriteRequestBodies, rewriteRuns } from '../../store/rewrite.ts';
import { readRunRows, updateRun } from '../../store/runs.ts';
import { linkKeyOf } from '../../store/values.ts';
import { pageKeyOf } from '../links/detail-pages.ts';
import { isWebPage } from '../links/documents.ts';
import { withChildCells } from '../refresh/extras.ts';
import { isReadByPresentRules, relearn } from '../refresh/relearn.ts';
import { learnerOf } from '../run/reader.ts';
import { templateOf } from '../run/template.ts';
import { columnChoicesOf, tableColumnsOf, type Run, type RunState, ruleOf } from '../state.ts';
import { readLatestRuns } from '../stored/runs.ts';
import { blankBody } from './blank.ts';
import { type KnownValues, knownValuesOf } from './details.ts';
import { siteWithout, startWithout, templateWithout, wrapperWithout } from './learned.ts';
import { blankDetailPage, blankResults, createVariantCounter, droppedIn, withBlankedRequest } from './pages.ts';

/** The columns to erase. `ofDetails` has those too that only repeat one of them on the records' own pages. */
export interface Erasure {
  drop: string[];
  ofDetails: string[];
}

/** What a purge could not do as it should. */
export interface Leftovers {
  /** Pages that could not be blanked, and were deleted. */
  deleted: number;
  /** Pages whose search was for a part of a dropped value. */
  searches: number;
}

/** What erasing a harvest's result pages took out of them, which its records and requests must lose too. */
interface Erased {
  texts: Set<string>;
  /** The values in rows' markup, and the other columns, that held a dropped one. */
  hidden: Set<string>;
  columns: Set<string>;
}

const nulled = (row: Row, drop: string[]): Row =>
  Object.fromEntries(Object.entries(row).map(([column, value]) => [column, isDropped(drop, column) ? null : value]));

function without<Cell>(cells: Record<string, Cell>, drop: string[]): Record<string, Cell> {
  return Object.fromEntries(Object.entries(cells).filter(([name]) => !isDropped(drop, name)));
}

async function erasePages(
  scope: Scope,
  stored: RunState,
  { drop }: Erasure,
  erased: Erased,
  left: Leftovers,
): Promise<void> {
  const state = structuredClone(stored);
  if (!(await isReadByPresentRules(scope, state))) await relearn(scope, state);
  const learner = learnerOf(state);
  const known = { ...learner, template: templateWithout(learner.template, drop, learner.template.taught !== null) };
  const blanking = { drop, known, volatile: ruleOf(state).volatile, variantOf: createVariantCounter() };
  for await (const { id } of readPageHeads(scope)) {
    const [before, response] = [await readPage(scope, id), await readResponse(scope, id)];
    const { page, response: blanked } = blankResults(before, response, blanking);
    const texts = droppedIn(before.sightings, drop).map(({ text }) => text);
    const isSought = (term: string): boolean =>
      term.length > 2 && texts.some((text) => text.toLowerCase().includes(term.toLowerCase()));
    left.searches += Number(before.answer.terms?.some(isSought) ?? false);
    left.deleted += Number(response !== null && blanked === null);
    for (const text of texts) erased.texts.add(text);
    for (const [place, { values, hidden = {} }] of before.sightings.entries()) {
      const now = page.sightings[place];
      for (const [key, value] of Object.entries(hidden)) if (own(now?.hidden, key) !== value) erased.hidden.add(value);
      for (const [column, value] of Object.entries(values))
        if (String(own(now?.values, column)) !== String(value)) erased.columns.add(column);
    }
    await revisePage(scope, id, page);
    await replaceResponse(scope, id, blanked && withBlankedRequest(blanked, textsIn(blanked.request?.body, erased)));
  }
}

/** The erased texts, where there is a body to look for them in. */
function textsIn(body: string | undefined, { texts }: Erased): string[] {
  return body ? [...texts] : [];
}

async function eraseDetailPages(
  scope: Scope,
  { recipe }: RunState,
  { ofDetails }: Erasure,
  left: Leftovers,
): Promise<void> {
  const known = new Map<string, KnownValues>();
  for await (const records of readRecords(scope)) {
    for (const record of records) {
      if (!record.extra) continue;
      const values = { ...(record.taught ?? record.values), ...record.extra.values };
      const told = knownValuesOf({ values, lists: record.extra.lists }, ofDetails);
      for (const key of [pageKeyOf(record), ...(record.extra.further ?? [])]) known.set(linkKeyOf(key), told);
    }
  }
  const wrapper = templateOf(recipe.detail).taught?.wrapper;
  await rewriteLinked(scope, ({ response }, key) => {
    if (!isWebPage(response)) return response;
    const blanked = blankDetailPage(response, ofDetails, { wrapper, known: known.get(key) });
    left.deleted += Number(blanked === null);
    return blanked;
  });
}

function listsWithout(lists: Record<string, Row[]>, drop: string[]): Record<string, Row[]> {
  return Object.fromEntries(
    Object.entries(without(lists, drop)).map(([name, rows]) => [name, rows.map((row) => nulled(row, drop))]),
  );
}

async function eraseRecords(scope: Scope, { drop, ofDetails }: Erasure, erased: Erased): Promise<void> {
  let page: StoredPage | undefined;
  for await (const records of readRecords(scope)) {
    const kept: StoredRecord[] = [];
    for (const record of records) {
      if (page?.id !== record.page) page = await readPage(scope, record.page);
      const { values, taught, options, marks, extra } = record;
      const isErased = (column: string): boolean => erased.columns.has(column) || isDropped(drop, column);
      const untouched = Object.entries(values).filter(([column]) => !isErased(column));
      const asSeen = Object.entries(page.sightings[record.place]?.values ?? {}).filter(([column]) => isErased(column));
      kept.push({
        ...record,
        values: Object.fromEntries([...untouched, ...asSeen]),
        taught: taught && nulled(taught, drop),
        options: options && nulled(options, drop),
        marks: marks && Object.fromEntries(Object.entries(marks).filter(([, mark]) => !erased.hidden.has(mark))),
        extra: extra && {
          ...extra,
          values: nulled(extra.values, ofDetails),
          lists: listsWithout(extra.lists, ofDetails),
        },
      });
    }
    await putRecords(scope, kept);
  }
}

/** Null for a change that was only in dropped columns. `lists` are the child tables, which format 1 kept as text. */
function changeWithout(change: Change, drop: string[], lists: string[]): Change | null {
  const children = Object.entries(without(change.children ?? {}, drop)).flatMap(([list, rows]) => {
    const [added, removed] = [
      rows.added.map((row) => without(row, drop)),
      rows.removed.map((row) => without(row, drop)),
    ];
    return JSON.stringify(added) === JSON.stringify(removed) ? [] : [[list, { added, removed }] as const];
  });
  const [values, old] = [without(change.values, [...drop, ...lists]), without(change.old, [...drop, ...lists])];
  const hadListChange = !change.children && lists.some((list) => Object.hasOwn(change.old, list));
  if (change.kind === 'changed' && Object.keys(old).length + children.length === 0 && !hadListChange) return null;
  return withChildCells({ ...change, values, old, children: Object.fromEntries(children) });
}

async function eraseChanges(scope: Scope, { state, report }: Run, drop: string[]): Promise<void> {
  const lists = state.linked.childTables.map(({ name }) => name);
  const kept: Change[] = [];
  for await (const changes of readChanges(scope))
    kept.push(...changes.flatMap((change) => changeWithout(change, drop, lists) ?? []));
  await deleteChanges(scope);
  await addChanges(scope, 0, kept);
  if (report?.changes) report.changes.changed = kept.filter(({ kind }) => kind === 'changed').length;
}

function eraseState(state: RunState, { drop, ofDetails }: Erasure, erased: Erased): void {
  const { recipe } = state;
  const { site, list, detail, identity } = recipe;
  recipe.columns.user = { ...columnChoicesOf(state), drop };
  state.linked.blanked = [...new Set([...(state.linked.blanked ?? []), ...ofDetails])].filter(
    (column) => !drop.includes(column),
  );
  state.start = startWithout(state, drop);
  site.learned &&= siteWithout(site.learned, drop);
  list.learned &&= templateWithout(list.learned, drop, list.user !== null);
  list.user &&= wrapperWithout(currentWrapper(list.user), drop);
  detail.learned = null;
  detail.user &&= wrapperWithout(currentWrapper(detail.user), drop);
  if (identity.learned?.key && erased.columns.has(identity.learned.key)) identity.learned.key = null;
  for (const { learned } of [recipe.controls, state.controlsAtStart]) {
    for (const range of Object.values(learned?.ranges ?? {})) if (range) range.landmark = null;
  }
  state.erasing = 'free space';
}

/** Erases some columns from every run of a harvest, all or nothing. Copies may stay in the store's free space. */
export async function eraseColumns(harvest: Scope, erasure: Erasure): Promise<Leftovers> {
  const left = { deleted: 0, searches: 0 };
  const erased: Erased = { texts: new Set(), hidden: new Set(), columns: new Set() };
  await inTransaction(harvest, async (transaction) => {
    const { database, harvest: id } = transaction;
    const oldest = (await readRunRows(database, id)).at(-1)?.run ?? 1;
    await rewriteRuns(transaction, async (scope) => {
      // A page that outlived its run is read as the oldest run that is left would read it.
      const [run] = await readLatestRuns(database, id, Math.max(scope.run, oldest));
      if (!run) return;
      erased.texts.clear();
      await erasePages(scope, run.state, erasure, erased, left);
      if (run.run !== scope.run) return;
      await eraseDetailPages(scope, run.state, erasure, left);
      await rewriteRequestBodies(scope, (body) =>
        Buffer.from(blankBody(body.toString('latin1'), erased.texts), 'latin1'),
      );
      await eraseRecords(scope, erasure, erased);
      await eraseChanges(scope, run, erasure.ofDetails);
      eraseState(run.state, erasure, erased);
      const report = run.report && { ...run.report, unplacedText: undefined, ...tableColumnsOf(run.state) };
      await updateRun(scope, { state: run.state, report: report ?? undefined });
    });
  });
  return left;
}
