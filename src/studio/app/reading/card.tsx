import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Landmark, PageLandmarks } from '../../../internal.ts';
import type { HarvestKey, HarvestView } from '../../contract.ts';
import { get, pathOf, post } from '../api.ts';
import { useAction, useResource } from '../hooks.ts';
import { useKept } from '../kept.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { elementsWithin, mark, reveal, StoredPage } from '../parts/stored-page.tsx';
import { goTo } from '../routes.ts';
import { Options } from './options.tsx';

const TOPICS = { form: 'Form', list: 'List', pager: 'Next page' };
type Topic = keyof typeof TOPICS;

/** What was taken, and what taking another would do. */
function describe(topic: Topic, landmarks: PageLandmarks, options: Landmark[], isSample: boolean): string {
  const isTaken = options.some((option) => option.isTaken);
  if (topic === 'form') {
    if (landmarks.form.taken === 'scripted') return 'The page’s scripts work the search, so it cannot be marked here.';
    const cost = isSample ? 'Another takes a new sample in place of this one.' : 'Another starts a harvest of its own.';
    return `${landmarks.form.taken === 'none' ? 'Dredge sends no form.' : 'Dredge searches with the marked form.'} ${options.length > 1 ? cost : ''}`;
  }
  if (landmarks.isData) return 'The site sends its records as data, so there is nothing to point at.';
  if (topic === 'list') {
    if (landmarks.isTaught) return 'The rows are those that you taught. To take another list, undo the teaching first.';
    return isTaken ? 'The rows come from the marked list.' : 'Dredge found no records on this page.';
  }
  const cost = options.some((option) => !option.isTaken) ? ' Taking another link fetches the pages anew.' : '';
  return `${isTaken ? 'Dredge turns the page with the marked link.' : 'Dredge sees no next page here.'}${cost}`;
}

/** The form, list and pager that a harvest has taken, marked on the site's page, with the others that it could take. */
export function ReadingCard({ view, onChange }: { view: HarvestView; onChange: () => void }): JSX.Element {
  const [topic, setTopic] = useKept<Topic>(`${pathOf(view)} topic`, 'list');
  const [pointed, setPointed] = useState<Landmark | null>(null);
  const [wantsForms, setWantsForms] = useState(topic === 'form');
  const { value: landmarks, error } = useResource(view.version, () => get<PageLandmarks>(pathOf(view, 'reading')));
  // No store keeps the search page, so it costs a request, and is fetched only for someone who asks.
  const forms = useResource(wantsForms ? 'forms' : null, () => post<Landmark[]>(pathOf(view, 'reading/forms')));
  const taking = useAction();
  const revealed = useRef<{ page?: Document; subject?: string }>({});

  const isForm = topic === 'form';
  const all = (isForm ? forms.value : landmarks?.[topic].options) ?? [];
  const options = topic === 'list' && landmarks?.isTaught ? all.filter(({ isTaken }) => isTaken) : all;
  const page = isForm ? forms.value && 'search' : landmarks?.[topic].page;
  const failure = error ?? (isForm ? forms.error : null);
  const isWaiting = !failure && (!landmarks || (isForm && !forms.value));

  const choose = (next: Topic): void => {
    setTopic(next);
    setPointed(null);
    if (next === 'form') setWantsForms(true);
  };
  const take = (choice: Landmark['choice']): void =>
    taking.run(async () => {
      const harvest = await post<HarvestKey>(pathOf(view, 'reading'), choice);
      setPointed(null);
      if (harvest.name === view.name) onChange();
      else goTo({ screen: 'harvest', harvest });
    });
  const show = (shown: Document): void => {
    const taken = options.find(({ isTaken }) => isTaken);
    mark(shown, 'data-taken', taken?.extents ?? []);
    mark(shown, 'data-offered', pointed && !pointed.isTaken ? pointed.extents : []);
    // The page is scrolled once for each thing that is pointed at, and is the user's to move after that.
    const extent = (pointed ?? taken)?.extents[0];
    const subject = `${extent?.start}`;
    if (revealed.current.page === shown && revealed.current.subject === subject) return;
    revealed.current = { page: shown, subject };
    reveal(extent && elementsWithin(shown.body, extent)[0]);
  };
  return (
    <section class="card reading" aria-labelledby="reading">
      <div class="toolbar">
        <h2 id="reading">What Dredge took</h2>
        <div class="tabs" role="group" aria-label="Part of the site">
          {(['form', 'list', 'pager'] as const).map((each) => (
            <button key={each} type="button" aria-pressed={topic === each} onClick={() => choose(each)}>
              {TOPICS[each]}
            </button>
          ))}
        </div>
      </div>
      <Callout tone="bad" text={taking.error} />
      <Callout tone="bad" text={failure}>
        {isForm && (
          <button type="button" onClick={forms.reload}>
            Try again
          </button>
        )}
      </Callout>
      {isWaiting && <Waiting>{isForm ? 'Fetching the search page…' : 'Opening the page…'}</Waiting>}
      {landmarks && !isWaiting && !failure && (
        <div class="reading-body">
          <div class="reading-options">
            <p role="status">{describe(topic, landmarks, options, view.report?.stopped?.reason === 'approval')}</p>
            <Options key={topic} options={options} onPoint={setPointed} onTake={take} />
            {!isForm && landmarks[topic].by === 'user' && !(topic === 'list' && landmarks.isTaught) && (
              <p class="aside">
                This was your choice.{' '}
                <button
                  type="button"
                  class="link"
                  onClick={() => take(topic === 'list' ? { list: 'auto' } : { next: 'auto' })}
                >
                  Let Dredge choose
                </button>
              </p>
            )}
          </div>
          {page ? (
            <StoredPage key={page} harvest={view} page={page} onShow={show} />
          ) : (
            <p class="placeholder">No page of results is stored.</p>
          )}
        </div>
      )}
    </section>
  );
}
