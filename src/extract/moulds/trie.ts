import { REACH, standsAt } from '../../html/holes.ts';

/** A record's markup as delimiters: each constant, and the kind of hole after it. The last has none. */
export type Delimiters = { constant: string; hole: keyof typeof REACH | null }[];

/** The delimiters of many records, with what they have in common at their start kept once. */
export interface Trie<Entry> {
  branches: (Delimiters[number] & { rest: Trie<Entry> })[];
  /** What was filed under the delimiters that end here. */
  entries: Entry[];
}

/** A stretch of source that stands between known delimiters. */
export interface Match<Entry> {
  end: number;
  /** What stands in its holes, as written. */
  holes: string[];
  entries: Entry[];
}

export function createTrie<Entry>(): Trie<Entry> {
  return { branches: [], entries: [] };
}

export function addEntry<Entry>(trie: Trie<Entry>, delimiters: Delimiters, entry: Entry): void {
  let node = trie;
  for (const { constant, hole } of delimiters) {
    let branch = node.branches.find((known) => known.constant === constant && known.hole === hole);
    if (!branch) {
      branch = { constant: structuredClone(constant), hole, rest: createTrie() };
      node.branches.push(branch);
    }
    node = branch.rest;
  }
  node.entries.push(entry);
}

/** The known delimiters that the source has from a place on. If they end in several places, only the longest count. */
export function matchesAt<Entry>(trie: Trie<Entry>, source: string, start: number): Match<Entry>[] {
  let matches: Match<Entry>[] = [];
  const holes: string[] = [];
  const follow = (node: Trie<Entry>, at: number): void => {
    for (const { constant, hole, rest } of node.branches) {
      if (!standsAt(source, constant, at)) continue;
      const end = at + constant.length;
      if (hole === null) {
        const longest = matches[0]?.end ?? end;
        if (end > longest) matches = [];
        if (end >= longest) matches.push({ end, holes: [...holes], entries: rest.entries });
        continue;
      }
      const reach = REACH[hole];
      reach.lastIndex = end;
      if (!reach.test(source)) continue;
      holes.push(source.slice(end, reach.lastIndex));
      follow(rest, reach.lastIndex);
      holes.pop();
    }
  };
  follow(trie, start);
  return matches;
}
