import { randomBytes } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Hono } from 'hono';
import { DredgeError, InputError } from '../core/errors.ts';
import { serveOnLoopback } from '../internal.ts';
import { createApi } from './api.ts';
import { createDemoSite } from './demo-site.ts';
import { createFinder } from './finding.ts';
import { openFolder } from './folder.ts';
import { guard } from './guard.ts';
import { createOpenedRecipes } from './recipe-uploads.ts';
import { createRunners } from './runners.ts';

const TOKEN_BYTES = 16;
/** The same place whether this file runs from `src/` or from `dist/`. */
const BUILT_APP = new URL('../../dist/studio/app/', import.meta.url);
const APP_FILES = [
  { path: '/', file: 'index.html', type: 'text/html' },
  { path: '/app.js', file: 'app.js', type: 'text/javascript' },
  { path: '/app.css', file: 'app.css', type: 'text/css' },
];

/** The studio, while it is being served. */
export interface Studio {
  /** The address to open. It holds the token. */
  url: string;
  /** Stops the harvests that are running in good order, and then the server. */
  close(): Promise<void>;
}

async function appRoutes(): Promise<[path: string, respond: () => Response][]> {
  return Promise.all(
    APP_FILES.map(async ({ path, file, type }) => {
      const content = await readFile(new URL(file, BUILT_APP), 'utf8').catch((cause: unknown) => {
        throw new DredgeError('The studio’s app has not been built. Run `npm run build`.', undefined, { cause });
      });
      return [path, () => new Response(content, { headers: { 'content-type': `${type}; charset=utf-8` } })];
    }),
  );
}

/** Serves the studio for the stores in a folder, to this machine alone, on any free port unless one is given. */
export async function startStudio({
  folder = '.',
  port = 0,
}: {
  folder?: string;
  port?: number;
} = {}): Promise<Studio> {
  if (!(await stat(folder).catch(() => null))?.isDirectory()) {
    throw new InputError(`${folder} is not a folder. Name the folder that holds your harvests, or none for this one.`);
  }
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const services = {
    folder: openFolder(resolve(folder)),
    runners: createRunners(),
    demo: createDemoSite(),
    recipes: createOpenedRecipes(),
    cookies: new Map<string, string>(),
  };
  const finder = createFinder(services.runners);
  const site = new Hono()
    .use(guard(token))
    .get(`/${token}`, (context) => context.redirect(`/${token}/`))
    .route(`/${token}/api`, createApi(services, finder));
  for (const [path, respond] of await appRoutes()) site.get(`/${token}${path}`, respond);

  const server = await serveOnLoopback(site.fetch, port, 'the studio');
  return {
    url: `${server.url}${token}/`,
    async close() {
      await server.close();
      await Promise.all(services.runners.all().map((run) => run.halt('idle')));
      await Promise.all([finder.stop(), services.recipes.close()]);
      await services.demo.close();
    },
  };
}
