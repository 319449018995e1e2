import { groupBy } from '../core/collections.ts';
import { greatest, least, median, shareOf } from '../core/statistics.ts';
import { numberIn } from './explain.ts';
import { type EvidencePage, type Feature, type Place, runsOf, valueAt } from './features.ts';

// The same depot is 3 km from one postcode and 19 km from another, and the same clerk earns one sum in 2023 and another
// in 2024. The first difference belongs to the search, and the second to the record. Distances give themselves away by
// their geometry, or by their unit together with how they behave.

const NEARLY_ALL = 0.9;
/** A record's own figures mostly keep their order from one search to the next. Distances from two places do not. */
const KEPT_ORDER = 0.8;
/** Two searches that share this many rows say something of geometry, and it takes this many such pairs, or a sorted list. */
const TELLING = { rows: 5, pairs: 3 };
/** Distances are rounded, and measured along roads. */
const SLACK = 1.15;
/** The nearest record is nearer than this share of the farthest. */
const NEAR = 0.4;

const LANGUAGES =
  'en ar bg bn cs da de el es fa fi fr he hi hu id it ja ka ko nb nl pl pt ro ru sr sv th tr uk vi zh zh-Hant';
let units: Set<string> | undefined;

/** How kilometres and miles are written, by the platform's own locale data. */
function unitsOfLength(): Set<string> {
  const spellings = (locale: string, unit: string, unitDisplay: 'short' | 'long'): string[] => {
    const format = new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay });
    const parts = [1, 2, 5, 2.5].flatMap((number) => format.formatToParts(number));
    return parts.flatMap(({ type, value }) => (type === 'unit' ? value.toLowerCase().replaceAll('.', '') : []));
  };
  units ??= new Set(
    LANGUAGES.split(' ').flatMap((locale) =>
      ['kilometer', 'mile'].flatMap((unit) => [
        ...spellings(locale, unit, 'short'),
        ...spellings(locale, unit, 'long'),
      ]),
    ),
  );
  return units;
}

function hasUnit({ column }: Feature, texts: string[]): boolean {
  const isLength = (text: string): boolean =>
    (
      text
        .normalize('NFKC')
        .toLowerCase()
        .match(/[a-z]+|[^\p{ASCII}\p{N}\p{P}\s]+/gu) ?? []
    ).some((word) => unitsOfLength().has(word));
  return isLength(column) || shareOf(texts, isLength) >= 0.5;
}

function isNearestFirst(feature: Feature): boolean {
  const runs = runsOf(feature).map(({ values }) => values.map(numberIn));
  const rises = runs.flatMap((run) => run.slice(1).map((number, row) => number >= (run[row] ?? 0)));
  return rises.length > 0 && shareOf(rises, Boolean) >= NEARLY_ALL;
}

/** One record's number in two searches. */
type Both = [number, number];

function keepsOrder(overlaps: Both[][]): boolean {
  const agreements = overlaps.flatMap((rows) =>
    rows.flatMap(([one, other], at) =>
      rows.slice(at + 1, at + 1 + TELLING.rows).map(([next, nextOther]) => (one - next) * (other - nextOther) >= 0),
    ),
  );
  return agreements.length >= TELLING.rows && shareOf(agreements, Boolean) >= KEPT_ORDER;
}

/** Whether the two searches could be of two places: some length between them fits the triangle with every record. */
function fitsTriangles(rows: Both[]): boolean {
  const apart = greatest(rows.map(([one, other]) => Math.abs(one - other)));
  return apart <= SLACK * least(rows.map(([one, other]) => one + other));
}

function startsNearZero(feature: Feature): boolean {
  const runs = runsOf(feature).map(({ values }) => values.map(numberIn).filter((number) => number >= 0));
  return median(runs.map(least)) <= NEAR * median(runs.map(greatest));
}

/** Whether a column is a distance from what was searched for, going by pairs of rows that are alike in all that names them. */
export function isDistance(feature: Feature, pages: EvidencePage[], pairs: [Place, Place][]): boolean {
  const compared = pairs.flatMap((pair) => {
    const [[one, other], texts] = [
      pair.map(({ page }) => pages[page]),
      pair.map((place) => valueAt(feature, place) ?? ''),
    ];
    // What differs from one year to another is the record's own.
    if (!one || !other || one.reading === other.reading || one.period !== other.period || texts.includes('')) return [];
    const both: Both = [numberIn(texts[0] ?? ''), numberIn(texts[1] ?? '')];
    return { searches: `${one.reading}\n${other.reading}`, texts, both };
  });
  const differing = compared.filter(({ both: [one, other] }) => one >= 0 && other >= 0 && one !== other);
  // Two searches may be from one place, with another radius or page size.
  const moved = new Set(differing.map(({ searches }) => searches));
  const between = compared.filter(({ searches }) => moved.has(searches));
  if (differing.length === 0 || 2 * differing.length < between.length) return false;

  const overlaps = [...groupBy(differing, ({ searches }) => searches).values()].map((rows) =>
    rows.map(({ both }) => both),
  );
  const [isSorted, isReshuffled] = [isNearestFirst(feature), !keepsOrder(overlaps)];
  const texts = differing.flatMap((pair) => pair.texts);
  if (hasUnit(feature, texts)) return isSorted || isReshuffled;
  const telling = overlaps.filter((rows) => rows.length >= TELLING.rows);
  const isEnough = telling.length >= (isSorted ? 1 : TELLING.pairs) && !texts.some((text) => /[\p{Sc}%]/u.test(text));
  return isEnough && isReshuffled && shareOf(telling, fitsTriangles) >= NEARLY_ALL && startsNearZero(feature);
}
