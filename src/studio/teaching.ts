import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { formatWrapper, type Wrapper, writeAtomically } from '../index.ts';
import { loadTeaching, type Teaching } from '../internal.ts';
import type { TeachingPages, HarvestKey } from './contract.ts';
import { sendFile } from './downloads.ts';
import { stemOf } from './folder.ts';
import { editRecipe, requireResting } from './harvests.ts';
import { bodyOf, keyOf, PAGE_ID, TEACHING } from './requests.ts';
import type { Services } from './services.ts';

const TRY = z.object({ teaching: TEACHING, page: PAGE_ID });

async function wrapperFrom({ folder }: Services, key: HarvestKey, teaching: Teaching): Promise<Wrapper> {
  const { learnFromPointing } = await loadTeaching();
  return (await folder.read(key, (stored) => learnFromPointing(stored, teaching))).wrapper;
}

/** Reads a harvest's stored pages again with what was taught, or for null, as Dredge reads them by itself. */
async function apply(services: Services, key: HarvestKey, teaching: Teaching | null): Promise<void> {
  const { held, run = 1 } = (await services.folder.find(requireResting(services, key)))?.report ?? {};
  // It would be applied to the held run, and not to the table.
  if (held && run > 1)
    throw new InputError('A refresh is held back. Go back to the table, and accept or discard it first.');
  const { columns, untaughtColumns, teaching: earlier } = await services.folder.preferences(key);
  await editRecipe(services, key, { wrapper: teaching && (await wrapperFrom(services, key, teaching)) });
  const untaught = earlier ? untaughtColumns : columns;
  // A column that was hidden before may be just what has now been asked for.
  const taught = columns.map((choice) => ({
    ...choice,
    hidden: choice.hidden && Boolean(earlier?.columns.includes(choice.column)),
  }));
  await services.folder.remember(key, { teaching, columns: teaching ? taught : untaught, untaughtColumns: untaught });
}

/** Teaching a wrapper on a harvest's stored pages. */
export function teachingRoutes(services: Services): Hono {
  const { folder } = services;
  return new Hono()
    .get('/', async (context) => {
      const key = keyOf(context);
      const pages = await folder.read(key, (await loadTeaching()).resultPagesOf);
      return context.json({ pages, teaching: (await folder.preferences(key)).teaching } satisfies TeachingPages);
    })
    .post('/try', async (context) => {
      const { teaching, page } = await bodyOf(context, TRY);
      const { learnFromPointing, tryWrapper } = await loadTeaching();
      const trial = await folder.read(keyOf(context), async (stored) =>
        tryWrapper(stored, await learnFromPointing(stored, teaching), [page]),
      );
      return context.json(trial);
    })
    .post('/apply', async (context) => {
      await apply(services, keyOf(context), await bodyOf(context, TEACHING.nullable()));
      return context.json(null);
    })
    .post('/wrapper', async (context) => {
      const key = keyOf(context);
      const wrapper = await wrapperFrom(services, key, await bodyOf(context, TEACHING));
      return sendFile(`${stemOf(key)}.wrapper.json`, async (path) => {
        await writeAtomically(path, formatWrapper(wrapper));
        return [];
      });
    });
}
