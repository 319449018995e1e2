import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { loadLandmarks } from '../internal.ts';
import type { HarvestKey } from './contract.ts';
import { STORED_PAGE_POLICY } from './guard.ts';
import { accessTo, continueHarvest, discardSample, startHarvest } from './harvests.ts';
import { bodyOf, FORM, keyOf } from './requests.ts';
import { visitingSettings } from './runners.ts';
import type { Services } from './services.ts';
import { viewOf } from './views.ts';

const CHOICE = z.object({
  form: FORM.optional(),
  list: z.union([z.int().positive(), z.literal('auto')]).optional(),
  next: z.string().min(1).optional(),
});

/** Takes another form, list or pager. Another form asks other questions, so it makes a harvest of its own. */
async function take(
  services: Services,
  key: HarvestKey,
  { form, ...choice }: z.output<typeof CHOICE>,
): Promise<HarvestKey> {
  const view = await viewOf(services, key);
  const { manners, title, erased } = view;
  if (form === undefined) {
    await continueHarvest(services, key, { ...manners, ...choice });
    return key;
  }
  const access = accessTo(services, view);
  if ((await services.folder.preferences(key)).demo) await services.demo.serve(access.url);
  const other = await startHarvest(services, { ...manners, ...access, title, erased, form });
  if (other.name !== key.name) await discardSample(services, key);
  return other;
}

/** The form, list and pager that a harvest has taken, on their pages, and taking others. */
export function readingRoutes(services: Services): Hono {
  const { folder, runners, demo } = services;
  /** The search page that was last fetched. No store keeps one. */
  let searchPage: { name: string; markup: string } | undefined;
  const landmarksOf = async (key: HarvestKey) => (await loadLandmarks()).readLandmarks(folder.storeOf(key), key.name);
  return new Hono()
    .get('/', async (context) => context.json(await landmarksOf(keyOf(context))))
    .post('/', async (context) => context.json(await take(services, keyOf(context), await bodyOf(context, CHOICE))))
    .post('/forms', async (context) => {
      const key = keyOf(context);
      const view = await viewOf(services, key);
      const { url, cookie } = accessTo(services, view);
      runners.requireFree(url);
      if ((await folder.preferences(key)).demo) await demo.serve(url);
      const { delay, contact, cookies } = visitingSettings({ ...view.manners, cookie });
      const { taken } = (await landmarksOf(key)).form;
      const { fetchFormLandmarks } = await loadLandmarks();
      const { markup, options } = await fetchFormLandmarks({ url, delay, contact, cookies }, taken);
      searchPage = { name: key.name, markup };
      return context.json(options);
    })
    .get('/forms/view', (context) => {
      if (searchPage?.name !== keyOf(context).name) throw new InputError('The search page has not been fetched.');
      context.header('content-security-policy', STORED_PAGE_POLICY);
      return context.html(searchPage.markup);
    });
}
