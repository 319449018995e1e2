import { LostError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import { type Form, isTyped } from '../../../forms/index.ts';
import { fingerprintOf, stopAtBarrier } from '../answer.ts';
import { type Chain, type ChainOptions, createChain, type Descent, type Effect, type Goal } from './chain.ts';
import { withPageSize, withTypedSize } from './page-size.ts';
import { wordingOf } from './silence.ts';
import { changes, counterpartOf, echoes, stageOf } from './stage.ts';
import { mayBeShutOut, NO_QUERY, type Visit } from './visitor.ts';

/** A hidden value as long as this may be a token. Shorter ones name a view or a page. */
const MIN_TOKEN_LENGTH = 12;
/** Once may be a session that happened to expire. */
const STRIKES_FOR_SINGLE_USE = 2;
/** Of forms and of pages. Forgetting one only costs a request. */
const MAX_REMEMBERED = 256;

/** Gets the first page of any query from a site. */
export interface Searcher {
  /** The page that the query led to, after one more try if the form's hidden state had gone stale. */
  search(query: Query): Promise<Visit>;
  fields(partial: Query): Promise<Field[]>;
  /** Whether a page shows the form filled in with the query. */
  echoes(visit: Visit, query: Query): boolean;
}

export interface FormSearcherOptions extends Omit<ChainOptions, 'effects'> {
  /** The page that holds the form. */
  start: Visit;
  form: Form;
  /** Goes to that page again by the way that a new visitor would. */
  enterAgain: () => Promise<Visit>;
}

function hiddenValuesOf({ controls }: Form): Map<string, string> {
  return new Map(controls.filter(({ type }) => type === 'hidden').map(({ key, value }) => [key, value]));
}

/** Whether a form may depend on a session or token, so that loading it again may cure a failure. */
function holdsState(form: Form): boolean {
  const isToken = (value: string): boolean => value.length >= MIN_TOKEN_LENGTH && /\d/.test(value);
  return form.method === 'POST' || [...hiddenValuesOf(form).values()].some(isToken);
}

/** A listing has one query, and no form to go stale. */
export function createListingSearcher(
  request: HttpRequest,
  { visitor, memory }: Pick<ChainOptions, 'visitor' | 'memory'>,
): Searcher {
  return {
    search: () => visitor.visitAnswer(withPageSize(request, memory), NO_QUERY),
    fields: () => Promise.resolve([]),
    echoes: () => false,
  };
}

/** Takes the default query from the start page's list, which some sites give although they refuse an empty search. */
export function withListing(byForm: Searcher, listing: Searcher, defaults: Query): Searcher {
  async function search(query: Query): Promise<Visit> {
    const isDefault = (await byForm.fields(defaults)).every((field) => !changes(query, field));
    return (isDefault ? listing : byForm).search(query);
  }
  return { ...byForm, search };
}

export function createFormSearcher({ start, form, enterAgain, ...shared }: FormSearcherOptions): Searcher {
  const { visitor } = shared;
  const chainOptions = { ...shared, effects: new Map<string, Effect>() };
  const startPrint = fingerprintOf(start.look.rows.sightings);
  const knownFields = new Map<string, Field[]>();
  /** The wording of pages that a fresh form led to as well, and which therefore are the site's real answers. */
  const genuine = new Set<string>();
  let first = stageOf(form);
  let chain: Chain = createChain(first, chainOptions);
  let uses = 0;
  let strikes = 0;
  /** The hidden fields whose values differ from one load of the form to the next. */
  let tokens: string[] = [];

  async function reload(): Promise<void> {
    const visit = await enterAgain();
    const drawn = counterpartOf(first.form, visit.page);
    if (!drawn) {
      stopAtBarrier(visit.look.verdict);
      throw new LostError(`The search form is no longer on ${visit.page.url}.`);
    }
    const before = hiddenValuesOf(first.form);
    tokens = [...hiddenValuesOf(drawn)].filter(([name, value]) => before.get(name) !== value).map(([name]) => name);
    first = stageOf(drawn);
    chain = createChain(first, chainOptions);
    uses = 0;
  }

  /** Where a token is good for one search, the next one comes with the latest page, or else with a new form. */
  async function renewedTokens(): Promise<Query> {
    if (strikes < STRIKES_FOR_SINGLE_USE || uses === 0) return {};
    const latest = visitor.latest();
    const drawn = latest && strikes === STRIKES_FOR_SINGLE_USE ? counterpartOf(first.form, latest) : null;
    const renewed = drawn ? [...hiddenValuesOf(drawn)].filter(([name]) => tokens.includes(name)) : [];
    if (renewed.length === 0) await reload();
    return Object.fromEntries(renewed);
  }

  function looksStale({ stage, visit, doubtful }: Descent, query: Query): boolean {
    if (doubtful || !visit) return doubtful;
    const { kind, reason } = visit.look.verdict;
    if (reason === 'expired' || mayBeShutOut(visit)) return true;
    if (kind === 'empty' || !(holdsState(stage.form) || visit.context.redirected)) return false;
    if (kind === 'results') {
      // A search page that lists records shows those when it throws a stale search away.
      const asksMore = stage.fields.some((field) => changes(query, field));
      const isStart = start.look.rows.sightings.length > 0 && fingerprintOf(visit.look.rows.sightings) === startPrint;
      return asksMore && isStart && !echoes(visit.page, stage, query);
    }
    if (reason === 'blocked' || reason === 'too-many' || reason === 'scripts') return false;
    if (echoes(visit.page, stage, query)) return false;
    if (genuine.has(wordingOf(visit))) return false;
    return kind === 'error' || !visitor.pages.read(visit.page, visit.context, visit.look).answer.detail;
  }

  async function descend(query: Query, goal: Goal): Promise<Descent> {
    const renewed = await renewedTokens();
    const usesBefore = uses++;
    const descent = await chain.descend({ ...renewed, ...query }, goal);
    const isExpired = descent.visit?.look.verdict.reason === 'expired';
    if ((usesBefore === 0 && !isExpired) || !looksStale(descent, query)) return descent;

    await reload();
    uses++;
    const second = await chain.descend(query, goal);
    const [before, now] = [descent.visit, second.visit].map((visit) => visit && wordingOf(visit));
    if (before !== now && (usesBefore === 1 || strikes >= STRIKES_FOR_SINGLE_USE)) strikes++;
    // The bare form is never taken on trust, since an expired session shows the same.
    if (now && before === now && now !== wordingOf(start) && genuine.size < MAX_REMEMBERED) genuine.add(now);
    return second;
  }

  async function search(query: Query): Promise<Visit> {
    const { visit } = await descend(query, 'answer');
    if (!visit) throw new LostError('The search form led to no answer.');
    return visit;
  }

  async function fields(partial: Query): Promise<Field[]> {
    const leadsOn = shared.memory.steps > 0 || first.fields.some((field) => field.leadsOn && changes(partial, field));
    if (!leadsOn) return first.fields;
    const key = queryKey(partial);
    const known = knownFields.get(key);
    if (known) return known;
    const descent = await descend(partial, 'fields');
    if (descent.visit) stopAtBarrier(descent.visit.look.verdict);
    if (knownFields.size >= MAX_REMEMBERED) knownFields.clear();
    knownFields.set(key, descent.fields);
    return descent.fields;
  }

  const typesSize = form.controls.some((control) => isTyped(control) && Object.hasOwn(first.pageSize, control.key));
  return {
    search: typesSize ? (query) => withTypedSize(() => search(query), shared.memory) : search,
    fields,
    echoes: (visit, query) => echoes(visit.page, first, query),
  };
}
