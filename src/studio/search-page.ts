import { InputError, Interruption } from '../core/errors.ts';
import { definitionFor, loadSearchPage } from '../internal.ts';
import type { NewHarvest, SearchPage } from './contract.ts';
import { type Runners, visitingSettings } from './runners.ts';

const NO_PAGE: SearchPage = {
  title: '',
  forms: [],
  chosen: null,
  fields: null,
  warning: null,
  terms: null,
  isHomePage: false,
};

function warningOf(reason: string | undefined, message?: string): string {
  const words = message ? ` It says: “${message}”` : '';
  if (reason === 'login')
    return `The site wants a login. Log in with your browser, and paste its cookie below.${words}`;
  if (reason === 'blocked')
    return `The site seems to turn programs away, and Dredge does not work around that.${words}`;
  return `This looks like an error page. Check the address.${words}`;
}

/** The address of a request in full. The studio keeps addresses in its links, so it takes none with a password. */
export async function addressOf({ url }: NewHarvest): Promise<string> {
  if (URL.parse(url)?.password) {
    throw new InputError('The studio takes no password in an address. Leave it out, and give a login cookie.');
  }
  return (await definitionFor({ url })).url;
}

/** Fetches the page at an address, and gives the forms on it that may be sent, or what stands in their way. */
export async function readSearchPage(runners: Runners, request: NewHarvest): Promise<SearchPage> {
  const url = await addressOf(request);
  runners.requireFree(url);
  const { form, set, browser } = request;
  const { openSearchPage } = await loadSearchPage();
  try {
    // The budget is the harvest's.
    const page = await openSearchPage({
      ...visitingSettings(request),
      maxRequests: undefined,
      url,
      form,
      set,
      browser,
    });
    const forms = page.forms.filter(({ submittable }) => submittable);
    return {
      ...NO_PAGE,
      title: page.title,
      forms: forms.map(({ index, fields }) => ({ index, fields })),
      chosen: forms.find(({ chosen }) => chosen)?.index ?? null,
      fields: page.fields,
      warning: page.kind === 'error' ? warningOf(page.reason, page.message) : null,
      isHomePage: page.isHomePage,
    };
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    if (error.reason === 'consent') return { ...NO_PAGE, terms: error.message };
    if (error.reason === 'login') return { ...NO_PAGE, warning: warningOf(error.reason) };
    throw error;
  }
}
