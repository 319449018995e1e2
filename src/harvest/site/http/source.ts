import { LostError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import type { Cursor, Reading } from '../../../core/source.ts';
import type { Session } from '../../../net/index.ts';
import { bareAnswer, type Look, lostReading, termsOf } from '../answer.ts';
import { plainlyLists } from './entrance.ts';
import type { Memory } from './memory.ts';
import { enlarge } from './page-size.ts';
import { createPaging, ScriptsNeeded } from './paging.ts';
import type { Pins } from './pins.ts';
import type { Searcher } from './searcher.ts';
import type { SilenceReader } from './silence.ts';
import { clicksFor, SORT_FIELD, sortFieldOf, sortRequest, sortsOn } from './sort-links.ts';
import { changes } from './stage.ts';
import { type Leaf, unread, type Visit, type Visitor } from './visitor.ts';

/** A firewall refuses `*`, `%` and a quote one after the other. A real block refuses the next plain query too. */
const MAX_REFUSED_SIGNS = 3;

const NOTHING_SEEN: Look = { rows: { sightings: [], fit: 'none' }, verdict: { kind: 'other' } };

/** A site that was entered and probed. */
export interface Site {
  session: Session;
  visitor: Visitor;
  searcher: Searcher;
  silence: SilenceReader;
  memory: Memory;
  pins: Pins;
  /** The fields of the default query. */
  fields: Field[];
  /** The default query's first page, if it was fetched already. */
  first: Visit | null;
}

/** A reading that also says whether the site has come to need a browser. */
export type HttpReading = Reading & { needsScripts?: boolean };

/** Queries over plain HTTP. */
export interface HttpQueries {
  fields(partial: Query): Promise<Field[]>;
  read(query: Query, cursor: Cursor | null): Promise<HttpReading>;
}

/** The form's fields, and one for the result page's sort links unless the form can sort. */
export function withSortField(fields: Field[], { sorts }: Memory): Field[] {
  return sorts.length === 0 || fields.some(({ hint }) => hint === 'sort') ? fields : [...fields, sortFieldOf(sorts)];
}

export function createHttpQueries(site: Site): HttpQueries {
  const { visitor, searcher, silence, memory, pins } = site;
  let inHand = site.first;
  let refusedSigns = 0;
  let soughtSorts = memory.sorts.length > 0;

  const formQuery = ({ [SORT_FIELD]: _sort, ...query }: Query): Query => ({ ...pins.others, ...query });
  const changesIn = (query: Query): Query => {
    const isInitial = (name: string): boolean =>
      withSortField(site.fields, memory).some((field) => field.name === name && !changes(query, field));
    return Object.fromEntries(Object.entries(query).filter(([name]) => !isInitial(name)));
  };

  function settle(visit: Visit, query: Query): Leaf {
    const { page, context } = visit;
    const seemsListed = visit.look.verdict.kind === 'results' || visit.look.rows.fit === 'misfit';
    const look = seemsListed && silence.isListless(visit) ? NOTHING_SEEN : visit.look;
    const hasSigns = context.page === 1 && context.terms.some((term) => /[^\p{L}\p{N} ]/u.test(term));
    if (look.verdict.reason === 'blocked' && hasSigns && ++refusedSigns <= MAX_REFUSED_SIGNS) {
      return unread(visit, bareAnswer('error', look.verdict.message));
    }
    // Some sites say that nothing matches by their status alone, and draw the form again with the query in it.
    const isMuteMiss = look.verdict.reason === 'not-found' && !look.verdict.message && context.page === 1;
    if (isMuteMiss && searcher.echoes(visit, query)) return unread(visit, bareAnswer('empty'));
    const reading = visitor.pages.read(page, context, look);
    refusedSigns = 0;
    const { kind, misfit } = reading.answer;
    if (kind === 'results' && !reading.answer.detail) silence.noteResults(visit);
    const isSilent =
      look.verdict.kind === 'other' && look.verdict.reason !== 'scripts' && kind !== 'results' && !misfit;
    return { ...visit, ...reading, ...(isSilent && { answer: silence.read(visit, searcher.echoes(visit, query)) }) };
  }

  async function search(query: Query): Promise<Leaf> {
    const isDefault = queryKey(changesIn(query)) === queryKey(changesIn(pins.fields));
    const ready = isDefault ? inHand : null;
    if (isDefault) inHand = null;
    // Any request in between may have changed the search that the page's pager goes on with.
    const isFresh = ready !== null && (ready.page === visitor.latest() || !plainlyLists(ready));
    return settle(isFresh ? ready : await searcher.search(formQuery(query)), query);
  }

  async function firstPage(query: Query): Promise<Leaf> {
    let leaf = await search(query);
    const { terms } = leaf.context;
    const follow = async (request: HttpRequest): Promise<Leaf> =>
      settle(await visitor.visitAnswer(request, { terms, page: 1 }), query);
    if (leaf.answer.kind !== 'results' || leaf.answer.detail) return leaf;
    if (!soughtSorts && leaf.answer.sightings.length > 1) {
      soughtSorts = true;
      memory.sorts = sortsOn(leaf.page, leaf.answer.sightings);
    }
    leaf = await enlarge(leaf, { memory, follow, searchAgain: () => search(query) });
    for (const caption of clicksFor(String(query[SORT_FIELD] ?? ''))) {
      const request = sortRequest(leaf.page, leaf.answer.sightings, caption);
      if (!request && leaf.answer.sightings.length > 1)
        throw new LostError(`The results have no link to sort by ${caption}.`);
      if (request) leaf = await follow(request);
    }
    return leaf;
  }

  const readPage = createPaging({
    visitor,
    memory,
    firstPage,
    settle,
    changesIn,
    termsOf: (query) => termsOf(query, withSortField(site.fields, memory)),
    isStorable: (url) => site.session.redact(url) === url,
  });

  async function read(query: Query, cursor: Cursor | null): Promise<HttpReading> {
    try {
      const { answer, response, context, verdict, isPartial } = await readPage(query, cursor);
      const isList = answer.kind === 'results' && !answer.detail && !isPartial;
      return {
        answer,
        response,
        ...(isList && { terms: context.terms }),
        ...(verdict.reason === 'scripts' && { needsScripts: true }),
      };
    } catch (error) {
      return { ...lostReading(error), needsScripts: error instanceof ScriptsNeeded };
    }
  }

  return { read, fields: async (partial) => withSortField(await searcher.fields(formQuery(partial)), memory) };
}
