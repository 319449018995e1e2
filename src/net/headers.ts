import { InputError } from '../core/errors.ts';
import { RELEASE } from '../core/release.ts';
import { PRODUCT } from './robots.ts';

/** What Node can put in a header: no line breaks or other controls, and nothing beyond Latin-1. */
const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;
const HEADER_LINE = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:(.*)$/s;

/** Headers that describe one message or connection. A list copied from a browser has them, and they are left out. */
const MANAGED_HEADER =
  /^(?:host|connection|keep-alive|upgrade|te|expect|transfer-encoding|accept-encoding|content-(?:length|type))$/;

// No message here repeats what the user typed, because that may be a password.

/** Reads `Name: value` lines, giving lower-case names. */
export function parseHeaders(lines: string[]): [name: string, value: string][] {
  const headers = lines.map((line, index): [string, string] => {
    const [, name, value = ''] = HEADER_LINE.exec(line) ?? [];
    if (name && HEADER_VALUE.test(value.trim())) return [name.toLowerCase(), value.trim()];
    throw new InputError(`Header ${index + 1} cannot be sent. Write it on one line, as "Name: value".`);
  });
  return headers.filter(([name]) => !MANAGED_HEADER.test(name));
}

/** Reads `NAME=VALUE; NAME=VALUE`, also with the `Cookie:` that comes along when it is copied from a browser. */
export function parseCookies(text: string): [name: string, value: string][] {
  const pairs = text.replace(/^\s*cookie\s*:/i, '').split(';');
  return pairs
    .map((pair) => pair.trim())
    .filter(Boolean)
    .map((pair) => {
      const equals = pair.indexOf('=');
      if (equals > 0 && !/[^\P{Cc}\t]/u.test(pair))
        return [pair.slice(0, equals).trim(), pair.slice(equals + 1).trim()];
      throw new InputError('A cookie cannot be sent. Write it on one line, as "NAME=VALUE", with ";" between several.');
    });
}

/** Says what Dredge is, and who runs it. */
export function userAgent(contact: string | undefined): string {
  if (contact && !HEADER_VALUE.test(contact)) {
    throw new InputError('The contact cannot be sent in a header. Give an e-mail or web address in Latin letters.');
  }
  return `${PRODUCT}/${RELEASE} (search form harvester${contact ? `; ${contact.trim()}` : ''})`;
}
