import type { JSX } from 'preact';
import { own } from '../../../core/collections.ts';
import type { ColumnChoice, GridRow } from '../../contract.ts';
import { cellText, type Tone } from '../wording.ts';

/** In characters. */
const WIDTH = { least: 6, most: 42, padding: 4 };
const ROWS_MEASURED = 100;
const CHANGE_TONES = new Map<string, Tone>([
  ['added', 'good'],
  ['changed', 'fair'],
  ['removed', 'bad'],
]);

/** The widths that the user has given columns, in pixels. */
export type Widths = Record<string, number | undefined>;

/** Column widths that suit some rows, as a CSS grid template. The first column is for the row's number or change. */
export function templateOf(columns: ColumnChoice[], rows: GridRow[], set: Widths = {}): string {
  const sample = rows.slice(0, ROWS_MEASURED);
  const widths = columns.map(({ column, title }) => {
    if (own(set, column)) return `${own(set, column)}px`;
    const lengths = sample.map(
      ({ values, change }) => cellText(values, column).length + cellText(change?.old ?? {}, column).length,
    );
    const width = Math.min(Math.max(WIDTH.least, title.length + 1, ...lengths), WIDTH.most) + WIDTH.padding;
    return `minmax(${width * 0.9}ch, ${width}fr)`;
  });
  return [sample[0]?.change ? '7.5rem' : '4.5rem', ...widths].join(' ');
}

/** Two versions of a text, from the word before the first that differs if they are too long to be seen whole. */
function whereTheyDiffer(old: string, text: string): [old: string, now: string] {
  let same = 0;
  while (same < old.length && old[same] === text[same]) same++;
  const start = text.slice(0, same).search(/\S+\s+\S*$|\S{0,12}$/u);
  if (start <= 0 || old.length + text.length <= WIDTH.most) return [old, text];
  return [`…${old.slice(start)}`, `…${text.slice(start)}`];
}

function Versions({ old, text }: { old: string; text: string }): JSX.Element {
  const [before, now] = whereTheyDiffer(old, text);
  return (
    <span class="both-versions">
      {before && <del>{before}</del>}
      {now && <ins>{now}</ins>}
    </span>
  );
}

interface CellsProps {
  row: GridRow | undefined;
  number: string;
  columns: ColumnChoice[];
}

/** A row's cells, or blanks while it is on its way. */
export function Cells({ row, number, columns }: CellsProps): JSX.Element {
  const change = row?.change;
  return (
    <>
      <div role="rowheader" class={change ? '' : 'row-number'}>
        {change ? <span class={`pill ${CHANGE_TONES.get(change.kind) ?? 'plain'}`}>{change.kind}</span> : number}
      </div>
      {columns.map(({ column }) => {
        const text = row ? cellText(row.values, column) : '';
        const changed = change && Object.hasOwn(change.old, column);
        return (
          <div key={column} role="gridcell" class={row ? '' : 'pending'} title={text}>
            {changed ? <Versions old={cellText(change.old, column)} text={text} /> : text}
          </div>
        );
      })}
    </>
  );
}
