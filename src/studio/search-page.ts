import { InputError } from '../core/errors.ts';
import { inspect, type Inspection } from '../index.ts';
import { definitionFor } from '../internal.ts';
import type { NewHarvest, SearchPage } from './contract.ts';
import { type Runners, visitingSettings } from './runners.ts';

function warningOf({ kind, reason, message }: Inspection): string | null {
  if (kind !== 'error') return null;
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
    throw new InputError('The studio takes no password in an address. Use `dredge harvest` for this site.');
  }
  return (await definitionFor({ url })).url;
}

/** Fetches the page at an address, and gives the forms on it that may be sent. Nothing is submitted. */
export async function readSearchPage(runners: Runners, request: NewHarvest): Promise<SearchPage> {
  const url = await addressOf(request);
  runners.requireFree(url);
  const inspection = await inspect(url, visitingSettings(request));
  const forms = inspection.forms.filter(({ submittable }) => submittable);
  return {
    title: inspection.title,
    forms: forms.map(({ index, fields }) => ({ index, fields })),
    chosen: forms.find(({ chosen }) => chosen)?.index ?? null,
    warning: warningOf(inspection),
    isHomePage: inspection.isHomePage,
  };
}
