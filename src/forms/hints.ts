import type { Field, FieldHint } from '../core/query.ts';
import { calendarsOfDates, parseDay, yearOfEra } from '../core/values/calendar.ts';
import { SEARCH } from '../core/words/actions.ts';
import * as words from '../core/words/fields.ts';
import { anyOf, containing, type Matcher, wholly } from '../core/words/match.ts';
import { attribute } from '../html/tree.ts';
import type { Control, Option } from './control.ts';
import type { Group } from './groups.ts';
import { attributeWords, opening, ownWordsOf } from './wording.ts';

const NEUTRAL = { all: anyOf(words.ALL), choose: anyOf(words.CHOOSE) };
const opensNeutrally = opening(NEUTRAL);
const isNeutralWord = wholly(NEUTRAL);
const opensWidely = opening({ all: anyOf(words.ALL), widen: anyOf(words.WIDEN) });
const sorts = containing(words.SORT);
const displays = containing(words.DISPLAY);
const namesShownParts = containing(words.SHOWN_PARTS);
const isDisplayChoice = wholly(words.DISPLAY_CHOICE);
const namesLayout = wholly({ all: `${anyOf(words.DISPLAY_CHOICE)} (?:view|layout|display|format)` });
const isOperator = wholly(words.OPERATOR);
const namesOperator = containing(words.OPERATOR);
const searches = containing(SEARCH);
const namesKeywords = containing(words.KEYWORDS);
const namesDate = containing(words.DATE);
const namesYear = containing(words.YEAR);
const namesMonth = containing(words.MONTH);
const namesDay = containing(words.DAY_OF_MONTH);
const namesAmount = containing(words.AMOUNT);
const opensRange = containing(words.FROM);
const closesRange = containing(words.TO);

/** As in "Date of filing from". */
const MAX_BOUND_WORDS = 4;

/** Values that programmers give to a choice that sets nothing. */
const EMPTY_VALUE = /^(?:|\*|%|-1|-+|_*(?:all|any)_*)$/i;

/** A list of three or more names of columns, or a template with places for their values. */
const FORMAT_VALUE = /^[a-z_]\w*(?:, ?[a-z_]\w*){2,}$|%\(\w+\)|[%$]\{\w+\}|\{\{\w+\}\}|__\w+__/;
/** A `pattern` that lets in digits and their punctuation, and nothing else. */
const DIGITS_PATTERN = /^(?=.*(?:\\d|0-9))(?:\\[d.]|[\d^$[\]{}()*+?,-])+$/;
/** Three different letters, as in `pp.kk.vvvv` and `éééé-hh-nn`. A code's mask repeats one, as in `XX-XX-XXXX`. */
const DATE_FORMAT =
  /^(?=(\p{L})\1+([-/.])(?!\1)(\p{L})\3\2(?!\1|\3)(\p{L})\4+\.?$)(?:..\P{L}..\P{L}.{4}|.{4}\P{L}..\P{L}..)\.?$/u;
/** The signs and codes that programmers give to comparisons. */
const OPERATOR_CODE =
  /^(?:[<>!]?=|[<>]|<>|[≤≥≠]|!?~|n?eq|[gl]te|[gl]t|not[_ ]?like|i?(?:starts|ends|begins)_?with|i?contains|i?exact)$/i;

/** Whether a choice looks as if it sets no constraint. Further down a list, "All Saints" is a name. */
export function isNeutral(option: Option, index: number, options: Option[]): boolean {
  return EMPTY_VALUE.test(option.value.trim()) || isWordedNeutrally(option, index, options);
}

/** Whether its label alone says so. An empty value may also stand for a default, such as "The last year". */
export function isWordedNeutrally({ value, label }: Option, index: number, options: Option[]): boolean {
  if (isNeutralWord.test(label)) return true;
  const isAtEnd = index === 0 || index === options.length - 1;
  if (isAtEnd && opensNeutrally.test(label)) return true;
  const endsWithAll = isNeutralWord.test(/\(.{1,12}\)$/.exec(label)?.[0] ?? '');
  const isDecorated = /^(?:--|==|\.\.|[[(<（])/.test(label) || (label !== '' && !/[\p{L}\p{N}=<>]/u.test(label));
  return index === 0 && (isDecorated || endsWithAll || (value === '0' && label === ''));
}

/** Whether ticking a box with this label lets more records in. */
export function widens(label: string): boolean {
  return opensWidely.test(label);
}

function mostAre(options: Option[], kind: Pick<Matcher, 'test'>): boolean {
  const matching = options.filter(({ label, value }) => kind.test(label || value));
  return options.length > 1 && matching.length > options.length / 2;
}

function isSort(options: Option[], name: string, label: string): boolean {
  // An order is also a court's or a zoologist's, so that name needs a choice that sorts.
  const isOrder = /^(?:order|ord|dir|direction|ob)$/i.test(name);
  if (isOrder && options.some(({ value }) => /^(?:asc|desc)|date|name|title/i.test(value))) return true;
  // Resorts, consortia and assortments are things to search for.
  return sorts.test(`${name} ${label}`.replace(/(?:re|con|as)sort/gi, '')) || mostAre(options, sorts);
}

function isComparison(options: Option[], name: string): boolean {
  if (
    options.length > 1 &&
    /\b(?:operators?|op)(?: \d+)?$/i.test(name) &&
    options.some(({ label }) => comparesWith(label))
  )
    return true;
  // Values such as `and` are surer than labels such as "All".
  const byValue = options.map((option) => ({ ...option, label: '' }));
  return mostAre(options, { test: comparesWith }) || mostAre(byValue, { test: comparesWith });
}

function comparesWith(text: string): boolean {
  // "And" counts only alone, and a phrase such as "all words" anywhere.
  const holdsPhrase = namesOperator.exec(text)?.[0].includes(' ') ?? false;
  return holdsPhrase || isOperator.test(text) || OPERATOR_CODE.test(text);
}

function choiceHint(all: Option[], name: string, label: string): FieldHint | null {
  const wording = `${name} ${label}`;
  const options = all.filter(({ value }) => value !== '');
  const count = options.length;
  if (isSort(options, name, label)) return 'sort';
  if (isComparison(options, name)) return 'operator';
  if (displays.test(wording) || options.filter(({ label }) => namesLayout.test(label)).length > 1) return 'format';
  // In a filter that is built of a column, a comparison and a value, the column alone picks nothing.
  if (/\bcol(?:umn)?(?: \d+)?$/i.test(name)) return 'operator';
  if (mostAre(options, isDisplayChoice) && /view|display|mode|result|format|fmt/i.test(wording)) return 'format';
  const eras = options.filter(({ label }) => /^\p{sc=Han}/u.test(label) && yearOfEra(label) !== null);
  if (eras.length > count / 2) return mostAre(eras, /\p{N}/u) ? 'year' : 'era';
  if (mostAre(options, /^(?:1[5-9]|20)\d\d\D?$/)) return 'year';
  // Years of other calendars are known by their label, and by following one another.
  const years = options.map(({ value }) => Number(value));
  const areInRow = count > 2 && years.slice(1).every((year, index) => Math.abs(year - (years[index] ?? 0)) === 1);
  if (areInRow && Math.min(...years) > 31 && namesYear.test(wording)) return 'year';
  if ((count === 12 || count === 13) && namesMonth.test(wording)) return 'month';
  if ((count === 31 || count === 32) && mostAre(options, /^[0-3]?\d\D?$/)) return 'day';
  return namesAmount.test(wording) && mostAre(options, /\d/) ? 'number' : null;
}

/** How strongly a text box's markup and wording say that it takes keywords; 0 if they do not. */
export function keywordEvidenceOf({ type, name, label, value, element }: Control): number {
  const own = ownWordsOf(name);
  const prompt = `${label} ${attribute(element, 'placeholder')?.slice(0, 100) ?? ''} ${value.slice(0, 100)}`;
  const signs = [
    type === 'search',
    /^(?:q|query|keywords?|search ?(?:terms?|text|query|string|word)?)$/i.test(own),
    namesKeywords.test(own) || searches.test(own.split(' ').slice(-2).join(' ')),
    namesKeywords.test(prompt) || searches.test(prompt),
  ];
  return signs.filter(Boolean).length;
}

/** Whether a box comes filled with what to show of each record or how to order them, and so takes no search. */
function setsFormat({ first, label, preset }: Group, name: string): boolean {
  if (first.type === 'search' || keywordEvidenceOf(first) > 1) return false;
  const isNamed = [displays, sorts, namesShownParts].some((kind) => kind.test(name) || kind.test(label));
  return first.value === ''
    ? /^(?:order|sort) ?by$/i.test(name)
    : (isNamed && first.value !== label) || (preset && FORMAT_VALUE.test(first.value));
}

/** Whether a box's markup, or the type of the column that its label names, lets it take only numbers. */
function takesNumber({ type, element, label }: Control): boolean {
  return (
    type === 'number' ||
    type === 'range' ||
    /^(?:numeric|decimal)$/i.test(attribute(element, 'inputmode') ?? '') ||
    DIGITS_PATTERN.test(attribute(element, 'pattern') ?? '') ||
    /\b(?:numeric|integer|decimal|digits)\b/i.test(attributeWords(element, ['class', 'data-type'])) ||
    /\b(?:(?:BIG|SMALL)?INT|INTEGER|REAL|FLOAT|DOUBLE|DECIMAL|NUMERIC)$/.test(label)
  );
}

function unitHint(unit: string): FieldHint | null {
  if (unit === '') return null;
  // A word such as "years" counts a span, where a single sign names a part of a date.
  if (/^[年년]/.test(unit)) return 'year';
  if (/^[月월]/.test(unit)) return 'month';
  return /^[日일]/.test(unit) ? 'day' : 'number';
}

/** Whether a text is a date, or a date's format in the initials of any language. */
function showsDate(text: string): boolean {
  if (DATE_FORMAT.test(text)) return true;
  return /\P{N}/u.test(text) && (parseDay(text) !== null || calendarsOfDates([text]).includes('persian'));
}

function typedHint(group: Group, name: string): FieldHint | null {
  const { first: control, label } = group;
  const { type, element } = control;
  if (type === 'date' || type === 'datetime-local' || type === 'month') return 'date';
  if (setsFormat(group, name)) return 'format';
  const says = (matcher: Matcher): boolean => matcher.test(name) || matcher.test(label);
  const looks = attributeWords(element, ['placeholder', 'class']);
  const maxLength = Number(attribute(element, 'maxlength')) || Infinity;
  if (namesYear.test(name) && !/mm|dd/i.test(name)) return 'year';
  if (maxLength <= 2 && says(namesMonth)) return 'month';
  if (maxLength <= 2 && says(namesDay)) return 'day';
  // A library's prefix on a class may look like a word for a date.
  if (says(namesDate) || (namesDate.test(looks) && keywordEvidenceOf(control) < 2))
    return maxLength === 4 ? 'year' : 'date';
  if ([attribute(element, 'placeholder') ?? '', control.value].some(showsDate)) return 'date';
  if (namesYear.test(label)) return 'year';
  if (takesNumber(control) || says(namesAmount)) return 'number';
  if (keywordEvidenceOf(control) > 0) return 'keywords';
  return group.preset && /^\d+(?:[.,]\d+)?$/.test(control.value) ? 'number' : null;
}

function boundOf(name: string, label: string): Field['bound'] {
  // Prepositions turn up by chance in a one-letter name, and in a label that is a sentence.
  const texts = [name.length > 1 ? name : '', label.split(' ').length <= MAX_BOUND_WORDS ? label : ''];
  for (const text of texts) {
    const [opens, closes] = [opensRange.test(text), closesRange.test(text)];
    if (opens !== closes) return opens ? 'from' : 'to';
  }
  return null;
}

/** What a field's markup and wording suggest that it is for, and which end of a range it is. */
export function hintsOf(group: Group): Pick<Field, 'hint' | 'bound'> {
  const { first, label, options, unit } = group;
  const name = ownWordsOf(first.name);
  const hint =
    (!options || mostAre(options, /\d/) ? unitHint(unit) : null) ??
    (options ? choiceHint(options, name, label) : typedHint(group, name));
  const canBound = hint === null ? options === null : !['sort', 'format', 'operator'].includes(hint);
  const bound = canBound && hint !== 'keywords' ? boundOf(name, label) : null;
  return { hint, bound };
}
