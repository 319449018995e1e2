import { wholly } from './match.ts';

/** Matches an operator by its sign, or by the whole of its label or value. */
function operator(signs: RegExp, words: Record<string, string>): { test(text: string): boolean } {
  const byWords = wholly(words);
  return { test: (text) => signs.test(text.trim()) || byWords.test(text) };
}

/** The operator that makes a box the lower end of a range. */
export const AT_LEAST = operator(/^(?:>=?|≥)$/, {
  en: 'gte?|ge|(?:is )?(?:greater|more|later) than(?: or equal(?: to)?)?|at least|(?:on or )?after|since',
  de: 'größer(?: als| gleich)?|mindestens|nach|ab',
  es: 'mayor (?:o igual )?que|después de',
  fr: 'supérieur (?:ou égal )?à|après',
  it: 'maggiore (?:di|o uguale a)|dopo',
  nl: 'groter dan|na',
  pt: 'maior (?:ou igual a|que)|depois de',
  ru: 'больше(?: или равно)?|после',
  ja: '以上|以降',
  zh: '大于(?:等于)?',
});

/** The operator that makes a box the upper end of a range. */
export const AT_MOST = operator(/^(?:<=?|≤)$/, {
  en: 'lte?|le|(?:is )?(?:less|earlier) than(?: or equal(?: to)?)?|at most|(?:on or )?before|until',
  de: 'kleiner(?: als| gleich)?|höchstens|vor|bis',
  es: 'menor (?:o igual )?que|antes de',
  fr: 'inférieur (?:ou égal )?à|avant',
  it: 'minore (?:di|o uguale a)|prima',
  nl: 'kleiner dan|voor',
  pt: 'menor (?:ou igual a|que)|antes de',
  ru: 'меньше(?: или равно)?|до',
  ja: '以下|以前',
  zh: '小于(?:等于)?',
});

/** The operator that makes a box take one value. */
export const EQUAL_TO = operator(/^==?$/, { en: 'eq|is|on|equals?|(?:is )?equal to' });
