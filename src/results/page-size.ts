import type { Query } from '../core/query.ts';
import type { Sighting } from '../core/row.ts';
import { containing } from '../core/words/match.ts';
import { PER_PAGE } from '../core/words/paging.ts';
import { type Control, type Form, formOf, takesTyping, pageSizeOf } from '../forms/index.ts';
import type { Page } from '../html/page.ts';
import { visibleText } from '../html/text.ts';
import { attribute } from '../html/tree.ts';
import { isNamed } from './markup.ts';
import { fromFirstRecord, isPositionName, isSizeName } from './pager/addresses.ts';
import { descriptionsOf, MAX_CAPTION, senseOf } from './pager/captions.ts';
import { addressOf, choosing, clicking, type Move, moveTo } from './pager/move.ts';
import { findNumbering } from './pager/numbers.ts';
import { optionsOf, valueOfOption } from './pager/select.ts';
import { type Piece, type Surroundings, surroundingsOf } from './surroundings.ts';

/** A move to the same results with more on a page, from the first record on. */
export interface PageSizeOffer extends Move {
  size: number;
}

interface Offer {
  size: number;
  move(): Move | null;
}

const saysPerPage = containing(PER_PAGE);
const SIZE_NAMES = /per[-_]?page|page[-_]?size|limiter/i;

/** The words "per page" stand within this many pieces of each size in a row of them. */
const LABEL_REACH = 8;

/** The one number in a caption such as "50", "Show 50" or "50 per page". */
function sizeIn(caption: string): number | null {
  const digits = caption.length > MAX_CAPTION ? null : /^\D*(\d{1,2}[,.]\d{3}|\d{1,5})\D*$/.exec(caption);
  return digits?.[1] ? Number(digits[1].replace(/\D/g, '')) : null;
}

function isLabelledAsSize({ pieces }: Surroundings, index: number): boolean {
  const { element } = pieces[index] as Piece;
  if (isNamed(element, SIZE_NAMES, 3)) return true;
  const nearby = pieces.slice(Math.max(0, index - LABEL_REACH), index + LABEL_REACH).map(({ text }) => text);
  return [...descriptionsOf(element), ...nearby].some((text) => text.length <= MAX_CAPTION && saysPerPage.test(text));
}

function offerByLink(surroundings: Surroundings, piece: Piece, index: number): Offer | null {
  const { page } = surroundings;
  const size = sizeIn(piece.text);
  if (size === null || senseOf(piece) !== null) return null;
  const address = addressOf(page, piece.element);
  const parameters = address === null ? [] : [...new URL(address).searchParams];
  const setsSize = parameters.some(([name, value]) => value === String(size) && isSizeName(name));
  // A facet such as "Books (50)" beside the label does not put its count in its address.
  const mayBeSize = /^\d+$/.test(piece.text) || saysPerPage.test(piece.text);
  const namesSize = piece.element.attrs.some(({ value }) => value.match(/\d+/g)?.includes(String(size)));
  if (!setsSize && !(mayBeSize && (namesSize || address === null) && isLabelledAsSize(surroundings, index)))
    return null;
  const move = (): Move | null => {
    const click = clicking(page, piece.element);
    return click?.link ? moveTo(page, fromFirstRecord(click.link)) : click;
  };
  return { size, move };
}

/** The settings that make a form start at the first record, where it is set to go on after this page. */
function rewinding(form: Form, rows: number): Query {
  const positions = form.controls.filter(({ name, value }) => isPositionName(name) && /^\d+$/.test(value));
  const advanced = positions.filter(({ value }) => Number(value) === rows || Number(value) === rows + 1);
  return Object.fromEntries(advanced.map(({ key, value }) => [key, String(Number(value) - rows)]));
}

/** Whether a field's request still holds the search. A search form that comes back blank would lose it. */
function keepsSearch(field: Control, form: Form, { request }: Move): boolean {
  if (request.method === 'POST') {
    const boxes = form.controls.filter((control) => control !== field && takesTyping(control));
    return (
      boxes.length === 0 || boxes.some(({ value }) => value !== '') || attribute(field.element, 'onchange') !== null
    );
  }
  const sent = new URL(request.url).searchParams;
  const asked = [...(URL.parse(form.page.url)?.searchParams ?? [])];
  const search = asked.filter(([name, value]) => value !== '' && !isSizeName(name) && !isPositionName(name));
  return (
    search.length === 0 || (search.some(([name]) => sent.has(name)) && search.every(([name]) => sent.get(name) !== ''))
  );
}

function offerByField(surroundings: Surroundings, { element }: Piece, index: number): Offer | null {
  const { page, rows } = surroundings;
  const form = formOf(page, element);
  const control = form?.controls.find((candidate) => candidate.element === element);
  const largest = form && control ? new Map(Object.entries(pageSizeOf(form))).get(control.key) : undefined;
  let choices: { size: number; value: string }[] = [];
  if (typeof largest === 'string' && control) {
    const label = takesTyping(control) ? largest : control.options.find(({ value }) => value === largest)?.label;
    choices = [{ size: sizeIn(label ?? '') ?? Number.MAX_SAFE_INTEGER, value: largest }];
  } else if (element.tagName === 'select') {
    choices = optionsOf(element).map((option) => ({
      size: sizeIn(visibleText(option)) ?? 0,
      value: valueOfOption(option),
    }));
    const isSizes = choices.some(({ size }) => size === rows) && !choices.some(({ size }) => size === rows + 1);
    if (!isSizes || !(isSizeName(attribute(element, 'name') ?? '') || isLabelledAsSize(surroundings, index)))
      return null;
  }
  const [best] = choices.sort((left, right) => right.size - left.size);
  if (!best || best.value === control?.value) return null;
  const move = (): Move | null => {
    const choice = choosing(page, element, best.value, form ? rewinding(form, Number(control?.value) || rows) : {});
    if (choice?.link) return moveTo(page, fromFirstRecord(choice.link));
    return choice && form && control && !keepsSearch(control, form, choice) ? null : choice;
  };
  return { size: best.size, move };
}

/**
 * The largest page size that a first page of results offers by link, select or free box. Null if it offers no more
 * than it shows. "All" in a select has the size `Number.MAX_SAFE_INTEGER`.
 */
export function findPageSizeOffer(page: Page, sightings: readonly Sighting[]): PageSizeOffer | null {
  const surroundings = surroundingsOf(page, sightings);
  const pageNumbers = new Set(findNumbering(surroundings)?.numerals.map(({ piece }) => piece));
  const offers = surroundings.pieces.flatMap((piece, index) => {
    if (piece.role === 'text' || pageNumbers.has(piece)) return [];
    return (piece.role === 'press' ? offerByLink : offerByField)(surroundings, piece, index) ?? [];
  });
  for (const offer of offers.sort((left, right) => right.size - left.size)) {
    const move = offer.size > sightings.length ? offer.move() : null;
    if (move) return { ...move, size: offer.size };
  }
  return null;
}
