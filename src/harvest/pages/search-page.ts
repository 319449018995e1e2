import type { Field } from '../../core/query.ts';
import { chooseSearchForm, formsOf } from '../../forms/index.ts';
import { createSession } from '../../net/index.ts';
import type { HarvestSettings } from '../options.ts';
import { createClient } from '../site/http/client.ts';
import { enter } from '../site/http/entrance.ts';
import { createFormSearcher } from '../site/http/search.ts';
import { openSite, startLearning } from '../site/index.ts';
import { resolvePins } from '../site/settings.ts';
import { type Inspection, inspectPage } from './inspect.ts';

/** A search page as a harvest would come to it. */
export interface InspectedSearchPage extends Inspection {
  /** The form's fields once the pinned choices are made, where any are, or those that the page's scripts draw. */
  fields: Field[] | null;
}

/**
 * Goes to the search page as a harvest would: through terms that were accepted, and into a frame. It sends no search,
 * unless `browser` has it open the site with its scripts. Throws an Interruption at terms, a login or a block.
 */
export async function openSearchPage(settings: HarvestSettings): Promise<InspectedSearchPage> {
  const { url, form: number, set = {}, acceptTerms, browser } = settings;
  const session = await createSession(settings);
  try {
    const known = startLearning(null, undefined, { browser });
    const options = { session, url, known, form: number, pinned: {}, acceptTerms, onNotice() {} };
    const client = createClient(options);
    const start = await enter(client);
    const form =
      number === undefined ? chooseSearchForm(start.page) : formsOf(start.page).find(({ index }) => index === number);
    let fields: Field[] | null = null;
    if (browser) {
      const site = await openSite(options);
      await site.close();
      ({ fields } = site.outline);
    } else if (form && Object.keys(set).length > 0) {
      const searcher = createFormSearcher(client, start, form);
      fields = await searcher.fields((await resolvePins(set, searcher.fields, form)).fields);
    }
    const inspection = inspectPage(start.page, start.response.status);
    return { ...inspection, title: session.redact(inspection.title), fields };
  } finally {
    await session.close();
  }
}
