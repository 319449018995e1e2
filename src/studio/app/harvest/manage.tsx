import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import type { HarvestView } from '../../contract.ts';
import { pathOf, post } from '../api.ts';
import { useAction } from '../hooks.ts';
import { forget } from '../kept.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Callout } from '../parts/feedback.tsx';
import { Menu } from '../parts/menu.tsx';
import { goTo } from '../routes.ts';
import { siteOf } from '../wording.ts';

interface ManageProps {
  view: HarvestView;
  onChange: () => void;
}

function NameForm({ view, onChange, onDelete }: ManageProps & { onDelete: () => void }): JSX.Element {
  const [title, setTitle] = useState(view.title);
  const saving = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    saving.run(() => post(pathOf(view, 'title'), { title }).then(onChange));
  };
  return (
    <form class="menu-foot" onSubmit={submit}>
      <label>
        <strong>Name of this harvest</strong>
        <input
          placeholder={siteOf(view.definition.url)}
          value={title}
          onInput={({ currentTarget }) => setTitle(currentTarget.value)}
        />
      </label>
      <Callout tone="bad" text={saving.error} />
      <button type="submit" class="primary">
        Save the name
      </button>
      <button type="button" onClick={onDelete}>
        Delete this harvest…
      </button>
    </form>
  );
}

/** Renaming a harvest, and deleting it. */
export function ManageMenu({ view, onChange }: ManageProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const remove = async (): Promise<void> => {
    await post(pathOf(view, 'delete'));
    forget(pathOf(view));
    goTo({ screen: 'home' });
  };
  return (
    <>
      <Menu label="Rename or delete" icon="edit">
        {(close) => (
          <NameForm
            view={view}
            onChange={() => {
              close();
              onChange();
            }}
            onDelete={() => {
              close();
              setAsking(true);
            }}
          />
        )}
      </Menu>
      {isAsking && (
        <Confirm title="Delete this harvest?" action="Delete it" onConfirm={remove} onClose={() => setAsking(false)}>
          <p>
            “{view.title || siteOf(view.definition.url)}” will be erased from {view.file} for good, with its{' '}
            {counted(view.records, 'record')}, stored pages and history. Files and documents that you downloaded stay.
          </p>
        </Confirm>
      )}
    </>
  );
}
