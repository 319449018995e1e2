import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { figure } from '../../../core/describe.ts';
import type { ColumnChoice, Live } from '../../contract.ts';
import { Waiting } from '../parts/feedback.tsx';
import { cellText } from '../wording.ts';
import { Cells, templateOf } from './cells.tsx';

/** The records as they come in, newest first. */
export function LiveTable({ live, choices }: { live: Live; choices: ColumnChoice[] }): JSX.Element {
  const rows = live.newest.map((values) => ({ values }));
  const names = [...new Set(live.newest.flatMap((values) => Object.keys(values)))];
  const columns = names
    .map((column) => choices.find((choice) => choice.column === column) ?? { column, title: column, hidden: false })
    .filter(({ hidden }) => !hidden);
  // Columns only ever widen, so that they hold still while the rows rush by.
  const longest = useRef(new Map<string, string>()).current;
  for (const column of names) {
    const texts = [longest.get(column) ?? '', ...live.newest.map((values) => cellText(values, column))];
    longest.set(column, texts.sort((left, right) => right.length - left.length)[0] ?? '');
  }
  const template = templateOf(columns, [{ values: Object.fromEntries(longest) }]);
  return (
    <section class="card table-card" aria-labelledby="newest">
      <div class="toolbar">
        <h2 id="newest">Newest records</h2>
        <p class="aside">Pause to search, sort or download what there is so far.</p>
      </div>
      {rows.length === 0 ? (
        <Waiting>Waiting for records…</Waiting>
      ) : (
        <div class="grid" role="grid" aria-labelledby="newest" tabIndex={0} style={{ '--columns': template }}>
          <div role="row" class="grid-row grid-head">
            <div role="columnheader">
              <span class="unseen">Row</span>
            </div>
            {columns.map(({ column, title }) => (
              <div key={column} role="columnheader">
                {title}
              </div>
            ))}
          </div>
          {rows.map((row, index) => (
            <div key={live.records - index} role="row" class="grid-row fresh">
              <Cells row={row} number={figure(live.records - index)} columns={columns} />
            </div>
          ))}
        </div>
      )}
    </section>
  );
}
