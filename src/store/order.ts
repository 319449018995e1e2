import { hasArchive } from './archive.ts';
import { inBatches, type Scope } from './connection.ts';
import { idOf, readRecords, readRecordsByNumber, type StoredRecord } from './records.ts';

/** An archive has no look-ups, so it is read once for each part of this many records. */
const SORTED_AT_ONCE = 100_000;
/** More than the rows of any page. */
const PLACES = 2 ** 24;

/** An id names the page and place of a record's first sighting, and pages are counted through all runs. */
function rankOf(record: StoredRecord): number {
  const [page = 0, place = 0] = idOf(record).match(/\d+/g)?.map(Number) ?? [];
  return page * PLACES + place;
}

async function readPart(scope: Scope, numbers: number[], isArchived: boolean): Promise<StoredRecord[]> {
  const wanted = new Map<number, StoredRecord | null>(numbers.map((number) => [number, null]));
  for await (const records of isArchived ? readRecords(scope) : [await readRecordsByNumber(scope, numbers)])
    for (const record of records) if (wanted.has(record.number)) wanted.set(record.number, record);
  return [...wanted.values()].filter((record) => record !== null);
}

/** A run's records in the order that the harvest first saw them, whatever order the site has now. */
export async function* readRecordsInOrder(scope: Scope): AsyncGenerator<StoredRecord[]> {
  if (scope.run === 1) return yield* readRecords(scope);
  const [numbers, ranks]: [number[], number[]] = [[], []];
  for await (const records of readRecords(scope)) {
    for (const record of records) {
      numbers.push(record.number);
      ranks[record.number] = rankOf(record);
    }
  }
  numbers.sort((one, other) => (ranks[one] ?? 0) - (ranks[other] ?? 0));
  const isArchived = await hasArchive(scope);
  for (const part of inBatches(numbers, isArchived ? SORTED_AT_ONCE : undefined))
    yield* inBatches(await readPart(scope, part, isArchived));
}
