import { unescape } from 'node:querystring';
import type { HttpRequest } from '../../../core/http.ts';
import type { Query } from '../../../core/query.ts';

/** A shorter value, or a number, turns up in an address by chance. */
const MIN_TELLING_LENGTH = 3;

/** An address in pieces: names, values and path segments, with what parts them. Joined, they are the address. */
function piecesOf(url: string): string[] {
  return url.split(/([/?&=;])/);
}

/** The places where two addresses differ, or null if they are not of one pattern. */
function differences(left: string[], right: string[]): number[] | null {
  if (left.length !== right.length) return null;
  return left.flatMap((piece, index) => (piece === right[index] ? [] : [index]));
}

/** Whether two addresses differ in just one value, as two pages of one search do. */
export function differInOnePlace(left: string, right: string): boolean {
  return differences(piecesOf(left), piecesOf(right))?.length === 1;
}

/** A page's number and address. */
export interface NumberedAddress {
  page: number;
  url: string;
}

/**
 * The address of a page, worked out from those of two others, where page numbers or offsets change evenly from one
 * to the next. Null if anything else differs between the two.
 */
export function addressOfPage(wanted: number, one: NumberedAddress, other: NumberedAddress): string | null {
  const pieces = one.url.split(/(\d+)/);
  const otherPieces = other.url.split(/(\d+)/);
  const places = differences(pieces, otherPieces);
  if (!places?.length) return null;
  for (const place of places) {
    const step = (Number(otherPieces[place]) - Number(pieces[place])) / (other.page - one.page);
    const value = Number(pieces[place]) + step * (wanted - one.page);
    if (!Number.isSafeInteger(step) || step === 0 || value < 0) return null;
    pieces[place] = String(value);
  }
  return pieces.join('');
}

/** The address of a page, from that of its list's second page and those of the second and third of another list. */
export function addressLike(wanted: number, second: string, model: [second: string, third: string]): string | null {
  const address = addressOfPage(wanted, { page: 2, url: model[0] }, { page: 3, url: model[1] });
  const [from, to] = [piecesOf(model[0]), piecesOf(address ?? '')];
  const [place = 0, another] = differences(from, to) ?? [];
  const pieces = piecesOf(second);
  // The position is known by its value and the name before it.
  const own = pieces.findIndex((piece, at) => piece === from[place] && pieces[at - 2] === from[place - 2]);
  return place > 1 && another === undefined && own >= 0 ? pieces.with(own, to[place] ?? '').join('') : null;
}

/** Whether an address repeats every value that a query sets, so that it needs no search held in a session. */
export function carries(url: string, query: Query): boolean {
  const { searchParams, pathname } = new URL(url);
  const anywhere = new Set([...searchParams.values(), ...pathname.split('/').map((part) => unescape(part))]);
  const isTelling = (value: string): boolean => value.length >= MIN_TELLING_LENGTH && /\D/.test(value);
  // Text in a legacy encoding does not decode, so there the field's name has to do.
  const holds = (name: string, value: string): boolean =>
    searchParams.getAll(name).some((sent) => sent === value || sent.includes('\uFFFD')) ||
    (isTelling(value) && anywhere.has(value));
  return Object.entries(query).every(([name, setting]) =>
    [setting].flat().every((value) => !value || holds(name, value)),
  );
}

/** The parameters of a request, from its address and from a URL-encoded body. */
export function parametersOf({ url, body, headers }: HttpRequest): [string, string][] {
  const isEncoded = body && headers?.['content-type']?.includes('urlencoded');
  return [...new URL(url).searchParams, ...new URLSearchParams(isEncoded ? Buffer.from(body).toString() : '')];
}

/** An address with one parameter set. The others keep their bytes, which may be in a legacy encoding. */
export function withParameter(url: string, name: string, value: string): string {
  const [place, search = ''] = url.replace(/#.*/s, '').split(/\?(.*)/s);
  const others = search.split('&').filter((pair) => pair && !new URLSearchParams(pair).has(name));
  return `${place}?${[...others, new URLSearchParams([[name, value]]).toString()].join('&')}`;
}

/** Whether two addresses ask for the same, parameters without a value aside. */
export function askTheSame(left: string, right: string): boolean {
  const [one, other] = [left, right].map((address) => {
    const { origin, pathname, searchParams } = new URL(address);
    return JSON.stringify([
      origin,
      pathname,
      [...searchParams]
        .filter(([, value]) => value)
        .map(String)
        .toSorted(),
    ]);
  });
  return one === other;
}
