import { groupBy, own } from '../core/collections.ts';
import type { Coverage } from '../core/coverage.ts';
import { counted, figure } from '../core/describe.ts';
import { describeSearch, isSameSetting, queryKey } from '../core/query.ts';
import { recordsOn } from './audit.ts';
import type { ProofCheck } from './check.ts';
import { leftOverOn, otherListsOn } from './left-over.ts';
import type { Facts, PartsNode, Proof, ProofNode } from './proof.ts';
import { isBlank } from './queries.ts';

/** One search that a proof rests on. */
export interface SearchRow {
  search: string;
  /** The site's own count, as it was stated: `1,234`, `about 1,200`, `over 500`, or empty. */
  stated: string;
  pages: number;
  /** The records that it showed, and those of them that no search above it has. */
  records: number;
  added: number;
  /** The records so far. */
  sum: number;
}

/** The searches of the accepted nodes, with the site's own counts and how their records add up. */
export function searchTableOf({ pages }: ProofCheck, fields: Facts['fields']): SearchRow[] {
  const held = new Set<number>();
  return Array.from(groupBy(pages, (page) => queryKey(page.query)).values(), (search) => {
    const [records, before] = [recordsOn(search), held.size];
    for (const number of records) held.add(number);
    const total = search.find((page) => page.total)?.total;
    return {
      search: describeSearch(search[0]?.query ?? {}, fields),
      stated: total ? `${total.precision === 'exact' ? '' : `${total.precision} `}${figure(total.count)}` : '',
      pages: new Set(search.map((page) => page.pageNumber)).size,
      records: records.size,
      added: held.size - before,
      sum: held.size,
    };
  });
}

function splitsIn(node: ProofNode): PartsNode[] {
  return node.kind === 'parts' ? [node, ...node.parts.flatMap(splitsIn)] : [];
}

function labelOf(proof: Proof, { fields }: Facts, { division }: PartsNode): string {
  if (division.by === 'range') return own(proof.ranges, division.range)?.label ?? division.range;
  return fields.find(({ name }) => name === division.field)?.label || division.field;
}

function equalling(count: number): string {
  return count === 1 ? 'The one record equals' : `The ${figure(count)} records equal`;
}

function evidenceOf(proof: Proof, facts: Facts, node: ProofNode): string {
  if (node.kind === 'total' && node.statedOn === null) return `${equalling(node.count)} the total that you expect.`;
  if (proof.given.queries !== null) return 'Each query was read to its end, below any cap.';
  const widest = `with no constraint ${Object.keys(proof.given.settings).length > 0 ? 'but yours' : 'left in it'}`;
  if (node.kind === 'total') return `${equalling(node.count)} the total that the site states for a search ${widest}.`;
  if (node.kind === 'both ends') return `A search ${widest} was read from both ends until they met.`;
  if (node.kind === 'list') {
    const test = node.test.length > 0 ? 'other searches brought no record that it lacks' : 'it is too short for a cap';
    return `A search ${widest} was read to its end, and ${test}.`;
  }
  const labels = [...new Set(splitsIn(node).map((split) => labelOf(proof, facts, split)))].join(', ');
  return `The search was divided by ${labels} into slices that leave out nothing the form can ask for, and each was read to its end, below any cap.`;
}

/** The limit that the harvest had to get round, where the site shows it in so many words or numbers. */
function limitOf({ pages }: Facts, check: ProofCheck): string[] {
  const searches = new Set(check.pages.map((page) => queryKey(page.query))).size;
  const cap = pages.find((page) => page.cap?.shown)?.cap?.shown;
  const refuses = pages.some((page) => page.kind === 'too-many');
  if (searches < 2) return [];
  const took = `took ${counted(searches, 'search', 'searches')}.`;
  if (cap) return [`The site shows at most ${figure(cap)} records for one search, so the harvest ${took}`];
  return [refuses ? `The site refuses wide searches, so the harvest ${took}` : `The harvest ${took}`];
}

/** Settings that are not blank, and are taken to leave nothing out all the same. */
function liftsOf({ widest, ranges }: Proof, { fields }: Facts): string[] {
  const ends = Object.values(ranges).flatMap(({ from, to }) => [...from, ...to]);
  return fields.flatMap((field) => {
    const setting = own(widest, field.name) ?? field.initial;
    const isPlain = isSameSetting(setting, field.initial) || isBlank(field, setting) || ends.includes(field.name);
    return isPlain ? [] : [`${field.label || field.name} "${String(setting)}" is taken to leave nothing out.`];
  });
}

function pinnedOf({ pages }: Facts, check: ProofCheck): string[] {
  const pinned = new Set(pages.flatMap((page) => page.pinned ?? []));
  if (pinned.size > 0) for (const { numbers } of check.pages) for (const number of numbers) pinned.delete(number);
  return pinned.size > 0
    ? [`Besides those, the table has ${counted(pinned.size, 'row')} that the site pins above or below its lists.`]
    : [];
}

/** A proof that holds, in plain words: its evidence, and all that it takes for granted. */
export function basisOf(proof: Proof, facts: Facts, check: ProofCheck): string {
  const evidence = proof.nodes.slice(0, 1).map((node) => evidenceOf(proof, facts, node));
  const limit = proof.given.queries === null ? limitOf(facts, check) : [];
  return [
    ...evidence,
    ...limit,
    ...pinnedOf(facts, check),
    ...(proof.given.queries === null ? liftsOf(proof, facts) : []),
    ...check.assumptions,
    ...leftOverOn(check.pages),
  ].join(' ');
}

/** The verdict on a proof that claims all that was asked for. This is the only way to "complete". */
export function verdictOf(proof: Proof, facts: Facts, check: ProofCheck): Omit<Coverage, 'scope'> {
  if (check.complete) {
    const basis = basisOf(proof, facts, check);
    return { verdict: 'complete', complete: true, estimate: 1, interval: [1, 1], basis, gaps: [] };
  }
  const gaps = otherListsOn(facts.pages);
  const lead = gaps.length > 0 ? [] : ['No record is known to be missing, but there is no proof of that.'];
  const basis = [...lead, check.refusal, ...leftOverOn(facts.pages)].join(' ');
  const verdict = gaps.length > 0 ? 'incomplete' : 'estimated';
  return { verdict, complete: false, estimate: null, interval: null, basis, gaps };
}
