import { escapeUTF8 } from 'entities';
import { counted, describeChanges, describeGap, describeVerdict } from '../../core/describe.ts';
import { describeQuery, type Query, queryKey } from '../../core/query.ts';
import type { Scope } from '../../store/connection.ts';
import { readPageHeads } from '../../store/pages.ts';
import type { Report } from '../report.ts';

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

function timeOf(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 19)} UTC`;
}

/** How a table was made and how far it can be trusted, as labelled lines that an editor can read. */
export async function methodsNote(scope: Scope, report: Report): Promise<Note> {
  const { coverage, stopped, changes, droppedColumns } = report;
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
    ['Verdict', describeVerdict(coverage, report.records)],
    ['Evidence', coverage.basis],
  ];
  if (stopped) note.push(['Stopped', stopped.message]);
  if (coverage.gaps.length === 0) note.push(['Gaps', 'None is known.']);
  for (const [index, gap] of coverage.gaps.entries()) note.push([`Gap ${index + 1}`, describeGap(gap)]);
  if (changes) note.push(['Since the run before', describeChanges(changes)]);
  note.push(['Columns', report.columns.join(', ')]);
  for (const { name, columns } of report.childTables)
    note.push([`List “${name}”`, `${columns.join(', ')} (from each record’s own page, in a table of its own)`]);
  if (droppedColumns.length > 0) note.push(['Left out', `${droppedColumns.join(', ')} (these change with the search)`]);
  return [...note, ...queries.lines];
}

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  body { max-width: 52rem; margin: 3rem auto; padding: 0 1rem }
  table { border-collapse: collapse; width: 100% }
  th, td { padding: .5rem 1rem .5rem 0; border-top: 1px solid #8884; text-align: left; vertical-align: top }
  th { white-space: nowrap } td { overflow-wrap: anywhere }`;

/** The note as a page that stands alone and loads nothing. */
export function notePage(note: Note): string {
  const rows = note.map(
    ([label, text]) => `<tr><th scope="row">${escapeUTF8(label)}</th><td>${escapeUTF8(text)}</td></tr>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Methods note</title>
<style>${STYLE}
</style>
<h1>How this table was collected</h1>
<table>
${rows.join('\n')}
</table>
</html>
`;
}
