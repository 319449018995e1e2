import { isDeepStrictEqual } from 'node:util';
import { RELEASE } from '../../core/release.ts';
import { type Row, type Sighting, textsOf } from '../../core/row.ts';
import { sumOf } from '../../core/statistics.ts';
import {
  applyTemplate,
  columnsOf,
  EMPTY_TEMPLATE,
  jsonListOf,
  learnBackground,
  learnTemplate,
  matchColumns,
  renameColumns,
  type Template,
  withJsonList,
} from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, readPageHeads, readResponse, type StoredPage } from '../../store/pages.ts';
import { asBlanked } from '../dropping/masks.ts';
import { pageOf, withLastingLink } from '../run/reread.ts';
import { learnedOf, templateOf } from '../run/template.ts';
import { type RunState } from '../state.ts';

// A learned template is a cache of the stored pages. Where it is gone, or no longer gives what they gave, it is
// learned from them again, and its columns get the names that the harvest has for them.

/** The result pages to learn from: a run's first, as it did itself, and some from all through it. */
const SAMPLE = { first: 10, spread: 20, empty: 3 };
/** Enough to see that the rules have changed, at a cost that no refresh notices. */
const PAGES_PROBED = 3;

/** A stored page, with its source. */
export interface SourcedPage extends StoredPage {
  source: Page;
}

/** Null for a page that has no source, or shows a lone record and no list. */
export async function readSourced(scope: Scope, id: number): Promise<SourcedPage | null> {
  const [page, response] = [await readPage(scope, id), await readResponse(scope, id)];
  return response && !page.answer.detail ? { ...page, source: pageOf(response) } : null;
}

function overlap(one: Sighting, other: Sighting): number {
  return Math.min(one.end, other.end) - Math.max(one.start, other.start);
}

/** For each stored sighting, what a template now reads in its place, if anything. */
export function sightingsNow(template: Template, { source, answer, sightings }: SourcedPage): (Sighting | undefined)[] {
  const now = asBlanked(
    applyTemplate(template, source, { terms: answer.terms }).sightings.map(withLastingLink),
    answer.blanked,
  );
  return sightings.map((stored, place) => {
    // An item of JSON has no offsets.
    if (stored.end <= stored.start)
      return now.length === sightings.length ? now[place] : now.find(({ url }) => url !== null && url === stored.url);
    const isSame = (seen?: Sighting): boolean => !!seen && 2 * overlap(seen, stored) > stored.end - stored.start;
    return isSame(now[place]) ? now[place] : now.find(isSame);
  });
}

async function sampleOf(scope: Scope, most = Infinity): Promise<{ results: SourcedPage[]; empty: SourcedPage[] }> {
  const [results, empty]: [number[], number[]] = [[], []];
  for await (const { id, answer, numbers } of readPageHeads(scope)) {
    if (answer.detail || answer.fields) continue;
    if (numbers.length > 0) results.push(id);
    else if (answer.kind === 'empty') empty.push(id);
  }
  const stride = Math.ceil(results.length / SAMPLE.spread);
  const load = async (ids: number[]): Promise<SourcedPage[]> => {
    const pages = [];
    for (const id of ids) pages.push(await readSourced(scope, id));
    return pages.filter((page) => page !== null);
  };
  return {
    results: await load(results.filter((_, at) => at < SAMPLE.first || at % stride === 0).slice(0, most)),
    empty: await load(empty.slice(0, Math.min(most, SAMPLE.empty))),
  };
}

const filledCells = (row: Row = {}): Row =>
  Object.fromEntries(Object.entries(row).filter(([, value]) => textsOf(value).length > 0));

/** Whether a run's pages were read as this release, by the run's own template, would read them. */
export async function isReadByPresentRules(scope: Scope, { release, recipe }: RunState): Promise<boolean> {
  if (release !== RELEASE) return false;
  const template = templateOf(recipe.list);
  const isNew = (column: string): boolean => !recipe.columns.learned?.names.includes(column);
  if (!template.taught && columnsOf(template).some(isNew)) return false;
  return (await sampleOf(scope, PAGES_PROBED)).results.every((page) =>
    isDeepStrictEqual(
      sightingsNow(template, page).map((seen) => filledCells(seen?.values)),
      page.sightings.map(({ values }) => filledCells(values)),
    ),
  );
}

/** The template that a run's pages give, with the run's names for its columns. Empty if it misses most of the rows. */
export async function templateFromPages(scope: Scope, { recipe }: RunState): Promise<Template> {
  const stored = templateOf(recipe.list);
  const [json, unlearned] = [jsonListOf(stored), { ...EMPTY_TEMPLATE, taught: stored.taught, pick: stored.pick }];
  const blank = json ? withJsonList(unlearned, json) : unlearned;
  const { results, empty } = await sampleOf(scope);
  let template = empty.reduce((known, { source }) => learnBackground(known, source), blank);
  for (const { source, answer } of results) ({ template } = learnTemplate(template, source, { terms: answer.terms }));
  const [before, now]: [Row[], Row[]] = [[], []];
  for (const page of results) {
    for (const [place, seen] of sightingsNow(template, page).entries()) {
      if (!seen) continue;
      before.push(page.sightings[place]?.values ?? {});
      now.push(seen.values);
    }
  }
  if (2 * now.length < sumOf(results, ({ sightings }) => sightings.length)) return EMPTY_TEMPLATE;
  return renameColumns(template, matchColumns(before, now));
}

/** Puts a template from the pages of a run into a state: that run's own, or its refresh's. */
export async function relearn(from: Scope, state: RunState): Promise<void> {
  const { recipe } = state;
  const template = await templateFromPages(from, state);
  const columns = columnsOf(template);
  state.release = RELEASE;
  if (columns.length === 0) return;
  recipe.list.learned = learnedOf(template);
  recipe.columns.learned = { names: (recipe.columns.learned?.names ?? []).filter((name) => columns.includes(name)) };
  if (recipe.identity.learned?.key && !columns.includes(recipe.identity.learned.key)) recipe.identity.learned = null;
}
