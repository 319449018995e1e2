import { countsOf } from '../../core/collections.ts';
import { folded } from '../../core/folding.ts';
import { sum } from '../../core/statistics.ts';
import { DATE_HEADER, HEADERS, NAMES } from '../../core/words/headers.ts';
import { anyOf, wholly } from '../../core/words/match.ts';
import { NO_VALUE } from '../../core/words/missing.ts';
import { attribute } from '../../html/tree.ts';
import { isDitto } from '../outline/dittos.ts';
import { leavesIn, type Outline, type Part, textIn } from '../outline/part.ts';

// A header with the markup of its rows is told by its words. To take a record for it would lose that record, so it must
// be unlike the rows in several columns, in ways that hardly any of them is unlike the others.

const TITLE_LENGTH = 40;
const FEWEST_VALUES = 3;
/** A column in which a title is not as rare as one in so many says nothing. */
const LEAST_ODDS = 4;
/** The odds against a record's being so unlike the others, in all columns together. */
const CONVINCING_ODDS = 100;
/** The odds against a value's being a usual title, or the name of its own class. */
const NAMED_ODDS = 20;

const isNoValue = wholly(NO_VALUE);
const isUsualTitle = wholly({
  all: folded([DATE_HEADER, ...Object.values(HEADERS), ...Object.values(NAMES)].map(anyOf).join('|')).replaceAll(
    '*',
    String.raw`\p{L}*`,
  ),
});

interface Cell {
  text: string;
  /** Where its link leads, without the values that tell one record from another. */
  target: string | null;
  classes: readonly string[];
}

function cellOf(outline: Outline, part: Part | undefined): Cell {
  const link = part && leavesIn(outline, part).find((leaf) => leaf.link)?.link;
  const target = link ? (attribute(link, 'href') ?? '').replace(/=[^&]*|(?<=[/:])[^/?]*$|\d+/g, '') : null;
  return { text: part ? textIn(outline, part) : '', target, classes: part?.classes ?? [] };
}

function isNamed({ text, classes }: Cell): boolean {
  if (text.length > TITLE_LENGTH) return false;
  const bare = folded(text);
  return classes.some((name) => name.toLowerCase().split(/[-_]/).includes(bare)) || isUsualTitle.test(bare);
}

/** The odds against a value of a column being as unlike the others as its title is. */
function oddsAgainst(title: Cell, values: Cell[]): number {
  if (values.length < FEWEST_VALUES) return 1;
  const counts = countsOf([title, ...values].map(({ text }) => text));
  if (counts.get(title.text) !== 1) return 1;
  const likenesses: ((cell: Cell) => boolean)[] = [
    ({ text }) => !/\d/.test(text),
    ({ text }) => !text.includes('@'),
    ({ text }) => text.includes(' ') === title.text.includes(' '),
    ({ text }) => /\p{Ll}/u.test(text) === /\p{Ll}/u.test(title.text),
    ({ text }) => counts.get(text) === 1,
    ({ target }) => target === title.target,
  ];
  const fewest = Math.min(...likenesses.map((isLike) => values.filter(isLike).length));
  const odds = (values.length + 1) / (fewest + 1);
  return (odds >= LEAST_ODDS ? odds : 1) * (isNamed(title) && !values.some(isNamed) ? NAMED_ODDS : 1);
}

/** Whether texts could be the titles of columns: short words, all different, none of which says that a value is missing. */
export function mayBeTitles(texts: string[]): boolean {
  const given = texts.filter(Boolean);
  const mayBeTitle = (text: string): boolean =>
    text.length <= TITLE_LENGTH && /^\D*[\p{L}#]\D*$/u.test(text) && !isNoValue.test(text) && !isDitto(text);
  return (
    given.length > 1 &&
    given.length >= texts.length - 1 &&
    new Set(given).size === given.length &&
    given.every(mayBeTitle)
  );
}

/** Whether the cells of a row are too unlike those of the rows below to be one more record. */
export function standsOut(outline: Outline, row: (Part | undefined)[], below: (Part | undefined)[][]): boolean {
  const titles = row.map((part) => cellOf(outline, part));
  if (!mayBeTitles(titles.map(({ text }) => text))) return false;
  const columns = titles.map((_title, at) =>
    below.map((cells) => cellOf(outline, cells[at])).filter(({ text }) => text && !isDitto(text)),
  );
  // A title's link sorts the list. One that leads where the values' links do is a record's.
  if (titles.some(({ target }, at) => target !== null && columns[at]?.some((cell) => cell.target === target)))
    return false;
  const odds = titles
    .map((title, at) => (title.text ? oddsAgainst(title, columns[at] ?? []) : 1))
    .filter((each) => each > 1);
  return odds.length >= Math.max(2, titles.length / 2) && sum(odds.map(Math.log)) >= Math.log(CONVINCING_ODDS);
}
