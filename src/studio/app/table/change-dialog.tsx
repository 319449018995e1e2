import type { JSX } from 'preact';
import type { ColumnChoice, GridRow } from '../../contract.ts';
import { cellText } from '../wording.ts';
import { RowDialog } from './row-dialog.tsx';

interface ChangeDialogProps {
  columns: ColumnChoice[];
  row: GridRow;
  onClose: () => void;
}

/** A row that has no stored page to show, in full: where a refresh changed a value, as it was and as it is. */
export function ChangeDialog({ columns, row: { values, change }, onClose }: ChangeDialogProps): JSX.Element {
  return (
    <RowDialog title={change ? `This row was ${change.kind}` : 'This row in full'} plain onClose={onClose}>
      <div class="source-facts" role="group" aria-label="Values" tabIndex={0}>
        <dl class="facts">
          {columns.map(({ column, title }) => (
            <div key={column}>
              <dt>{title}</dt>
              {change && Object.hasOwn(change.old, column) ? (
                <dd class="versions">
                  <small>Before</small> <del>{cellText(change.old, column) || '—'}</del>
                  <small>Now</small> <ins>{cellText(values, column) || '—'}</ins>
                </dd>
              ) : (
                <dd>{cellText(values, column) || '—'}</dd>
              )}
            </div>
          ))}
        </dl>
      </div>
    </RowDialog>
  );
}
