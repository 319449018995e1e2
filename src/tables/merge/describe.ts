import { best } from '../../core/collections.ts';
import { folded } from '../../core/folding.ts';
import { seededRandom } from '../../core/random.ts';
import type { OutputRow } from '../../core/row.ts';
import { clamp, mean, shareOf } from '../../core/statistics.ts';
import {
  addToSketch,
  type ColumnReading,
  type ColumnType,
  createColumnReader,
  formatColumnType,
  type Profile,
  parseDate,
  profileOf,
  type Sketch,
  type ValueKind,
} from '../../core/values/index.ts';
import { DATE_OF, HEADERS, STREET, UNNAMED } from '../../core/words/headers.ts';
import { anyOf, containing, type Matcher, type Words } from '../../core/words/match.ts';
import { listValue } from '../survey.ts';
import { cellOf, type Table } from '../table.ts';

/** What a column is about, by its header or, for an address or a row number, by its values. */
export type Meaning = keyof typeof HEADERS | keyof typeof DATE_OF;
/** A part that at most one column plays in a table. */
export type Role = 'reference' | 'title' | 'date' | 'later date' | 'link';

/** All that is kept of a column between the reading of its table and the writing of the merged one. */
export interface SourceColumn {
  source: string;
  name: string;
  /** The words of the name. None where it says nothing, as `field_3` does. */
  words: string[];
  /** A name that Dredge gives by a column's looks, such as `title` or `date_2`. It may well be wrong. */
  isGuess: boolean;
  /** The names of all the table's columns, which are the same where two sites run the same software. */
  layout: string;
  kind: ValueKind | 'empty';
  meaning: Meaning | null;
  role: Role | null;
  /** How near it came to each role: 1 for the one that it has. */
  claims: Partial<Record<Role, number>>;
  profile: Profile;
  sketch: Sketch;
  reading: ColumnReading;
  hasLists: boolean;
  example: string | null;
}

const SAMPLE_ROWS = 200;
const MOST_DATES_COMPARED = 6;
/** With this lead in fitness, the runner-up has no claim to a role. */
const CLEAR_LEAD = 2;
const LONGEST_EXAMPLE = 60;
const GUESSED_NAME = /^(?:title|description|date|number|rank|link|url|shown_url|image)(?:_\d+)?$/;

/** A postcode after a comma and before a town, or at the end of the text. */
const POSTCODE = /, (?:\d{4,5}|\d\d-\d{3}) \p{Lu}|\b[A-Z]{2} \d{5}$|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$/u;
const FIGURES: ValueKind[] = ['number', 'code', 'year'];
/** The kinds of value that a meaning allows, where that is not just words. */
const KINDS: Partial<Record<Meaning, ValueKind[]>> = {
  serial: ['number', 'code'],
  phone: ['phone', 'number', 'code'],
  postcode: FIGURES,
  size: ['number', 'measure'],
  amount: ['money', 'number'],
  status: ['words', 'code'],
  category: ['words', 'code'],
  reference: [...FIGURES, 'phone', 'measure', 'words'],
};

function matcherOf(words: Words): Matcher {
  // Scripts such as Hangul come apart as accents are taken off, so the lists are folded as the headers are.
  return containing({ all: folded(anyOf(words)).replaceAll('*', String.raw`\p{L}*`) });
}

function matchersOf<Key extends Meaning>(lists: Record<Key, Words>): [Key, Matcher][] {
  return (Object.keys(lists) as Key[]).map((meaning) => [meaning, matcherOf(lists[meaning])]);
}

const [OF_DATES, OF_OTHERS, STREETS] = [matchersOf(DATE_OF), matchersOf(HEADERS), matcherOf(STREET)];

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replace(/[#№]/g, ' number ');
  const words = folded(spaced.slice(0, 200)).match(/[\p{L}\p{N}]+/gu) ?? [];
  return UNNAMED.test(words.join(' ')) ? [] : words;
}

function kindOf({ kinds, distinctness }: Profile, texts: string[]): SourceColumn['kind'] {
  const [commonest = 'empty'] = kinds.keys();
  // Names made for machines, such as those of packages or accounts, are codes though they are spelled in letters.
  const areHandles = distinctness > 0.9 && shareOf(texts, (text) => /^[a-z\d][a-z\d+._-]*$/.test(text)) > 0.9;
  return commonest === 'words' && areHandles ? 'code' : commonest;
}

function countsRows(texts: string[]): boolean {
  const numbers = texts.map((text) => Number(text.replace(/^#|[.):]$/g, '')));
  return (
    numbers[0] === 1 &&
    shareOf(numbers, (number, index) => number === 1 || number === (numbers[index - 1] ?? 0) + 1) > 0.9
  );
}

function meaningOf({ words, kind, isGuess, profile }: SourceColumn, texts: string[]): Meaning | null {
  const header = words.join(' ');
  if (kind === 'date') return OF_DATES.find(([, matcher]) => matcher.test(header))?.[0] ?? null;
  const fits = (meaning: Meaning): boolean => {
    if (kind === 'empty') return true;
    // "Licence" over names of trades is no reference, and Dredge calls any figure `number`.
    if (meaning === 'reference' && (isGuess || profile.distinctness < 0.5)) return false;
    if (meaning === 'reference' && kind === 'words') return shareOf(texts, (text) => /\d|^\S+$/.test(text)) > 0.7;
    return (KINDS[meaning] ?? ['words']).includes(kind);
  };
  const named = OF_OTHERS.find(([meaning, matcher]) => matcher.test(header) && fits(meaning))?.[0] ?? null;
  if (named && !isGuess) return named;
  const isAddress = (text: string): boolean =>
    text.length < 120 && (POSTCODE.test(text) || (/\d|,/.test(text) && STREETS.test(folded(text))));
  return kind === 'words' && shareOf(texts.slice(0, 40), isAddress) > 0.6 ? 'address' : named;
}

/** What a column is judged on for a role, besides itself. */
interface Standing {
  /** The share of the rows that have a value. */
  filled: number;
  /** From 0 for the first column to 1 for the last. */
  position: number;
  /** The share of the rows whose link holds the value. */
  inLink: number;
  countsRows: boolean;
  /** Its numbers only rise, or only fall, from row to row. */
  isSorted: boolean;
  /** From 0 to 1: how much its dates tend to follow the other dates of their rows. */
  lateness: number;
}

/** How well a column would play each role. It must score over 0, and the best of a table takes the role. */
const FITNESS: Record<Role, (column: SourceColumn, standing: Standing) => number> = {
  link: ({ kind, name, profile }, { filled, position }) =>
    kind === 'link' && !/image|img|photo|icon|web ?site|home/i.test(name)
      ? Number(name === 'url') * 2 + profile.distinctness * filled - position / 4 - 0.3
      : 0,

  reference({ kind, meaning, name, words, isGuess, profile }, { filled, position, inLink, countsRows, isSorted }) {
    if (meaning !== null && meaning !== 'reference') return 0;
    const isNamed = meaning === 'reference';
    if (!isNamed && kind !== 'code' && kind !== 'number') return 0;
    // Bare numbers are as often counts, unless they are long and alike, in order, or the text of the row's link.
    const [[commonestShape, share] = ['', 0]] = profile.shapes;
    const isEven = /^9{4,}$/.test(commonestShape) && share > 0.8 && (words.length === 0 || isGuess);
    const isLabel = /^9{3,}$/.test(commonestShape) && (isEven || (isSorted && position < 0.3) || name === 'title');
    const looks = kind === 'code' ? 1.8 : isLabel ? 1 : -0.5;
    const evidence = looks + (isNamed ? 2 : 0) + 1.5 * inLink - (countsRows ? 1.2 : 0);
    return evidence - 3 * (1 - profile.distinctness) - 1.5 * (1 - filled) - position / 2;
  },

  title({ kind, meaning, words, isGuess, profile }, { filled, position }) {
    if (kind !== 'words') return 0;
    const named = { title: isGuess ? 1.2 : 2, description: isGuess ? 0.2 : 0.6, party: 0.3 } as Partial<
      Record<Meaning, number>
    >;
    const byName = meaning ? (named[meaning] ?? -5) : words.length > 0 ? -0.4 : 0;
    // Titles run from a few words to a sentence or two.
    const byLength =
      clamp(Math.log(profile.length / 12), -1, 1.1) - clamp(Math.log(profile.length / 100), 0, 0.6) - profile.prose / 2;
    return 1.2 + byName + byLength - 3 * (1 - profile.distinctness) - 2 * (1 - filled) - position;
  },

  // A record is dated by when it came into being, which is before its deadline or its decision.
  date({ kind, meaning }, { filled, position, lateness }) {
    if (kind !== 'date' || meaning === 'birth') return 0;
    const named = { start: 5, decision: 3.5, update: 2.5, end: 2 } as Partial<Record<Meaning, number>>;
    return (meaning ? (named[meaning] ?? 0) : 4.5) * filled - position / 2 - 1.4 * lateness;
  },

  'later date': ({ kind, meaning }, { lateness }) =>
    kind === 'date' ? lateness - 0.55 + Number(meaning === 'end') : 0,
};

function isSorted(texts: string[]): boolean {
  const steps = texts.slice(1).map((text, index) => Math.sign(Number(text) - Number(texts[index])));
  return steps.length >= 4 && Math.abs(mean(steps)) > 0.8;
}

function latenessOf(column: SourceColumn, columns: SourceColumn[], rows: OutputRow[]): number {
  const dates = columns.filter(({ kind }) => kind === 'date').slice(0, MOST_DATES_COMPARED);
  if (!dates.includes(column)) return 0;
  const order = dates.map(({ reading: { type } }) => (type.kind === 'date' ? type.order : undefined)).find(Boolean);
  const dayIn = (row: OutputRow, { name }: SourceColumn): string | undefined =>
    parseDate(String(cellOf(row, name) ?? ''), order)?.iso;
  const others = dates.filter((other) => other !== column && other.meaning !== 'birth');
  return mean(
    rows.flatMap((row) =>
      others.flatMap((other) => {
        const [day, otherDay] = [dayIn(row, column), dayIn(row, other)];
        return day && otherDay && day !== otherDay ? [Number(day > otherDay)] : [];
      }),
    ),
  );
}

function textsIn(rows: OutputRow[], name: string): string[] {
  return rows.flatMap((row) => listValue(cellOf(row, name) ?? []).slice(0, 1));
}

function giveRoles(columns: SourceColumn[], sample: OutputRow[], firstRows: OutputRow[]): void {
  const bare = (row: OutputRow, name: string): string =>
    String(cellOf(row, name) ?? '')
      .replace(/%2f|[^a-z\d]/gi, '')
      .toLowerCase();
  const isInLink = (row: OutputRow, name: string): boolean =>
    bare(row, name).length > 2 && bare(row, 'url').includes(bare(row, name));
  const standings = columns.map((column, index) => ({
    column,
    filled: column.profile.count / Math.max(1, sample.length),
    position: index / columns.length,
    inLink: shareOf(firstRows, (row) => isInLink(row, column.name)),
    countsRows: countsRows(textsIn(firstRows, column.name)),
    isSorted: isSorted(textsIn(firstRows, column.name)),
    lateness: latenessOf(column, columns, firstRows),
  }));
  for (const role of ['link', 'reference', 'title', 'date', 'later date'] as const) {
    const free = standings.filter(({ column }) => column.role === null && !column.name.startsWith('_'));
    const winner = best(free, (standing) => FITNESS[role](standing.column, standing));
    const highest = winner ? FITNESS[role](winner.column, winner) : 0;
    if (!winner || highest <= 0) continue;
    winner.column.role = role;
    for (const standing of free) {
      const fitness = FITNESS[role](standing.column, standing);
      if (fitness > 0) standing.column.claims[role] = Math.max(0, 1 - (highest - fitness) / CLEAR_LEAD);
    }
  }
  // Beside a real reference, a "No." that counts 1, 2, 3 is the row's number.
  for (const { column, countsRows } of standings)
    if (countsRows && !column.role && column.meaning === 'reference') column.meaning = 'serial';
}

/** Reads a table once, in bounded memory. `types` are those that a map sets. */
export async function describeTable(
  source: string,
  table: Table,
  typeOf: (column: string) => ColumnType | undefined = () => undefined,
): Promise<{ columns: SourceColumn[]; rows: number }> {
  const watched = table.columns.map((name) => {
    const set = typeOf(name);
    const sketch: Sketch = [];
    return {
      name,
      sketch,
      inferred: createColumnReader(),
      set,
      reader: set && createColumnReader(set),
      hasLists: false,
    };
  });
  const random = seededRandom(1);
  const [sample, firstRows]: [OutputRow[], OutputRow[]] = [[], []];
  let rows = 0;
  for await (const batch of table.rows()) {
    for (const row of batch) {
      const place = rows++ < SAMPLE_ROWS ? sample.length : Math.floor(random() * rows);
      if (place < SAMPLE_ROWS) sample[place] = row;
      if (rows <= SAMPLE_ROWS / 4) firstRows.push(row);
      for (const column of watched) {
        const cell = cellOf(row, column.name);
        if (cell === null) continue;
        column.hasLists ||= Array.isArray(cell);
        for (const text of listValue(cell)) {
          column.inferred.add(text);
          column.reader?.add(text);
          addToSketch(column.sketch, text);
        }
      }
    }
  }

  const layout = table.columns.join('\n');
  const columns = watched.map(({ name, sketch, inferred, set, reader, hasLists }): SourceColumn => {
    const texts = textsIn(sample, name);
    const profile = profileOf(texts);
    const kind = kindOf(profile, texts);
    // A saved map holds the inferred types, and those are no orders from the user.
    const isChanged = set && formatColumnType(set) !== formatColumnType(inferred.reading().type);
    const reading = ((isChanged && reader) || inferred).reading();
    const example = texts[0]?.slice(0, LONGEST_EXAMPLE) ?? null;
    const named = { source, name, words: wordsOf(name), isGuess: GUESSED_NAME.test(name), layout };
    const column: SourceColumn = {
      ...named,
      kind,
      meaning: null,
      role: null,
      claims: {},
      profile,
      sketch,
      reading,
      hasLists,
      example,
    };
    // Strings that are cut from a file's text keep all of it in memory, and copies do not.
    return structuredClone({ ...column, meaning: meaningOf(column, texts) });
  });
  giveRoles(columns, sample, firstRows);
  return { columns, rows };
}
