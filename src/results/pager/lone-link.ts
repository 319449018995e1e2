import { isAside } from '../markup.ts';
import { distanceFromList, type Piece, type Surroundings } from '../surroundings.ts';
import { isPositionName, positionIn, stepBetween } from './addresses.ts';
import { MAX_CAPTION, senseOf } from './captions.ts';
import { addressOf } from './move.ts';
import { NEAR_LIST } from './numbers.ts';

/** Whether a position is that of the page after this one: by its number, or by its first record from 0 or 1. */
function comesNext(there: number, here: number | null, rows: number): boolean {
  return here === null ? [2, rows, rows + 1].includes(there) : there === here + 1 || there === here + rows;
}

/** Whether an address asks for all that this page's does, its place aside. A sort link or a facet changes something. */
function keepsSearch(from: string, address: string): boolean {
  const sent = new URL(address).searchParams;
  return [...new URL(from).searchParams].every(
    ([name, value]) => isPositionName(name) || !sent.has(name) || sent.getAll(name).includes(value),
  );
}

/**
 * The link to the next page on a page with no other sign of a pager: "Continue", "Records 11–20", a bare image, or a
 * word in a language that we lack. Only its address tells, so it must be the one link by the list that leads further.
 */
export function findLoneLink(surroundings: Surroundings): Piece | undefined {
  const { page, pieces, rows } = surroundings;
  if (rows < 2) return undefined;
  const further = pieces.flatMap((piece) => {
    if (piece.role !== 'press' || distanceFromList(surroundings, piece.start) > NEAR_LIST) return [];
    const address = addressOf(page, piece.element);
    const step = address && stepBetween(page.url, address);
    const leadsFurther = address && step && step !== 'along' && senseOf(piece) !== 'last';
    return leadsFurther && !isAside(piece.element, surroundings) ? [{ piece, address }] : [];
  });
  const [first] = further;
  if (!first || further.some(({ address }) => address !== first.address)) return undefined;
  const { piece, address } = first;
  const isNext = comesNext(positionIn(address) ?? 0, positionIn(page.url), rows) && keepsSearch(page.url, address);
  return isNext && piece.text.length <= MAX_CAPTION && senseOf(piece) !== 'elsewhere' ? piece : undefined;
}
