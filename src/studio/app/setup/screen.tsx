import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { HarvestKey } from '../../contract.ts';
import { post } from '../api.ts';
import { useAction, useTitle } from '../hooks.ts';
import { AddressForm } from '../parts/address-form.tsx';
import { Callout, Terms, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { MannersFields } from '../parts/manners.tsx';
import { type Draft, goTo, linkTo } from '../routes.ts';
import { siteOf } from '../wording.ts';
import { FormCard } from './form-card.tsx';
import { useSetup } from './use-setup.ts';

/** The form before anything is asked of it. */
export function SetupScreen({ draft: first }: { draft: Draft }): JSX.Element {
  const setup = useSetup(first);
  const { draft, page, manners, setManners } = setup;
  const sampling = useAction();
  useTitle('New harvest');

  const found = page.loading || page.error ? undefined : page.value;
  const isReady = found !== undefined && found.terms === null;
  const submit = (event: Event): void => {
    event.preventDefault();
    sampling.run(async () =>
      goTo({ screen: 'harvest', harvest: await post<HarvestKey>('api/harvests', setup.request) }),
    );
  };
  const finding = linkTo({ screen: 'find', draft: { url: draft.url, manners: draft.manners } });
  useLayoutEffect(() => {
    if (found?.isHomePage && !draft.isMeant) location.replace(finding);
  }, [found]);
  // The form stays in view while a choice in it brings up further fields.
  const shown = setup.fields ? page.value : isReady && found;
  const title = page.value?.title;
  return (
    <main class="narrow stack">
      <div class="page-head">
        <div>
          <p class="eyebrow">New harvest</p>
          <h1>{title || siteOf(draft.url)}</h1>
          {title && <p class="aside">{siteOf(draft.url)}</p>}
        </div>
        {isReady && <a href={finding}>Find this site’s databases</a>}
      </div>
      <Callout tone="bad" title="Dredge could not read this page" text={page.error}>
        <button type="button" onClick={page.reload}>
          Try again
        </button>
        {draft.browser && (
          <button type="button" onClick={() => setup.change({ browser: undefined })}>
            Do without its scripts
          </button>
        )}
      </Callout>
      <Callout tone="fair" text={found?.warning}>
        <button type="button" onClick={page.reload}>
          Read the page again
        </button>
      </Callout>
      {(page.error || found?.warning || (isReady && !setup.fields)) && <AddressForm draft={draft} />}
      <Terms message={found?.terms} onAccept={() => setManners({ ...manners, acceptTerms: true })} />
      <Callout
        tone="plain"
        text={draft.erased?.length ? `What you erased stays out: ${draft.erased.join(', ')}.` : null}
      />
      <form class="stack" onSubmit={submit}>
        {page.loading && !shown && (
          <div class="card">
            <Waiting>Reading the page…</Waiting>
          </div>
        )}
        {shown && <FormCard page={shown} setup={setup} />}
        <section class="card" aria-labelledby="manners">
          <div class="card-head">
            <h2 id="manners">How to visit</h2>
            <p>Dredge obeys robots.txt, sends one request at a time, and slows down when the site does.</p>
          </div>
          <MannersFields value={manners} onChange={setManners} />
        </section>
        <Callout tone="bad" text={sampling.error} />
        <div class="closing">
          <p class="aside" role="status">
            {page.loading && shown
              ? 'Asking the site what that choice offers…'
              : 'You will see the first rows and the cost before the rest is fetched.'}
          </p>
          <button type="submit" class="primary large" disabled={!isReady}>
            Fetch a sample
            <Icon name="forward" />
          </button>
        </div>
      </form>
    </main>
  );
}
