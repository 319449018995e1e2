import { Hono } from 'hono';
import { z } from 'zod';
import { messageOf } from '../core/errors.ts';
import { find, type FindResult } from '../index.ts';
import type { FindRequest, FindView } from './contract.ts';
import { bodyOf, MANNERS } from './requests.ts';
import type { Runners } from './runners.ts';
import { addressOf } from './search-page.ts';

const FIND = MANNERS.extend({ url: z.string(), about: z.string().optional() }) satisfies z.ZodType<FindRequest>;

/** Looks through sites for their databases, one site at a time. The last look at each is kept, to come back to. */
export interface Finder {
  start(request: FindRequest): Promise<void>;
  /** The look at the site that was typed in this way, or null if there has been none. */
  viewOf(url: string): FindView | null;
  /** Ends the look that is under way. What it has found stays. */
  stop(): Promise<void>;
}

interface Look extends Omit<FindView, 'result'> {
  /** Ranking takes time, so it is done only for someone who looks. */
  result: () => FindResult | null;
}

export function createFinder(runners: Runners): Finder {
  const looks = new Map<string, Look>();
  let current: { controller: AbortController; ended: Promise<void> } | undefined;

  async function stop(): Promise<void> {
    current?.controller.abort();
    await current?.ended;
  }

  async function work(look: Look, url: string, request: FindRequest, signal: AbortSignal): Promise<void> {
    const { about, delay, maxRequests, contact } = request;
    try {
      const onProgress = (soFar: Look['result']): void => void (look.result = soFar);
      const result = await find(url, { about, delay, maxRequests, contact: contact || undefined, signal, onProgress });
      look.result = () => result;
    } catch (error) {
      look.failure = messageOf(error);
    }
    look.isRunning = false;
  }

  return {
    stop,
    async start(request) {
      const url = await addressOf(request);
      runners.requireFree(url);
      const look: Look = { isRunning: true, failure: null, result: () => null };
      looks.set(request.url, look);
      const [before, controller] = [stop(), new AbortController()];
      current = { controller, ended: before.then(() => work(look, url, request, controller.signal)) };
    },
    viewOf(url) {
      const look = looks.get(url);
      return look ? { ...look, result: look.result() } : null;
    },
  };
}

export function findingRoutes(finder: Finder): Hono {
  return new Hono()
    .get('/', (context) => context.json(finder.viewOf(context.req.query('url') ?? '')))
    .post('/', async (context) => {
      await finder.start(await bodyOf(context, FIND));
      return context.json(null);
    })
    .post('/stop', async (context) => {
      await finder.stop();
      return context.json(null);
    });
}
