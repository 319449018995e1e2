import { countsOf } from '../../core/collections.ts';
import { counted, describeShare, figure } from '../../core/describe.ts';
import { describeQuery, queryKey } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import { findCandidates, isJson, jsonListOf, type ListCandidate } from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { sliceViewsSchema } from '../../plan/index.ts';
import type { Scope } from '../../store/connection.ts';
import { withStore } from '../../store/open.ts';
import { type PageHead, readPageHeads } from '../../store/pages.ts';
import { readPlan } from '../../store/runs.ts';
import { readSourced } from '../refresh/relearn.ts';
import type { Explained, Report } from '../report.ts';
import { decisionsOf, explained, splitOf, TOPICS } from '../run/decisions.ts';
import { templateOf } from '../run/template.ts';
import type { RunState } from '../state.ts';
import { findRun } from './stored.ts';
import type { VerifyOptions } from './verify.ts';

/** What was decided about a site, and why. */
export interface Explanation {
  decisions: Explained[];
  report: Report;
}

const MOST_RIVALS = 5;
const SHOWN_CHARACTERS = 50;

function describeList({ list, place, sightings }: ListCandidate): string {
  const first = Array.from(sightings[0]?.text ?? '')
    .slice(0, SHOWN_CHARACTERS)
    .join('');
  return `list ${list} at ${place}: ${counted(sightings.length, 'row')}, such as "${first}"`;
}

/** Two readings that start at the same place and have as many rows are no choice to a user. */
function isAlike({ sightings }: ListCandidate, other: ListCandidate): boolean {
  return sightings.length === other.sightings.length && sightings[0]?.text === other.sightings[0]?.text;
}

/** Of a page's lists, the one that holds these rows, and the likeliest of the others. */
export function listsOn(page: Page, rows: Sighting[]): { taken?: ListCandidate; rivals: ListCandidate[] } {
  const starts = new Set(rows.map(({ start }) => start));
  const candidates = findCandidates(page);
  const taken = candidates.find(
    ({ sightings }) =>
      2 * sightings.filter(({ start }) => starts.has(start)).length > Math.max(starts.size, sightings.length),
  );
  return { taken, rivals: candidates.filter((list) => !taken || !isAlike(list, taken)).slice(0, MOST_RIVALS) };
}

/** The lists of the first page of results, numbered as `--list` takes them. */
async function ofList(scope: Scope, { recipe }: RunState, first: PageHead): Promise<Explained[]> {
  const [page, { pick, user }] = [await readSourced(scope, first.id), recipe.list];
  if (!page) return [];
  if (isJson(page.source)) {
    const path = jsonListOf(templateOf(recipe.list))?.path.join('.') || 'the top';
    return [
      explained('list', {
        taken: `the items at ${path} of the JSON`,
        evidence: `The first answer has ${page.sightings.length}.`,
      }),
    ];
  }
  const { taken, rivals } = listsOn(page.source, page.sightings);
  const isUsers = pick !== undefined || user !== null;
  const weighed = taken
    ? `By its place, size and regularity it is ${describeShare(taken.confidence)} likely to be the results.`
    : 'It was learned from other pages.';
  return [
    explained(
      'list',
      {
        taken: taken ? describeList(taken) : `${counted(page.sightings.length, 'row')}${pick ? ` at ${pick}` : ''}`,
        evidence: isUsers ? `You chose ${pick === undefined ? 'a wrapper' : 'it'}.` : weighed,
        rivals: rivals.map((list) => ({ what: describeList(list), option: `--list ${list.list}` })),
      },
      isUsers,
    ),
  ];
}

function ofPager(pages: PageHead[]): Explained {
  const last = pages.reduce((most, { pageNumber }) => Math.max(most, pageNumber), 0);
  const paged = { taken: 'the site’s way to the next page', evidence: `It led as far as page ${figure(last)}.` };
  return explained('pager', last > 1 ? paged : { taken: 'none', evidence: 'No list led to a second page.' });
}

function ofTotal({ planned }: RunState, pages: PageHead[]): Explained {
  const expected = planned?.aim?.expect;
  if (expected) return explained('total', { taken: figure(expected), evidence: 'You gave it.' }, true);
  const countOf = ({ answer }: PageHead): number => answer.total?.count ?? -1;
  const [widest] = pages.toSorted((one, other) => countOf(other) - countOf(one));
  if (!widest?.answer.total)
    return explained('total', { taken: 'none', evidence: 'No page of results states a count.' });
  const { count, precision } = widest.answer.total;
  const evidence = `It is the largest count that a page states, for ${describeQuery(widest.query)}.`;
  return explained('total', { taken: `${precision === 'exact' ? '' : `${precision} `}${figure(count)}`, evidence });
}

async function ofSplit(scope: Scope, state: RunState, pages: PageHead[]): Promise<Explained> {
  const slices = (await readPlan(scope, 'slices', sliceViewsSchema)) ?? [];
  // A search by keywords has no slices, and a list that was read whole has one, whatever was tried beside it.
  const asked = slices.length > 1 || state.planned?.coverage.complete ? slices : pages;
  const queries = [...new Map(asked.map(({ query }) => [queryKey(query), query])).values()];
  const varies = (name: string): boolean => new Set(queries.map((query) => String(query[name]))).size > 1;
  const used = [...countsOf(queries.flatMap((query) => Object.keys(query)))].filter(([name]) => varies(name));
  return splitOf(state, new Map(used));
}

/** Every decision of a run, from its recipe and its stored pages. */
export async function explainRun(scope: Scope, state: RunState): Promise<Explained[]> {
  const pages: PageHead[] = [];
  for await (const head of readPageHeads(scope)) if (head.numbers.length > 0 && !head.answer.detail) pages.push(head);
  const [first] = pages;
  const total = ofTotal(state, pages);
  // For each matter, the first of these stands.
  const all = [
    ...(first ? await ofList(scope, state, first) : []),
    ...(total.by === 'user' ? [total] : []),
    ...decisionsOf(state),
    ofPager(pages),
    total,
    await ofSplit(scope, state, pages),
  ];
  return TOPICS.flatMap((topic) => all.find(({ about }) => about === topic) ?? []);
}

export function explainStored(location: string, { harvest, run }: VerifyOptions): Promise<Explanation> {
  return withStore(location, 'read', async (store) => {
    const found = await findRun(store, harvest, run);
    return { decisions: await explainRun(found.scope, found.run.state), report: found.report };
  });
}
