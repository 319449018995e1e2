import { isAscii, isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { withEmails } from './emails.ts';

/** A page as text. Its tree is built when `documentOf` first asks for it. */
export interface Page {
  readonly url: string;
  readonly source: string;
  /** The encoding that the bytes were in, which its forms submit in too. */
  readonly encoding: string;
  /** Rules of its linked style sheets, which count as those of its style elements do. */
  readonly linkedRules?: string;
}

function charsetOf(contentType = 'text/html'): string | undefined {
  try {
    return new MIMEType(contentType).params.get('charset') ?? undefined;
  } catch {
    // A browser passes over a type that it cannot parse.
    return undefined;
  }
}

/** Reads bytes as a browser would. */
export function decodePage(bytes: Uint8Array, url: string, contentType?: string): Page {
  // Plain ASCII is no sign of UTF-8: a browser takes it for windows-1252, and submits its forms in that.
  const showsUtf8 = isUtf8(bytes) && !isAscii(bytes);
  const encoding = getEncoding(bytes, {
    transportLayerEncodingLabel: charsetOf(contentType),
    defaultEncoding: showsUtf8 ? 'UTF-8' : 'windows-1252',
    // A browser also obeys a `<meta>` that comes after a long style sheet.
    maxBytes: showsUtf8 ? undefined : bytes.length,
  });
  return { url, source: withEmails(legacyHookDecode(bytes, encoding)), encoding };
}

/** Reads an answer to a script. JSON is UTF-8 whatever its label says, so the label counts only for bytes that are not. */
export function decodeData(bytes: Uint8Array, contentType?: string): string {
  return decodePage(bytes, '', isUtf8(bytes) ? 'application/json; charset=utf-8' : contentType).source;
}

/** A page from markup that is already text. */
export function pageFromText(source: string, url: string): Page {
  return { url, source, encoding: 'UTF-8' };
}
