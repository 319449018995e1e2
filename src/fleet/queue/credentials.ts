import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '../../core/errors.ts';
import { withoutPasswords } from '../../core/passwords.ts';
import type { HarvestSettings } from '../../harvest/options.ts';
import { describeAddress } from '../../net/site.ts';

const ADVICE = 'Put them in a file that the workers can read, and name it with --cookie-file or --header-file.';

/** A job is stored where every user of the database can read it, so it may only name credentials. */
export function refuseCredentials({ url, cookies, headers }: HarvestSettings): void {
  if (cookies || headers)
    throw new InputError(`A job never holds credentials, as --cookie and --header would. ${ADVICE}`);
  const address = new URL(url);
  if (address.username || address.password || withoutPasswords(address.search) !== address.search) {
    throw new InputError(
      `A job never holds credentials, and ${describeAddress(address)} was given with some. ${ADVICE}`,
    );
  }
}

/** The `Name: value` lines of a file, without its empty lines and comments. */
export async function readHeaderFile(path: string): Promise<string[]> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new InputError(`Cannot read the header file ${path}: ${messageOf(error)}. Every worker needs it there.`);
  });
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  return lines.filter((line) => line !== '' && !line.startsWith('#'));
}
