import type { LoginOptions } from './browser/login.ts';

export type { LoginOptions };

/** Opens a site in a window for the user to log in, then saves that site's cookies in a file that only they can read. */
export async function login(url: string, options: LoginOptions): Promise<void> {
  // Commands that open no browser are spared its modules.
  const { saveLogin } = await import('./browser/login.ts');
  await saveLogin(url, options);
}
