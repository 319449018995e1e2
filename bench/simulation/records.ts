import { type Random, seededRandom } from '../../src/core/random.ts';
import type { Row } from '../../src/core/row.ts';
import { type DatesDesign, type Design, oneOf } from './design.ts';

export const DAY = 86_400_000;
/** 30 June 2024 and 1 January 1900, in days since 1970. */
const LAST_DAY = 19_904;
const PLACEHOLDER_DAY = -25_567;

const ONSETS = 'b b c ch d f g h j k l l m m m n p r s s s st t v w z'.split(' ');
const VOWELS = 'a a a e e i o o u'.split(' ');

/** One record of a simulated database. */
export interface Item {
  id: number;
  name: string;
  words: string[];
  /** The choice that it has in each select. */
  choices: (number | null)[];
  day: number | null;
  cents: number | null;
  isFlagged: boolean;
  row: Row;
}

/** Draws ranks from 0 up to `count` by a Zipf law. */
function zipf(random: Random, count: number, skew: number): () => number {
  const cumulative = new Float64Array(count);
  for (let rank = 0, sum = 0; rank < count; rank++) cumulative[rank] = sum += 1 / (rank + 1) ** skew;
  return () => {
    const drawn = random() * (cumulative[count - 1] ?? 0);
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((cumulative[middle] ?? 0) < drawn) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

function syllables(random: Random, count: number): string {
  let text = '';
  for (let index = 0; index < count; index++) text += oneOf(random, ONSETS) + oneOf(random, VOWELS);
  return text;
}

function nameOf(random: Random): string {
  const family = (random() < 0.1 ? 'mc' : '') + syllables(random, 3);
  const name = random() < 0.08 ? `${family.slice(0, 2)}-${family.slice(2)}` : family;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function dayOf(random: Random, dates: DatesDesign): number | null {
  const drawn = random();
  if (drawn < dates.blanks) return null;
  if (drawn < dates.blanks + dates.placeholders) return PLACEHOLDER_DAY;
  // Registers grow, so later days have more records.
  const age = drawn > 1 - dates.spike ? 0.37 : 1 - Math.sqrt(random());
  return LAST_DAY - Math.floor(age * dates.days);
}

function writeDay(day: number, format: DatesDesign['format']): string {
  const [year = '', month = '', date = ''] = new Date(day * DAY).toISOString().slice(0, 10).split('-');
  return (format === 'selects' ? 'YYYY-MM-DD' : format).replace('YYYY', year).replace('MM', month).replace('DD', date);
}

function rowOf(design: Design, item: Omit<Item, 'row'>): Row {
  const row: Row = { number: `R${100_000 + item.id}`, name: item.name };
  if (design.keywords) row.text = item.words.join(' ');
  if (design.dates?.isShown) row.filed = item.day === null ? null : writeDay(item.day, design.dates.format);
  if (design.prices) row.price = item.cents === null ? null : `$${(item.cents / 100).toFixed(2)}`;
  return row;
}

/** The records of a simulated database. */
export function itemsOf(design: Design): Item[] {
  const random = seededRandom(design.seed + 1_000_000);
  const { size, selects, dates, prices, keywords } = design;
  const drawChoices = selects.map((select) => zipf(random, select.choices, select.skew));
  // Some words, common and rare, are ones that a first guess can hit.
  const lexicon = ['the', 'of', 'new', 'time', 'water'];
  while (keywords && lexicon.length < size * keywords.variety + 20)
    lexicon.push(syllables(random, oneOf(random, [2, 3, 3, 4])));
  ['report', 'house', 'system'].forEach((word, index) => lexicon.splice(20 * (index + 1), 0, word));
  const drawWord = zipf(random, lexicon.length, 1);
  return Array.from({ length: size }, (_, id) => {
    const item = {
      id,
      name: nameOf(random),
      words: Array.from({ length: keywords ? 2 + Math.floor(random() * 10) : 0 }, () => lexicon[drawWord()] ?? ''),
      choices: selects.map((select, index) => (random() < select.blanks ? null : (drawChoices[index]?.() ?? 0))),
      day: dates && dayOf(random, dates),
      cents:
        prices && random() >= prices.blanks ? Math.round(Math.exp(5 + 2.5 * (random() + random() + random()))) : null,
      isFlagged: random() < 0.2,
    };
    return { ...item, row: rowOf(design, item) };
  });
}
