import { hash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { elementsByTag } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { isLink } from '../../identity/link.ts';
import type { Linked } from '../../store/linked.ts';
import { checkWritable, writeAtomically } from '../../tables/index.ts';

const DOCUMENT_TYPES = 'pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|csv|tsv|zip|tiff?|epub|djvu|mp3|mp4|wpd';
const DOCUMENT_EXTENSION = new RegExp(String.raw`\.(?:${DOCUMENT_TYPES})(?:$|[?&#;])`, 'i');
const DOWNLOAD_ADDRESS =
  /[/=?&_-](?:download|attachment|bitstream|(?:get|view|show)_?(?:file|doc|document|pdf)|pdf)(?:$|[/.=?&])/i;
/** Such as `PDF`, `Order (PDF, 2 MB)`, `order.docx` and `application/pdf`. */
const DOCUMENT_CAPTION = new RegExp(
  String.raw`(?:^|\s|/)pdf$|[([](?:${DOCUMENT_TYPES})\b|\w\.(?:${DOCUMENT_TYPES})\b`,
  'i',
);
const ADDRESS_ATTRIBUTES = { a: 'href', iframe: 'src', embed: 'src', object: 'data' };
const EXTENSIONS_BY_TYPE = new Map([
  ['application/pdf', '.pdf'],
  ['application/msword', '.doc'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', '.docx'],
  ['application/vnd.ms-excel', '.xls'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', '.xlsx'],
  ['image/tiff', '.tif'],
  ['application/zip', '.zip'],
  ['text/csv', '.csv'],
  ['text/plain', '.txt'],
]);
const LONGEST_STEM = 50;

function looksLikeDocument(url: string): boolean {
  const place = url.replace(/^\w+:\/\/[^/]+/, '');
  return DOCUMENT_EXTENSION.test(place) || DOWNLOAD_ADDRESS.test(place);
}

/** Whether a response is a web page rather than a document. */
export function isWebPage({ headers }: HttpResponse): boolean {
  return (
    /html/i.test(headers['content-type'] ?? 'html') && !/^\s*attachment/i.test(headers['content-disposition'] ?? '')
  );
}

/** The links of a row that lead to documents. The text of the link in `NAME_url` is in `NAME`. */
export function documentsInRow(values: Row): string[] {
  return Object.entries(values).flatMap(([column, value]) => {
    const captions = column.endsWith('_url') ? textsOf(values[column.slice(0, -'_url'.length)]) : [];
    const isNamed = captions.some((caption) => DOCUMENT_CAPTION.test(caption));
    return textsOf(value).filter((text) => isLink(text) && (isNamed || looksLikeDocument(text)));
  });
}

/** Whether the markup or the words of a link say that it leads to a document, whatever its address. */
function announcesDocument(element: Element): boolean {
  const words = [visibleText(element), attribute(element, 'title') ?? '', attribute(element, 'type') ?? ''];
  return attribute(element, 'download') !== null || words.some((text) => DOCUMENT_CAPTION.test(text));
}

/** The documents that a page links to or shows in a frame. */
export function documentsOnPage(page: Page): string[] {
  return Object.entries(ADDRESS_ATTRIBUTES).flatMap(([tag, name]) =>
    elementsByTag(page, tag).flatMap((element) => {
      const address = attribute(element, name)?.replace(/#.*/, '');
      const url = address && resolveLink(page, address);
      return url && isLink(url) && (looksLikeDocument(url) || announcesDocument(element)) ? url : [];
    }),
  );
}

function givenName({ headers, url }: HttpResponse): string {
  const stated = /filename\*?\s*=\s*(?:utf-8'\w*')?"?([^";]+)/i.exec(headers['content-disposition'] ?? '')?.[1];
  const name = stated ?? new URL(url).pathname;
  return new URLSearchParams(`name=${name.replaceAll('&', '%26')}`).get('name')?.split(/[/\\]/).at(-1) ?? '';
}

/**
 * A name that is safe on any system: the start of the file's hash, then the letters and digits of the site's name
 * for it. Only a document's extension is kept, so that no file is a program to be run by a click.
 */
export function safeName(response: HttpResponse, sha256: string): string {
  const given = givenName(response);
  const type = response.headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
  const own = new RegExp(String.raw`\.(?:${DOCUMENT_TYPES}|jpe?g|png|gif|xml|json)$`, 'i').exec(given)?.[0];
  const words = given.slice(0, given.length - (own?.length ?? 0)).match(/[\p{L}\p{N}]+/gu) ?? ['file'];
  const stem = Array.from(words.join('-')).slice(0, LONGEST_STEM).join('');
  return `${sha256.slice(0, 12)}-${stem}${own?.toLowerCase() ?? EXTENSIONS_BY_TYPE.get(type) ?? '.bin'}`;
}

export async function prepareFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}. Name another with --files.`);
  });
  await checkWritable(join(folder, 'file'));
}

export async function saveDocument(folder: string, response: HttpResponse): Promise<NonNullable<Linked['file']>> {
  const sha256 = hash('sha256', response.body);
  const name = safeName(response, sha256);
  await writeAtomically(join(folder, name), response.body);
  return { name, sha256, folder };
}

/** A document's bytes, if it is in the folder as it was downloaded. */
export async function readSaved(folder: string, { file }: Linked): Promise<Uint8Array | null> {
  const bytes = file && (await readFile(join(folder, basename(file.name))).catch(() => null));
  return bytes && hash('sha256', bytes) === file.sha256 ? bytes : null;
}
