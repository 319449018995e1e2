import { escapeUTF8 } from 'entities';
import { counted, describeChanges, describeGap, describeQueries, describeRun } from '../../core/describe.ts';
import { describeQuery, type Query, queryKey } from '../../core/query.ts';
import { checkProof, proofSchema, type SearchRow, searchTableOf } from '../../coverage/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readPageHeads } from '../../store/pages.ts';
import { readPlan } from '../../store/runs.ts';
import type { QueryAccount, Report } from '../report.ts';
import { readPageFacts } from '../run/journal.ts';
import { readLatestRuns } from '../stored/runs.ts';

/** Past this, a list of queries is no longer something that a person checks. `--meta` names each row's query. */
const MOST_QUERIES_LISTED = 2000;

export type Note = [label: string, text: string][];

async function queryLines(scope: Scope): Promise<{ count: number; lines: Note }> {
  const tallies = new Map<string, { query: Query; pages: number; rows: number }>();
  for await (const { query, answer, numbers } of readPageHeads(scope)) {
    if (answer.fields) continue;
    const tally = tallies.get(queryKey(query)) ?? { query, pages: 0, rows: 0 };
    tallies.set(queryKey(query), { query, pages: tally.pages + 1, rows: tally.rows + numbers.length });
  }
  const lines: Note = [...tallies.values()]
    .slice(0, MOST_QUERIES_LISTED)
    .map(({ query, pages, rows }, index) => [
      `Query ${index + 1}`,
      `${describeQuery(query)}: ${counted(rows, 'row')} on ${counted(pages, 'page')}`,
    ]);
  if (tallies.size > lines.length)
    lines.push(['Further queries', `${counted(tallies.size - lines.length, 'query', 'queries')} more`]);
  return { count: tallies.size, lines };
}

/** The searches that the run's proof rests on, as `dredge verify` lists them. */
async function provenSearches(scope: Scope): Promise<SearchRow[]> {
  const proof = await readPlan(scope, 'proof', proofSchema);
  const [run] = proof ? await readLatestRuns(scope.database, scope.harvest, scope.run) : [];
  const fields = run?.state.start?.outline.fields;
  return proof && fields ? searchTableOf(checkProof(proof, { fields, pages: await readPageFacts(scope) }), fields) : [];
}

function searchLines(searches: SearchRow[]): Note {
  const lines: Note = searches
    .slice(0, MOST_QUERIES_LISTED)
    .map(({ search, stated, pages, records, added, sum }, at) => [
      `Proven search ${at + 1}`,
      `${search}: the site states ${stated || 'no count'}; ${counted(records, 'record')} on ${counted(pages, 'page')}, ` +
        `${added.toLocaleString('en')} of them new, which makes ${sum.toLocaleString('en')}`,
    ]);
  const more = searches.length - lines.length;
  return more > 0
    ? [...lines, ['Further searches', `${more.toLocaleString('en')} more, which \`dredge verify\` lists`]]
    : lines;
}

/** What became of the user's own queries. */
export function userQueryLines(account: QueryAccount): Note {
  const line = (label: string, texts: string[]): Note => {
    const more = texts.length > MOST_QUERIES_LISTED ? '; and more, which the report lists' : '';
    return texts.length > 0 ? [[label, texts.slice(0, MOST_QUERIES_LISTED).join('; ') + more]] : [];
  };
  const notAsked = account.notAsked.map(({ query, reason }) => `${describeQuery(query)} (${reason})`);
  return [
    ['Your queries', describeQueries(account)],
    ...line('No match', account.noMatch.map(describeQuery)),
    ...line('Not asked', notAsked),
  ];
}

function timeOf(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 19)} UTC`;
}

async function partsOf(scope: Scope, report: Report): Promise<{ summary: Note; searches: SearchRow[]; queries: Note }> {
  const { coverage, stopped, changes, droppedColumns, manners, columnChoices } = report;
  const queries = await queryLines(scope);
  const effort = `${counted(queries.count, 'query', 'queries')}, ${counted(report.pages, 'page')}, ${counted(report.totalRequests, 'request')}`;
  const note: Note = [
    ['Source', report.url],
    ['Collected', `${timeOf(report.startedAt)} to ${timeOf(report.endedAt)}`],
    [
      'Method',
      'Dredge filled in the site’s own search form, read the result pages, and merged repeated sightings of a record into one row. Values are the text that the pages showed.',
    ],
    ['Records', report.records.toLocaleString('en')],
    ['Effort', effort],
    ['Verdict', describeRun(report)],
    ['Evidence', coverage.basis],
  ];
  if (manners) {
    note.push(
      ['User-Agent', manners.userAgent],
      ['Contact', manners.contact ?? 'None was given.'],
      ['Pace', `One request at a time, ${manners.delay > 0 ? `at least ${manners.delay} s apart` : 'with no pause'}.`],
      ['robots.txt', manners.robots.join(' ')],
    );
  }
  if (stopped) note.push(['Stopped', stopped.message]);
  if (coverage.gaps.length === 0) note.push(['Gaps', 'None is known.']);
  for (const [index, gap] of coverage.gaps.entries()) note.push([`Gap ${index + 1}`, describeGap(gap)]);
  if (report.queries) note.push(...userQueryLines(report.queries));
  if (changes) note.push(['Since the run before', describeChanges(changes)]);
  note.push(['Columns', report.columns.join(', ')]);
  for (const { name, columns } of report.childTables)
    note.push([`List “${name}”`, `${columns.join(', ')} (from each record’s own page, in a table of its own)`]);
  if (report.unplacedText) note.push(['Not in the table', report.unplacedText]);
  const { rename = {}, drop = [] } = columnChoices ?? {};
  const renamed = Object.entries(rename).map(([own, name]) => `${name} (the site’s ${own})`);
  if (renamed.length > 0) note.push(['Renamed', renamed.join(', ')]);
  if (drop.length > 0) note.push(['Never kept', `${drop.join(', ')} (blanked out of the stored pages too)`]);
  if (droppedColumns.length > 0) note.push(['Left out', `${droppedColumns.join(', ')} (these change with the search)`]);
  return { summary: note, searches: await provenSearches(scope), queries: queries.lines };
}

/** How a table was made and how far it can be trusted, as labelled lines that an editor can read. */
export async function methodsNote(scope: Scope, report: Report): Promise<Note> {
  const { summary, searches, queries } = await partsOf(scope, report);
  return [...summary, ...searchLines(searches), ...queries];
}

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  body { max-width: 52rem; margin: 3rem auto; padding: 0 1rem }
  table { border-collapse: collapse; width: 100% }
  th, td { padding: .5rem 1rem .5rem 0; border-top: 1px solid #8884; text-align: left; vertical-align: top }
  th { white-space: nowrap } td { overflow-wrap: anywhere }`;

function linesTable(lines: Note): string {
  const rows = lines.map(
    ([label, text]) => `<tr><th scope="row">${escapeUTF8(label)}</th><td>${escapeUTF8(text)}</td></tr>`,
  );
  return `<table>\n${rows.join('\n')}\n</table>`;
}

function searchesTable(searches: SearchRow[]): string {
  if (searches.length === 0) return '';
  const headings = ['Search', 'The site’s count', 'Pages', 'Records', 'New', 'Sum'];
  const rows = searches.map(({ search, stated, pages, records, added, sum }) => {
    const cells = [search, stated, pages, records, added, sum].map((cell) => escapeUTF8(cell.toLocaleString('en')));
    return `<tr><td>${cells.join('</td><td>')}</td></tr>`;
  });
  return `<h2>How the searches add up</h2>
<table>
<tr><th scope="col">${headings.join('</th><th scope="col">')}</th></tr>
${rows.join('\n')}
</table>`;
}

/** A note as a page that stands alone and loads nothing. `more` is markup that follows it. */
export function noteAsPage(note: Note, more = ''): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Methods note</title>
<style>${STYLE}
</style>
<h1>How this table was collected</h1>
${linesTable(note)}
${more}
</html>
`;
}

/** A run's methods note as such a page. */
export async function methodsPage(scope: Scope, report: Report): Promise<string> {
  const { summary, searches, queries } = await partsOf(scope, report);
  return noteAsPage(summary, `${searchesTable(searches)}\n<h2>Every query that was asked</h2>\n${linesTable(queries)}`);
}
