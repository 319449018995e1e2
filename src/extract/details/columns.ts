import { type Row, textsOf, type Value } from '../../core/row.ts';
import { closest } from '../../html/tree.ts';
import { toName } from '../columns/names.ts';
import type { LabelledValue } from './entries.ts';
import { classOf } from './lines.ts';

/** The entries of one record or one item of a list, by what they are values of. */
export type Cells = Map<string, LabelledValue[]>;

interface Tally {
  /** What the first entry says of the column, without its page. */
  about: Pick<LabelledValue, 'label' | 'section' | 'path' | 'isMarked'> & { hint: string | null };
  first: string;
  count: number;
  varies: boolean;
  firstLink: string | null;
  linkVaries: boolean;
  /** The columns of the result list that have had the same value every time. */
  sameAs: string[];
}

/** Gathers what the columns of a table hold, and then decides which there are. */
export interface ColumnSurvey {
  add(cells: Cells, listed?: Row): void;
  /**
   * `taken` holds names that other columns have. A list's column is kept even if it never varies.
   * Under one of the `listHeadings`, a text that never varies only says that the list is empty.
   */
  finish(taken: string[], keepConstant: boolean, listHeadings?: string[]): Columns;
}

export interface Columns {
  names: string[];
  rowOf(cells: Cells): Row;
}

function hintOf({ element }: LabelledValue): string | null {
  if (closest(element, ({ tagName }) => tagName === 'h1')) return 'title';
  const named = closest(element, (outer) => classOf(outer) !== undefined);
  return named === element || named === element.parentNode ? ((named && classOf(named)) ?? null) : null;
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
  const [base = 'field'] = names;
  let name = [...names, `${base}_detail`].find((candidate) => !taken.has(candidate));
  for (let number = 2; !name; number++) if (!taken.has(`${base}_${number}`)) name = `${base}_${number}`;
  taken.add(name);
  return name;
}

export function createColumnSurvey(): ColumnSurvey {
  const tallies = new Map<string, Tally>();
  let rows = 0;

  function add(cells: Cells, listed: Row = {}): void {
    rows++;
    for (const [key, entries] of cells) {
      const [entry] = entries;
      if (!entry) continue;
      const [text, link] = [flat(valueOf(entries)), flat(linksOf(entries)) || null];
      const { label, section, path, isMarked } = entry;
      const tally = tallies.get(key) ?? {
        about: { label, section, path, isMarked, hint: hintOf(entry) },
        first: text,
        count: 0,
        varies: false,
        firstLink: link,
        linkVaries: false,
        sameAs: Object.keys(listed),
      };
      tallies.set(key, tally);
      tally.count++;
      tally.varies ||= text !== tally.first;
      tally.firstLink ??= link;
      tally.linkVaries ||= link !== null && link !== tally.firstLink;
      tally.sameAs = tally.sameAs.filter((column) => flat(listed[column]) === text);
    }
  }

  function finish(takenNames: string[], keepConstant: boolean, listHeadings: string[] = []): Columns {
    const standsForList = ({ label, section }: Tally['about']): boolean =>
      !label && !!section && listHeadings.includes(section);
    const tells = ({ varies, count, about }: Tally): boolean => varies || (count < rows && !standsForList(about));
    // A labelled value that happens not to vary is data if it stands among values that do.
    const dataPaths = new Set([...tallies.values()].filter(tells).map(({ about }) => about.path));
    const isData = (tally: Tally): boolean =>
      keepConstant ||
      tells(tally) ||
      tally.linkVaries ||
      (tally.about.label !== null && dataPaths.has(tally.about.path)) ||
      (tally.about.isMarked && rows === 1);
    const taken = new Set(takenNames);
    const columns = [...tallies]
      .filter(([, tally]) => isData(tally))
      .map(([key, { about, first, varies, firstLink, linkVaries, sameAs }]) => {
        const { label, section, hint } = about;
        // A link whose text never varies, such as "Download", is named by that text.
        if (!varies && linkVaries && !label) return { key, name: null, linkName: freeName([`${first} url`], taken) };
        const wanted = label
          ? [label, section && `${section} ${label}`]
          : keepConstant
            ? [hint, 'text']
            : [section, hint];
        const name = sameAs.length === 0 ? freeName(wanted, taken) : null;
        const hasLinks = linkVaries || (firstLink !== null && keepConstant);
        return { key, name, linkName: hasLinks ? freeName([`${name ?? sameAs[0]} url`], taken) : null };
      });
    return {
      names: columns.flatMap(({ name, linkName }) => [name ?? [], linkName ?? []].flat()),
      rowOf(cells) {
        const row: Row = {};
        for (const { key, name, linkName } of columns) {
          if (name) row[name] = valueOf(cells.get(key));
          if (linkName) row[linkName] = linksOf(cells.get(key));
        }
        return row;
      },
    };
  }

  return { add, finish };
}
