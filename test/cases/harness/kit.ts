// Everything that a case gets as `h`, except `h.plain`.
import { times } from './data.ts';
import type { Fields, Reply } from './site.ts';

export * from './data.ts';
export { box, esc, form, furnished, link, paged, select, table, tr } from './markup.ts';

export function json(value: unknown, type = 'application/json'): Reply {
  return { body: JSON.stringify(value), headers: { 'content-type': type } };
}

/** Writes pages in a single-byte encoding, and reads the forms that come back in it. */
export function charset(label: string) {
  // Without `stream`, Node 20 takes a short cut that is wrong for bytes 0x80 to 0x9f of windows-1252.
  const decoder = new TextDecoder(label);
  const alphabet = times(256, (byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  const byteOf = new Map(alphabet.map((character, byte) => [character, byte]));

  /** A character that the encoding lacks is written as a numeric reference. */
  function bytes(text: string): Buffer {
    const writable = text.replace(/./gsu, (one) => (byteOf.has(one) ? one : `&#${one.codePointAt(0)};`));
    return Buffer.from(Array.from(writable, (character) => byteOf.get(character) ?? 0));
  }

  /** Takes a posted body, or an address with a query. */
  function fields(sent: string): Fields {
    const inUtf8 = sent
      .replace(/^[^=]*?\?/, '')
      .replace(/%[89a-f][0-9a-f]/gi, (code) => encodeURIComponent(alphabet[Number(`0x${code.slice(1)}`)] ?? ''));
    return Object.fromEntries(new URLSearchParams(inUtf8));
  }

  return { bytes, fields };
}
