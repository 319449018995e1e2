import { remember } from '../../core/collections.ts';
import { type Row, textsOf, type Value } from '../../core/row.ts';
import { closest } from '../../html/tree.ts';
import { contentOf } from '../columns/content.ts';
import { nameFromContent, nameFromHint, toName } from '../columns/names.ts';
import { createVariety, observe, type Variety, varies } from '../columns/slots.ts';
import type { LabelledValue } from './entries.ts';
import { classOf } from './lines.ts';

/** The entries of one record or one item of a list, by what they are values of. */
export type EntriesByColumn = Map<string, LabelledValue[]>;

/** What one place on the pages has held. */
export interface PlaceTally extends Pick<LabelledValue, 'label' | 'section' | 'path' | 'isMarked'> {
  key: string;
  /** What its markup or its looks call it. */
  hint: string | null;
  text: Variety;
  link: Variety;
  /** The columns of the result list that have had the same value every time. */
  sameAs: string[];
}

/** What the columns of a table have held: of the records themselves, or of a list on their pages. */
export interface Survey {
  rows: number;
  tallies: PlaceTally[];
}

export interface Columns {
  names: string[];
  /** Where a column's values stand. */
  pathOf(name: string): string | undefined;
  rowOf(cells: EntriesByColumn): Row;
}

export const NO_SURVEY: Survey = { rows: 0, tallies: [] };

export function hintOf({ element, text }: LabelledValue): string | null {
  if (closest(element, ({ tagName }) => tagName === 'h1')) return 'title';
  const named = closest(element, (outer) => classOf(outer) !== undefined);
  const own = named && (named === element || named === element.parentNode) ? classOf(named) : undefined;
  const content = contentOf(text);
  return nameFromHint(own ?? '', content) ?? nameFromContent(content, text.length);
}

function valueOf(entries: LabelledValue[] = []): Value {
  const texts = entries.map(({ text }) => text);
  if (texts.length < 2) return texts[0] ?? null;
  const isListed = entries.every(({ element }) =>
    closest(element, ({ tagName }) => tagName === 'li' || tagName === 'a'),
  );
  const areApart = new Set(entries.map(({ element }) => closest(element, ({ tagName }) => tagName === 'dd'))).size > 1;
  return isListed || areApart ? texts : texts.join('\n');
}

function linksOf(entries: LabelledValue[] = []): Value {
  const links = [...new Set(entries.flatMap(({ link }) => link ?? []))];
  return links.length > 1 ? links : (links[0] ?? null);
}

const flat = (value: Value | undefined): string => textsOf(value).join('\n');

function freeName(wanted: (string | null)[], taken: Set<string>): string {
  const names = wanted.flatMap((name) => (name && toName(name)) || []);
  const [base = 'text'] = names;
  let name = [...names, `${base}_detail`].find((candidate) => !taken.has(candidate));
  for (let number = 2; !name; number++) if (!taken.has(`${base}_${number}`)) name = `${base}_${number}`;
  taken.add(name);
  return name;
}

/** The survey with further rows. `listed` is their record's row in the results. */
export function surveyRows(survey: Survey, rows: EntriesByColumn[], listed: Row = {}): Survey {
  const tallies = new Map(
    survey.tallies.map((tally) => [tally.key, { ...tally, text: { ...tally.text }, link: { ...tally.link } }]),
  );
  for (const [key, entries] of rows.flatMap((cells) => [...cells])) {
    const [entry] = entries;
    if (!entry) continue;
    const { label, section, path, isMarked } = entry;
    const tally = remember(tallies, key, () => ({
      key,
      label,
      section,
      path,
      isMarked,
      hint: hintOf(entry),
      text: createVariety(),
      link: createVariety(),
      sameAs: Object.keys(listed),
    }));
    const [text, link] = [flat(valueOf(entries)), flat(linksOf(entries))];
    observe(tally.text, text);
    if (link) observe(tally.link, link);
    tally.sameAs = tally.sameAs.filter((column) => flat(listed[column]) === text);
  }
  return { rows: survey.rows + rows.length, tallies: [...tallies.values()] };
}

function together(one: Variety, other: Variety): Variety {
  if (one.seen === 0 || other.seen === 0) return one.seen === 0 ? other : one;
  const constant = one.constant === other.constant ? one.constant : null;
  return { seen: one.seen + other.seen, distinct: one.distinct + other.distinct, constant };
}

/** The places, where two that take turns and differ only by a link around the value are one. */
function placesOf({ rows, tallies }: Survey): (PlaceTally & { keys: string[] })[] {
  const isLinked = (inner: PlaceTally, outer: PlaceTally): boolean =>
    inner.label === null &&
    outer.label === null &&
    inner.section === outer.section &&
    inner.path !== outer.path &&
    inner.path.replace(/\/a\.[^/]*$/, '') === outer.path &&
    inner.text.seen + outer.text.seen <= rows &&
    // The same words that lead somewhere else each time are a button.
    (varies(inner.text) || !varies(inner.link));
  const places: (PlaceTally & { keys: string[] })[] = [];
  for (const tally of tallies) {
    const twin = places.find((other) => isLinked(tally, other) || isLinked(other, tally));
    if (!twin) {
      places.push({ ...tally, keys: [tally.key] });
      continue;
    }
    twin.keys.push(tally.key);
    twin.text = together(twin.text, tally.text);
    twin.link = together(twin.link, tally.link);
    twin.sameAs = twin.sameAs.filter((column) => tally.sameAs.includes(column));
  }
  return places;
}

/**
 * Decides which columns there are. `takenNames` are those of other columns. A list's column is kept even if it never
 * varies. Under one of the `listHeadings`, a text that never varies only says that the list is empty.
 */
export function planSurvey(
  survey: Survey,
  takenNames: string[],
  keepConstant: boolean,
  listHeadings: string[] = [],
): Columns {
  const [rows, tallies] = [survey.rows, placesOf(survey)];
  const standsForList = ({ label, section }: PlaceTally): boolean =>
    !label && !!section && listHeadings.includes(section);
  const tells = (tally: PlaceTally): boolean => varies(tally.text) || (tally.text.seen < rows && !standsForList(tally));
  // A labelled value that happens not to vary is data if it stands among values that do.
  const inAnyColumn = (path: string): string => path.replace(/\/td\d+/g, '/td');
  const dataPaths = new Set(tallies.filter(tells).map(({ path }) => inAnyColumn(path)));
  const isData = (tally: PlaceTally): boolean =>
    keepConstant ||
    tells(tally) ||
    varies(tally.link) ||
    (tally.label !== null && dataPaths.has(inAnyColumn(tally.path))) ||
    (tally.isMarked && rows === 1);
  const taken = new Set(takenNames);
  const columns = tallies.filter(isData).map(({ key, keys, label, section, hint, text, link, sameAs }) => {
    // A link whose text never varies, such as "Download", is named by that text.
    if (!varies(text) && varies(link) && !label)
      return { key, keys, name: null, linkName: freeName([`${text.constant} url`], taken) };
    const unlabelled = keepConstant ? [hint, 'text'] : [section, hint];
    // An agent's "Name" needs its heading, even where the firm's own is left out for being in the list.
    const isRepeated = tallies.find((other) => other.label === label)?.key !== key && section;
    const labelled = isRepeated ? [`${section} ${label}`] : [label, section && `${section} ${label}`];
    const name = sameAs.length === 0 ? freeName(label ? labelled : unlabelled, taken) : null;
    const hasLinks = varies(link) || (link.seen > 0 && keepConstant);
    return { key, keys, name, linkName: hasLinks ? freeName([`${name ?? sameAs[0]} url`], taken) : null };
  });
  return {
    names: columns.flatMap(({ name, linkName }) => [name ?? [], linkName ?? []].flat()),
    pathOf(column) {
      const key = columns.find(({ name }) => name === column)?.key;
      return tallies.find((tally) => tally.key === key)?.path;
    },
    rowOf(cells) {
      const row: Row = {};
      for (const { keys, name, linkName } of columns) {
        const entries = keys.flatMap((key) => cells.get(key) ?? []);
        if (name) row[name] = valueOf(entries);
        if (linkName) row[linkName] = linksOf(entries);
      }
      return row;
    },
  };
}
