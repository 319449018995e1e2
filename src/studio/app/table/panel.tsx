import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, figure } from '../../../core/describe.ts';
import type { Report } from '../../../index.ts';
import { childColumnsOf } from '../../child-columns.ts';
import type { GridRow, HarvestView, Selection } from '../../contract.ts';
import { pathOf, save } from '../api.ts';
import { useAction, useSettled } from '../hooks.ts';
import { useKept } from '../kept.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { linkTo } from '../routes.ts';
import { isHeldRefresh } from '../wording.ts';
import type { Widths } from './cells.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import { ColumnsMenu } from './columns-menu.tsx';
import { DownloadMenu, extrasOf } from './download-menu.tsx';
import { Grid } from './grid.tsx';
import { SourceDialog } from './source-dialog.tsx';
import { useRows } from './use-rows.ts';

const TYPING_PAUSE_MS = 150;

type Order = Pick<Selection, 'sort' | 'direction'>;
const AS_FOUND: Order = { sort: '', direction: 'ascending' };

interface PanelProps {
  view: HarvestView;
  report: Report;
  onChange: () => void;
}

/** Clicks on a heading go from ascending to descending, and back to the order in which the rows were found. */
function nextOrder({ sort, direction }: Order, column: string): Order {
  if (sort !== column) return { sort: column, direction: 'ascending' };
  return direction === 'ascending' ? { sort, direction: 'descending' } : AS_FOUND;
}

function describeEmptiness({ search, table }: Selection): string {
  if (search.trim()) return `No row holds “${search.trim()}”.`;
  if (table === 'child') return 'This list has no rows.';
  return table === 'changes' ? 'Nothing has changed since the run before.' : 'The site has shown no records.';
}

type Shown = Pick<Selection, 'table' | 'child'>;
const RECORDS: Shown = { table: 'records' };

/** The tables of a harvest: its records, the lists from their pages, and its changes. */
function tabsOf({ childTables, changes, held }: Report): (Shown & { label: string })[] {
  const count = changes && figure(changes.added + changes.changed + changes.removed);
  return [
    { table: 'records', label: 'Records' },
    ...childTables.map(({ name }) => ({ table: 'child' as const, child: name, label: name })),
    ...(count ? [{ table: 'changes' as const, label: `${held ? 'Held changes' : 'Changes'} (${count})` }] : []),
  ];
}

function Tabs({
  report,
  shown,
  onPick,
}: {
  report: Report;
  shown: Shown;
  onPick: (shown: Shown) => void;
}): JSX.Element | null {
  const tabs = tabsOf(report);
  if (tabs.length === 1) return null;
  return (
    <div class="tabs" role="group" aria-label="What to show">
      {tabs.map(({ table, child, label }) => (
        <button
          key={`${table} ${child}`}
          type="button"
          aria-pressed={table === shown.table && child === shown.child}
          onClick={() => onPick({ table, child })}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** A harvest's table and, after a refresh, its changes. */
export function TablePanel({ view, report, onChange }: PanelProps): JSX.Element {
  const { changes } = report;
  const changed = changes ? changes.added + changes.changed + changes.removed : 0;
  const [picked, setPicked] = useKept<Shown>(`${pathOf(view)} tab ${report.run} ${changed > 0}`, {
    table: changed > 0 ? 'changes' : 'records',
  });
  const { table, child } =
    tabsOf(report).find((tab) => tab.table === picked.table && tab.child === picked.child) ?? RECORDS;
  const [typed, setTyped] = useKept(`${pathOf(view)} search`, '');
  const [wanted, setOrder] = useKept(`${pathOf(view)} order`, AS_FOUND);
  const [widths, setWidths] = useKept<Widths>(`${pathOf(view)} widths`, {});
  const choices = child === undefined ? view.columns : childColumnsOf(report, child, view.columns);
  const hasColumn = (name: string): boolean => choices.some(({ column, hidden }) => column === name && !hidden);
  const isFurther = table === 'changes' && !report.columns.includes(wanted.sort);
  const order = hasColumn(wanted.sort) || isFurther ? wanted : AS_FOUND;
  const [opened, setOpened] = useState<GridRow | null>(null);
  const [notices, setNotices] = useState<string[]>([]);
  const downloading = useAction();
  const selection = { table, child, search: useSettled(typed, TYPING_PAUSE_MS), ...order };
  const rows = useRows(view, selection);
  const columns = [...choices, ...rows.further.map((column) => ({ column, title: column, hidden: false }))];
  const count = counted(rows.total ?? 0, selection.search.trim() ? 'matching row' : 'row');
  const download = (format: string): void =>
    downloading.run(() =>
      save(format === 'recipe' ? pathOf(view, format) : pathOf(view, 'download', { ...selection, format })).then(
        setNotices,
      ),
    );
  return (
    <section class="card table-card" aria-label="The table">
      <div class="toolbar">
        <Tabs report={report} shown={selection} onPick={setPicked} />
        <label class="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search the table"
            placeholder="Search the table"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <p class="aside" role="status">
          {rows.total !== undefined && count}
        </p>
        <div class="buttons">
          {!view.run && table !== 'child' && (
            <>
              {!isHeldRefresh(report) && (
                <a class="button" href={linkTo({ screen: 'teach', harvest: view })}>
                  <Icon name="point" />
                  Teach
                </a>
              )}
              <ColumnsMenu view={view} onChange={onChange} />
            </>
          )}
          <DownloadMenu
            scope={`${child ?? `The ${table}`}: ${count}`}
            extras={extrasOf(view)}
            busy={downloading.busy}
            onPick={download}
          />
        </div>
      </div>
      <Callout tone="bad" text={downloading.error ?? rows.error} />
      <Callout tone="fair" title="About the file" text={notices.join('\n')} />
      {rows.total === undefined && !rows.error && <Waiting>Reading the table…</Waiting>}
      {rows.total === 0 && <p class="placeholder">{describeEmptiness(selection)}</p>}
      {Boolean(rows.total) && (
        <Grid
          columns={columns.filter(({ hidden }) => !hidden)}
          widths={widths}
          onResize={(column, width) => setWidths((before) => ({ ...before, [column]: width }))}
          rows={rows}
          selection={selection}
          onSort={(column) => setOrder(nextOrder(order, column))}
          onOpen={setOpened}
        />
      )}
      {opened?.source && (
        <SourceDialog view={view} row={{ ...opened, source: opened.source }} onClose={() => setOpened(null)} />
      )}
      {opened && !opened.source && <ChangeDialog columns={columns} row={opened} onClose={() => setOpened(null)} />}
    </section>
  );
}
