import type { Field, Query } from '../../core/query.ts';
import type { Recapture } from '../../coverage/recapture.ts';
import type { Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import type { Slice } from '../evidence/slice.ts';
import type { QuerySyntax } from './dialect.ts';
import type { Term, Vocabulary } from './vocabulary.ts';

/** What searches were expected to bring, and what they brought. Old searches fade. */
export interface YieldTally {
  expected: number;
  found: number;
}

/** One box to search in, within one slice that no field can divide. */
export interface Lane {
  slice: Slice;
  box: Field;
  /** The records known to be in the slice. Lanes of one slice share it. */
  held: RecordSet;
  /** Null until it has been learned. */
  dialect: QuerySyntax | null;
  dialectTries: number;
  /** The terms searched for, and those of them whose records are all held. */
  asked: Set<string>;
  finished: Set<string>;
  /** The best terms when the vocabulary was last ranked, the best first. */
  shortlist: Term[];
  /** Lists that were not read to their end, since other searches paid better. */
  left: Listing[];
  /** The searches made, and the number of them and of records held when the shortlist was drawn up. */
  searches: number;
  rankedAt: { searches: number; held: number };
  /** By trait of the terms. */
  tallies: Map<string, YieldTally>;
  overall: YieldTally;
  /** The new records that its recent requests brought, on average. */
  pace: number;
  /** The longest text that the box is thought to take. */
  longestText: number;
  /** The fewest known records of any term that the site has refused as too wide, as a share of those held. */
  refusedShare: number;
  /** It has said "nothing found" where known records should have matched. */
  refusesMutely: boolean;
  /** How full a query of joined terms is made, from 0 to 1. It falls when such queries overflow. */
  batchScale: number;
  /** The share of a search's known matches that it still shows, after what can be is excluded. */
  shownShare: number;
  isSpent: boolean;
}

/** A search by keywords, for the records that nothing else reaches. */
export interface Crawl {
  /** For each box, the searches that showed nothing, until one shows something. */
  misses: Map<string, number>;
  lanes: Lane[];
  vocabulary: Vocabulary;
  /** The records held after each of its requests. */
  growth: number[];
  recaptures: Recapture[];
  /** The first searches that brought new records, for showing what is going on. */
  highlights: { slice: Slice; query: Query; records: number }[];
  /** The searches that were read to their ends. */
  wholeLists: Listing[];
  /** The highest total that the site has stated for any search. */
  highestTotal: number;
  /** Some list has shown a record twice, so the site's totals are no floor for its records. */
  countsTwice: boolean;
  /** The records of the different lists that have ended at the greatest length. */
  longestLists: number[][];
  /** It ended because the new records had dried up, or because no term was left. */
  ending: 'dried up' | 'no terms' | null;
}
