import type { JSX } from 'preact';
import { counted, figure } from '../../../core/describe.ts';
import type { Trial, TriedPage } from '../../../internal.ts';
import { useSearchWords } from '../fields.ts';
import type { Resource } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { cellText } from '../wording.ts';

/** Of each page, this many rows are listed, and then those that have an empty cell, up to as many again. */
const ROWS_OF_A_PAGE = 4;

type Found = TriedPage['records'][number];
export type OnCorrect = (page: number, found: Found, column: number) => void;

function hasHole({ values }: Found, columns: string[]): boolean {
  return columns.some((column) => !cellText(values, column));
}

function rowsWorthSeeing({ records }: TriedPage, columns: string[]): Found[] {
  const holed = records.slice(ROWS_OF_A_PAGE).filter((found) => hasHole(found, columns));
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
  const describe = useSearchWords();
  const holed = records.filter((found) => hasHole(found, columns)).length;
  return (
    <tbody>
      <tr>
        <th scope="rowgroup" colSpan={columns.length}>
          <button type="button" class="link" onClick={() => onShow(id)}>
            {describe(query)}, page {pageNumber}
          </button>
          <span class={`pill ${isDoubtful(page) ? 'bad' : holed > 0 ? 'fair' : 'good'}`}>
            {counted(records.length, 'record')}
            {isDoubtful(page) && `, not ${figure(before)} as before`}
            {holed > 0 && `, ${figure(holed)} with an empty cell`}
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

/** A warning of the columns that some records leave empty, or the empty text. */
function describeHoles({ columns, pages }: Trial): string {
  const records = pages.flatMap((page) => page.records);
  const holes = columns.flatMap((column) => {
    const empty = records.filter((found) => hasHole(found, [column])).length;
    return empty > 0 ? `“${column}” is empty in ${figure(empty)} of ${counted(records.length, 'record')}.` : [];
  });
  return holes.length > 0
    ? `${holes.join(' ')} If the page has a value there, click “no value”, and then that value.`
    : '';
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
      <Callout tone="fair" text={shown && describeHoles(shown)} />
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
