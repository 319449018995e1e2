import { remember } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { isDropped } from '../../recipe/columns.ts';
import type { Scope } from '../../store/connection.ts';
import { idOf, readRecords } from '../../store/records.ts';
import { isLegible } from './masks.ts';

// A wrapper and Dredge's own reading call one value by two names, and an earlier run may have had another wrapper.

/** Anything shorter is found inside other texts by chance. */
const SHORTEST_PART = 3;
/** A column is erased unasked only if this share of its values is the dropped one. The rest may have changed between runs. */
const SURE_SHARE = 0.9;

/** The columns of other readings that hold what is dropped. */
export interface Namesakes {
  /** They hold nothing else. */
  same: string[];
  /** They hold it among other text, which may be wanted. */
  wider: string[];
}

/** The first records of each run, once for each way in which they were read. */
async function readingsOf(runs: Scope[]): Promise<[id: string, row: Row][]> {
  const readings: [string, Row][] = [];
  for (const scope of runs) {
    for await (const records of readRecords(scope)) {
      for (const record of records)
        for (const row of [record.values, record.taught]) if (row) readings.push([idOf(record), row]);
      break;
    }
  }
  return readings;
}

const legibleIn = (value: Row[string] | undefined): string[] => textsOf(value).filter(isLegible);
const isPartOf = (whole: string, part: string): boolean =>
  whole === part || (part.length >= SHORTEST_PART && whole.includes(part));

/** Compares the readings of the same records. */
export async function findNamesakes(runs: Scope[], drop: string[]): Promise<Namesakes> {
  const readings = await readingsOf(runs);
  const droppedOf = (row: Row): string[] => Object.keys(row).filter((column) => isDropped(drop, column));
  const dropped = new Map<string, string[]>();
  for (const [id, row] of readings)
    remember(dropped, id, () => []).push(...droppedOf(row).flatMap((column) => legibleIn(row[column])));

  const tallies = new Map<string, { filled: number; same: number; wider: number }>();
  for (const [id, row] of readings) {
    const texts = dropped.get(id) ?? [];
    if (texts.length === 0 || droppedOf(row).length > 0) continue;
    for (const [column, value] of Object.entries(row)) {
      const held = legibleIn(value);
      if (held.length === 0 || column === 'url') continue;
      const tally = remember(tallies, column, () => ({ filled: 0, same: 0, wider: 0 }));
      tally.filled++;
      if (held.every((each) => texts.some((text) => isPartOf(text, each)))) tally.same++;
      else if (held.some((each) => texts.some((text) => isPartOf(each, text)))) tally.wider++;
    }
  }
  const found: Namesakes = { same: [], wider: [] };
  for (const [column, { filled, same, wider }] of tallies) {
    if (same > filled * SURE_SHARE) found.same.push(column);
    else if (same + wider > filled / 2) found.wider.push(column);
  }
  return found;
}
