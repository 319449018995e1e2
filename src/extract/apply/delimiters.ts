import { decodeHTML, decodeHTMLAttribute } from 'entities';
import type { Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import type { Extent } from '../../html/tree.ts';
import type { PageRows } from '../index.ts';
import type { DelimitedField, Delimiters } from '../wrapper/model.ts';
import { absoluteLink } from './cut.ts';
import { looksLike } from './profile.ts';
import { namesList } from '../wording.ts';
import { scan } from './scan.ts';

/** A value with one of these in it has run on past a delimiter that is gone. */
const STRUCTURE = /<\/?(?:t[dhr]|table|li|[uod]l|d[td]|div|h[1-6]|script|body)\b/i;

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
