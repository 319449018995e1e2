import type { JSX } from 'preact';
import { counted } from '../../../core/describe.ts';
import { describeQuery } from '../../../core/query.ts';
import type { Trial, TriedPage } from '../../../internal.ts';
import type { Resource } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { cellText, figure } from '../wording.ts';

/** Of each page, this many rows are listed, and then those that have an empty cell, up to as many again. */
const ROWS_OF_A_PAGE = 4;

type Found = TriedPage['records'][number];
export type OnCorrect = (page: number, found: Found, column: number) => void;

function rowsWorthSeeing({ records }: TriedPage, columns: string[]): Found[] {
  const holed = records
    .slice(ROWS_OF_A_PAGE)
    .filter(({ values }) => columns.some((column) => !cellText(values, column)));
  return [...records.slice(0, ROWS_OF_A_PAGE), ...holed.slice(0, ROWS_OF_A_PAGE)];
}

function isDoubtful({ records, before }: TriedPage): boolean {
  return records.length !== before;
}

interface PageRowsProps {
  page: TriedPage;
  columns: string[];
  onCorrect: OnCorrect;
  onShow: (page: number) => void;
}

function PageRows({ page, columns, onCorrect, onShow }: PageRowsProps): JSX.Element {
  const { id, query, pageNumber, records, before, notice } = page;
  return (
    <tbody>
      <tr>
        <th scope="rowgroup" colSpan={columns.length}>
          <button type="button" class="link" onClick={() => onShow(id)}>
            {describeQuery(query)}, page {pageNumber}
          </button>
          <span class={`pill ${isDoubtful(page) ? 'bad' : 'good'}`}>
            {counted(records.length, 'record')}
            {isDoubtful(page) && `, not ${figure(before)} as before`}
          </span>
          <span class="aside">{notice}</span>
        </th>
      </tr>
      {rowsWorthSeeing(page, columns).map((found) => (
        <tr key={found.start}>
          {columns.map((column, index) => (
            <td key={column}>
              <button type="button" title="Correct this value" onClick={() => onCorrect(id, found, index)}>
                {cellText(found.values, column) || <em>no value</em>}
              </button>
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
}

function describeTrial({ pages }: Trial): string {
  const records = pages.reduce((sum, page) => sum + page.records.length, 0);
  const doubtful = pages.filter(isDoubtful).length;
  const check = doubtful > 0 ? ` The count differs from before on ${counted(doubtful, 'page')}.` : '';
  return `${counted(records, 'record')} on ${counted(pages.length, 'page')} tried.${check} Click a wrong value to correct it.`;
}

interface FindingsProps extends Pick<PageRowsProps, 'onCorrect' | 'onShow'> {
  /** Null before there is any example. */
  trial: Resource<Trial> | null;
}

/** What the wrapper finds on a spread of the stored pages. Those that need a look come first. */
export function Findings({ trial, ...handlers }: FindingsProps): JSX.Element {
  const shown = trial?.error ? undefined : trial?.value;
  return (
    <section class="card findings" aria-labelledby="findings" aria-busy={trial?.loading}>
      <div class="findings-head">
        <h2 id="findings">What Dredge finds</h2>
        <p class="aside" role="status">
          {shown && describeTrial(shown)}
        </p>
        {shown && trial?.loading && <span class="spinner" />}
      </div>
      <Callout tone="bad" text={trial?.error} />
      {!trial && <p class="placeholder">The rows of this and other pages appear here after your first click.</p>}
      {trial?.loading && !shown && <Waiting>Learning…</Waiting>}
      {shown && (
        <div class="findings-rows">
          <table>
            <thead>
              <tr>
                {shown.columns.map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            {shown.pages
              .toSorted((left, right) => Number(isDoubtful(right)) - Number(isDoubtful(left)) || left.id - right.id)
              .map((page) => (
                <PageRows key={page.id} page={page} columns={shown.columns} {...handlers} />
              ))}
          </table>
        </div>
      )}
    </section>
  );
}
