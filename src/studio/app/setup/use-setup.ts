import { useEffect, useState } from 'preact/hooks';
import type { Field } from '../../../core/query.ts';
import type { NewHarvest, RunRequest, SearchPage } from '../../contract.ts';
import { post } from '../api.ts';
import { type Resource, useResource } from '../hooks.ts';
import { type Draft, linkTo } from '../routes.ts';
import { leadingPins, shownPins } from './pins.ts';

/** A harvest that is being set up. */
export interface Setup {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  page: Resource<SearchPage>;
  /** Those of the form in use, or null where there is none. */
  fields: Field[] | null;
  manners: RunRequest;
  setManners: (manners: RunRequest) => void;
  request: NewHarvest;
}

function fieldsOn(page: SearchPage | undefined, { form }: Draft): Field[] | null {
  return page?.fields ?? page?.forms.find(({ index }) => index === (form ?? page.chosen))?.fields ?? null;
}

/** A failure to keep the cookie shows as soon as the page is read. */
const keepCookie = (url: string, cookie?: string): Promise<string> =>
  post<string>('api/cookie', { url, cookie }).catch(() => '');

/** What is typed outlasts a reload: the cookie in the studio's memory, and all else in the tab's address. */
export function useSetup(first: Draft): Setup {
  const [draft, setDraft] = useState(first);
  const [cookie, setCookie] = useState<string>();
  const [known, setKnown] = useState<SearchPage>();
  const { url, form, set = {}, browser, erased } = draft;
  const manners = { ...draft.manners, cookie };
  useEffect(() => void keepCookie(url).then((kept) => setCookie((typed) => typed ?? kept)), []);

  const fields = fieldsOn(known, draft);
  const leading = browser ? {} : leadingPins(set, fields ?? []);
  const question = {
    url,
    browser,
    acceptTerms: manners.acceptTerms,
    ...(Object.keys(leading).length > 0 && { form, set: leading }),
  };
  const page = useResource(JSON.stringify(question), async () =>
    post<SearchPage>('api/forms', { ...manners, cookie: cookie ?? (await keepCookie(url)), ...question }),
  );
  if (page.value !== known) setKnown(page.value);
  // Pins that come back from a sample, for a form that is not in the markup.
  const lacksForm =
    form === undefined && known?.terms === null && !known.warning && fields === null && Object.keys(set).length > 0;
  useEffect(() => {
    if (lacksForm) change({ browser: true });
  }, [lacksForm]);

  const change = (changes: Partial<Draft>): void => {
    setDraft({ ...draft, ...changes });
    history.replaceState(null, '', linkTo({ screen: 'setup', draft: { ...draft, ...changes } }));
  };
  return {
    draft,
    change,
    page,
    fields,
    manners,
    setManners({ cookie: typed = '', ...others }) {
      change({ manners: others });
      if (typed === (cookie ?? '')) return;
      setCookie(typed);
      void keepCookie(url, typed);
    },
    request: { ...manners, url, form, erased, set: shownPins(set, fields ?? []), title: page.value?.title },
  };
}
