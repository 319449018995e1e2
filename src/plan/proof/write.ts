import { own } from '../../core/collections.ts';
import { isSameSetting, type Query, settingOf } from '../../core/query.ts';
import { checkProof, type ProofCheck } from '../../coverage/check.ts';
import { isCommonCap } from '../../coverage/lists.ts';
import {
  type Assumption,
  ASSUMPTIONS,
  type Facts,
  type PageFacts,
  type PartsNode,
  type Proof,
  type ProofNode,
} from '../../coverage/proof.ts';
import { type FormSemantics, isWithin, sentKeyOf } from '../../coverage/queries.ts';
import { baseSettingsOf, formModelOf } from '../controls/learned.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf, type Listing } from '../evidence/listing.ts';
import { findingOf, type Slice, type Split, unfinishedSlices } from '../evidence/slice.ts';
import { keyOf, type Plan, topsOf } from '../state.ts';
import { shortfallOf, tightSplitsOf } from './prove.ts';

/** A proof, the facts that it was checked against, and what the checker made of it. */
export interface CheckedProof {
  proof: Proof;
  facts: Facts;
  check: ProofCheck;
}

/** What a proof is written from: the plan, and the searches among which further evidence may be found. */
interface Writer {
  plan: Plan;
  form: FormSemantics;
  searches: PageFacts[][];
}

function resultsOf(plan: Plan, key: string): PageFacts[] {
  return (plan.observed.get(key) ?? []).filter((page) => page.pageNumber > 0);
}

export function writerOf(plan: Plan, keys: Iterable<string>): Writer {
  return { plan, form: formModelOf(plan), searches: Array.from(keys, (key) => resultsOf(plan, key)) };
}

function pagesOfList({ plan }: Writer, listing: Listing): PageFacts[] {
  return resultsOf(plan, keyOf(plan, listing.query)).filter(({ id }) => id >= listing.firstPage);
}

function idsOf(pages: PageFacts[]): number[] {
  return pages.map(({ id }) => id);
}

function listsOfSplit({ windows, parts }: Split): Listing[] {
  return [...windows, ...parts.flatMap(listsOfSlice)];
}

/** The parts come first, so that the table of searches shows how they add up. */
function listsOfSlice({ splits, listing, views }: Slice): Listing[] {
  return [...splits.flatMap(listsOfSplit), ...(listing ? [listing] : []), ...views];
}

function within({ form }: Writer, query: Query, searches: PageFacts[][]): PageFacts[][] {
  return searches.filter(([page]) => page && isWithin(form, page.query, query));
}

/** The pages of as few searches as show so many records. Other searches are looked at only if the first fall short. */
function pagesShowing(count: number, first: PageFacts[][], others: () => PageFacts[][]): number[] {
  const held = new Set<number>();
  const adds = (search: PageFacts[]): boolean => {
    const before = held.size;
    if (before < count) for (const { numbers } of search) for (const number of numbers) held.add(number);
    return held.size > before;
  };
  return idsOf([...first.filter(adds), ...(held.size < count ? others().filter(adds) : [])].flat());
}

/** A node for a list, by its total if it states one. */
function nodeOfList(writer: Writer, query: Query, listing: Listing, lists: Listing[]): ProofNode {
  const { plan, form, searches } = writer;
  const pages = pagesOfList(writer, listing);
  const count = exactTotalOf(listing);
  // A blank setting that was found to be one choice among others has none of those within it.
  const partitions = plan.fields.filter(({ name }) => plan.controls.roles.get(name) === 'partition');
  const isSibling = (page: PageFacts): boolean =>
    partitions.some(
      (field) =>
        Object.hasOwn(query, field.name) && !isSameSetting(settingOf(page.query, field), settingOf(query, field)),
    );
  const others = (): PageFacts[][] =>
    within(writer, query, searches).filter(
      (search) => !search.some((page) => page.id === listing.firstPage || isSibling(page)),
    );
  const mayBeCap = listing.rows.length >= plan.limits.longest && (count === null || isCommonCap(count));
  const assumes: Assumption[] = mayBeCap && plan.limits.refusesAloud ? ['refuses rather than cuts'] : [];
  if (listing.hasMoved) assumes.push('moved');
  const common = { query, assumes, test: mayBeCap ? idsOf(others().flat()) : [] };
  const stated = pages.find(({ total }) => total?.precision === 'exact' && total.count === count);
  if (count !== null && stated) {
    const inSlice = within(
      writer,
      query,
      lists.map((list) => pagesOfList(writer, list)),
    );
    return { kind: 'total', ...common, count, statedOn: stated.id, pages: pagesShowing(count, inSlice, others) };
  }
  // Other orders may have shown what an unstable one hid.
  const key = sentKeyOf(form, query, form.orders);
  const orders = (): PageFacts[][] =>
    others().filter(([page]) => page && sentKeyOf(form, page.query, form.orders) === key);
  return {
    kind: 'list',
    ...common,
    pages: listing.rows.length > 0 ? pagesShowing(listing.distinct, [pages], orders) : idsOf(pages),
  };
}

function nodeOfSplit(writer: Writer, query: Query, slice: Slice, split: Split): PartsNode {
  const { plan } = writer;
  const { id, prefixes, windows, passedOver } = split;
  const second = slice.splits.length > 1 ? tightSplitsOf(plan, slice).find((other) => other !== split) : undefined;
  const crossCheck = within(
    writer,
    query,
    (second ? listsOfSplit(second) : []).map((list) => pagesOfList(writer, list)),
  );
  const needed: Record<Assumption, boolean> = {
    'no blanks':
      !split.leavesNothingOut || !(prefixes || split.parts.some((part) => own(part.query, id)?.length === 0)),
    alphabet: prefixes !== null,
    sorted: windows.length > 0,
    'same records': passedOver.length > 0,
    'refuses rather than cuts': false,
    moved: false,
  };
  const byField = plan.controls.axes.get(id)
    ? ({ by: 'range', range: id } as const)
    : slice.fields.some(({ name, boundingBox }) => name === id && boundingBox)
      ? ({ by: 'area', field: id } as const)
      : ({ by: 'options', field: id, offeredOn: split.offeredOn ?? plan.offers.get(slice.fields) ?? null } as const);
  return {
    kind: 'parts',
    query,
    assumes: ASSUMPTIONS.filter((assumption) => needed[assumption]),
    division: prefixes ? { by: 'prefix', field: id, seen: prefixes.seen, last: prefixes.last } : byField,
    parts: split.parts.map((part) => nodeOf(writer, part)),
    windows: windows.map((window) => idsOf(pagesOfList(writer, window))),
    passedOver: passedOver.map(({ firstPage }) => firstPage),
    crossCheck: idsOf(crossCheck.flat()),
  };
}

/** The node of a slice that the plan takes to be done. */
export function nodeOf(writer: Writer, slice: Slice): ProofNode {
  const { listing, chosen, ends, conclusion } = slice;
  const query = { ...slice.query, ...writer.plan.options.pinned };
  if (conclusion === 'both ends' && ends) {
    const [left, right] = ends.map((end) => idsOf(pagesOfList(writer, end)));
    return { kind: 'both ends', query, assumes: [], ends: [left ?? [], right ?? []] };
  }
  const isByParts = conclusion === 'parts' && shortfallOf(writer.plan, slice) !== 0;
  if (chosen && (isByParts || !listing)) return nodeOfSplit(writer, query, slice, chosen);
  if (!listing) return { kind: 'list', query, assumes: [], pages: [], test: [] };
  return nodeOfList(writer, query, listing, conclusion === 'list' ? [listing] : listsOfSlice(slice));
}

/** The nodes for what is held in full of a slice that is not. A refresh can report removals from those. */
function nodesWithin(writer: Writer, slice: Slice): ProofNode[] {
  const { listing, splits, isUnsure } = slice;
  const looksWhole = listing && splits.length === 0 && !isUnsure && standingOf(writer.plan.limits, listing) === 'whole';
  if (findingOf(slice) === 'done' || (looksWhole && slice.gathered)) return [nodeOf(writer, slice)];
  return splits.flatMap(({ parts, abandoned }) =>
    abandoned ? [] : parts.flatMap((part) => nodesWithin(writer, part)),
  );
}

function nodesOf(writer: Writer): Pick<Proof, 'isWhole' | 'nodes'> {
  const { plan, searches } = writer;
  const { expected, pinned } = plan.options;
  const tops = topsOf(plan);
  const open = tops.flatMap((top) => [...unfinishedSlices(top)]);
  const isOver = plan.phase === 'finished' && plan.ledger.held >= (expected ?? 0);
  if (isOver && plan.ledger.held === expected && open.every((slice) => !shortfallOf(plan, slice))) {
    const pages = pagesShowing(expected, searches, () => []);
    return {
      isWhole: true,
      nodes: [{ kind: 'total', query: {}, assumes: [], count: expected, statedOn: null, pages, test: [] }],
    };
  }
  const nodes = [...plan.userQueries.proven, ...tops.flatMap((top) => nodesWithin(writer, top))];
  if (isOver && open.length === 0) return { isWhole: true, nodes };
  const shorter = (plan.crawl?.wholeLists ?? []).filter(({ rows }) => rows.length < plan.limits.longest);
  return {
    isWhole: false,
    nodes: [...nodes, ...shorter.map((list) => nodeOfList(writer, { ...list.query, ...pinned }, list, [list]))],
  };
}

/** Writes down what the plan takes itself to have shown, and has the checker judge it. */
export function checkedProofOf(plan: Plan): CheckedProof {
  const { pinned, queries, expected } = plan.options;
  const writer = writerOf(plan, plan.observed.keys());
  const { fields, ...controls } = writer.form;
  const given = { settings: { ...baseSettingsOf(plan, true), ...pinned }, queries: queries?.count ?? null, expected };
  const proof: Proof = { version: 1, given, ...controls, ...nodesOf(writer) };
  const facts = { fields, pages: [...plan.observed.values()].flat() };
  return { proof, facts, check: checkProof(proof, facts) };
}
