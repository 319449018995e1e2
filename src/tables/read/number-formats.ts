import { strFromU8, unzipSync } from 'fflate';
import { LimitError } from '../../core/errors.ts';

/** The number format of each cell of a sheet that has one, by `row:column`, both counted from 1. */
export type SheetFormats = Map<string, string>;

/** A small file can unpack to gigabytes. */
const LARGEST_UNPACKED_MEGABYTES = 100;
/** The formats that a workbook uses without spelling them out, where they add zeros or a percent sign. */
const BUILT_IN: Record<string, string> = { 2: '0.00', 4: '#,##0.00', 9: '0%', 10: '0.00%' };
/** A spreadsheet shows no more digits than this, and so hides the rounding error in 0.1 + 0.2. */
const ALL_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 15, useGrouping: false });

/** The attributes of each element of this name. The library that reads the values has no way to tell of formats. */
function elements(xml: string, name: string): Map<string, string>[] {
  return Array.from(xml.matchAll(new RegExp(`<(?:\\w+:)?${name}\\s([^<>]*)>`, 'g')), ([, attributes = '']) => {
    const pairs = attributes.matchAll(/(?<!\w)(\w+)="([^"]*)"/g);
    return new Map(Array.from(pairs, ([, key = '', value = '']) => [key, value.replaceAll('&quot;', '"')]));
  });
}

function unpack(bytes: Uint8Array, path: string): (part: string) => string {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      const isXml = /\.(xml|rels)$/.test(name);
      if (isXml && (size += originalSize) > LARGEST_UNPACKED_MEGABYTES * 2 ** 20) {
        throw new LimitError(`${path} unpacks to more than ${LARGEST_UNPACKED_MEGABYTES} MB. Save it as CSV.`);
      }
      return isXml;
    },
  });
  return (part) => strFromU8(parts[`xl/${part.replace(/^\/xl\//, '')}`] ?? new Uint8Array());
}

function placeOf(address: string): string {
  const letters = address.match(/[A-Z]/g) ?? [];
  const column = letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return `${address.slice(letters.length)}:${column}`;
}

/** The number formats of each sheet of a workbook, in the order of the sheets. */
export function readNumberFormats(bytes: Uint8Array, path: string): SheetFormats[] {
  const part = unpack(bytes, path);
  const styles = part('styles.xml');
  const custom = new Map(
    elements(styles, 'numFmt').map((format) => [format.get('numFmtId'), format.get('formatCode')]),
  );
  const codes = elements(styles.split('cellXfs')[1] ?? '', 'xf').map((style) => {
    const id = Number(style.get('numFmtId'));
    return custom.get(String(id)) ?? BUILT_IN[id];
  });
  const relations = elements(part('_rels/workbook.xml.rels'), 'Relationship');
  return elements(part('workbook.xml'), 'sheet').map((sheet) => {
    const target = relations.find((relation) => relation.get('Id') === sheet.get('id'))?.get('Target') ?? '';
    const formats: SheetFormats = new Map();
    for (const cell of elements(part(target), 'c')) {
      const code = codes[Number(cell.get('s'))];
      if (code) formats.set(placeOf(cell.get('r') ?? ''), code);
    }
    return formats;
  });
}

/**
 * A number with the zeros and the percent sign that its format shows: `007`, `12.50`, `15%`. No digit is rounded
 * away. Thousands separators and currency signs are left out, because they depend on who opens the file.
 */
export function spellNumber(value: number, code = ''): string {
  const [pattern = ''] = code.replace(/"[^"]*"|\[[^[\]]*\]|[\\_*]./g, '').split(';');
  const percent = pattern.includes('%') ? '%' : '';
  const [wholeZeros = 0, fractionZeros = 0] = /E[+-]/i.test(pattern)
    ? []
    : pattern.split('.').map((side) => side.replace(/[^0]/g, '').length);
  const [whole = '', fraction = ''] = ALL_DIGITS.format(Math.abs(value) * (percent ? 100 : 1)).split('.');
  const digits = [whole.padStart(wholeZeros, '0'), fraction.padEnd(fractionZeros, '0')].filter(Boolean).join('.');
  return `${value < 0 ? '-' : ''}${digits}${percent}`;
}
