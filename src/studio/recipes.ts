import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { InputError } from '../core/errors.ts';
import { exportHarvest, nameHarvest, writeAtomically } from '../index.ts';
import { type ZipChunk, zip } from '../internal.ts';
import type { HarvestKey, RunRequest } from './contract.ts';
import { linksOf } from './documents.ts';
import { sendFile } from './downloads.ts';
import { STORE_EXTENSION, stemOf } from './folder.ts';
import { launch } from './harvests.ts';
import { MOST, RECIPE_NAME, TOO_LARGE, type Upload } from './recipe-uploads.ts';
import { bodyOf, keyOf, RUN } from './requests.ts';
import type { Services } from './services.ts';
import { viewOf } from './views.ts';

/** Starts on a recipe's sample, always in a store of its own. */
async function startRecipe(services: Services, id: string, request: RunRequest): Promise<HarvestKey> {
  const { recipe, settings } = services.recipes.find(id);
  const name = await nameHarvest(settings);
  const taken = await readdir(services.folder.path);
  let file = name + STORE_EXTENSION;
  for (let copy = 2; taken.includes(file); copy++) file = `${name}-${copy}${STORE_EXTENSION}`;
  const title = recipe.file.replace(RECIPE_NAME, '');
  const { documents, definition } = recipe;
  await launch(services, { file, name }, definition, { ...request, title, documents, recipe: settings });
  return { file, name };
}

/** A harvest's recipe as a file. One that has wrappers beside it comes as a ZIP file of them all. */
async function sendRecipe(services: Services, key: HarvestKey): Promise<Response> {
  const { folder } = services;
  const { columns } = await viewOf(services, key);
  const scratch = await mkdtemp(join(tmpdir(), 'dredge-'));
  try {
    const [{ documents }, { manners, hours }] = [await linksOf(folder, key), await folder.preferences(key)];
    const notices: string[] = [];
    await exportHarvest(folder.storeOf(key), {
      harvest: key.name,
      saveRecipe: join(scratch, `${stemOf(key)}.yaml`),
      recipeColumns: Object.fromEntries(columns.map(({ column, title, hidden }) => [column, hidden ? null : title])),
      files: documents ? join(scratch, 'documents') : undefined,
      delay: manners.delay,
      hours,
      onNotice: (notice) => void notices.push(notice.replaceAll(scratch + sep, '')),
    });
    const names = await readdir(scratch);
    async function* pieces(): AsyncGenerator<ZipChunk> {
      for (const name of names) yield [name, await readFile(join(scratch, name))];
    }
    const [only] = names.length === 1 ? names : [];
    return await sendFile(only ?? `${stemOf(key)}.recipe.zip`, async (path) => {
      await writeAtomically(path, only ? await readFile(join(scratch, only)) : zip(pieces(), TOO_LARGE));
      return notices;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export function recipeRoutes(services: Services): Hono {
  const onError = (): never => {
    throw new InputError(TOO_LARGE);
  };
  return new Hono()
    .post('/recipes', bodyLimit({ maxSize: MOST.bytes, onError }), async (context) => {
      const uploads: Upload[] = [];
      for (const file of (await context.req.formData()).getAll('file'))
        if (typeof file !== 'string') uploads.push([file.name, new Uint8Array(await file.arrayBuffer())]);
      return context.json(await services.recipes.open(uploads));
    })
    .get('/recipes/:id', (context) => context.json(services.recipes.find(context.req.param('id')).recipe))
    .post('/recipes/:id', async (context) =>
      context.json(await startRecipe(services, context.req.param('id'), await bodyOf(context, RUN))),
    )
    .get('/harvests/:file/:name/recipe', (context) => sendRecipe(services, keyOf(context)));
}
