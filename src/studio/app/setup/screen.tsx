import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Query, Setting } from '../../../core/query.ts';
import type { HarvestKey, NewHarvest, RunRequest, SearchPage } from '../../contract.ts';
import { post } from '../api.ts';
import { useAction, useResource, useTitle } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { MannersFields } from '../parts/manners.tsx';
import { type Draft, goTo, linkTo } from '../routes.ts';
import { siteOf, withoutOptions } from '../wording.ts';
import { FieldRow } from './field-row.tsx';

/** Which form is used, and what is pinned in it. */
interface Search {
  form?: number;
  set: Query;
}

interface FormCardProps {
  page: SearchPage;
  search: Search;
  onChange: (search: Search) => void;
}

function withPin(set: Query, name: string, pin: Setting | undefined): Query {
  const others = Object.entries(set).filter(([other]) => other !== name);
  return Object.fromEntries(pin === undefined ? others : [...others, [name, pin]]);
}

function FormPicker({ page, search, onChange }: FormCardProps): JSX.Element {
  const pick = (index: number): void =>
    onChange({ form: index === page.chosen || index < 0 ? undefined : index, set: {} });
  return (
    <select
      aria-label="Form to use"
      value={search.form ?? page.chosen ?? -1}
      onChange={({ currentTarget }) => pick(Number(currentTarget.value))}
    >
      {page.chosen === null && <option value={-1}>Let Dredge look</option>}
      {page.forms.map(({ index, fields }) => (
        <option key={index} value={index}>
          Form with {fields.map(({ label, name }) => label || name).join(', ') || 'no fields'}
        </option>
      ))}
    </select>
  );
}

function FormCard(props: FormCardProps): JSX.Element {
  const { page, search, onChange } = props;
  const form = page.forms.find(({ index }) => index === (search.form ?? page.chosen));
  const pins = new Map(Object.entries(search.set));
  return (
    <section class="card" aria-labelledby="form">
      <div class="card-head">
        <h2 id="form">{form ? 'The form, as Dredge reads it' : 'No search form was found on this page'}</h2>
        <p>
          {form
            ? 'Leave every field alone to get the whole database. Pin one to get only a part of it.'
            : 'The page may be a plain list, show its terms first, or need its scripts. A sample will tell.'}
        </p>
        {page.forms.some(({ index }) => index !== page.chosen) && <FormPicker {...props} />}
      </div>
      {form?.fields.map((field) => (
        <FieldRow
          key={field.name}
          field={field}
          pin={pins.get(field.name)}
          onPin={(pin) => onChange({ ...search, set: withPin(search.set, field.name, pin) })}
        />
      ))}
    </section>
  );
}

/** The form before anything is asked of it. */
export function SetupScreen({ draft }: { draft: Draft }): JSX.Element {
  const [search, setSearch] = useState<Search>({ form: draft.form, set: draft.set ?? {} });
  const [manners, setManners] = useState<RunRequest>(draft.manners ?? {});
  const page = useResource(draft.url, () => post<SearchPage>('api/forms', { ...manners, url: draft.url }));
  const sampling = useAction();
  useTitle('New harvest');

  const submit = (event: Event): void => {
    event.preventDefault();
    const request: NewHarvest = { ...manners, ...search, url: draft.url, title: page.value?.title };
    sampling.run(async () => goTo({ screen: 'harvest', harvest: await post<HarvestKey>('api/harvests', request) }));
  };
  const found = page.loading || page.error ? undefined : page.value;
  const finding = linkTo({ screen: 'find', draft: { url: draft.url, manners: draft.manners } });
  useLayoutEffect(() => {
    if (found?.isHomePage && !draft.isMeant) location.replace(finding);
  }, [found]);
  return (
    <main class="narrow">
      <form class="stack" onSubmit={submit}>
        <div class="page-head">
          <div>
            <p class="eyebrow">New harvest</p>
            <h1>{found?.title || siteOf(draft.url)}</h1>
            {found?.title && <p class="aside">{siteOf(draft.url)}</p>}
          </div>
          {found && <a href={finding}>Find this site’s databases</a>}
        </div>
        {page.loading && (
          <div class="card">
            <Waiting>Reading the page…</Waiting>
          </div>
        )}
        <Callout tone="bad" title="Dredge could not read this page" text={page.error && withoutOptions(page.error)}>
          <button type="button" onClick={page.reload}>
            Try again
          </button>
          <a class="button" href={linkTo({ screen: 'home' })}>
            Change the address
          </a>
        </Callout>
        <Callout tone="fair" text={found?.warning}>
          <button type="button" onClick={page.reload}>
            Read the page again
          </button>
        </Callout>
        {found && <FormCard page={found} search={search} onChange={setSearch} />}
        <section class="card" aria-labelledby="manners">
          <div class="card-head">
            <h2 id="manners">How to visit</h2>
            <p>Dredge obeys robots.txt, sends one request at a time, and slows down when the site does.</p>
          </div>
          <MannersFields value={manners} onChange={setManners} />
        </section>
        <Callout tone="bad" text={sampling.error} />
        <div class="closing">
          <p class="aside">You will see the first rows and the cost before the rest is fetched.</p>
          <button type="submit" class="primary large" disabled={!found}>
            Fetch a sample
            <Icon name="forward" />
          </button>
        </div>
      </form>
    </main>
  );
}
