import type { JSX } from 'preact';
import { useKept } from '../kept.ts';
import { type Draft, goTo } from '../routes.ts';
import { Icon } from './icon.tsx';

/** Takes the address of a search form. With a draft, it corrects that one's address, and keeps how the site is visited. */
export function AddressForm({ draft }: { draft?: Draft }): JSX.Element {
  const [url, setUrl] = useKept(`address ${draft?.url ?? ''}`, draft?.url ?? '');
  const submit = (event: Event): void => {
    event.preventDefault();
    // Consent was to another site's terms.
    goTo({
      screen: 'setup',
      draft: { url: url.trim(), manners: draft && { ...draft.manners, acceptTerms: undefined } },
    });
  };
  return (
    <form class="address" onSubmit={submit}>
      <input
        aria-label="Address of the search form"
        placeholder="https://example.org/search"
        inputmode="url"
        spellcheck={false}
        autocapitalize="off"
        required
        autofocus={!draft}
        value={url}
        onInput={({ currentTarget }) => setUrl(currentTarget.value)}
      />
      <button type="submit" class={draft ? '' : 'primary'} disabled={url.trim() === draft?.url}>
        {draft ? 'Read this address' : 'Read the form'}
        <Icon name="forward" />
      </button>
    </form>
  );
}
