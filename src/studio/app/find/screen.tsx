import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import type { FindResult } from '../../../index.ts';
import type { FindRequest, FindView } from '../../contract.ts';
import { get, post } from '../api.ts';
import { useAction, useResource, useTitle } from '../hooks.ts';
import { useKept } from '../kept.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { MannersFields } from '../parts/manners.tsx';
import { type Draft, linkTo } from '../routes.ts';
import { siteOf } from '../wording.ts';
import { Databases } from './databases.tsx';

const POLL_MS = { running: 400, otherwise: 10_000 };

const stopLooking = (): Promise<unknown> => post('api/find/stop');

/** How much of the site was seen, so that an empty list is not taken for proof that there is nothing. */
function describeReach({ pages, unvisited, unread, stopped }: FindResult): string {
  const why = {
    budget: 'It reached the limit on requests',
    signal: 'It was stopped',
    blocked: 'The site turned it away',
  };
  return [
    `Dredge read ${counted(pages, 'page')}.`,
    stopped
      ? `${why[stopped]}, with ${counted(unvisited, 'address', 'addresses')} still to look at.`
      : 'No link is left to follow.',
    unread > 0 && `${counted(unread, 'address', 'addresses')} could not be read.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function Results({
  look: { isRunning, result },
  draft,
  onStop,
}: {
  look: FindView;
  draft: Draft;
  onStop: () => void;
}): JSX.Element {
  const found = result?.databases ?? [];
  return (
    <section class="stack" aria-labelledby="found">
      <div class="section-head">
        <h2 id="found">{isRunning ? 'Found so far' : 'What was found'}</h2>
        {found.length > 1 && <small>The likeliest first</small>}
      </div>
      {isRunning && (
        <div class="card looking">
          <Waiting>{result ? `Looking… ${counted(result.pages, 'page')} read` : 'Opening the site…'}</Waiting>
          <button type="button" onClick={onStop}>
            <Icon name="stop" />
            Stop
          </button>
        </div>
      )}
      {found.length > 0 && <Databases databases={found} manners={draft.manners} />}
      {!isRunning && found.length === 0 && (
        <p class="placeholder outlined">
          No database was found. Name a subject in the site’s own language, or start from the section that should have
          it.
        </p>
      )}
      {!isRunning && result && (
        <p class="aside" role="status">
          {describeReach(result)}
        </p>
      )}
    </section>
  );
}

/** From a home page to the databases of its site. */
export function FindScreen({ draft }: { draft: Draft }): JSX.Element {
  const [request, setRequest] = useKept<FindRequest>(`find ${draft.url}`, { ...draft.manners, url: draft.url });
  const path = `api/find?${new URLSearchParams({ url: draft.url })}`;
  const {
    value: look,
    error,
    reload,
  } = useResource(
    path,
    () => get<FindView | null>(path),
    (view) => (view?.isRunning ? POLL_MS.running : POLL_MS.otherwise),
  );
  const acting = useAction();
  const subject = useRef<HTMLInputElement>(null);
  useTitle('Find databases');
  useEffect(() => subject.current?.focus(), []);
  // A site gets one visitor at a time, and whoever leaves has seen enough.
  useEffect(() => () => void stopLooking().catch(() => {}), []);

  const submit = (event: Event): void => {
    event.preventDefault();
    acting.run(() => post('api/find', request).then(reload));
  };
  const { delay, contact } = request;
  return (
    <main class="narrow stack">
      <div class="page-head">
        <div>
          <p class="eyebrow">Find databases</p>
          <h1>{siteOf(draft.url)}</h1>
        </div>
        <a href={linkTo({ screen: 'setup', draft: { ...draft, isMeant: true } })}>Harvest this page itself</a>
      </div>
      <form class="card" onSubmit={submit}>
        <div class="card-head">
          <h2>Look through this site</h2>
          <p>Dredge follows the site’s links to its search forms, lists and files. That takes up to three minutes.</p>
        </div>
        <div class="subject">
          <label>
            <span>What are you looking for? You can leave this empty.</span>
            <input
              placeholder="taxi licences"
              maxLength={200}
              ref={subject}
              value={request.about ?? ''}
              onInput={({ currentTarget }) => setRequest({ ...request, about: currentTarget.value })}
            />
          </label>
          <button type="submit" class={look && !look.failure ? '' : 'primary'} disabled={look?.isRunning}>
            <Icon name="search" />
            {look ? 'Look again' : 'Look for databases'}
          </button>
        </div>
        <details class="disclosure within">
          <summary>How to visit</summary>
          <MannersFields
            value={request}
            budget={150}
            withoutLogin
            onChange={(manners) => setRequest({ ...request, ...manners })}
          />
        </details>
      </form>
      <Callout tone="bad" text={error ?? acting.error} />
      <Callout tone="bad" title="Dredge could not look through this site" text={look?.failure}>
        <a class="button" href={linkTo({ screen: 'home' })}>
          Change the address
        </a>
      </Callout>
      {look && !look.failure && (
        <Results
          look={look}
          draft={{ ...draft, manners: { delay, contact } }}
          onStop={() => acting.run(() => stopLooking().then(reload))}
        />
      )}
    </main>
  );
}
