import { LostError } from '../../core/errors.ts';
import { type Query, queryKey } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import type { Cursor, Reading } from '../../core/source.ts';
import * as end from '../../results/list-end.ts';
import { fullPageOf, lostAnswer, type ResultPage, type SiteKnowledge, stopAtBarrier, withRows } from './read.ts';

/** The planner goes back and forth between a few queries. Older histories are forgotten, which only loses a check. */
const MAX_HISTORIES = 128;

/** The page that was asked for can be reached only by running the site's scripts. */
class ScriptsNeeded extends LostError {}

/** The site has no way to send a query. */
export class Unsendable extends LostError {}

/** An answer, with all that it was read from where a document came. */
export interface SiteReading extends Reading {
  readAs?: Pick<ResultPage, 'kind' | 'context'>;
  /** The site has come to need a browser. */
  needsScripts?: boolean;
}

/** One move through a list, to the page with this number. */
export interface Turn<Result> {
  page: number;
  /** It depends on no session or token that may have expired, so what comes is the site's own word. */
  isSure?: boolean;
  take: () => Promise<Result>;
}

/** How a site's lists are reached: by links and forms, by an endpoint, or in a browser. It decides nothing. */
export interface Route<Result extends ResultPage> {
  /** Runs a query, and gives its first page at the size and in the order that its later pages have. */
  search(query: Query): Promise<Result>;
  /** The furthest that a page's own controls lead towards the wanted one. */
  turn(from: Result, wanted: number): Turn<Result> | null;
  /** A way straight to a page: with no search before it, or `from` a page of a search that has just been run. */
  jump(query: Query, cursor: Cursor, from: Result | null): Turn<Result> | null;
  /** Whether a list can still go on from a page, after whatever has been fetched since. */
  isLive(page: Result): boolean;
  /** What a later run needs, besides its number, to jump to the page after this one. */
  linkAfter(page: Result): string | undefined;
}

/** A page that was fetched for a place in a list, and what is wrong with it. */
interface Arrival<Result> {
  result: Result;
  fault: end.PagingFault | null;
}

/** The page that was asked for, and what its list has shown so far. */
interface Goal {
  query: Query;
  cursor: Cursor;
  history: end.ListHistory;
}

/** A page whose answer leaves out some of its rows, because earlier pages gave them. */
export function withoutRows<Result extends ResultPage>(result: Result, given: Sighting[]): Result {
  const [repeated, repeats] = [new Set(given), new Array<[number, number]>()];
  let open: [number, number] | undefined;
  for (const row of result.rows.sightings.toSorted((left, right) => left.start - right.start)) {
    if (!repeated.has(row)) open = undefined;
    else if (open) open[1] = row.end;
    else repeats.push((open = [row.start, row.end]));
  }
  return repeats.length > 0 && result.answer.kind === 'results' ? withRows(result, result.rows, repeats) : result;
}

function pastEnd<Result extends ResultPage>(result: Result): Result {
  const diagnosis = 'The site has no further page, and shows an earlier one again.';
  return { ...result, answer: { kind: 'empty', diagnosis, sightings: [], next: null } };
}

/** A list's first page, which names the links around the site's first list that were not tried. */
function withUntried<Result extends ResultPage>(result: Result, { site }: SiteKnowledge): Result {
  const { answer } = result;
  const untried = [
    ...site.untried.map((label) => ({ label, reason: 'untried' as const })),
    ...(site.unpressed ?? []).map((label) => ({ label, reason: 'other list' as const })),
  ];
  if (answer.kind !== 'results' || answer.detail || untried.length === 0) return result;
  return { ...result, answer: { ...answer, waysLeft: [...(answer.waysLeft ?? []), ...untried] } };
}

/** Gives the function that serves any page of any query, in any order. */
export function createPaging<Result extends ResultPage>(
  route: Route<Result>,
  known: SiteKnowledge,
): (query: Query, cursor: Cursor | null) => Promise<SiteReading> {
  const histories = new Map<string, end.ListHistory>();
  /** The page that was served last, and the one after it if that was fetched to see whether there is one. */
  let held: { history: end.ListHistory; result: Result; ahead?: Result } | null = null;
  /** The rows on a page that is known to have had another after it. */
  let fullPage = 0;
  /** The site's lists grow, so that one which stays as it was has ended. */
  let grows = false;

  function historyOf(query: Query): end.ListHistory {
    const key = queryKey(query);
    const history = histories.get(key) ?? { numbers: new Map(), lengths: new Map(), edges: new Map() };
    histories.delete(key);
    histories.set(key, history);
    if (histories.size > MAX_HISTORIES) histories.delete(histories.keys().next().value ?? '');
    return history;
  }

  async function arrive({ history }: Goal, { page, take }: Turn<Result>): Promise<Arrival<Result>> {
    const whole = await take();
    const result = whole.context.repeats ? whole : withoutRows(whole, end.repeatedRowsOf(whole, history));
    const before = history.lengths.has(page) ? undefined : history.lengths.get(page - 1);
    const fault = end.admitPage(result, history);
    grows ||= !fault && result !== whole;
    if (!fault && !grows && before) fullPage = before;
    return { result: result === whole ? withoutRows(whole, end.edgeRowOf(whole, history)) : result, fault };
  }

  async function restart(goal: Goal): Promise<Result> {
    return (await arrive(goal, { page: 1, take: () => route.search(goal.query) })).result;
  }

  function expectationOf({ cursor: { page }, history }: Goal, from: Result | null, isFresh: boolean): end.ExpectedPage {
    const before = history.lengths.has(page) ? undefined : history.lengths.get(page - 1);
    return { number: page, from, isFresh, followsShortPage: before !== undefined && (grows || before < fullPage) };
  }

  /** The wanted page in one move, from the page in hand or by a jump. Null if that fails or cannot be. */
  async function goStraight(goal: Goal, from: Result | null): Promise<Result | null> {
    const { query, cursor } = goal;
    const jump = route.jump(query, cursor, null);
    const onward = from && route.isLive(from) ? route.turn(from, cursor.page) : null;
    const turn = onward?.page === cursor.page ? onward : jump;
    if (!turn) return null;

    const { result, fault } = await arrive(goal, turn);
    if (!fault || result.answer.misfit || result.verdict.reason === 'scripts') return result;
    const isEnd = end.mayBePastEnd(fault, expectationOf(goal, from, false));
    if (fault.kind === 'repeat' && isEnd) return pastEnd(result);
    // Where no session can have expired, the site has said what it has. Whether to doubt it is for the planner.
    const isSiteWord = fault.kind === 'missing' && result.answer.kind !== 'lost' && !result.context.redirected;
    return isSiteWord && (jump?.isSure || isEnd) ? result : null;
  }

  /** Runs the query again, and goes through its list to the wanted page. Gives the page before it too. */
  async function replay(goal: Goal): Promise<Arrival<Result> & { from: Result }> {
    const { query, cursor } = goal;
    let from = await restart(goal);
    for (let mayJump = true; ; ) {
      const jump = mayJump ? route.jump(query, cursor, from) : null;
      const turn = jump ?? route.turn(from, cursor.page);
      if (!turn && from.wayOn === 'script') throw new ScriptsNeeded('The site turns its pages by script.');
      if (!turn) throw new LostError(`The search no longer leads as far as page ${cursor.page}.`);
      const { result, fault } = await arrive(goal, turn);
      const isSiteWord = turn.isSure && result.answer.kind === 'empty';
      const isLastAgain = fault?.kind === 'repeat' && fault.of === cursor.page - 1 && cursor.page > 2;
      if (jump && fault && !isSiteWord && !isLastAgain) {
        mayJump = false;
        from = await restart(goal);
      } else if (turn.page === cursor.page) {
        return { result, fault, from };
      } else if (fault) {
        stopAtBarrier(result.verdict);
        throw new LostError(`The search broke off at page ${turn.page} on the way to page ${cursor.page}.`);
      } else {
        from = result;
      }
    }
  }

  async function laterPage(goal: Goal, last: typeof held): Promise<Result> {
    const { cursor, history } = goal;
    const { result: served, ahead } = last?.history === history ? last : {};
    if (ahead?.context.page === cursor.page && route.isLive(ahead)) return ahead;
    const previous = served && served.context.page < cursor.page ? served : null;
    const straight = await goStraight(goal, previous);
    if (straight) return straight;

    const { result, fault, from } = await replay(goal);
    stopAtBarrier(result.verdict);
    if (!fault || fault.kind === 'missing') return result;
    if (fault.kind === 'repeat' && end.mayBePastEnd(fault, expectationOf(goal, previous ?? from, true)))
      return pastEnd(result);
    const sent = fault.kind === 'repeat' ? `page ${fault.of} again` : 'another';
    throw new LostError(`Asked for page ${cursor.page}, the site sends ${sent}.`);
  }

  /** Whether a list ends with a page. Where only asking tells, the next page is fetched now and kept. */
  async function lookAhead(goal: Goal, result: Result): Promise<{ isLast: boolean; ahead?: Result }> {
    const size = fullPageOf(result, known) || fullPage;
    const judged = end.judgeEnd(result, size);
    const turn = judged === 'must-try' && route.turn(result, result.context.page + 1);
    // Any trouble comes again when that page is asked for, and this page's rows are not lost with it.
    const tried = turn && (await arrive(goal, turn).catch(() => null));
    if (!tried) return { isLast: judged === 'ends' };
    return end.isNothingMore(tried.result, tried.fault, result, size)
      ? { isLast: true }
      : { isLast: false, ahead: tried.result };
  }

  async function serve(query: Query, cursor: Cursor | null): Promise<Result> {
    const goal = { query, cursor: cursor ?? { page: 1 }, history: historyOf(query) };
    const last = held;
    held &&= { ...held, ahead: undefined };
    const result = goal.cursor.page === 1 ? withUntried(await restart(goal), known) : await laterPage(goal, last);
    const { answer, context } = result;
    if (answer.kind !== 'results') return result;
    const { isLast, ahead } = await lookAhead(goal, result);
    held = { history: goal.history, result, ahead };
    if (!answer.next) return result;
    if (isLast) return { ...result, context: { ...context, isLast }, answer: { ...answer, next: null } };
    const link = route.linkAfter(result);
    const isSteady = grows || goal.history.edges.has(context.page);
    const next = { ...answer.next, ...(link !== undefined && { link }), ...(isSteady && { isSteady }) };
    return { ...result, answer: { ...answer, next } };
  }

  return (query, cursor) =>
    serve(query, cursor).then(
      ({ answer, response, kind, context, verdict }) => {
        const needsScripts = verdict.reason === 'scripts' && answer.kind === 'lost';
        return { answer, response, readAs: { kind, context }, needsScripts };
      },
      (error: unknown) => {
        const { message, ...lost } = lostAnswer(error);
        const why = error instanceof Unsendable ? { kind: 'invalid' as const, diagnosis: message } : { message };
        return { answer: { ...lost, ...why }, response: null, needsScripts: error instanceof ScriptsNeeded };
      },
    );
}
