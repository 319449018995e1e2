import type { JSX } from 'preact';
import type { RunRequest } from '../../contract.ts';

interface MannersProps {
  value: RunRequest;
  onChange: (value: RunRequest) => void;
  /** The limit on requests that holds if none is typed. */
  budget?: number;
  withoutLogin?: boolean;
  /** Only the pace and the budget are asked for. */
  brief?: boolean;
}

function numberIn({ value }: HTMLInputElement): number | undefined {
  return value === '' ? undefined : Number(value);
}

/** The settings for how a site is visited. */
export function MannersFields({ value, onChange, budget, withoutLogin, brief }: MannersProps): JSX.Element {
  return (
    <div class="manners">
      <label>
        <span>Seconds between requests</span>
        <input
          type="number"
          min={0}
          step="any"
          placeholder="1"
          defaultValue={value.delay}
          onInput={({ currentTarget }) => onChange({ ...value, delay: numberIn(currentTarget) })}
        />
      </label>
      <label>
        <span>Most requests in one go</span>
        <input
          type="number"
          min={1}
          placeholder={String(budget ?? 'No limit')}
          defaultValue={value.maxRequests}
          onInput={({ currentTarget }) => onChange({ ...value, maxRequests: numberIn(currentTarget) })}
        />
      </label>
      <label hidden={brief}>
        <span>Your contact, for the site’s owner</span>
        <input
          placeholder="you@example.org"
          value={value.contact ?? ''}
          onInput={({ currentTarget }) => onChange({ ...value, contact: currentTarget.value })}
        />
      </label>
      <label hidden={withoutLogin || brief}>
        <span>Login cookie (never saved)</span>
        <input
          type="password"
          autocomplete="off"
          placeholder="name=value"
          value={value.cookie ?? ''}
          onInput={({ currentTarget }) => onChange({ ...value, cookie: currentTarget.value || undefined })}
        />
      </label>
    </div>
  );
}
