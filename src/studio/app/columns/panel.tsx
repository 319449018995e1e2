import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import { messageOf } from '../../../core/errors.ts';
import type { ColumnProfile, HarvestView } from '../../contract.ts';
import { get, pathOf, post } from '../api.ts';
import { useResource } from '../hooks.ts';
import { forget } from '../kept.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { TYPES } from './types.ts';

const AUTOMATIC = 'auto';

/** Records are told apart by their link, and the other two are Dredge's list of their documents. */
const isErasable = (column: string): boolean => !['url', 'files', 'files_sha256'].includes(column);

function warningOf({ doubt, misfits: { count, examples }, set }: ColumnProfile): string | null {
  if (doubt) return `It stays text, because ${doubt}.`;
  if (count === 0) return null;
  const fate = set ? 'Downloads keep such values in a column of their own.' : 'So it stays text.';
  return `${counted(count, 'value does', 'values do')} not fit, such as “${examples[0]}”. ${fate}`;
}

interface RowProps {
  profile: ColumnProfile;
  title: string;
  /** The type that has just been chosen, if any. */
  chosen?: string;
  onType: (type: string) => void;
  onErase: () => void;
}

function ColumnRow({ profile, title, chosen, onType, onErase }: RowProps): JSX.Element {
  const { column, child, example, spelling, inferred, set } = profile;
  const warning = warningOf(profile);
  const name = child === null ? title : `${title} in ${child}`;
  return (
    <li>
      <span>
        <strong>{title}</strong>
        {child !== null && <small> in {child}</small>}
      </span>
      <span class="example" title={example}>
        {example || <small>Empty in every row</small>}
        {spelling !== null && spelling !== example && <small> → {spelling}</small>}
      </span>
      <select
        aria-label={`Type of ${name}`}
        value={chosen ?? set ?? AUTOMATIC}
        onChange={({ currentTarget }) => onType(currentTarget.value)}
      >
        <option value={AUTOMATIC}>Automatic: {inferred}</option>
        {[...TYPES].map(([type, label]) => (
          <option key={type} value={type}>
            {label}
          </option>
        ))}
      </select>
      {isErasable(column) && (
        <button type="button" aria-label={`Erase ${name}`} onClick={onErase}>
          Erase…
        </button>
      )}
      {warning && <small class="warning">{warning}</small>}
    </li>
  );
}

/** Each column's type, and the way to be rid of one that should not be kept. */
export function ColumnsPanel({ view, onChange }: { view: HarvestView; onChange: () => void }): JSX.Element {
  const profiles = useResource(view.version, () => get<ColumnProfile[]>(pathOf(view, 'types')));
  const [erasing, setErasing] = useState<string | null>(null);
  const [chosen, setChosen] = useState(new Map<string, string>());
  const [error, setError] = useState<string | null>(null);
  const [notices, setNotices] = useState<string[]>([]);
  // Arrow keys change a select faster than the store can follow, so the changes wait their turn.
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  const titleOf = (name: string): string => view.columns.find(({ column }) => column === name)?.title ?? name;
  const setType = (column: string, type: string): void => {
    setChosen(new Map([...chosen, [column, type]]));
    setError(null);
    saving.current = saving.current
      .then(() => post(pathOf(view, 'types'), { column, type }))
      .then(onChange, (failure: unknown) => {
        setChosen(new Map());
        setError(messageOf(failure));
      });
  };
  const erase = async (column: string): Promise<void> => {
    await saving.current;
    setNotices(await post<string[]>(pathOf(view, 'drop'), { column }));
    // An example that is being taught, or a search, may hold one of its values.
    forget(pathOf(view));
    onChange();
  };
  const { erased } = view;
  return (
    <section class="card sheet" aria-labelledby="types">
      <div class="card-head">
        <h2 id="types">Types and personal data</h2>
        <p>
          A type says how numbers and dates are written in downloads. Erase a column that you should not keep, such as a
          date of birth.
        </p>
      </div>
      <Callout tone="bad" text={error ?? profiles.error} />
      <Callout tone="fair" title="About the erased column" text={notices.join('\n')} />
      {!profiles.value && !profiles.error && <Waiting>Reading the columns…</Waiting>}
      {profiles.value?.length === 0 && <p class="placeholder">There are no columns yet.</p>}
      <ul class="column-types">
        {profiles.value?.map((profile) => (
          <ColumnRow
            key={`${profile.child} ${profile.column}`}
            profile={profile}
            title={profile.child === null ? titleOf(profile.column) : profile.column}
            chosen={chosen.get(profile.column)}
            onType={(type) => setType(profile.column, type)}
            onErase={() => setErasing(profile.column)}
          />
        ))}
      </ul>
      <p class="sheet-foot aside" role="status">
        {erased.length > 0 && `Erased, and never stored again: ${erased.join(', ')}.`}
      </p>
      {erasing !== null && (
        <Confirm
          title={`Erase “${titleOf(erasing)}” for good?`}
          action="Erase the column"
          onConfirm={() => erase(erasing)}
          onClose={() => setErasing(null)}
        >
          <p>
            It goes from the rows, child tables and stored pages of every run, and this harvest will never store it
            again. That cannot be undone.
          </p>
          <p class="aside">
            Documents, files that you have downloaded, and searches that were sent stay as they are. So does the same
            fact in another column.
          </p>
        </Confirm>
      )}
    </section>
  );
}
