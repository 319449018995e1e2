// Which records each of the user's queries found. It follows from the stored pages alone.
import { own, remember } from '../../core/collections.ts';
import type { Coverage, Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { describeQuery, type Query, queryKey, settingOf } from '../../core/query.ts';
import { type Row, textsOf, type Value } from '../../core/row.ts';
import { isDropped } from '../../recipe/columns.ts';
import type { Scope } from '../../store/connection.ts';
import { type PageAnswer, readPageHeads } from '../../store/pages.ts';
import { putRecords, readRecords } from '../../store/records.ts';
import type { QueryAccount } from '../report.ts';
import { inList } from '../run/journal.ts';
import { listColumnsOf, type RunState } from '../state.ts';
import type { FittedQueries } from './fit.ts';

const NOT_ANSWERED: Partial<Record<PageAnswer['kind'], string>> = {
  invalid: 'The site refused it.',
  'too-many': 'The site says that it matches too many records.',
  error: 'The site answered with an error.',
  lost: 'No answer could be had.',
};

export interface Answers {
  /** For each record, the rows of the user's table that found it, in their order. */
  matches: Map<number, number[]>;
  /** For each row that was asked, why the site's last answer was no list, or null if it was one. */
  failures: Map<number, string | null>;
}

/** Gives the rows that a search is for, or a part of: the plan divides a query by the fields that it leaves open. */
function createRowFinder({ rows, fields }: FittedQueries): (search: Query) => number[] {
  const bySet = new Map<string, { keyOf: (query: Query) => string; rows: Map<string, number[]> }>();
  for (const [index, { query }] of rows.entries()) {
    if (!query) continue;
    const held = [...fields.values()].filter((field) => Object.hasOwn(query, field.name) || field.initial.length > 0);
    const alike = remember(bySet, held.map(({ name }) => name).join('\n'), () => ({
      keyOf: (of: Query) => JSON.stringify(held.map((field) => [settingOf(of, field)].flat().toSorted())),
      rows: new Map<string, number[]>(),
    }));
    remember(alike.rows, alike.keyOf(query), () => []).push(index);
  }
  return (search) => [...bySet.values()].flatMap((alike) => alike.rows.get(alike.keyOf(search)) ?? []);
}

export async function readAnswers(scope: Scope, fitted: FittedQueries): Promise<Answers> {
  const rowsOf = createRowFinder(fitted);
  const matches = new Map<number, Set<number>>();
  const searches = new Map<string, { rows: number[]; failure: string | null }>();
  for await (const { query, pageNumber, numbers, answer } of readPageHeads(scope)) {
    if (answer.fields) continue;
    const rows = rowsOf(query);
    const failure = NOT_ANSWERED[answer.misfit ? 'lost' : answer.kind];
    const said = failure ? [failure, answer.message ?? []].flat().join(' ') : null;
    if (pageNumber <= 1) searches.set(queryKey(query), { rows, failure: said });
    for (const number of inList(answer, numbers))
      for (const row of rows) remember(matches, number, () => new Set()).add(row);
  }
  const failures = new Map<number, string | null>();
  for (const { rows, failure } of searches.values())
    for (const row of rows) failures.set(row, failures.get(row) ?? failure);
  const inOrder = (rows: Set<number>): number[] => [...rows].sort((left, right) => left - right);
  return { matches: new Map([...matches].map(([number, rows]) => [number, inOrder(rows)])), failures };
}

/** One value for each query, so that the columns of a record that several found stay in step. */
function cellOf(rows: Query[], column: string): Value {
  const texts = rows.map((row) => textsOf(own(row, column)).join(', '));
  return new Set(texts).size > 1 ? texts : texts[0] || null;
}

/** Gives each record the user's own columns of the queries that found it. */
export async function addCarriedColumns(
  scope: Scope,
  state: RunState,
  { carried, rows }: FittedQueries,
  { matches }: Answers,
): Promise<void> {
  if (carried.length === 0) return;
  const taken = [
    ...listColumnsOf(state),
    ...state.linked.columns,
    ...(state.optionColumns ?? []).map((it) => it.column),
  ];
  const columns = carried.map((given) => ({
    given,
    column: taken.includes(given) || given.startsWith('_') ? `query_${given}` : given,
  }));
  state.queryColumns = columns;
  const drop = state.recipe.columns.user?.drop ?? [];
  const valuesOf = (number: number): Row => {
    const found = (matches.get(number) ?? []).map((index) => rows[index]?.given ?? {});
    return Object.fromEntries(
      columns.map(({ given, column }) => [column, isDropped(drop, column) ? null : cellOf(found, given)]),
    );
  };
  for await (const records of readRecords(scope)) {
    const seen = records.filter((record) => !record.carried);
    await putRecords(
      scope,
      seen.map((record) => ({ ...record, options: { ...record.options, ...valuesOf(record.number) } })),
    );
  }
}

/** For each record that several different queries found, all of those. */
export function sharedMatchesOf({ rows }: FittedQueries, { matches }: Answers): Map<number, string[]> {
  const described = [...matches].map(([number, found]): [number, string[]] => [
    number,
    [...new Set(found.map((index) => describeQuery(rows[index]?.query ?? {})))],
  ]);
  return new Map(described.filter(([, queries]) => queries.length > 1));
}

/** "No match" is said only of a query that the site answered, and that no gap touches. */
export function accountOf(fitted: FittedQueries, { matches, failures }: Answers, gaps: Gap[]): QueryAccount {
  const matched = new Set([...matches.values()].flat());
  const rowsOf = createRowFinder(fitted);
  const lacking = new Map(gaps.flatMap(({ query, reason }) => rowsOf(query).map((row) => [row, reason] as const)));
  const fields = Object.fromEntries([...fitted.fields].map(([column, { name }]) => [column, name]));
  const account: QueryAccount = { count: fitted.rows.length, fields, matched: matched.size, noMatch: [], notAsked: [] };
  for (const [index, row] of fitted.rows.entries()) {
    if (matched.has(index)) continue;
    const failure = failures.has(index) ? failures.get(index) : 'The run stopped before it.';
    const reason = row.query ? (failure ?? lacking.get(index)) : row.reason;
    if (reason) account.notAsked.push({ query: row.given, reason });
    else account.noMatch.push(row.given);
  }
  return account;
}

/** The plan knows nothing of the queries that the form cannot take, and without them the table is not whole. */
export function withUnfitQueries(coverage: Coverage, { rows }: FittedQueries): Coverage {
  const unfit = rows.flatMap((row) => (row.query ? [] : row));
  const [first] = unfit;
  if (!first) return coverage;
  const reason = `${counted(unfit.length, 'query', 'queries')} could not be asked, such as this. ${first.reason}`;
  const gap = { query: first.given, reason, size: null, advice: 'Correct or remove it. --report lists them all.' };
  const basis = `${coverage.basis} That leaves out the queries that the form cannot take.`;
  const unknown = { estimate: null, interval: null };
  return { ...coverage, ...unknown, verdict: 'incomplete', complete: false, basis, gaps: [...coverage.gaps, gap] };
}
