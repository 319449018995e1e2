import { createHash } from 'node:crypto';
import { labelToName } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { attribute } from '../html/tree.ts';
import type { FormEntry } from './entry-list.ts';
import type { Form } from './form.ts';

/** What the URL standard escapes in form data, besides controls and non-ASCII text. */
const FORM_ESCAPES = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

/** The first encoding that the form accepts, or else its page's. */
export function encodingOf(form: Form): string {
  const labels = (attribute(form.element, 'accept-charset') ?? '').split(/[\s,]+/);
  const encoding = labels.map(labelToName).find(Boolean) ?? form.page.encoding;
  return /^(?:UTF-16|replacement)/.test(encoding) ? 'UTF-8' : encoding;
}

function withCrLf(text: string): string {
  return text.replace(/\r\n?|\n/g, '\r\n');
}

/** Bytes in an encoding, with `&#N;` for a character that it lacks. */
function bytesOf(text: string, encoding: string): Uint8Array {
  const escaped = percentEncodeAfterEncoding(encoding, text, '%');
  const bytes = escaped.replace(/%(..)/g, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

export function urlEncode(entries: FormEntry[], encoding: string): string {
  const encode = (text: string): string => percentEncodeAfterEncoding(encoding, withCrLf(text), FORM_ESCAPES, true);
  return entries.map(({ name, value }) => `${encode(name)}=${encode(value)}`).join('&');
}

function multipart(entries: FormEntry[], boundary: string): string {
  const parts = entries.map(({ name, value, isFile }) => {
    const quoted = withCrLf(name).replace(/[\r\n"]/g, encodeURIComponent);
    const file = isFile ? '; filename=""\r\nContent-Type: application/octet-stream' : '';
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"${file}\r\n\r\n${withCrLf(value)}\r\n`;
  });
  return `${parts.join('')}--${boundary}--\r\n`;
}

/** The body of a POST in the given `enctype`, with its content type. */
export function encodeBody(
  entries: FormEntry[],
  enctype: string,
  encoding: string,
): { body: Uint8Array; type: string } {
  if (enctype === 'multipart/form-data') {
    // No value can hold its own hash, and equal submissions stay equal.
    const boundary = `----Dredge${createHash('sha256').update(JSON.stringify(entries)).digest('hex').slice(0, 32)}`;
    return { body: bytesOf(multipart(entries, boundary), encoding), type: `${enctype}; boundary=${boundary}` };
  }
  if (enctype === 'text/plain') {
    const lines = entries.map(({ name, value }) => `${withCrLf(name)}=${withCrLf(value)}\r\n`);
    return { body: bytesOf(lines.join(''), encoding), type: enctype };
  }
  return { body: Buffer.from(urlEncode(entries, encoding)), type: 'application/x-www-form-urlencoded' };
}
