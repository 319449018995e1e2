import { Hono } from 'hono';
import { z } from 'zod';
import { Status } from '../core/errors.ts';
import { merge, type MergeInput, previewMerge } from '../index.ts';
import type { HarvestKey, HarvestView, MergePreview } from './contract.ts';
import { sendFile, TABLE_FORMATS } from './downloads.ts';
import { stemOf } from './folder.ts';
import { requireResting } from './harvests.ts';
import { bodyOf } from './requests.ts';
import type { Services } from './services.ts';
import { viewOf } from './views.ts';

const MERGE = z.object({ harvests: z.array(z.object({ file: z.string(), name: z.string() })).min(2) });
const DOWNLOAD = MERGE.extend({
  format: z.enum([...TABLE_FORMATS, 'methods.html']),
  map: z.array(z.object({ merged: z.string(), source: z.string(), column: z.string() })),
});

const hostOf = ({ definition }: HarvestView): string => new URL(definition.url).host.replace(/^www\./, '');

/** Ways to name harvests in the column `source`, the plainest first. The last tells any two apart. */
const NAMINGS: ((view: HarvestView) => string)[] = [
  (view) => view.title || hostOf(view),
  hostOf,
  (view) => `${view.title || hostOf(view)}${view.pins && ` (${view.pins})`}`,
  stemOf,
  (view) => `${stemOf(view)}/${view.name}`,
];

async function viewsOf(services: Services, keys: HarvestKey[]): Promise<HarvestView[]> {
  return Promise.all(keys.map((key) => viewOf(services, requireResting(services, key))));
}

/** Each harvest with the columns that its own table shows. */
function inputsOf({ folder }: Services, views: HarvestView[]): MergeInput[] {
  const naming = NAMINGS.find((nameOf) => new Set(views.map(nameOf)).size === views.length);
  return views.map((view) => ({
    store: folder.storeOf(view),
    harvest: view.name,
    name: naming?.(view),
    columns: view.columns.filter(({ hidden }) => !hidden).map(({ column, title }) => [column, title]),
  }));
}

/** One table of several harvests. */
export function mergingRoutes(services: Services): Hono {
  return new Hono()
    .post('/', async (context) => {
      const inputs = inputsOf(services, await viewsOf(services, (await bodyOf(context, MERGE)).harvests));
      const notices: string[] = [];
      const report = await previewMerge(inputs, { onNotice: (notice) => void notices.push(notice) });
      return context.json({ report, notices } satisfies MergePreview);
    })
    .post('/download', async (context) => {
      const { harvests, format, map } = await bodyOf(context, DOWNLOAD);
      const views = await viewsOf(services, harvests);
      const isPartial = format !== 'methods.html' && views.some(({ report }) => report?.status !== Status.done);
      return sendFile(`combined.${isPartial ? 'partial.' : ''}${format}`, async (path) => {
        const notices: string[] = [];
        const files = format === 'methods.html' ? { note: path, output: `${path}.csv` } : { output: path };
        await merge(inputsOf(services, views), { ...files, map, onNotice: (notice) => void notices.push(notice) });
        return notices;
      });
    });
}
