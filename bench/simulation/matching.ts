import type { Query } from '../../src/core/query.ts';
import type { DatesDesign, Design, KeywordsDesign } from './design.ts';
import { DAY, type Item } from './records.ts';

type Test = (item: Item) => boolean;

/** The test that a setting puts records to. Null where it puts them to none, and `invalid` where the site rejects it. */
type Filter = Test | null | 'invalid';

function selectFilters(design: Design, query: Query): Filter[] {
  return design.selects.map(({ name, kind }, index) => {
    const setting = String(query[name] ?? (kind === 'forced' || kind === 'preset' ? 'c0' : ''));
    if (setting === '' || kind === 'ignored') return kind === 'required' ? 'invalid' : null;
    const choice = Number(setting.slice(1));
    return (item) => item.choices[index] === choice;
  });
}

/** The day that one end of the range is set to: null if it is blank, and NaN if it is no date in the site's format. */
function dayIn(query: Query, { format }: DatesDesign, bound: string): number | null {
  const parts = ['year', 'month', 'day'].map((part) => query[`${part}_${bound}`] ?? '');
  const text = String(format === 'selects' ? parts.join('') : (query[`filed_${bound}`] ?? ''));
  if (text === '') return null;
  if (format !== 'selects' && text.replace(/\d/g, '0') !== format.replace(/[YMD]/g, '0')) return Number.NaN;
  const cut = (token: string): string => text.slice(format.indexOf(token), format.indexOf(token) + token.length);
  const [year = 0, month = 0, day = 0] = (format === 'selects' ? parts : ['YYYY', 'MM', 'DD'].map(cut)).map(Number);
  return month < 1 || month > 12 || day < 1 ? Number.NaN : Date.UTC(year, month - 1, day) / DAY;
}

function dateFilter({ dates }: Design, query: Query): Filter {
  if (!dates) return null;
  const ends = ['from', 'to'].map((bound) => dayIn(query, dates, bound));
  if (ends.some(Number.isNaN) && dates.onBadDate === 'reject') return 'invalid';
  const [from = null, to = null] = ends.map((end) => (Number.isNaN(end) ? null : end));
  if ((to ?? Infinity) - (from ?? -Infinity) >= dates.widest && dates.widest < Infinity) return 'invalid';
  if (from === null && to === null) return null;
  const last = (to ?? Infinity) - (dates.includesEnd ? 0 : 1);
  return ({ day }) => day !== null && day >= (from ?? -Infinity) && day <= last;
}

function priceFilter(query: Query): Filter {
  const [from, to] = [query.price_from, query.price_to].map((text) => (text ? Math.round(Number(text) * 100) : null));
  if (Number.isNaN(from) || Number.isNaN(to)) return 'invalid';
  if (from === null && to === null) return null;
  return ({ cents }) => cents !== null && cents >= (from ?? -Infinity) && cents <= (to ?? Infinity);
}

function nameFilter({ names }: Design, query: Query): Filter {
  const start = String(query.name ?? '')
    .trim()
    .toLowerCase();
  if (start === '') return names === 'required' ? 'invalid' : null;
  return (item) => item.name.toLowerCase().startsWith(start);
}

/** Tests for any or all of the words in a text. Signs that the engine does not know are dropped. */
function wordsTest({ wildcard, joiner }: KeywordsDesign, text: string, isAny: boolean): Test {
  const tokens = text.toLowerCase().match(/[a-z]+[*%]?/g) ?? [];
  const terms = isAny && joiner === ' OR ' ? tokens.filter((token) => token !== 'or') : tokens;
  const starts = terms.filter((term) => wildcard !== null && term.endsWith(wildcard)).map((term) => term.slice(0, -1));
  const words = terms
    .filter((term) => wildcard === null || !term.endsWith(wildcard))
    .map((term) => term.replace(/[*%]/, ''));
  const hasStart = (item: Item, start: string): boolean => item.words.some((word) => word.startsWith(start));
  const wanted = new Set(words);
  if (isAny)
    return (item) => item.words.some((word) => wanted.has(word)) || starts.some((start) => hasStart(item, start));
  return (item) =>
    terms.length > 0 &&
    words.every((word) => item.words.includes(word)) &&
    starts.every((start) => hasStart(item, start));
}

function keywordFilter({ keywords }: Design, query: Query): Filter {
  const text = String(query.q ?? '').trim();
  if (!keywords || text === '') return keywords?.required ? () => false : null;
  const { joiner, negation } = keywords;
  const [wanted = '', ...unwanted] = negation ? text.split(negation === '-' ? / -/ : / NOT /) : [text];
  const isWanted = wordsTest(keywords, wanted, joiner !== null && wanted.includes(joiner));
  const isUnwanted = wordsTest(keywords, unwanted.join(' '), true);
  return (item) => isWanted(item) && !isUnwanted(item);
}

function boxFilter({ box }: Design, query: Query): Filter {
  const isTicked = String(query.flag ?? '') === 'on';
  if (box === 'narrows' && isTicked) return (item) => item.isFlagged;
  return box === 'widens' && !isTicked ? (item) => !item.isFlagged : null;
}

/** The records that match a query, in the order given. Null if the site rejects the query. */
export function matchesOf(design: Design, items: Item[], query: Query): Item[] | null {
  const filters = [
    ...selectFilters(design, query),
    dateFilter(design, query),
    priceFilter(query),
    nameFilter(design, query),
    boxFilter(design, query),
    keywordFilter(design, query),
  ];
  if (filters.includes('invalid')) return null;
  return filters.reduce((matches, filter) => (typeof filter === 'function' ? matches.filter(filter) : matches), items);
}
