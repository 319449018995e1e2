// Invented data for cases. A seed always gives the same data.
const HEADS = 'Ash Bar Cal Dray Eve Fen Glen Hay Ink Kirk Lang Mill New Oak Pad Red Stan Thorp Up Wil'.split(' ');
const TAILS = 'ford ton ley brook field gate haven hurst bridge well croft port'.split(' ');
const TRADES = 'Haulage Joinery Foods Metals Optics Paper Glass Cables Boats Fabrics Motors Seeds'.split(' ');
const LEGAL_FORMS = ['Ltd', 'Inc', 'Partners', 'Holdings'];
const DAY_MS = 24 * 60 * 60 * 1000;

export function random(seed: number) {
  // A counter, scrambled so that neighbouring seeds give unrelated streams.
  let counter = Math.imul(seed, 0x2545f491);
  const serials = new Set<number>();

  function next(): number {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 0x1_0000_0000;
  }

  /** Both ends can come up. */
  const int = (least: number, most: number) => least + Math.floor(next() * (most + 1 - least));

  function pick<T>(choices: readonly T[]): T {
    if (choices.length === 0) throw new RangeError('There is nothing to pick from.');
    return choices[int(0, choices.length - 1)] as T;
  }

  /** Five digits, never the same twice. */
  function serial(): number {
    for (;;) {
      const drawn = int(10_000, 99_999);
      if (serials.has(drawn)) continue;
      serials.add(drawn);
      return drawn;
    }
  }

  /** An ISO date between two others. */
  function day(earliest: string, latest: string): string {
    const start = Date.parse(earliest);
    const offset = int(0, (Date.parse(latest) - start) / DAY_MS);
    return new Date(start + offset * DAY_MS).toISOString().slice(0, 10);
  }

  const place = () => `${pick(HEADS)}${pick(TAILS)}`;
  const firm = () => [place(), pick(TRADES), pick(LEGAL_FORMS)].join(' ');
  return { next, int, pick, serial, day, place, firm };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return [...Array(count).keys()].map((index) => make(index));
}

export function newestFirst(one: { date: string; key: string }, other: { date: string; key: string }): number {
  return one.date === other.date ? one.key.localeCompare(other.key) : other.date.localeCompare(one.date);
}

/** A search box's match: in any case, anywhere in the text. A blank box matches everything. */
export function has(text: string, typed?: string | null): boolean {
  return !typed || text.toLowerCase().includes(typed.trim().toLowerCase());
}

const DAY_AND_MONTH = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });

export const dayAndMonth = (iso: string) => DAY_AND_MONTH.format(new Date(iso));
export const longDate = (iso: string) => `${dayAndMonth(iso)} ${new Date(iso).getUTCFullYear()}`;
