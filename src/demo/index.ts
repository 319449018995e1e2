import { type LoopbackServer, serveOnLoopback } from './loopback.ts';
import { generateVessels } from './vessels.ts';

/** The demo site, while it is being served. Its address is that of its search form. */
export interface Demo extends LoopbackServer {
  /** How many records it holds. */
  records: number;
}

/** Serves a made-up register of vessels to this machine alone, on any free port unless one is given. */
export async function startDemo({ port = 0 }: { port?: number } = {}): Promise<Demo> {
  const { createDemoSite } = await import('./site.ts');
  const vessels = generateVessels();
  return { ...(await serveOnLoopback(createDemoSite(vessels).fetch, port, 'the demo')), records: vessels.length };
}
