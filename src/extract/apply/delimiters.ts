import { decodeHTML, decodeHTMLAttribute } from 'entities';
import type { Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import type { Extent } from '../../html/tree.ts';
import type { PageRows } from '../template.ts';
import type { DelimitedField, Delimiters } from '../wrapper.ts';
import { absoluteLink } from './cut.ts';
import { looksLike } from '../drift.ts';
import { namesList } from '../wording.ts';

/** A value with one of these in it has run on past a delimiter that is gone. */
const STRUCTURE = /<\/?(?:t[dhr]|table|li|[uod]l|d[td]|div|h[1-6]|script|body)\b/i;

/** The strings of a delimiter wrapper, without what it knows of the values. */
export type Pattern = Pick<Delimiters, 'head' | 'tail' | 'open' | 'close'> & {
  fields: { left: string; right: string }[];
};

/** The position just after a delimiter, or -1. One that the wrapper does not have is passed at once. */
export function skipPast(source: string, delimiter: string | undefined, from: number): number {
  if (delimiter === undefined || from < 0) return from;
  const position = source.indexOf(delimiter, from);
  return position < 0 ? -1 : position + delimiter.length;
}

/** The position of a delimiter, which may overlap with the one that follows it. */
export function skipTo(source: string, delimiter: string | undefined, from: number): number {
  return delimiter === undefined || from < 0 ? from : source.indexOf(delimiter, from);
}

/** Where each record's values stand in a source. The last record is short if a delimiter of it is missing. */
export function scan(source: string, { head, tail, open, close, fields }: Pattern): Extent[][] {
  const records: Extent[][] = [];
  let position = skipPast(source, head, 0);
  let end = -1;
  while (position >= 0) {
    if (end < position) end = tail === undefined ? Infinity : source.indexOf(tail, position);
    if (end < 0) end = Infinity;
    position = skipTo(source, fields[0]?.left, skipTo(source, open, position));
    if (position < 0 || position >= end) break;
    const record: Extent[] = [];
    records.push(record);
    for (const { left, right } of fields) {
      const start = skipPast(source, left, position);
      position = skipTo(source, right, start);
      if (position < 0) return records;
      record.push({ start, end: position });
    }
    position = skipTo(source, close, position);
  }
  return records;
}

function textOf(markup: string): string {
  return collapse(
    decodeHTML(markup.replace(/<(?:br|\/?p|\/?t[dhr]|\/?div|\/?li)\b[^<>]*>/gi, ' ').replace(/<[a-z/!][^<>]*>/gi, '')),
  );
}

function valueAt(page: Page, { start, end }: Extent, { spelling, base }: DelimitedField): string | null {
  const written = page.source.slice(start, end);
  if (!spelling) return textOf(written) || null;
  if (spelling === 'source') return written.trim() || null;
  const value = collapse(decodeHTMLAttribute(written));
  return (spelling === 'absolute' ? absoluteLink(page, value, base) : value) || null;
}

function sightingOf(page: Page, record: Extent[], fields: DelimitedField[]): Sighting {
  const texts = fields.map((field, index) => (record[index] ? valueAt(page, record[index], field) : null));
  const link = texts[fields.findIndex(({ name, spelling }) => spelling && name === 'url')];
  return {
    values: Object.fromEntries(fields.map(({ name }, index) => [name, texts[index] ?? null])),
    url: link ? (URL.parse(link, page.url)?.href ?? null) : null,
    text: texts.filter((text, index) => text && !fields[index]?.spelling).join(' '),
    start: record[0]?.start ?? 0,
    end: record.at(-1)?.end ?? 0,
  };
}

function isSound({ source }: Page, records: Extent[][], field: DelimitedField, index: number): boolean {
  const written = records.map((record) => record[index] && source.slice(record[index].start, record[index].end));
  const values = written.filter((each) => each !== undefined);
  if (values.length < records.length || values.some((value) => STRUCTURE.test(value))) return false;
  return looksLike(
    values.map((value) => (field.spelling ? value : textOf(value))),
    field.known,
  );
}

/** Applies a delimiter wrapper to a page's source, with no tree. It has only one cue, so it refuses and never repairs. */
export function readByDelimiters(page: Page, delimiters: Delimiters): PageRows {
  const { fields } = delimiters;
  const records = scan(page.source, delimiters);
  const lost = records.length === 0 ? fields : fields.filter((field, index) => !isSound(page, records, field, index));
  if (lost.length > 0) {
    return {
      sightings: [],
      fit: 'misfit',
      notice: `The delimiters no longer mark off ${namesList(lost.map(({ name }) => name))}.`,
    };
  }
  return { sightings: records.map((record) => sightingOf(page, record, fields)), fit: 'fits' };
}
