import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../core/errors.ts';
import { generateVessels } from './vessels.ts';

/** The demo site, while it is being served. */
export interface Demo {
  /** The address of its search form. */
  url: string;
  /** How many records it holds. */
  records: number;
  close(): Promise<void>;
}

/** Serves a made-up register of vessels to this machine alone, on any free port unless one is given. */
export async function startDemo({ port = 0 }: { port?: number } = {}): Promise<Demo> {
  const [{ createAdaptorServer }, { createSite }] = await Promise.all([
    import('@hono/node-server'),
    import('./site.ts'),
  ]);
  const vessels = generateVessels();
  // By default it would replace the global Request and Response of the program that calls this.
  const server = createAdaptorServer({ fetch: createSite(vessels).fetch, overrideGlobalObjects: false }) as Server;
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = inUse ? 'another program is using it' : messageOf(error);
    throw new InputError(`Cannot serve the demo on port ${port}: ${cause}. Choose another with --port.`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    records: vessels.length,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
