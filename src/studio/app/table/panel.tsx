import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import type { Report } from '../../../index.ts';
import type { GridRow, HarvestView, Selection } from '../../contract.ts';
import { pathOf, save } from '../api.ts';
import { useAction, useSettled } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { linkTo } from '../routes.ts';
import { figure } from '../wording.ts';
import { ColumnsMenu } from './columns-menu.tsx';
import { DownloadMenu } from './download-menu.tsx';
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
  return table === 'changes' ? 'Nothing has changed since the run before.' : 'The site has shown no records.';
}

interface TabsProps {
  table: Selection['table'];
  changed: number;
  onPick: (table: Selection['table']) => void;
}

function Tabs({ table, changed, onPick }: TabsProps): JSX.Element {
  return (
    <div class="tabs" role="group" aria-label="What to show">
      <button type="button" aria-pressed={table === 'records'} onClick={() => onPick('records')}>
        Records
      </button>
      <button type="button" aria-pressed={table === 'changes'} onClick={() => onPick('changes')}>
        Changes ({figure(changed)})
      </button>
    </div>
  );
}

/** A harvest's table and, after a refresh, its changes. */
export function TablePanel({ view, report: { changes }, onChange }: PanelProps): JSX.Element {
  const changed = changes ? changes.added + changes.changed + changes.removed : 0;
  const [table, setTable] = useState<Selection['table']>(changed > 0 ? 'changes' : 'records');
  const [typed, setTyped] = useState('');
  const [order, setOrder] = useState(AS_FOUND);
  const [opened, setOpened] = useState<GridRow | null>(null);
  const [notices, setNotices] = useState<string[]>([]);
  const downloading = useAction();
  const selection = { table, search: useSettled(typed, TYPING_PAUSE_MS), ...order };
  const rows = useRows(view, selection);
  const count = counted(rows.total ?? 0, selection.search.trim() ? 'matching row' : 'row');
  const download = (format: string): void =>
    downloading.run(() => save(pathOf(view, 'download', { ...selection, format })).then(setNotices));
  return (
    <section class="card table-card" aria-label="The table">
      <div class="toolbar">
        {changes && <Tabs table={table} changed={changed} onPick={setTable} />}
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
          <a class="button" href={linkTo({ screen: 'teach', harvest: view })}>
            <Icon name="point" />
            Teach
          </a>
          <ColumnsMenu view={view} onChange={onChange} />
          <DownloadMenu scope={`The ${table}: ${count}`} busy={downloading.busy} onPick={download} />
        </div>
      </div>
      <Callout tone="bad" text={downloading.error ?? rows.error} />
      <Callout tone="fair" title="About the file" text={notices.join('\n')} />
      {rows.total === undefined && !rows.error && <Waiting>Reading the table…</Waiting>}
      {rows.total === 0 && <p class="placeholder">{describeEmptiness(selection)}</p>}
      {Boolean(rows.total) && (
        <Grid
          columns={view.columns.filter(({ hidden }) => !hidden)}
          rows={rows}
          selection={selection}
          onSort={(column) => setOrder(nextOrder(order, column))}
          onOpen={setOpened}
        />
      )}
      {opened?.source && (
        <SourceDialog view={view} row={{ ...opened, source: opened.source }} onClose={() => setOpened(null)} />
      )}
    </section>
  );
}
