import { InputError, LimitError } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import type { Row, Sighting } from '../../core/row.ts';
import { nearestName } from '../../core/suggest.ts';
import { childTablesOf, columnsOf, createNamedReader, type Template } from '../../extract/index.ts';
import { isDropped, isNameFor } from '../../recipe/columns.ts';
import type { HarvestOptions } from '../options.ts';
import { noSuchColumn } from '../run/choices.ts';
import type { NewPage } from '../run/collector.ts';
import { pageOf } from '../run/reread.ts';
import { templateOf } from '../run/template.ts';
import type { SiteKnowledge } from '../site/read.ts';
import { columnChoicesOf, FILE_COLUMNS, listColumnsOf, ownColumnsOf, ruleOf, type RunState } from '../state.ts';
import { blankBody } from './blank.ts';
import { type DetailPage, templateFrom, valuesOn } from './details.ts';
import { templateWithout } from './learned.ts';
import { blankDetailPage, blankResults, createVariantCounter, droppedIn, withBlankedRequest } from './pages.ts';

/** With fewer rows than this, a page's columns are still a guess. */
const TELLING_ROWS = 4;
/** A request repeats the page that it was made from, which is one of the last few. */
const PAGES_REMEMBERED = 3;

const NOT_STORED =
  'A page is not stored, since its dropped values could not be blanked. Its rows are kept, but `dredge verify` cannot check them.';

/** Takes the dropped values out of all that arrives from a site, before any of it is stored. */
export interface Dropper {
  results(page: NewPage, response: HttpResponse | null): { page: NewPage; response: HttpResponse | null };
  /** Learns the columns of detail pages from a few that are not yet stored. A value with no label has no name until then. */
  previewDetails(sample: DetailPage[]): void;
  /** Throws `LimitError` if the page cannot be kept. */
  detailPage(response: HttpResponse, listed: Row): HttpResponse;
  requestBody: (body: Uint8Array) => Uint8Array;
}

/** A mistyped name would let the values that it was meant for into the store, so it stops the run before they get there. */
export class UnknownDropError extends InputError {
  readonly typed: string;

  constructor(typed: string, columns: string[]) {
    super(noSuchColumn('--drop', typed, columns).message);
    this.typed = typed;
  }
}

export interface DropperParts {
  state: RunState;
  /** What detail pages gave in the run before. */
  linkedBefore?: RunState['linked'];
  known: SiteKnowledge;
  /** The dropped names that are known to be right. */
  confirmed: string[];
  options: Pick<HarvestOptions, 'onNotice' | 'acceptChanges'>;
}

function filledIn(sightings: Sighting[]): string[] {
  return [...new Set(sightings.flatMap(({ values }) => Object.keys(values).filter((column) => values[column])))];
}

function namesIn({ columns, childTables }: Pick<RunState['linked'], 'columns' | 'childTables'>): string[] {
  return [...columns, ...childTables.flatMap((child) => [child.name, ...child.columns])];
}

/** Null if nothing is dropped. */
export function createDropper({ state, linkedBefore, known, confirmed, options }: DropperParts): Dropper | null {
  const { drop } = columnChoicesOf(state);
  if (drop.length === 0) return null;
  const variantOf = createVariantCounter();
  const fromTemplate = known.template.layouts.flatMap(({ names }) => names.map(([, name]) => name));
  const seen = [...confirmed, ...(state.seenDropped ?? []), ...fromTemplate, ...ownColumnsOf(state)];
  let unseen = drop.filter((name) => !seen.some((column) => isDropped([name], column)));
  let recent: string[][] = [];
  let hasTold = false;
  let isFirstList = true;
  let previewed: Template | null = null;

  /** A redesign may give a dropped column another name, under which it would be stored. */
  function checkRelabelling(what: string, earlier: string[], present: string[]): void {
    const gone = earlier.filter((column) => isDropped(drop, column) && !present.includes(column));
    const added = present.filter((column) => !earlier.includes(column));
    const isStillThere = added.some((column) => isDropped(drop, column));
    if (gone.length === 0 || added.length === 0 || isStillThere || options.acceptChanges) return;
    throw new InputError(
      `${what} no longer shows the dropped ${gone.join(', ')}, and has gained ${added.join(', ')}. ` +
        'Nothing of it is stored. If that is the same data, drop it too; if not, add --accept-changes.',
    );
  }

  function checkNames(columns: string[], areAll: boolean): void {
    const fields = state.start?.outline.fields.flatMap(({ name, label }) => [name, label]) ?? [];
    unseen = unseen.filter((name) => !columns.some((column) => isDropped([name], column)));
    state.seenDropped = drop.filter((name) => !unseen.includes(name));
    const others = columns.filter((column) => !isDropped(drop, column));
    // An option of the form may become a column, and `address_2` is no slip for `address_1`.
    const isSlip = (name: string): boolean => !/\d/.test(name) && nearestName(name, others) !== undefined;
    const wrong = unseen.find((name) => (areAll || isSlip(name)) && !fields.some((field) => isNameFor(name, field)));
    if (wrong !== undefined) throw new UnknownDropError(wrong, [...new Set([...ownColumnsOf(state), ...columns])]);
  }

  return {
    results(page, response) {
      const { sightings } = page;
      const columns = sightings.flatMap(({ values, taught = values }) => Object.keys(taught));
      if (!state.details && sightings.length > 0) checkNames(columns, sightings.length >= TELLING_ROWS);
      if (isFirstList && sightings.length >= TELLING_ROWS) {
        isFirstList = false;
        checkRelabelling('The list', fromTemplate, filledIn(sightings));
      }
      recent = [...recent, droppedIn(sightings, drop).map(({ text }) => text)].slice(-PAGES_REMEMBERED);
      const template = templateWithout(known.template, drop, known.template.taught !== null);
      const blanked = blankResults(page, response, {
        drop,
        known: { ...known, template },
        volatile: ruleOf(state).volatile,
        variantOf,
      });
      if (response && !blanked.response && sightings.length > 0 && !hasTold) {
        hasTold = true;
        options.onNotice?.(NOT_STORED);
      }
      return { ...blanked, response: blanked.response && withBlankedRequest(blanked.response, recent.flat()) };
    },
    previewDetails(sample) {
      if (sample.length === 0 || templateOf(state.recipe.detail).taught) return;
      previewed = templateFrom(sample, [...listColumnsOf(state), ...FILE_COLUMNS]);
      const present = namesIn({ columns: columnsOf(previewed), childTables: childTablesOf(previewed) });
      // Read without its tabs, a page seems to have gained the links to them.
      const isTabLink = (column: string): boolean =>
        Boolean(linkedBefore?.tabs?.captions.length) && column.endsWith('_url') && !isDropped(drop, column);
      const compared = present.filter((column) => !isTabLink(column));
      if (linkedBefore) checkRelabelling('A record’s page', namesIn(linkedBefore), compared);
    },
    detailPage(response, listed) {
      const wrapper = templateOf(state.recipe.detail).taught?.wrapper;
      const page = pageOf(response);
      if (unseen.length > 0) {
        const labelled = createNamedReader(page, (name) => isDropped(drop, name))(page);
        checkNames(
          [...ownColumnsOf(state), ...(wrapper?.columns ?? labelled.flatMap(({ names }) => names.slice(0, 2)))],
          false,
        );
      }
      const blanked = blankDetailPage(response, drop, {
        wrapper,
        known: previewed ? valuesOn(previewed, { page, listed }, drop) : undefined,
      });
      if (!blanked) throw new LimitError('It is not stored, since its dropped values could not be blanked.');
      return blanked;
    },
    requestBody: (body) => Buffer.from(blankBody(Buffer.from(body).toString('latin1'), recent.flat()), 'latin1'),
  };
}
