import type { Words } from './match.ts';

/** Currencies as prices spell them in letters. Signs such as € and the three-letter codes need no list. */
export const CURRENCY_WORDS: Words = {
  en: String.raw`rs\.?|dollars?|euros?`,
  de: String.raw`s?fr\.`,
  sv: String.raw`kr\.?`,
  pl: 'zł',
  cs: 'kč',
  ro: 'lei',
  ru: String.raw`руб\.?`,
  uk: String.raw`грн\.?`,
  id: String.raw`rp\.?`,
  ja: '円',
  zh: '元',
  ko: '원',
};
