import { z } from 'zod';
import { prefixBoxSchema, querySchema, rangeControlSchema, spanSchema } from '../core/controls.ts';
import type { Field, Query } from '../core/query.ts';
import type { Answer } from '../core/source.ts';

/** What one stored page said. Nothing in it is inferred, and nothing changes it. */
export interface PageFacts extends Omit<Answer, 'sightings'> {
  id: number;
  /** As it was sent: without the settings that the form has anyway. */
  query: Query;
  /** Counted from 1. Page 0 says which fields a query leaves open. */
  pageNumber: number;
  /** The record that each row is, in page order. */
  numbers: number[];
  /** The records of its rows that are pinned to it. They are no part of its list, and are not among the `numbers`. */
  pinned?: number[];
  fields?: Field[];
}

/** All that a proof is checked against: the fields of the search page, and every page of the run. */
export interface Facts {
  fields: Field[];
  pages: PageFacts[];
}

const pageIds = z.array(z.int());

/** What no page can show. A node that needs one of these must name it, and the verdict then says it in words. */
export const ASSUMPTIONS = [
  'no blanks',
  'alphabet',
  'sorted',
  'same records',
  'refuses rather than cuts',
  'moved',
] as const;
const assumption = z.enum(ASSUMPTIONS);

/** Every node claims that the table holds all the records that its query matches. */
const claim = { query: querySchema, assumes: z.array(assumption) };

/** How the parts of a search differ. */
const division = z.discriminatedUnion('by', [
  /** `offeredOn` is the page that lists the choices, or null for the search page. */
  z.object({ by: z.literal('options'), field: z.string(), offeredOn: z.int().nullable() }),
  z.object({ by: z.literal('range'), range: z.string() }),
  z.object({ by: z.literal('area'), field: z.string() }),
  /** `seen` has the characters seen in the column, and `last` is the last value that a window showed. */
  z.object({ by: z.literal('prefix'), field: z.string(), seen: z.string(), last: z.string().nullable() }),
]);

/** "The stated total is met": by the pages that hold the records. `statedOn` is null where the user gave the total. */
const totalNode = z.object({
  kind: z.literal('total'),
  ...claim,
  count: z.int(),
  statedOn: z.int().nullable(),
  pages: pageIds,
  test: pageIds,
});

/** "This list was read to its end, and a test found no cap." A list that is shorter than another needs no test. */
const listNode = z.object({ kind: z.literal('list'), ...claim, pages: pageIds, test: pageIds });

/** "This list was read from both ends", in opposite orders. */
const bothEndsNode = z.object({ kind: z.literal('both ends'), ...claim, ends: z.tuple([pageIds, pageIds]) });

/** "These parts leave nothing out." */
const partsNode = z.object({
  kind: z.literal('parts'),
  ...claim,
  division,
  /** Sorted lists that were cut off. Each stands for what comes before its last row. */
  windows: z.array(pageIds),
  /** The first pages of would-be parts that the site rejects, or answers with other parts' records. */
  passedOver: pageIds,
  /** The pages of a split by another field, which would have shown a record with no value in this one. */
  crossCheck: pageIds,
});

const node: z.ZodType<ProofNode> = z.lazy(() =>
  z.discriminatedUnion('kind', [totalNode, listNode, bothEndsNode, partsNode.extend({ parts: z.array(node) })]),
);

export const proofSchema = z.object({
  version: z.literal(1),
  /** What the user gave: settings that every search keeps, a number of queries, and a total. */
  given: z.object({ settings: querySchema, queries: z.int().nullable(), expected: z.int().nullable() }),
  /** The settings that are taken to leave nothing out, such as a wildcard. */
  widest: querySchema,
  /** The fields that are taken to sort the same records, or to do nothing. */
  orders: z.array(z.string()),
  /** `limits` has the first and last position that the form and the user allow. */
  ranges: z.record(z.string(), rangeControlSchema.extend({ limits: spanSchema })),
  prefixes: z.record(z.string(), prefixBoxSchema),
  /** Whether the nodes are claimed to be all that was asked for: one for the form, or one for each query given. */
  isWhole: z.boolean(),
  nodes: z.array(node),
});

/** The claim that a table, or some parts of it, are complete. It counts for nothing until `checkProof` accepts it. */
export type Proof = z.infer<typeof proofSchema>;
export type ProofNode = z.infer<typeof totalNode | typeof listNode | typeof bothEndsNode> | PartsNode;
export interface PartsNode extends z.infer<typeof partsNode> {
  parts: ProofNode[];
}
export type Assumption = z.infer<typeof assumption>;
