import { type Field, isSameSetting, settingOf } from '../../../core/query.ts';
import { fieldsOf, formsOf } from '../../../forms/index.ts';
import { surroundingsOf } from '../../../results/surroundings.ts';
import { isAlarming, wordsOfTerms } from '../../../results/verdict/notices.ts';
import type { HttpPage } from './client.ts';

/** Fewer rows may well match two searches, by text that they do not show. */
const MIN_TELLING_ROWS = 3;

function alarmsOn({ page, rows }: HttpPage): string[] {
  const { lines } = surroundingsOf(page, rows.sightings);
  return lines.filter(({ holders }) => holders.some(isAlarming)).map(({ text }) => text.replace(/\d+/g, ''));
}

function shareHolding({ rows: { sightings } }: HttpPage, terms: string[]): number {
  const words = wordsOfTerms(terms);
  const holding = sightings.filter(({ text }) => words.some((word) => text.toLowerCase().includes(word)));
  return words.length > 0 ? holding.length / sightings.length : Number.NaN;
}

/**
 * Whether the rows on a page were only left there from an earlier one, because the site did not take the search: it
 * shows a new complaint, draws the earlier search in its form, or lists what matches the earlier words and not these.
 */
export function showsOldRows(result: HttpPage, earlier: HttpPage, fields: Field[]): boolean {
  const [now, then] = [result.context.query, earlier.context.query];
  const changed = fields.filter((field) => !isSameSetting(settingOf(now, field), settingOf(then, field)));
  if (changed.length === 0 || earlier.answer.kind !== 'results') return false;
  const [rows, oldRows] = [result.answer.sightings, earlier.answer.sightings];
  if (rows.length !== oldRows.length || rows.some(({ text }, index) => text !== oldRows[index]?.text)) return false;
  if (result.answer.total?.count !== earlier.answer.total?.count) return false;
  const old = new Set(alarmsOn(earlier));
  const quotesSearch = (text: string): boolean => result.context.terms.some((term) => text.includes(term));
  if (alarmsOn(result).some((text) => !old.has(text) && !(old.size > 0 && quotesSearch(text)))) return true;
  const drawn = formsOf(result.page).flatMap((form) => fieldsOf(form));
  const isDrawnAsBefore = (field: Field): boolean =>
    Boolean(then[field.name]) &&
    Boolean(now[field.name]) &&
    !field.choices &&
    !isSameSetting(settingOf(then, field), field.initial) &&
    drawn.some(({ name, initial }) => name === field.name && isSameSetting(initial, settingOf(then, field)));
  if (changed.every(isDrawnAsBefore)) return true;
  const isTelling = result.rows.sightings.length >= MIN_TELLING_ROWS;
  return (
    isTelling && shareHolding(result, earlier.context.terms) === 1 && shareHolding(result, result.context.terms) === 0
  );
}
