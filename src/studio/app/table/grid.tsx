import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { figure } from '../../../core/describe.ts';
import type { ColumnChoice, GridRow, Selection } from '../../contract.ts';
import { Icon } from '../parts/icon.tsx';
import { Cells, templateOf, type Widths } from './cells.tsx';
import { resizeByKey, Resizer } from './resizer.tsx';
import { ROW_HEIGHT, trackOf } from './scrolling.ts';
import type { Rows } from './use-rows.ts';

/** Drawn above and below the view, so that quick scrolling shows no blank edge. */
const SPARE_ROWS = 6;

interface GridProps {
  columns: ColumnChoice[];
  rows: Rows;
  selection: Selection;
  widths: Widths;
  onSort: (column: string) => void;
  onResize: (column: string, width?: number) => void;
  onOpen: (row: GridRow) => void;
}

function Header({ columns, selection, onSort, onResize }: Omit<GridProps, 'rows' | 'widths' | 'onOpen'>): JSX.Element {
  return (
    <div role="row" aria-rowindex={1} class="grid-row grid-head">
      <div role="columnheader">
        <span class="unseen">{selection.table === 'changes' ? 'Change' : 'Row'}</span>
      </div>
      {columns.map(({ column, title }) => (
        <div key={column} role="columnheader" aria-sort={selection.sort === column ? selection.direction : undefined}>
          <button
            type="button"
            onClick={() => onSort(column)}
            onKeyDown={(event) => resizeByKey(event, (width) => onResize(column, width))}
          >
            <span>{title}</span>
            {selection.sort === column && <Icon name={selection.direction === 'ascending' ? 'up' : 'down'} />}
          </button>
          <Resizer onResize={(width) => onResize(column, width)} />
        </div>
      ))}
    </div>
  );
}

/** The row that a key leads to, if it is one that moves. */
function rowAfter(key: string, row: number, inView: number): number | undefined {
  const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: inView, PageUp: -inView, End: Infinity, Home: -Infinity };
  return key in moves ? row + moves[key as keyof typeof moves] : undefined;
}

/** The height that a box has for rows, under its header. */
function useRoom(box: { current: HTMLElement | null }): number {
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setRoom((box.current?.clientHeight ?? 0) - ROW_HEIGHT));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return room;
}

/** A table of any length, of which only the rows in view are drawn. */
export function Grid({ columns, rows, selection, widths, onSort, onResize, onOpen }: GridProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const room = useRoom(box);
  const [scrollTop, setScrollTop] = useState(0);
  const [active, setActive] = useState(0);
  const total = rows.total ?? 0;
  const track = trackOf(total, room);
  const { first, top } = track.viewAt(scrollTop);
  const inView = Math.ceil(room / ROW_HEIGHT);
  const from = Math.max(0, first - SPARE_ROWS);
  const drawn = Array.from(
    { length: Math.max(0, Math.min(total, first + inView + SPARE_ROWS) - from) },
    (_, at) => from + at,
  );
  // Measured once, so that columns keep their widths while the rows scroll by.
  const measured = useMemo(() => rows.near, [JSON.stringify(columns), selection.table, rows.near.length > 0]);
  const template = useMemo(() => templateOf(columns, measured, widths), [measured, JSON.stringify(columns), widths]);

  useEffect(() => rows.lookAt(first), [first]);
  useEffect(() => {
    box.current?.scrollTo({ top: 0 });
    setActive(0);
  }, [selection.search, selection.sort, selection.direction]);

  const open = (index: number): void => {
    const row = rows.at(index);
    setActive(index);
    if (row) onOpen(row);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const wanted = rowAfter(event.key, active, inView - 1);
    if (event.target !== box.current || (wanted === undefined && event.key !== 'Enter')) return;
    event.preventDefault();
    if (wanted === undefined) return open(active);
    const row = Math.max(0, Math.min(wanted, total - 1));
    setActive(row);
    box.current?.scrollTo({ top: track.showing(row, scrollTop) });
  };
  return (
    <div
      ref={box}
      class={`grid ${selection.table}`}
      role="grid"
      aria-label={
        selection.child ??
        (selection.table === 'changes'
          ? 'Changes. Enter shows a row in full.'
          : 'Records. Enter shows the page that a row came from.')
      }
      aria-rowcount={total + 1}
      aria-activedescendant={drawn.includes(active) ? `row-${active}` : undefined}
      tabIndex={0}
      style={{ '--columns': template }}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <Header columns={columns} selection={selection} onSort={onSort} onResize={onResize} />
      <div role="rowgroup" class="grid-body" style={{ height: `${track.height}px` }}>
        {drawn.map((index) => (
          <div
            key={index}
            id={`row-${index}`}
            role="row"
            aria-rowindex={index + 2}
            class={index === active ? 'grid-row active' : 'grid-row'}
            style={{ translate: `0 ${top - (first - from) * ROW_HEIGHT}px` }}
            onClick={() => getSelection()?.isCollapsed !== false && open(index)}
          >
            <Cells row={rows.at(index)} number={figure(index + 1)} columns={columns} />
          </div>
        ))}
      </div>
    </div>
  );
}
