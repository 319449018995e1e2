import { LostError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import { type Form, takesTyping } from '../../../forms/index.ts';
import { fingerprintOf } from '../../../results/list-end.ts';
import { echoesQuery, isChanged, wordingOf } from '../../../results/silence.ts';
import { stopAtBarrier } from '../read.ts';
import { counterpartOf, createChain, type Reach, type PostBackResult, type Goal, stageOf } from './chain.ts';
import { type Client, type HttpPage, mayBeShutOut, NO_QUERY } from './client.ts';
import { enter } from './entrance.ts';
import { withPageSize, withTypedSize } from './page-size.ts';

/** A hidden value as long as this may be a token. Shorter ones name a view or a page. */
const MIN_TOKEN_LENGTH = 12;
/** Once may be a session that happened to expire. */
const STRIKES_FOR_SINGLE_USE = 2;
/** Of forms and of pages. Forgetting one only costs a request. */
const MAX_REMEMBERED = 256;

/** Gets the first page of any query from a site. */
export interface Searcher {
  /** The page that the query led to, after one more try if the form's hidden state had gone stale. */
  search: (query: Query) => Promise<HttpPage>;
  fields: (partial: Query) => Promise<Field[]>;
}

const saidOn = ({ page, context }: HttpPage): string => wordingOf(page, context.terms);

function hiddenValuesOf({ controls }: Form): Map<string, string> {
  return new Map(controls.filter(({ type }) => type === 'hidden').map(({ key, value }) => [key, value]));
}

/** Whether a form may depend on a session or token, so that loading it again may cure a failure. */
function holdsState(form: Form): boolean {
  const isToken = (value: string): boolean => value.length >= MIN_TOKEN_LENGTH && /\d/.test(value);
  return form.method === 'POST' || [...hiddenValuesOf(form).values()].some(isToken);
}

/** A listing has one query, and no form to go stale. */
export function createListingSearcher(client: Client, request: HttpRequest): Searcher {
  return {
    search: () => client.openAnswer(withPageSize(request, client.known.site), NO_QUERY),
    fields: async () => [],
  };
}

/** Takes the default query from the start page's list, which some sites give although they refuse an empty search. */
export function withListing(byForm: Searcher, listing: Searcher, defaults: Query): Searcher {
  async function search(query: Query): Promise<HttpPage> {
    const isDefault = (await byForm.fields(defaults)).every((field) => !isChanged(query, field));
    return (isDefault ? listing : byForm).search(query);
  }
  return { ...byForm, search };
}

/** Searches by a form on the start page, and keeps its session and tokens fresh. */
export function createFormSearcher(client: Client, start: HttpPage, form: Form): Searcher {
  const effects = new Map<string, PostBackResult>();
  const startPrint = fingerprintOf(start.rows.sightings);
  const knownFields = new Map<string, Field[]>();
  /** The wording of pages that a fresh form led to as well, and which therefore are the site's real answers. */
  const genuine = new Set<string>();
  let first = stageOf(form);
  let chain = createChain(first, client, effects);
  let uses = 0;
  let strikes = 0;
  /** The hidden fields whose values differ from one load of the form to the next. */
  let tokens: string[] = [];

  async function reload(): Promise<void> {
    const result = await enter(client);
    const drawn = counterpartOf(first.form, result.page);
    if (!drawn) {
      stopAtBarrier(result.verdict);
      throw new LostError(`The search form is no longer on ${result.page.url}.`);
    }
    const before = hiddenValuesOf(first.form);
    tokens = [...hiddenValuesOf(drawn)].filter(([name, value]) => before.get(name) !== value).map(([name]) => name);
    first = stageOf(drawn);
    chain = createChain(first, client, effects);
    uses = 0;
  }

  /** Where a token is good for one search, the next one comes with the latest page, or else with a new form. */
  async function renewedTokens(): Promise<Query> {
    if (strikes < STRIKES_FOR_SINGLE_USE || uses === 0) return {};
    const latest = client.latest();
    const drawn = latest && strikes === STRIKES_FOR_SINGLE_USE ? counterpartOf(first.form, latest) : null;
    const renewed = drawn ? [...hiddenValuesOf(drawn)].filter(([name]) => tokens.includes(name)) : [];
    if (renewed.length === 0) await reload();
    return Object.fromEntries(renewed);
  }

  function looksStale({ stage, result, doubtful }: Reach, query: Query): boolean {
    if (doubtful || !result) return doubtful;
    const { kind, reason } = result.verdict;
    if (reason === 'expired' || mayBeShutOut(result)) return true;
    if (kind === 'empty' || !(holdsState(stage.form) || result.context.redirected)) return false;
    if (kind === 'results') {
      // A search page that lists records shows those when it throws a stale search away.
      const asksMore = stage.fields.some((field) => isChanged(query, field));
      const isStart = start.rows.sightings.length > 0 && fingerprintOf(result.rows.sightings) === startPrint;
      return asksMore && isStart && !echoesQuery(result.page, stage.fields, query);
    }
    if (reason === 'blocked' || reason === 'too-many' || reason === 'scripts') return false;
    if (echoesQuery(result.page, stage.fields, query)) return false;
    if (genuine.has(saidOn(result))) return false;
    return kind === 'error' || !result.answer.detail;
  }

  async function fillIn(query: Query, goal: Goal): Promise<Reach> {
    const renewed = await renewedTokens();
    const usesBefore = uses++;
    const reach = await chain({ ...renewed, ...query }, goal);
    const isExpired = reach.result?.verdict.reason === 'expired';
    if ((usesBefore === 0 && !isExpired) || !looksStale(reach, query)) return reach;

    await reload();
    uses++;
    const second = await chain(query, goal);
    const [before, now] = [reach.result, second.result].map((result) => result && saidOn(result));
    if (before !== now && (usesBefore === 1 || strikes >= STRIKES_FOR_SINGLE_USE)) strikes++;
    // The bare form is never taken on trust, since an expired session shows the same.
    if (now && before === now && now !== saidOn(start) && genuine.size < MAX_REMEMBERED) genuine.add(now);
    return second;
  }

  async function search(query: Query): Promise<HttpPage> {
    const { result } = await fillIn(query, 'answer');
    if (!result) throw new LostError('The search form led to no answer.');
    return result;
  }

  async function fields(partial: Query): Promise<Field[]> {
    const leadsOn =
      client.known.site.steps > 0 || first.fields.some((field) => field.leadsOn && isChanged(partial, field));
    if (!leadsOn) return first.fields;
    const key = queryKey(partial);
    const known = knownFields.get(key);
    if (known) return known;
    const reach = await fillIn(partial, 'fields');
    if (reach.result) stopAtBarrier(reach.result.verdict);
    if (knownFields.size >= MAX_REMEMBERED) knownFields.clear();
    knownFields.set(key, reach.fields);
    return reach.fields;
  }

  const typesSize = form.controls.some((control) => takesTyping(control) && Object.hasOwn(first.pageSize, control.key));
  return {
    search: typesSize ? (query) => withTypedSize(() => search(query), client.known) : search,
    fields,
  };
}
