import { type Sighting, textsOf } from '../../core/row.ts';

/** Two lists are of one kind if they share this much of their columns. */
const SAME_COLUMNS = 0.6;
/** A shorter value, such as a rank, does not name a record. */
const MIN_NAME_LENGTH = 3;

/** The columns that have a value in some row, links and images aside. */
export function filledColumnsOf(sightings: readonly Sighting[]): string[] {
  const isText = (text: string): boolean => !/^https?:\/\//.test(text);
  const filled = sightings.flatMap(({ values }) =>
    Object.keys(values).filter((name) => textsOf(values[name]).some(isText)),
  );
  return [...new Set(filled)];
}

export function haveSameColumns(left: readonly Sighting[], right: readonly Sighting[]): boolean {
  const [one, other] = [filledColumnsOf(left), filledColumnsOf(right)];
  const shared = one.filter((name) => other.includes(name)).length;
  return shared > 0 && shared >= SAME_COLUMNS * Math.max(one.length, other.length);
}

/** The first column that tells a page's rows apart. */
export function namingColumnOf(sightings: readonly Sighting[]): string | undefined {
  return filledColumnsOf(sightings).find((column) => {
    const names = sightings.map(({ values }) => textsOf(values[column]).join());
    return names.every((name) => name.length >= MIN_NAME_LENGTH) && new Set(names).size === names.length;
  });
}

function namesIn(sightings: readonly Sighting[]): string[] {
  const column = namingColumnOf(sightings);
  return column === undefined ? [] : sightings.map(({ values }) => textsOf(values[column]).join());
}

/** The rows that no earlier page showed, not even in another language or with other details. */
export function unseenAmong(sightings: readonly Sighting[], earlier: (readonly Sighting[])[]): Sighting[] {
  const hasOwnLinks = new Set(sightings.map(({ url }) => url)).size === sightings.length;
  const seen = new Set(earlier.flat().flatMap(({ url, text }) => (url && hasOwnLinks ? [url, text] : [text])));
  const unseen = sightings.filter(({ url, text }) => !seen.has(text) && !seen.has(url ?? text));
  const names = new Set(earlier.flatMap(namesIn));
  const unnamed = unseen.filter(
    ({ values }) => !Object.values(values).some((value) => names.has(textsOf(value).join())),
  );
  // A few rows share a name or a date by chance.
  return unseen.length - unnamed.length > Math.max(1, unseen.length / 2) ? unnamed : unseen;
}
