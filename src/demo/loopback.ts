import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../core/errors.ts';

/** A server that only this machine can reach. */
export interface LoopbackServer {
  url: string;
  close(): Promise<void>;
}

/** Serves on a port of this machine, or on any free one for 0. `what` names the service in a refusal. */
export async function serveOnLoopback(
  fetch: (request: Request) => Response | Promise<Response>,
  port: number,
  what: string,
): Promise<LoopbackServer> {
  const { createAdaptorServer } = await import('@hono/node-server');
  // By default it would replace the global Request and Response of the program that calls this.
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = inUse ? 'another program is using it' : messageOf(error);
    throw new InputError(`Cannot serve ${what} on port ${port}: ${cause}. Choose another with --port.`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
