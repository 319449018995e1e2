import { InputError } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import { withoutSession } from '../../identity/link.ts';
import type { OpenSite, SiteOptions } from './contract.ts';
import { jsonAt, openJsonAddress, openSavedEndpoint } from './endpoint/open.ts';
import { createClient } from './http/client.ts';
import { enter } from './http/entrance.ts';
import { openOverHttp } from './http/open.ts';
import { describeChoice, NO_FORM } from './http/subject.ts';
import { noteDecision, noteSite } from './knowledge.ts';

export type { OpenSite, SiteOptions } from './contract.ts';
export { type Learner, startLearning } from './knowledge.ts';
export { fieldNamed, resolveSettings } from './settings.ts';

/** Opens a site that needs its scripts. `reason` says why, as a sentence. `start` is its first page, if at hand. */
async function handOver(options: SiteOptions, reason: string, start?: HttpResponse): Promise<OpenSite> {
  const { openInBrowser } = await import('./browser/open.ts');
  options.onNotice(`${reason} Opening it in a browser.`);
  return openInBrowser(options, start);
}

/** Reads over plain HTTP, and goes on in a browser if the site begins to draw its results by script. */
function withHandOver(http: OpenSite, options: SiteOptions): OpenSite {
  let scripted: OpenSite | null = null;
  return {
    ...http,
    fields: (partial) => (scripted ?? http).fields(partial),
    async read(query, cursor) {
      const reading = await (scripted ?? http).read(query, cursor);
      if (scripted || !reading.needsScripts) return reading;
      try {
        scripted = await handOver(options, 'The site has begun to draw its results by script.');
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { ...reading, answer: { ...reading.answer, message: error.message } };
      }
      return scripted.read(query, cursor && { page: cursor.page });
    },
    close: async () => scripted?.close(),
  };
}

/**
 * Opens the site at an address as something to query: by its form, as a listing, as JSON, or in a browser. It may run the
 * default query already, and then serves that page to the first `read` at no cost.
 */
export async function openSite(given: SiteOptions): Promise<OpenSite> {
  const { known } = given;
  // A page whose own controls were taken before is not searched by the site's box now.
  const wasFormless = known.site.reached !== 'http' && known.site.decisions.form?.taken === NO_FORM.taken;
  const options = { ...given, form: given.form ?? known.overrides?.form ?? (wasFormless ? 'none' : undefined) };
  const { reached, subject, pages } = known.site;
  // The site may have changed since the last run, and its first list shows these again.
  if (!options.isResumed) noteSite(known, { links: null, pages: { ...pages, answerTitle: null } });
  if (reached === 'browser') return handOver(options, 'The site needed its scripts before.');

  const client = createClient(options);
  const start = await enter(client);
  noteSite(known, { entry: withoutSession(start.page.url) });
  const saved = await openSavedEndpoint(options, start.page, async () =>
    (await import('./browser/open.ts')).relearnEndpoint(options),
  );
  if (saved) return saved;
  if (reached === 'endpoint' && subject !== 'json')
    return handOver(options, 'The endpoint behind the page must be learned anew.', start.response);
  if (known.overrides?.browser) return handOver(options, 'You asked for the page with its scripts.', start.response);
  const json = await jsonAt(start, options);
  if (json) return openJsonAddress(options, json);
  let opened = await openOverHttp(client, start);
  if ('reason' in opened && opened.otherwise) {
    try {
      const scripted = await handOver({ ...options, form: 'none' }, opened.reason, start.response);
      noteDecision(known, 'form', { ...NO_FORM, rivals: opened.rivals ?? [] });
      options.onNotice(`Taking the list that the page draws. ${describeChoice(known)}`);
      return scripted;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      options.onNotice(`${error.message} Going on with the site's search box.`);
      opened = await opened.otherwise();
    }
  }
  return 'reason' in opened ? handOver(options, opened.reason, start.response) : withHandOver(opened, options);
}
