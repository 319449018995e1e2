import type { Session, SessionOptions } from './contract.ts';

export type { CookieRecord, HostGate, SendOptions, Session, SessionOptions } from './contract.ts';

/** Opens a session with one site. It checks the options, and sends nothing until it is asked to. */
export async function createSession(options: SessionOptions): Promise<Session> {
  // The HTTP client takes a tenth of a second to load, which commands that work on files should not pay.
  const { openSession } = await import('./session.ts');
  return openSession(options);
}
