import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '../../core/errors.ts';
import { keysIn } from '../../core/secrets/addresses.ts';
import type { HarvestSettings } from '../../harvest/options.ts';
import { describeAddress } from '../../net/site.ts';

const ADVICE = 'Put them in a file that the workers can read, and name it with --cookie-file or --header-file.';

/** A job is stored where every user of the database can read it, so it may only name credentials. */
export function refuseCredentials({ url, cookies, headers }: HarvestSettings): void {
  if (cookies || headers)
    throw new InputError(`A job never holds credentials, as --cookie and --header would. ${ADVICE}`);
  const address = new URL(url);
  const [key] = keysIn(url);
  if (key) {
    throw new InputError(
      `A job never holds credentials, and ${describeAddress(address)} was given with "${key.name}". Leave that out ` +
        `of the address, write the line ?${key.name}=VALUE in a file that the workers can read, and name it with --header-file.`,
    );
  }
  if (address.username || address.password) {
    throw new InputError(
      `A job never holds credentials, and ${describeAddress(address)} was given with some. ${ADVICE}`,
    );
  }
}

/** What a header file gives a site: its `Name: value` lines as headers, and its `?name=value` lines in the address. */
export async function readHeaderFile(path: string, address: string): Promise<{ url: string; headers: string[] }> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new InputError(`Cannot read the header file ${path}: ${messageOf(error)}. Every worker needs it there.`);
  });
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const url = new URL(address);
  const parameters = [url.search, ...lines].filter((line) => line.startsWith('?')).map((line) => line.slice(1));
  url.search = parameters.join('&');
  return { url: url.href, headers: lines.filter((line) => /^[^#?]/.test(line)) };
}
