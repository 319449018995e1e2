import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnChoice, HarvestView } from '../../contract.ts';
import { pathOf, post } from '../api.ts';
import { useAction } from '../hooks.ts';
import { Callout } from '../parts/feedback.tsx';
import { Menu } from '../parts/menu.tsx';

interface ColumnsProps {
  view: HarvestView;
  onChange: () => void;
}

function ColumnsForm({ view, onChange }: ColumnsProps): JSX.Element {
  const [choices, setChoices] = useState(view.columns);
  const saving = useAction();
  const change = (column: string, changes: Partial<ColumnChoice>): void =>
    setChoices(choices.map((choice) => (choice.column === column ? { ...choice, ...changes } : choice)));
  const submit = (event: Event): void => {
    event.preventDefault();
    const named = choices.map((choice) => ({ ...choice, title: choice.title.trim() || choice.column }));
    saving.run(() => post(pathOf(view, 'columns'), named).then(onChange));
  };
  return (
    <form onSubmit={submit}>
      <p class="menu-note">Rename or hide columns, here and in downloads.</p>
      <ul class="column-list">
        {choices.map(({ column, title, hidden }) => (
          <li key={column}>
            <input
              type="checkbox"
              aria-label={`Show ${column}`}
              checked={!hidden}
              onChange={() => change(column, { hidden: !hidden })}
            />
            <input
              aria-label={`Name of ${column}`}
              placeholder={column}
              value={title}
              onInput={({ currentTarget }) => change(column, { title: currentTarget.value })}
            />
          </li>
        ))}
      </ul>
      <div class="menu-foot">
        <Callout tone="bad" text={saving.error} />
        <button type="submit" class="primary">
          Save columns
        </button>
      </div>
    </form>
  );
}

export function ColumnsMenu({ view, onChange }: ColumnsProps): JSX.Element {
  const hidden = view.columns.filter((choice) => choice.hidden).length;
  return (
    <Menu label={hidden > 0 ? `Columns (${hidden} hidden)` : 'Columns'} icon="columns">
      {(close) => (
        <ColumnsForm
          view={view}
          onChange={() => {
            close();
            onChange();
          }}
        />
      )}
    </Menu>
  );
}
