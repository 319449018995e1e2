import { isDeepStrictEqual } from 'node:util';
import type { HttpResponse } from '../../core/http.ts';
import type { Row } from '../../core/row.ts';
import { columnsOf, withTaughtValues } from '../../extract/index.ts';
import { createGrouper, type Grouper, type Grouping } from '../../identity/group.ts';
import { learnRule } from '../../identity/learn.ts';
import type { ListedPage } from '../../identity/searches.ts';
import { inTransaction, type Scope } from '../../store/connection.ts';
import { updateRun } from '../../store/runs.ts';
import {
  addPage,
  lastPageId,
  type PageHead,
  readPage,
  readPageHeads,
  revisePage,
  type StoredPage,
} from '../../store/pages.ts';
import { deleteRecords, putRecords, readRecords, readRecordsByNumber } from '../../store/records.ts';
import type { RequestLog } from '../../store/requests.ts';
import { type RunState, ruleOf } from '../state.ts';
import { considerPage, hasNews, identifyingRow, loadEvidence } from './evidence.ts';
import { withRunningValues } from './headings.ts';
import type { RunLearner } from './reader.ts';
import { rereadPages } from './reread.ts';

/** Up to this many pages, a change in how pages are read is applied at once; later, when their number has doubled. */
const PAGES_REREAD_AT_ONCE = 30;

export type NewPage = Omit<StoredPage, 'id' | 'numbers'>;

/** Keeps a run's pages, and the records derived from them, in step. */
export interface Collector {
  /** The distinct records so far. */
  readonly count: number;
  /** Stores a page, its records, its requests and the run's state, all or nothing. */
  add(page: NewPage, response: HttpResponse | null): Promise<{ page: StoredPage; added: Row[] }>;
  /**
   * Brings earlier pages up to date with what has been learned about columns and identity, if that is due.
   * True if any page now has other sightings or records, so that a plan made from them must be made again.
   */
  settle(when: 'if due' | 'final'): Promise<boolean>;
}

export function placeInList({ id, query, pageNumber, answer }: Omit<PageHead, 'numbers'>): Omit<ListedPage, 'numbers'> {
  const total = answer.total?.precision === 'exact' ? answer.total.count : null;
  const isLast = !answer.next && !answer.fields && (answer.kind === 'results' || answer.kind === 'empty');
  return { id, query, pageNumber, total, isLast };
}

/** A grouper for a run that has no records yet. */
export function grouperFor(state: RunState): Grouper {
  return createGrouper(ruleOf(state), state.start?.outline.fields);
}

/** A page with the rows marked that are known to be pinned to it. */
export function withPins<Page extends Omit<PageHead, 'numbers'>>(grouper: Grouper, page: Page): Page {
  const [{ pinnedAt: _before, ...answer }, pinnedAt] = [page.answer, grouper.pinnedAt(page.id)];
  return { ...page, answer: pinnedAt.length > 0 ? { ...answer, pinnedAt } : answer };
}

/** Sorts a page's sightings into the run's records. */
export async function groupPage(scope: Scope, grouper: Grouper, page: Omit<StoredPage, 'numbers'>): Promise<Grouping> {
  const rows = (await withRunningValues(scope, grouper, page)).map(identifyingRow);
  const taught = page.sightings.map((sighting) => sighting.taught);
  const hidden = page.sightings.map((sighting) => sighting.hidden);
  const grouping = await grouper.group(
    { ...placeInList(page), rows, taught, hidden, detail: page.answer.detail ?? false },
    (numbers) => readRecordsByNumber(scope, numbers),
  );
  await putRecords(scope, [...grouping.added, ...grouping.changed]);
  return grouping;
}

/** A search's only match may come on its own page, where a wrapper for the list finds nothing. */
function withTaught<Page extends NewPage>({ template }: RunLearner, page: Page): Page {
  if (!page.answer.detail) return page;
  return { ...page, sightings: page.sightings.map((sighting) => withTaughtValues(template, sighting)) };
}

function noteColumns({ recipe: { columns } }: RunState, { sightings }: NewPage): void {
  const known = new Set(columns.learned?.names);
  for (const { values, taught = values } of sightings) for (const column in taught) known.add(column);
  if (known.size !== columns.learned?.names.length) columns.learned = { names: [...known] };
}

/** What to compare to know whether the state has changed. Its large parts are replaced when they change. */
function partsOf({
  recipe: { site, list, detail, ...parts },
  start,
  controlsAtStart: _fixed,
  ...small
}: RunState): unknown[] {
  return [site.learned, list.learned, list.user, detail.learned, detail.user, start, JSON.stringify([parts, small])];
}

export async function openCollector(
  scope: Scope,
  state: RunState,
  known: RunLearner,
  log?: RequestLog,
): Promise<Collector> {
  let grouper = grouperFor(state);
  for await (const records of readRecords(scope)) {
    for (const record of records) if (!record.carried) grouper.remember(record);
  }
  for await (const head of readPageHeads(scope))
    grouper.rememberPage({ ...placeInList(head), numbers: head.numbers }, head.answer.pinnedAt);
  /** Earlier pages have turned out to have pinned rows, and these fields to be exclusive, since the last settling. */
  let isRepinned = false;
  let exclusive: string[] = [];
  let lastId = await lastPageId(scope);
  let revision = known.revision;
  /** There are records from their own pages, and no list has yet shown what the columns are. */
  const awaitsList = (): boolean => grouper.count > 0 && columnsOf(known.template).length === 0;
  let wasAwaitingList = awaitsList();
  let pagesAdded = 0;
  let pagesAtReread = 0;
  let savedParts = partsOf(state);

  async function saveState(transaction: Scope): Promise<void> {
    const parts = partsOf(state);
    if (parts.some((part, index) => part !== savedParts[index])) await updateRun(transaction, { state });
    savedParts = parts;
  }

  const add: Collector['add'] = (fresh, response) =>
    inTransaction(scope, async (transaction) => {
      const [id, shown] = [++lastId, withTaught(known, fresh)];
      const { numbers, added, nearMisses, repinned } = await groupPage(transaction, grouper, { ...shown, id });
      const page = withPins(grouper, { ...fresh, id, numbers });
      for (const earlier of repinned)
        await revisePage(transaction, earlier, {
          answer: withPins(grouper, await readPage(transaction, earlier)).answer,
        });
      isRepinned ||= repinned.length > 0;
      if (page.pageNumber === 1 || !page.answer.next) exclusive = grouper.findExclusive(page.query);
      await addPage(transaction, page, response);
      await log?.flush(transaction);
      considerPage(state.evidence, page, nearMisses);
      noteColumns(state, shown);
      known.save();
      state.stale ||= known.revision !== revision || (wasAwaitingList && !awaitsList());
      wasAwaitingList = awaitsList();
      revision = known.revision;
      pagesAdded++;
      await saveState(transaction);
      return { page, added: added.map(({ values, taught }) => taught ?? values) };
    });

  /** Whether the rule that the evidence now gives would group differently. */
  async function relearn(transaction: Scope): Promise<boolean> {
    const [{ evidence }, old] = [state, ruleOf(state)];
    const pages = await loadEvidence(transaction, evidence, state.start?.outline.fields ?? []);
    // Once look-alikes are told apart, the evidence that they had to be is gone, so that is kept.
    state.recipe.identity.learned = { ...learnRule(pages, old.givenKey), exclusive: [...old.exclusive, ...exclusive] };
    exclusive = [];
    evidence.learnedFrom = [evidence.sample.length, evidence.puzzles.length];
    return !isDeepStrictEqual(
      { ...ruleOf(state), incidental: [], drifting: [] },
      { ...old, incidental: [], drifting: [] },
    );
  }

  /** Whether any sighting is now another record. */
  async function regroup(transaction: Scope): Promise<boolean> {
    await deleteRecords(transaction, 'all');
    grouper = grouperFor(state);
    let changed = false;
    for await (const { id } of readPageHeads(transaction)) {
      const page = withTaught(known, await readPage(transaction, id));
      const { numbers } = await groupPage(transaction, grouper, page);
      noteColumns(state, page);
      if (isDeepStrictEqual(numbers, page.numbers)) continue;
      await revisePage(transaction, id, { numbers });
      changed = true;
    }
    for await (const head of readPageHeads(transaction)) {
      const { answer } = withPins(grouper, head);
      if (isDeepStrictEqual(answer.pinnedAt, head.answer.pinnedAt)) continue;
      await revisePage(transaction, head.id, { answer });
      changed = true;
    }
    return changed;
  }

  async function settle(when: 'if due' | 'final'): Promise<boolean> {
    const final = when === 'final';
    const reread = state.stale && (final || pagesAdded <= PAGES_REREAD_AT_ONCE || pagesAdded >= 2 * pagesAtReread);
    const hasChanged = isRepinned;
    isRepinned = false;
    if (final) exclusive = grouper.findExclusive();
    if (!reread && exclusive.length === 0 && !hasNews(state.evidence, final)) return hasChanged;
    return inTransaction(scope, async (transaction) => {
      if (reread) {
        await rereadPages(transaction, known);
        state.recipe.columns.learned = null;
        known.save();
        // Reading the pages again may itself have revised the layout.
        state.stale = known.revision !== revision;
        revision = known.revision;
        pagesAtReread = pagesAdded;
      }
      const regrouped = ((await relearn(transaction)) || reread) && (await regroup(transaction));
      await saveState(transaction);
      return reread || regrouped || hasChanged;
    });
  }

  return {
    get count() {
      return grouper.count;
    },
    add,
    settle,
  };
}
