import { type Context, Hono } from 'hono';
import { InputError, messageOf } from '../core/errors.ts';
import type { StoredHarvest } from '../index.ts';
import { inertPage, readHistory } from '../internal.ts';
import { columnTypeRoutes } from './column-types.ts';
import type { HarvestKey, PageFacts, RowWindow } from './contract.ts';
import { linksOf } from './documents.ts';
import { DOWNLOAD, download } from './downloads.ts';
import { evidenceRoutes } from './evidence.ts';
import { type Finder, findingRoutes } from './finding.ts';
import { STORED_PAGE_POLICY } from './guard.ts';
import {
  chooseColumns,
  continueHarvest,
  deleteHarvest,
  discardSample,
  renameHarvest,
  startHarvest,
} from './harvests.ts';
import { mergingRoutes } from './merging.ts';
import { readingRoutes } from './reading.ts';
import { recipeRoutes } from './recipes.ts';
import { bodyOf, checked, COLUMNS, COOKIE, keyOf, NEW_HARVEST, PAGE_ID, RUN, TITLE, WINDOW } from './requests.ts';
import { readSearchPage } from './search-page.ts';
import { createRowSelector } from './tables.ts';
import { teachingRoutes } from './teaching.ts';
import type { Services } from './services.ts';
import { fieldsOf, listingOf, NotFoundError, viewOf } from './views.ts';

/** Starting, following and steering a harvest. */
function runRoutes(services: Services): Hono {
  const viewing =
    (act: (key: HarvestKey, context: Context) => Promise<void> | undefined) => async (context: Context) => {
      await act(keyOf(context), context);
      return context.json(await viewOf(services, keyOf(context)));
    };
  return new Hono()
    .get('/', async (context) => context.json(await viewOf(services, keyOf(context))))
    .post(
      '/run',
      viewing(async (key, context) => continueHarvest(services, key, await bodyOf(context, RUN))),
    )
    .post(
      '/pause',
      viewing((key) => services.runners.of(key)?.halt('paused')),
    )
    .post(
      '/stop',
      viewing((key) => services.runners.of(key)?.halt('idle')),
    )
    .post(
      '/columns',
      viewing(async (key, context) => chooseColumns(services, key, await bodyOf(context, COLUMNS))),
    )
    .post(
      '/title',
      viewing(async (key, context) => renameHarvest(services, key, (await bodyOf(context, TITLE)).title)),
    )
    .get('/fields', async (context) => context.json(await fieldsOf(services, keyOf(context))))
    .post('/discard', async (context) => context.json({ url: await discardSample(services, keyOf(context)) }))
    .post('/delete', async (context) => {
      await deleteHarvest(services, keyOf(context));
      return context.json(null);
    });
}

/** Reading what a harvest has stored. */
function storeRoutes(services: Services): Hono {
  const { folder } = services;
  const selectRows = createRowSelector(folder);
  const pageOf = (context: Context): ReturnType<StoredHarvest['page']> =>
    folder.read(keyOf(context), (harvest) => harvest.page(checked(PAGE_ID, context.req.param('page'))));
  return new Hono()
    .get('/history', async (context) => {
      const key = keyOf(context);
      const { report } = (await folder.find(key)) ?? {};
      return context.json(await readHistory(folder.storeOf(key), key.name, report?.held ? report.run : undefined));
    })
    .get('/links', async (context) => context.json(await linksOf(folder, keyOf(context))))
    .get('/rows', async (context) => {
      const { offset, count, ...selection } = checked(WINDOW, context.req.query());
      const { rows, further } = await selectRows(keyOf(context), selection);
      return context.json({
        total: rows.length,
        offset,
        rows: rows.slice(offset, offset + count),
        further,
      } satisfies RowWindow);
    })
    .get('/download', (context) =>
      download(services, selectRows, keyOf(context), checked(DOWNLOAD, context.req.query())),
    )
    .get('/pages/:page', async (context) => {
      const { id, answer, query, pageNumber, fetchedAt, sightings } = await pageOf(context);
      const records = sightings.map(({ values, start, end }) => ({ values, start, end }));
      return context.json({ id, url: answer.url ?? null, query, pageNumber, fetchedAt, records } satisfies PageFacts);
    })
    .get('/pages/:page/view', async (context) => {
      const { response } = await pageOf(context);
      context.header('content-security-policy', STORED_PAGE_POLICY);
      return context.html(response ? inertPage(response) : 'This page was not kept.');
    });
}

function statusOf(error: Error): 400 | 404 | 500 {
  if (error instanceof NotFoundError) return 404;
  return error instanceof InputError ? 400 : 500;
}

/** What the app asks of the server. A failure comes back as `{ message }`, in words for the user. */
export function createApi(services: Services, finder: Finder): Hono {
  return new Hono()
    .onError((error, context) => context.json({ message: messageOf(error) }, statusOf(error)))
    .post('/demo', async (context) => context.json({ url: await services.demo.serve() }))
    .post('/cookie', async (context) => {
      const { url, cookie } = await bodyOf(context, COOKIE);
      if (cookie !== undefined) services.cookies.set(url, cookie);
      return context.json(services.cookies.get(url) ?? '');
    })
    .post('/forms', async (context) =>
      context.json(await readSearchPage(services.runners, await bodyOf(context, NEW_HARVEST))),
    )
    .get('/harvests', async (context) => context.json(await listingOf(services)))
    .post('/harvests', async (context) =>
      context.json(await startHarvest(services, await bodyOf(context, NEW_HARVEST))),
    )
    .route('/find', findingRoutes(finder))
    .route('/merge', mergingRoutes(services))
    .route('/', recipeRoutes(services))
    .route('/harvests/:file/:name', evidenceRoutes(services))
    .route('/harvests/:file/:name', columnTypeRoutes(services))
    .route('/harvests/:file/:name/reading', readingRoutes(services))
    .route('/harvests/:file/:name', runRoutes(services))
    .route('/harvests/:file/:name', storeRoutes(services))
    .route('/harvests/:file/:name/teaching', teachingRoutes(services));
}
