import type { JSX } from 'preact';
import { own } from '../../../core/collections.ts';
import type { SearchPage } from '../../contract.ts';
import { FieldRow } from './field-row.tsx';
import { shownPins, withPin } from './pins.ts';
import type { Setup } from './use-setup.ts';

interface FormCardProps {
  page: SearchPage;
  setup: Setup;
}

function FormPicker({ page, setup: { draft, change } }: FormCardProps): JSX.Element {
  const pick = (index: number): void =>
    change({ form: index === page.chosen || index < 0 ? undefined : index, set: {} });
  return (
    <select
      aria-label="Form to use"
      value={draft.form === 'none' ? -1 : (draft.form ?? page.chosen ?? -1)}
      onChange={({ currentTarget }) => pick(Number(currentTarget.value))}
    >
      {draft.form === 'none' ? (
        <option value={-1}>No form: the page’s own list</option>
      ) : (
        page.chosen === null && <option value={-1}>Let Dredge look</option>
      )}
      {page.forms.map(({ index, fields }) => (
        <option key={index} value={index}>
          Form with {fields.map(({ label, name }) => label || name).join(', ') || 'no fields'}
        </option>
      ))}
    </select>
  );
}

function headingOf({ fields, draft }: Setup): string {
  if (fields?.length) return 'The form, as Dredge reads it';
  if (draft.form === 'none') return 'The page’s own list is taken';
  return fields && !draft.browser ? 'The form has no field to pin' : 'No search form was found on this page';
}

/** The form's fields, each with the means to pin it. */
export function FormCard({ page, setup }: FormCardProps): JSX.Element {
  const { draft, change } = setup;
  const fields = setup.fields ?? [];
  const pins = shownPins(draft.set ?? {}, fields);
  return (
    <section class="card" aria-labelledby="form" aria-busy={setup.page.loading}>
      <div class="card-head">
        <h2 id="form">{headingOf(setup)}</h2>
        <p>
          {fields.length > 0
            ? 'Leave every field alone to get the whole database. Pin one to get only a part of it.'
            : 'The page may be a plain list, or draw its form by script. A sample will tell.'}{' '}
          {fields.length === 0 && !draft.browser && draft.form !== 'none' && (
            <button type="button" class="link" onClick={() => change({ browser: true })}>
              Open it with its scripts
            </button>
          )}
        </p>
        {page.forms.some(({ index }) => index !== page.chosen || draft.form === 'none') && (
          <FormPicker page={page} setup={setup} />
        )}
      </div>
      {fields.map((field) => (
        <FieldRow
          key={field.name}
          field={field}
          pin={own(pins, field.name)}
          onPin={(pin) => change({ set: withPin(pins, fields, field, pin) })}
        />
      ))}
    </section>
  );
}
