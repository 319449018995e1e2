import type { Words } from './match.ts';

/** The languages whose names for months and weekdays are read. The names themselves come from `Intl`. */
export const CALENDAR_LANGUAGES = 'en de fr es pt it nl sv da nb fi pl cs ro hu tr ru uk el id'.split(' ');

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
