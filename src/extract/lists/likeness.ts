import { hashText } from '../outline/hash.ts';
import { type Outline, type Part, type Siblings, rangeOf } from '../outline/part.ts';

/** Small numbers for what each leaf of a page is and says, so that lists can be compared by counting in arrays. */
export interface LeafCodes {
  /** By leaf: its place in the template, which is its tags from the root and its formatting. */
  slots: Int32Array;
  /** By leaf: its text. */
  texts: Int32Array;
  /** Scratch space, by code, which every use leaves zeroed. */
  counts: Int32Array;
  lastSeen: Int32Array;
}

/** Query words are set in these wherever they occur, so they say nothing of a leaf's place. */
const EMPHASIS = / (?:b|em|mark)\b/g;

function encode<Key>(leaves: Part[], keyOf: (leaf: Part) => Key): Int32Array {
  const codes = new Map<Key, number>();
  const encoded = new Int32Array(leaves.length);
  leaves.forEach((leaf, index) => {
    const key = keyOf(leaf);
    let code = codes.get(key);
    if (code === undefined) codes.set(key, (code = codes.size));
    encoded[index] = code;
  });
  return encoded;
}

export function encodeLeaves({ leaves }: Outline): LeafCodes {
  return {
    slots: encode(leaves, (leaf) =>
      leaf.look ? hashText(leaf.look.replace(EMPHASIS, ''), leaf.path) : hashText('', leaf.path),
    ),
    texts: encode(leaves, (leaf) => leaf.text),
    counts: new Int32Array(leaves.length),
    lastSeen: new Int32Array(leaves.length),
  };
}

/**
 * Calls `use` with the number of records that hold each code, and the codes that each record holds.
 * The counts are only good during the call.
 */
export function withCounts<Result>(
  { counts, lastSeen }: LeafCodes,
  codes: Int32Array,
  records: Siblings[],
  use: (counts: Int32Array, held: number[][], all: number[]) => Result,
): Result {
  const all: number[] = [];
  const held = records.map((record, index) => {
    const own: number[] = [];
    const { from, to } = rangeOf(record);
    for (let leaf = from; leaf < to; leaf++) {
      const code = codes[leaf] ?? 0;
      if (lastSeen[code] === index + 1) continue;
      if (!counts[code]) all.push(code);
      lastSeen[code] = index + 1;
      counts[code] = (counts[code] ?? 0) + 1;
      own.push(code);
    }
    return own;
  });
  const result = use(counts, held, all);
  for (const code of all) counts[code] = lastSeen[code] = 0;
  return result;
}

/** How alike the records of a list are in their markup. */
export interface Likeness {
  /** For each record, from 0 to 1: the overlap of its slots with those of the average other record. */
  each: number[];
  /** How many slots nearly all records fill. */
  commonSlots: number;
  /** How many slots the average record fills. */
  meanSlots: number;
}

const NEARLY_ALL = 0.8;

export function likenessOf(codes: LeafCodes, records: Siblings[]): Likeness {
  return withCounts(codes, codes.slots, records, (counts, held, all) => {
    const others = records.length - 1;
    const filled = held.reduce((sum, own) => sum + own.length, 0);
    const each = held.map((own) => {
      if (others === 0) return 1;
      const shared = own.reduce((sum, code) => sum + (counts[code] ?? 1) - 1, 0) / others;
      return (2 * shared) / (own.length + (filled - own.length) / others || 1);
    });
    const commonSlots = all.filter((code) => (counts[code] ?? 0) >= NEARLY_ALL * records.length).length;
    return { each, commonSlots, meanSlots: filled / records.length };
  });
}
