import { Hono } from 'hono';
import { discardHeldRun, listRuns, verifyHarvest } from '../index.ts';
import { requireResting } from './harvests.ts';
import { keyOf } from './requests.ts';
import type { Services } from './services.ts';

/** A harvest's proof, and its runs. */
export function evidenceRoutes(services: Services): Hono {
  const { folder, runners } = services;
  return new Hono()
    .get('/proof', async (context) => {
      const key = requireResting(services, keyOf(context));
      return context.json(await verifyHarvest(folder.storeOf(key), { harvest: key.name }));
    })
    .get('/runs', async (context) => {
      const key = requireResting(services, keyOf(context));
      return context.json(await listRuns(folder.storeOf(key), key.name));
    })
    .post('/discard-held', async (context) => {
      const key = requireResting(services, keyOf(context));
      await folder.edit(key, () => discardHeldRun(folder.storeOf(key), key.name));
      runners.forget(key);
      return context.json(null);
    });
}
