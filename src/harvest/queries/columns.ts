// Which field of a site each column of the user's table of queries is meant for. A wrong match makes the site answer
// "nothing found" where there is something, so a column in doubt is not sent.
import { InputError } from '../../core/errors.ts';
import { type Field, type Query, realChoicesOf } from '../../core/query.ts';
import { textsOf } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import { nearestName } from '../../core/suggest.ts';
import { FROM, KEYWORDS, TO, YEAR } from '../../core/words/fields.ts';
import { DATE_HEADER, DATE_OF, HEADERS, NAMES, NUMBER, OWN } from '../../core/words/headers.ts';
import { isSameWord, matcherOf, wordsOfHeader } from '../../tables/merge/index.ts';
import { findChoice, describeFields, fieldNamed } from '../site/settings.ts';

/** The table of queries does not fit a site's form. */
export class UnfitQueriesError extends InputError {}

const { phone, postcode, reference, title, serial: _serial, note: _note, description: _text, ...others } = HEADERS;
/** A name means the first of these that it holds: "Company number" is a reference, and "Licence holder" is not. */
const MEANINGS = [
  ...Object.entries({ birth: DATE_OF.birth, 'given name': NAMES['given name'], surname: NAMES.surname }),
  ...Object.entries({ phone, postcode, date: DATE_HEADER, year: YEAR, reference: NUMBER, ...others, name: NAMES.name }),
  ...Object.entries({ reference, title, keywords: KEYWORDS }),
].map(([meaning, words]) => ({ meaning, matcher: matcherOf(words) }));
const [isOwn, isNumberWord] = [matcherOf(OWN), matcherOf(NUMBER)];
const [saysFrom, saysTo] = [matcherOf(FROM), matcherOf(TO)];
const RANGED = ['date', 'year', 'amount', 'size'];

/** Where a site has no field of a column's own meaning, the nearest that will find the same, best first. */
const STAND_INS: Record<string, string[]> = {
  name: ['party', 'surname', 'title', 'keywords'],
  party: ['name', 'keywords'],
  surname: ['name', 'party', 'keywords'],
  title: ['name', 'keywords'],
  keywords: ['title', 'name'],
};
const FIT = { sameWords: 10, options: 8, sameMeaning: 6, sharedWord: 1 };
/** Shorter names are a letter apart by chance. */
const SHORTEST_MISSPELLING = 4;
const SAMPLE = 200;

/** A column or a field, as far as its names tell. */
interface Named {
  spellings: string[][];
  meaning: string | null;
}

function meaningOf(words: string[]): string | null {
  return MEANINGS.find(({ matcher }) => matcher.test(words.join(' ')))?.meaning ?? null;
}

function describeField({ label, name, hint, bound }: Field): Named {
  const spellings = [label, name].map(wordsOfHeader).filter((words) => words.length > 0);
  const worded = spellings.map(meaningOf).find(Boolean) ?? null;
  const meaning = (hint === 'date' && worded !== 'birth') || hint === 'year' ? hint : (worded ?? hint);
  return { spellings, meaning: bound ? `${meaning} ${bound}` : meaning };
}

function describeColumn(name: string): Named {
  const words = wordsOfHeader(name);
  const [text, meaning] = [words.join(' '), meaningOf(words)];
  const bound = saysFrom.test(text) ? 'from' : saysTo.test(text) ? 'to' : null;
  const isEnd = bound && RANGED.includes(meaning ?? 'date');
  return { spellings: [words], meaning: isEnd ? `${meaning ?? 'date'} ${bound}` : meaning };
}

function fitOf(column: Named, texts: string[], field: Field, named: Named): number {
  const [words = []] = column.spellings;
  if (words.length > 0 && named.spellings.some((each) => each.join('') === words.join(''))) return FIT.sameWords;
  const isOption = (text: string): boolean => findChoice(realChoicesOf(field), text) !== undefined;
  if (field.choices && !texts.some(isOption)) return 0;
  const areWords = new Set(texts).size > 1 && texts.every((text) => /\p{L}{4}/u.test(text));
  if (field.choices && areWords && shareOf(texts, isOption) > 0.5) return FIT.options;
  const subjects = words.filter((word) => !isNumberWord.test(word));
  const shared = subjects.filter((word) => named.spellings.flat().some((other) => isSameWord(word, other))).length;
  if (column.meaning && column.meaning === named.meaning) return FIT.sameMeaning + Math.min(shared, 1) * FIT.sharedWord;
  // A box for surnames finds nobody by a whole name.
  if (named.meaning === 'surname' && shareOf(texts, (text) => text.includes(' ')) > 0.5) return 0;
  const place = STAND_INS[column.meaning ?? '']?.indexOf(named.meaning ?? '') ?? -1;
  return place === -1 ? 0 : FIT.sameMeaning - 1 - place;
}

/** Throws if a column's name is a slip for that of a field, which it would otherwise go past in silence. */
function refuseNearMiss(name: string, column: Named, free: Map<Field, Named>, path: string): void {
  const typed = column.spellings.flat().join('');
  for (const [field, { spellings, meaning }] of typed.length >= SHORTEST_MISSPELLING ? free : []) {
    const names = spellings.map((words) => words.join(''));
    if (names.includes(typed) || (meaning && meaning === column.meaning) || !nearestName(typed, names)) continue;
    // Two words that are both known, such as "name" and "date", are no slip for each other.
    if (meaning && column.meaning) continue;
    throw new UnfitQueriesError(
      `${path}: the form has no field "${name}". Did you mean "${field.label || field.name}"? ` +
        `To keep the column as your own, call it "our ${name}".`,
    );
  }
}

/** The field for each column that has one. The others are the user's own. Throws if none has, or at a near miss. */
export function matchFields(rows: Query[], columns: string[], fields: Field[], path: string): Map<string, Field> {
  const matched = new Map<string, Field>();
  const free = new Map(
    fields
      .filter(({ hint }) => hint !== 'sort' && hint !== 'format' && hint !== 'operator')
      .map((field) => [field, describeField(field)]),
  );
  const take = (name: string, field: Field | null): void => {
    if (!field) return;
    matched.set(name, field);
    free.delete(field);
  };
  for (const name of columns) take(name, fieldNamed(fields, name));

  const open = columns.filter((name) => !matched.has(name) && !isOwn.test(wordsOfHeader(name).join(' ')));
  const offers = open.flatMap((name) => {
    const column = describeColumn(name);
    const texts = rows.slice(0, SAMPLE).flatMap((row) => textsOf(row[name]));
    refuseNearMiss(name, column, free, path);
    return [...free].flatMap(([field, named]) => {
      const fit = fitOf(column, texts, field, named);
      // A number or a date that only means the same is as likely the user's own. It is sent if nothing else is.
      const isLastResort = fit === FIT.sameMeaning && ['reference', 'date'].includes(column.meaning ?? '');
      return fit > 0 ? [{ name, field, fit: isLastResort ? 0 : fit }] : [];
    });
  });
  for (const { name, field, fit } of offers.sort((left, right) => right.fit - left.fit)) {
    if (matched.has(name) || !free.has(field) || (fit === 0 && matched.size > 0)) continue;
    const rivals = offers.filter((offer) => offer.name === name && offer.fit === fit && free.has(offer.field));
    if (rivals.length > 1) {
      const named = describeFields(rivals.map((offer) => offer.field));
      throw new UnfitQueriesError(`${path}: the column "${name}" fits several fields. Call it one of: ${named}.`);
    }
    take(name, field);
  }
  if (matched.size > 0) return matched;
  const quoted = columns.map((name) => `"${name}"`).join(' or ');
  const advice =
    fields.length > 0 ? `Name a column one of: ${describeFields(fields)}.` : 'The page has no search fields.';
  throw new UnfitQueriesError(`${path}: no column fits, as the form has no field ${quoted}. ${advice}`);
}
