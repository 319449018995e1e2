import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { loadLandmarks } from '../internal.ts';
import type { HarvestKey } from './contract.ts';
import { STORED_PAGE_POLICY } from './guard.ts';
import { continueHarvest, discardSample, startHarvest, viewOf, type Workshop } from './harvests.ts';
import { bodyOf, FORM, keyOf } from './requests.ts';
import { visitingSettings } from './runners.ts';

const CHOICE = z.object({
  form: FORM.optional(),
  list: z.union([z.int().positive(), z.literal('auto')]).optional(),
  next: z.string().min(1).optional(),
});

/** Takes another form, list or pager. Another form asks other questions, so it makes a harvest of its own. */
async function take(
  workshop: Workshop,
  key: HarvestKey,
  { form, ...choice }: z.output<typeof CHOICE>,
): Promise<HarvestKey> {
  const { definition, manners, title } = await viewOf(workshop, key);
  if (form === undefined) {
    await continueHarvest(workshop, key, { ...manners, ...choice });
    return key;
  }
  const last = workshop.runners.of(key);
  const { url } = last?.definition ?? definition;
  const other = await startHarvest(workshop, {
    ...manners,
    cookie: last?.request.cookie ?? workshop.cookies.get(url),
    url,
    title,
    form,
  });
  if (other.name !== key.name) await discardSample(workshop, key);
  return other;
}

/** The form, list and pager that a harvest has taken, on their pages, and taking others. */
export function readingRoutes(workshop: Workshop): Hono {
  const { folder, runners, demo } = workshop;
  /** The search page that was last fetched. No store keeps one. */
  let searchPage: { name: string; markup: string } | undefined;
  const landmarksOf = async (key: HarvestKey) => (await loadLandmarks()).readLandmarks(folder.storeOf(key), key.name);
  return new Hono()
    .get('/', async (context) => context.json(await landmarksOf(keyOf(context))))
    .post('/', async (context) => context.json(await take(workshop, keyOf(context), await bodyOf(context, CHOICE))))
    .post('/forms', async (context) => {
      const key = keyOf(context);
      const { definition, manners } = await viewOf(workshop, key);
      const last = runners.of(key);
      const { url } = last?.definition ?? definition;
      runners.requireFree(url);
      if ((await folder.preferences(key)).demo) await demo.serve(url);
      const { delay, contact, cookies } = visitingSettings({
        ...manners,
        cookie: last?.request.cookie ?? workshop.cookies.get(url),
      });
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
