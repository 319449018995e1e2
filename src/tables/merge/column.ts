import { folded } from '../../core/folding.ts';
import type { OutputRow } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import type { ColumnReading, Profile, Sketch, ValueKind } from '../../core/values/index.ts';
import { DATE_HEADER, DATE_OF, HEADERS, STREET, UNNAMED } from '../../core/words/headers.ts';
import { anyOf, containing, type Matcher, type Words } from '../../core/words/match.ts';
import { listValue } from '../survey.ts';
import { cellOf } from '../table.ts';

/** What a column is about, by its header or, for an address or a row number, by its values. */
export type Meaning = keyof typeof HEADERS | keyof typeof DATE_OF;
/** A part that at most one column plays in a table. */
export type ColumnRole = 'reference' | 'title' | 'date' | 'later date' | 'link';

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
  role: ColumnRole | null;
  /** How near it came to each role: 1 for the one that it has. */
  claims: Partial<Record<ColumnRole, number>>;
  profile: Profile;
  sketch: Sketch;
  reading: ColumnReading;
  hasLists: boolean;
  example: string | null;
}

export const GUESSED_NAME = /^(?:title|description|date|number|rank|link|url|shown_url|image|icon)(?:_\d+)?$/;
/** A postcode after a comma and before a town, or at the end of the text. */
const POSTCODE = /, (?:\d{4,5}|\d\d-\d{3}) \p{Lu}|\b[A-Z]{2} \d{5}$|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$/u;
/** A house number before or after a street's name, then a comma and a place's name, in any language. */
const HOUSE = /^(?:\d{1,4}\p{L}?,? [^,\d]{3,40}|[^,\d]{3,40} \d{1,4}\p{L}?), \P{Ll}/u;
/** References and choices are seldom longer, on average. */
const LONGEST_LABEL = 35;
const FIGURES: ValueKind[] = ['number', 'code', 'year'];
/** The kinds of value that a meaning allows, where that is not just words. */
const KINDS: Partial<Record<Meaning, ValueKind[]>> = {
  serial: ['number', 'code'],
  phone: ['phone', 'number', 'code'],
  postcode: FIGURES,
  size: ['number', 'measure'],
  amount: ['money', 'number', 'code', 'measure'],
  status: ['words', 'code'],
  category: ['words', 'code'],
  reference: [...FIGURES, 'phone', 'measure', 'words'],
};

export function matcherOf(words: Words): Matcher {
  // Scripts such as Hangul come apart as accents are taken off, so the lists are folded as the headers are.
  return containing({ all: folded(anyOf(words)).replaceAll('*', String.raw`\p{L}*`) });
}

function matchersOf<Key extends Meaning>(lists: Record<Key, Words>): [Key, Matcher][] {
  return (Object.keys(lists) as Key[]).map((meaning) => [meaning, matcherOf(lists[meaning])]);
}

const [OF_DATES, OF_OTHERS] = [matchersOf(DATE_OF), matchersOf(HEADERS)];
const [DATES, TITLES, STREETS] = [matcherOf(DATE_HEADER), matcherOf(HEADERS.title), matcherOf(STREET)];

export function wordsOfHeader(name: string): string[] {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replace(/[#№]/g, ' number ');
  const words = folded(spaced.slice(0, 200)).match(/[\p{L}\p{N}]+/gu) ?? [];
  return UNNAMED.test(words.join(' ')) ? [] : words;
}

/** The kind of most values, unless the column as a whole or its header shows that their looks deceive. */
export function kindOf(
  { kinds, distinctness, vocabulary, length }: Profile,
  texts: string[],
  header: string,
): SourceColumn['kind'] {
  const [commonest = 'empty'] = kinds.keys();
  const mostly = (pattern: RegExp): boolean => shareOf(texts, (text) => pattern.test(text)) > 0.8;
  const named = OF_OTHERS.find(([, matcher]) => matcher.test(header))?.[0];
  // "March 2024", "3 days ago" and 20240304 are dates under such a header.
  if (commonest !== 'link' && commonest !== 'money' && !named && DATES.test(header) && length < 40 && mostly(/\d/))
    return 'date';
  if (named && !KINDS[named] && header !== 'title' && mostly(/\p{L}{3}.* /u)) return 'words';
  if (commonest !== 'words' || distinctness < 0.9) return commonest;
  // Names made for machines, such as those of packages, are codes though spelled in letters. So is "Bill 12".
  const [commonestWord = 0] = vocabulary.values();
  const areNumbered = commonestWord > 0.4 && mostly(/^(?:[\p{L}.]+ ){1,3}\S*\d\S*$/u);
  return areNumbered || mostly(/^[a-z\d][a-z\d+._-]*$/) ? 'code' : 'words';
}

export function meaningOf({ words, kind, isGuess, profile }: SourceColumn, texts: string[]): Meaning | null {
  const header = words.join(' ');
  if (kind === 'date') return OF_DATES.find(([, matcher]) => matcher.test(header))?.[0] ?? null;
  const fits = (meaning: Meaning): boolean => {
    if (kind === 'empty') return true;
    // A header names its register's subject too: "Type of licence", "Case name", "Title of the procedure".
    if (
      meaning === 'reference' &&
      ((isGuess && !(header === 'number' && kind === 'code')) || profile.distinctness < 0.5)
    )
      return false;
    if (meaning === 'reference' && kind === 'words') {
      return (
        profile.length < LONGEST_LABEL && shareOf(texts, (text) => /\d|^\S+$/.test(text)) > 0.7 && !TITLES.test(header)
      );
    }
    const areSentences = profile.distinctness > 0.9 && profile.length > LONGEST_LABEL;
    if (areSentences && ['status', 'category', 'town', 'region'].includes(meaning)) return false;
    return (KINDS[meaning] ?? ['words']).includes(kind);
  };
  const named = OF_OTHERS.find(([meaning, matcher]) => matcher.test(header) && fits(meaning))?.[0] ?? null;
  if (named && !isGuess) return named;
  const isAddress = (text: string): boolean =>
    text.length < 120 && (POSTCODE.test(text) || HOUSE.test(text) || (/\d|,/.test(text) && STREETS.test(folded(text))));
  return kind === 'words' && shareOf(texts.slice(0, 40), isAddress) > 0.6 ? 'address' : named;
}

export function textsIn(rows: OutputRow[], name: string): string[] {
  return rows.flatMap((row) => listValue(cellOf(row, name) ?? []).slice(0, 1));
}
