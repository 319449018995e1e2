/** Parameters that give a page's number or its first record. */
const POSITION =
  /^(?:.*[_.[-])?(?:p|pg|pn|cp|pag(?:e[dn]?|ina)(?:_?(?:no|nr|num(?:ber)?|index|\d+))?|(?:cur(?:rent)?|cpage|goto)_?page|seite|strona|(?:limit)?start(?:_?(?:at|row|index|rec(?:ord)?|pos))?|offset|skip|first|from|begin|whence|cursor|after)\]?$/i;

/** Parameters that give the number of rows on a page. */
const SIZE =
  /per_?-?page|page_?-?(?:size|len)|^(?:.*[_.[-])?(?:limit|size|rows|num(?:_?(?:rows|results))?|count|max(?:_?(?:rows|results|hits))?|length|hits|results|show|[rih]pp|ps|pp|sz|n)\]?$/i;

const PAGE_IN_PATH = /(?:page|pagina|seite|strona|\bp|\bpg)[-_/=:]?(\d+)/i;

export function isSizeName(name: string): boolean {
  return SIZE.test(name);
}

export function isPositionName(name: string): boolean {
  return POSITION.test(name) && !isSizeName(name);
}

/** An address without its fragment, and with its parameters in one order. */
function canonical(address: string): string {
  const url = URL.parse(address);
  if (!url) return address;
  url.hash = '';
  url.searchParams.sort();
  return url.href;
}

export function isSameAddress(left: string, right: string): boolean {
  return left === right || canonical(left) === canonical(right);
}

/** The page number or offset that an address holds, if it plainly holds one. */
export function positionIn(address: string): number | null {
  const url = URL.parse(address);
  if (!url) return null;
  for (const [name, value] of url.searchParams) if (/^\d+$/.test(value) && isPositionName(name)) return Number(value);
  const inPath = PAGE_IN_PATH.exec(url.pathname);
  return inPath ? Number(inPath[1]) : null;
}

function stemOf(address: string): string {
  const path = URL.parse(address)?.pathname ?? '';
  return path
    .replace(PAGE_IN_PATH, '')
    .replace(/\.\w{2,5}$/, '')
    .replace(/[/_-]{1,3}(?:index)?$/, '');
}

/** Whether an address gives other words to a parameter, as a related search or a facet does. */
function changesSearch(from: string, address: string): boolean {
  const sent = URL.parse(address)?.searchParams;
  const isWords = (value: string): boolean => /^[\p{L} ]+$/u.test(value);
  return [...(URL.parse(from)?.searchParams ?? [])].some(
    ([name, value]) => isWords(value) && !isPositionName(name) && sent?.has(name) && !sent.getAll(name).includes(value),
  );
}

/** Where an address leads: to the `following` page by number, to a `later` place, or `along` the same script. */
export type AddressStep = 'following' | 'later' | 'along';

/** How plainly one address leads on from another in the same list. */
export function stepBetween(from: string, address: string): AddressStep | null {
  if (stemOf(address) !== stemOf(from)) return null;
  const [here, there] = [positionIn(from), positionIn(address)];
  if (changesSearch(from, address)) return null;
  if (there === null) return address.includes('?') ? 'along' : null;
  if (there <= (here ?? 0)) return null;
  const isNumberedPage = /page[d/=]/i.test(address) && (here === null ? there <= 2 : there === here + 1);
  return isNumberedPage ? 'following' : 'later';
}

/** An address without its page number or offset. The rest keeps its bytes, which need not be UTF-8. */
export function fromFirstRecord(address: string): string {
  const url = new URL(address);
  const isPosition = (pair: string): boolean => {
    const [[name, value] = ['', '']] = new URLSearchParams(pair);
    return /^\d+$/.test(value) && Number(value) > 1 && isPositionName(name) && !/^(?:from|after|begin)$/i.test(name);
  };
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !isPosition(pair))
    .join('&');
  return url.href;
}
