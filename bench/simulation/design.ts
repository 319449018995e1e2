import { type Random, seededRandom } from '../../src/core/random.ts';

/** A select. `preset` starts on its first choice, and `forced` does too but offers no "All". */
export interface SelectDesign {
  name: string;
  choices: number;
  /** The exponent of the Zipf law by which records fall into the choices. */
  skew: number;
  /** The share of records with no value. */
  blanks: number;
  kind: 'optional' | 'required' | 'preset' | 'forced' | 'ignored';
}

export interface DatesDesign {
  format: 'YYYY-MM-DD' | 'MM/DD/YYYY' | 'DD/MM/YYYY' | 'DD.MM.YYYY' | 'selects';
  /** What the site does with a date in another format. */
  onBadDate: 'ignore' | 'reject';
  includesEnd: boolean;
  days: number;
  /** The share of records on one single day, with no date, and filed under 1900-01-01. */
  spike: number;
  blanks: number;
  placeholders: number;
  isShown: boolean;
  /** The widest range that the site takes, in days. */
  widest: number;
}

export interface KeywordsDesign {
  required: boolean;
  wildcard: string | null;
  joiner: string | null;
  negation: 'NOT' | '-' | null;
  /** The number of different words, for each record. */
  variety: number;
}

/** All that makes one simulated site what it is. */
export interface Design {
  seed: number;
  size: number;
  pageSize: number;
  selects: SelectDesign[];
  dates: DatesDesign | null;
  prices: { blanks: number } | null;
  names: 'optional' | 'required' | null;
  keywords: KeywordsDesign | null;
  /** A box to tick, which shows only the flagged records, or adds them. */
  box: 'narrows' | 'widens' | null;
  /** `rank` is one fixed order of merit, and `relevance` puts first the records with the most words of the query. */
  order: 'id' | 'newest' | 'name' | 'rank' | 'relevance';
  /** A select of orders, with or without wording that gives it away. */
  sorting: 'labelled' | 'unlabelled' | null;
  totals: 'exact' | 'rough' | 'none';
  cap: number;
  /** `stated` gives a notice or a total above the cap. `mute` refuses in the words for "nothing found". */
  capKind: 'none' | 'stated' | 'silent' | 'refusal' | 'mute';
  fault: 'empty pages' | 'false ends' | 'unstable ties' | 'lost pages' | null;
}

export function oneOf<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)] as Item;
}

/** A plain site with no fields, cap or faults, for a test to add to. */
export function plainDesign(changes: Partial<Design> = {}): Design {
  const fields = { selects: [], dates: null, prices: null, names: null, keywords: null, box: null, sorting: null };
  const limits = { totals: 'exact', cap: Infinity, capKind: 'none', fault: null } as const;
  return { seed: 1, size: 437, pageSize: 20, order: 'id', ...fields, ...limits, ...changes };
}

export function plainDates(changes: Partial<DatesDesign> = {}): DatesDesign {
  const values = { days: 2000, spike: 0, blanks: 0, placeholders: 0 };
  return {
    format: 'YYYY-MM-DD',
    onBadDate: 'ignore',
    includesEnd: true,
    isShown: true,
    widest: Infinity,
    ...values,
    ...changes,
  };
}

function randomFields(random: Random): Partial<Design> {
  const chance = (share: number): boolean => random() < share;
  const blanks = (): number => (chance(0.25) ? 0.01 + random() * 0.12 : 0);
  const selects = ['kind', 'region'].slice(0, oneOf(random, [0, 1, 1, 2, 2])).map(
    (name): SelectDesign => ({
      name,
      choices: oneOf(random, [2, 3, 5, 8, 12, 20]),
      skew: oneOf(random, [0, 0.5, 1, 1.5]),
      blanks: blanks(),
      kind: chance(0.7) ? 'optional' : oneOf(random, ['required', 'preset', 'forced', 'ignored'] as const),
    }),
  );
  const dates = plainDates({
    format: oneOf(random, ['YYYY-MM-DD', 'MM/DD/YYYY', 'DD/MM/YYYY', 'DD.MM.YYYY', 'selects'] as const),
    onBadDate: oneOf(random, ['ignore', 'reject'] as const),
    includesEnd: chance(0.8),
    days: oneOf(random, [200, 2000, 9000]),
    spike: chance(0.2) ? random() * 0.25 : 0,
    blanks: blanks(),
    placeholders: chance(0.15) ? 0.02 : 0,
    isShown: chance(0.9),
  });
  return {
    selects,
    dates: chance(0.65) ? dates : null,
    prices: chance(0.25) ? { blanks: blanks() } : null,
    names: chance(0.3) ? (chance(0.15) ? 'required' : 'optional') : null,
    keywords: chance(0.15) ? { ...randomKeywords(random), required: false } : null,
    box: chance(0.12) ? oneOf(random, ['narrows', 'widens'] as const) : null,
    sorting: chance(0.3) ? (chance(0.8) ? 'labelled' : 'unlabelled') : null,
  };
}

function randomKeywords(random: Random): KeywordsDesign {
  return {
    required: true,
    wildcard: oneOf(random, ['*', '%', null, null]),
    joiner: oneOf(random, [' OR ', ' ', '|', null, null]),
    negation: oneOf(random, ['NOT', '-', null, null] as const),
    variety: oneOf(random, [0.5, 2, 5]),
  };
}

function randomLimits(random: Random, seed: number, [least, most]: [number, number]): Partial<Design> {
  const size = Math.round(least * (most / least) ** random());
  const capKind = oneOf(random, [
    'none',
    'none',
    'none',
    'stated',
    'stated',
    'stated',
    'silent',
    'silent',
    'refusal',
    'refusal',
    'mute',
  ] as const);
  const pageSize = oneOf(random, [10, 20, 25, 50]);
  const caps = [50, 100, 137, 160, 200, 250, 500, 1000].filter((cap) => cap >= 2 * pageSize && cap >= size / 60);
  const biting = caps.filter((cap) => cap < size * 1.2);
  const cap =
    capKind === 'none'
      ? Infinity
      : oneOf(
          random,
          biting.length > 0 ? biting : [Math.max(50, 2 * pageSize), caps.at(-1) ?? 1000].slice(size > 1000 ? 1 : 0),
        );
  return {
    seed,
    size,
    pageSize,
    capKind,
    cap,
    totals: oneOf(random, ['exact', 'exact', 'exact', 'rough', 'none', 'none'] as const),
  };
}

/** A site with random fields, skew, blanks, cap, totals and faults. Sizes are spread evenly on a log scale. */
export function randomDesign(seed: number, sizes: [number, number]): Design {
  const random = seededRandom(seed);
  const faults = ['empty pages', 'false ends', 'unstable ties', 'lost pages'] as const;
  return plainDesign({
    ...randomLimits(random, seed, sizes),
    ...randomFields(random),
    order: oneOf(random, ['id', 'id', 'newest', 'name'] as const),
    fault: random() < 0.25 ? oneOf(random, faults) : null,
  });
}

/** A search engine that needs keywords and has no other field. */
export function randomKeywordDesign(seed: number, sizes: [number, number]): Design {
  const random = seededRandom(seed);
  return plainDesign({
    ...randomLimits(random, seed, sizes),
    keywords: randomKeywords(random),
    order: oneOf(random, ['id', 'rank', 'relevance'] as const),
  });
}
