import { decodeHTML, decodeHTMLAttribute } from 'entities';
import type { Row, Sighting } from '../../core/row.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { admits, noteValue, type Variety } from '../../html/variety.ts';
import { isPlainAddress, type Standing, temperOfText } from './temper.ts';

/** A text put together from constants and, by their numbers, the values in a record's holes. */
export type Recipe = (string | number)[];

/** How one hole of a mould is read. */
export interface Pocket extends Standing {
  /** A `caption` is a text in an attribute. Nothing is taken from a `spare` hole. */
  role: 'text' | 'caption' | 'address' | 'spare';
  /** The constants before, between and after the values in it: `['Ref. ', '']`. */
  affixes: string[];
  /** One for each of its values. */
  varieties: Variety[];
}

/** How the layout reader made a sighting of a record with certain markup. */
export interface Mould {
  pockets: Pocket[];
  /** Values that were equal, so that it is not known which of them a column takes. */
  twins: [number, number][];
  columns: [name: string, recipe: Recipe | { items: Recipe[] } | null][];
  url: Recipe | null;
  text: Recipe;
}

/** What reading a page's records needs to know of the page. */
export interface Context {
  page: Page;
  isEcho: (text: string) => boolean;
}

/** A value in a hole. One that goes into no column has no temper. */
export interface Filling {
  value: string;
  temper: string | undefined;
  variety: Variety;
}

const UNUSUAL_SPACE = /\s\s|[^\S ]/;

/** A hole's text as a person sees it. Null if an entity gives it white space at an edge, which the record's text would show. */
export function shownText(written: string, role: 'text' | 'caption'): string | null {
  const decode = role === 'text' ? decodeHTML : decodeHTMLAttribute;
  const text = written.includes('&') ? decode(written) : written;
  if (text !== text.trim() || text.includes('\0')) return null;
  return UNUSUAL_SPACE.test(text) ? text.replace(/\s+/g, ' ') : text;
}

/** The absolute address in an attribute, if it is a plain one. */
export function addressIn(page: Page, written: string): string | null {
  const href = (written.includes('&') ? decodeHTMLAttribute(written) : written).trim();
  return isPlainAddress(href) && !/[\0\r]/.test(href) ? resolveLink(page, href) : null;
}

/** The values between a text's affixes. Null unless there is just one way to cut it. */
function cutAt(text: string, affixes: string[]): string[] | null {
  const [prefix = '', suffix = ''] = [affixes[0], affixes.at(-1)];
  if (!text.startsWith(prefix) || !text.endsWith(suffix)) return null;
  const values: string[] = [];
  let rest = text.slice(prefix.length, text.length - suffix.length);
  const separators = affixes.slice(1, -1);
  for (const separator of separators) {
    const at = rest.indexOf(separator);
    if (at < 0) return null;
    values.push(rest.slice(0, at));
    rest = rest.slice(at + separator.length);
  }
  values.push(rest);
  const isClean = (value: string): boolean =>
    value === value.trim() && !separators.some((mark) => value.includes(mark));
  return values.every(isClean) ? values : null;
}

function valuesIn({ role, affixes, isPiece }: Pocket, written: string, page: Page): string[] | null {
  if (role === 'spare') return [written];
  const value = role === 'address' ? addressIn(page, written) : shownText(written, role);
  if (value === null) return null;
  return isPiece ? cutAt(value, affixes) : [value];
}

/** The values in a record's holes, or null if the mould does not apply to them. */
export function fill({ pockets, twins }: Mould, holes: string[], { page, isEcho }: Context): Filling[] | null {
  const fillings: Filling[] = [];
  for (const [index, pocket] of pockets.entries()) {
    const values = valuesIn(pocket, holes[index] ?? '', page);
    if (!values) return null;
    for (const [place, value] of values.entries()) {
      let temper: string | null | undefined;
      if (pocket.role === 'address') temper = '';
      else if (pocket.role !== 'spare') temper = temperOfText(value, pocket, isEcho);
      if (temper === null) return null;
      fillings.push({ value, temper, variety: pocket.varieties[place] as Variety });
    }
  }
  return twins.every(([one, other]) => fillings[one]?.value === fillings[other]?.value) ? fillings : null;
}

/** Whether every value is like those that the layout reader has been seen to read in its place. */
export function areFamiliar(fillings: Filling[]): boolean {
  return fillings.every(({ variety, value, temper }) => admits(variety, value, temper));
}

export function noteFillings(fillings: Filling[]): void {
  for (const { variety, value, temper } of fillings) noteValue(variety, value, temper);
}

/** The sighting that a mould makes of its values. */
export function cast(mould: Mould, fillings: Filling[], start: number, end: number): Sighting {
  const textOf = (recipe: Recipe): string => {
    let text = '';
    for (const part of recipe) text += typeof part === 'string' ? part : (fillings[part]?.value ?? '');
    return text;
  };
  const values: Row = {};
  for (const [name, recipe] of mould.columns)
    values[name] = recipe && ('items' in recipe ? recipe.items.map(textOf) : textOf(recipe));
  return { values, url: mould.url && textOf(mould.url), text: textOf(mould.text), start, end };
}
