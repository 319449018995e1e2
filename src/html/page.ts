import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniff from 'html-encoding-sniffer';

/** A page as text. Its tree is built when `documentOf` first asks for it. */
export interface Page {
  readonly url: string;
  readonly source: string;
  /** The encoding that the bytes were in, which its forms submit in too. */
  readonly encoding: string;
}

/** The sniffer reads the first 1,024 bytes, but a browser also obeys a `<meta>` that comes after a long style sheet. */
function fromDeclaration(bytes: Uint8Array): Uint8Array {
  const text = legacyHookDecode(bytes, 'windows-1252');
  return bytes.subarray(Math.max(0, text.search(/<meta\s[^<>]*charset/i)));
}

function encodingOf(bytes: Uint8Array, contentType?: string): string {
  let defaultEncoding = isUtf8(bytes) ? 'UTF-8' : 'windows-1252';
  const transportLayerEncodingLabel = contentType?.match(/charset\s*=\s*["']?([^"';\s]+)/i)?.[1];
  try {
    if (defaultEncoding !== 'UTF-8') defaultEncoding = sniff(fromDeclaration(bytes), { defaultEncoding });
    return sniff(bytes, { transportLayerEncodingLabel, defaultEncoding });
  } catch {
    // The sniffer throws on `<meta content="text/html; charset">`, which names no encoding.
    return defaultEncoding;
  }
}

/** Reads bytes as a browser would. */
export function decodePage(bytes: Uint8Array, url: string, contentType?: string): Page {
  const encoding = encodingOf(bytes, contentType);
  return { url, source: legacyHookDecode(bytes, encoding), encoding };
}

/** A page from markup that is already text. */
export function pageFromText(source: string, url: string): Page {
  return { url, source, encoding: 'UTF-8' };
}
