import type { Words } from './match.ts';

/** The languages whose names for months and weekdays are read. The names themselves come from `Intl`. */
export const CALENDAR_LANGUAGES = 'en de fr es pt it nl sv da nb fi pl cs ro hu tr ru uk el id'.split(' ');

/** Months that Polish and Croatian spell alike, and by which they mean different ones. They are read as Polish. */
export const TWO_WAY_MONTH = /\b(?:listopada|lis|lip)\b/i;

/** What stands between the parts of a date and adds nothing: "the 3rd of March", "3 de marzo de 2024". */
export const DATE_FILLERS: Words = {
  en: 'the|of|st|nd|rd|th',
  de: 'den',
  fr: 'le|er',
  es: 'de|del|º',
  pl: 'r',
  ru: 'г|года',
  uk: 'р',
  ja: '年|月|日',
  ko: '년|월|일',
};

/** What leads from a date to its time of day. */
export const BEFORE_TIME: Words = {
  en: 'at',
  de: 'um',
  fr: 'à',
  es: 'a las',
  pt: 'às',
  nl: 'om',
  sv: String.raw`kl\.?`,
};

/** The calendars that are read, by their names in Unicode's CLDR. */
export const CALENDARS = ['gregory', 'persian', 'islamic-umalqura', 'buddhist', 'roc', 'japanese'] as const;

/** The name and the letter of each Japanese era. */
export const ERAS: Record<string, [name: string, letter: string]> = {
  meiji: ['明治', 'M'],
  taisho: ['大正', 'T'],
  showa: ['昭和', 'S'],
  heisei: ['平成', 'H'],
  reiwa: ['令和', 'R'],
};

/** The scripts, letters and names that go with each calendar. Persian and Arabic each have their own yeh and kaf. */
export const CALENDAR_SIGNS: Record<string, RegExp> = {
  persian: /[پچژگکی]|jalali|shamsi|persian/iu,
  'islamic-umalqura': /[يكةى]|هـ|hijri/iu,
  buddhist: /[\p{sc=Thai}\p{sc=Lao}]|\bB\.E\./u,
  roc: /民[國国]|日期|起始|\bROC\b|minguo/iu,
  japanese: /和暦|元号|昭和|平成|令和/u,
};
