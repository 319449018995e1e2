import { own } from '../core/collections.ts';
import { isSameSetting, type Query } from '../core/query.ts';
import { type Audit, insist, recordsOn, Refusal, startAudit, Untested } from './audit.ts';
import { otherListsOn } from './left-over.ts';
import { checkBothEnds, checkList, checkTotal } from './lists.ts';
import { assumeMoved, assumeStill, checkJoins, checkShuffled } from './moves.ts';
import { checkParts } from './parts.ts';
import type { Facts, PageFacts, Proof, ProofNode } from './proof.ts';
import { isOpen, isWithin, sentKeyOf } from './queries.ts';

/** What the pages bear out of a proof. Nothing else grants "complete", or calls a row removed. */
export interface ProofCheck {
  /** The table holds all that was asked for. */
  complete: boolean;
  /** Why a proof that claims so does not hold, as a sentence. */
  refusal: string | null;
  /** What the accepted nodes take for granted, as sentences. */
  assumptions: string[];
  /** The pages that hold the records of the accepted nodes. */
  pages: PageFacts[];
  /**
   * How much of a search is sure to be held. With `all`, a record that it once showed and is now absent is gone.
   * With `to its end`, the list may have a cap: a record is gone only if one that came after it is still there.
   */
  covers(query: Query): 'all' | 'to its end' | null;
}

/** A search that was read must leave no preset in force unnoticed. The user's own queries keep theirs, and are told so. */
function checkPresets(audit: Audit, { query }: ProofNode, fields: Facts['fields']): void {
  for (const { name, label, initial } of fields) {
    if (Object.hasOwn(query, name) || isOpen(audit.form, name, initial)) continue;
    insist(audit.proof.given.queries !== null, query, `${label} stays as the form presets it`);
    audit.assumptions.add(`${label} stays at "${String(initial)}", as the form presets it.`);
  }
}

/** Gives the pages that hold a node's records, or throws a `Refusal`. */
function checkNode(audit: Audit, node: ProofNode, fields: Facts['fields']): PageFacts[] {
  if (node.kind === 'parts')
    return checkParts(
      audit,
      node,
      node.parts.flatMap((part) => checkNode(audit, part, fields)),
    );
  if (node.kind !== 'total' || node.statedOn !== null) checkPresets(audit, node, fields);
  const pages =
    node.kind === 'total'
      ? checkTotal(audit, node)
      : node.kind === 'list'
        ? checkList(audit, node)
        : checkBothEnds(audit, node);
  checkJoins(audit, node, pages);
  checkShuffled(audit, node);
  if (node.assumes.includes('moved')) assumeMoved(audit, node);
  else assumeStill(audit, node, pages);
  return pages;
}

/** The nodes must be about all that the user asked for, and no page may show a record of theirs that they lack. */
function checkWhole({ proof, form, pages: all }: Audit, pages: PageFacts[]): void {
  const { nodes, given } = proof;
  const [first] = nodes;
  const isByExpectation = first?.kind === 'total' && first.statedOn === null;
  insist(first && nodes.length === (isByExpectation ? 1 : (given.queries ?? 1)), {}, 'some queries have no proof');
  const isAllowed = ([name, setting]: [string, Query[string]]): boolean =>
    isOpen(form, name, setting) || isSameSetting(own(given.settings, name) ?? '', setting);
  const isWidest = given.queries !== null || Object.entries(first.query).every(isAllowed);
  insist(isWidest, first.query, 'the search is narrower than what was asked for');
  const [unread] = otherListsOn([...all.values()]);
  insist(!unread, first.query, `${unread?.name} leads to a list that was not read`);
  const isKept = given.queries === null && pages.some((page) => page.inForce?.length);
  insist(!isKept, first.query, 'a constraint could not be lifted');
  const held = recordsOn(pages);
  insist(held.size >= (given.expected ?? 0), first.query, 'there are fewer records than expected');
  for (const { id, query, numbers } of all.values()) {
    if (numbers.every((number) => held.has(number))) continue;
    // Dates that were tried in another format, which the site ignored, may seem to lie within the user's bounds.
    const node = nodes.find((each) => isWithin({ ...form, ranges: {} }, query, each.query));
    insist(!node, node?.query ?? {}, `page ${id} shows a record that the proof does not account for`);
  }
}

/** Why a check fails, or null if it passes. */
function refusalOf(check: () => void): Refusal | null {
  try {
    check();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Checks a proof against the stored pages. It takes nothing on trust but the assumptions that it gives back. */
export function checkProof(proof: Proof, facts: Facts): ProofCheck {
  const audit = startAudit(proof, facts);
  const covered = new Map<string, 'all' | 'to its end'>();
  const accepted: PageFacts[][] = [];
  // What is sound within a node that is refused still shows which rows are gone.
  const attempt = (node: ProofNode): Refusal | null => {
    const refusal = refusalOf(() => accepted.push(checkNode(audit, node, facts.fields)));
    if (refusal && node.kind === 'parts') for (const part of node.parts) attempt(part);
    else if (refusal instanceof Untested) covered.set(sentKeyOf(audit.form, node.query), 'to its end');
    return refusal;
  };
  const refusal = proof.nodes.map(attempt).find(Boolean);
  const pages = accepted.flat();
  const contradiction = proof.isWhole && !refusal ? refusalOf(() => checkWhole(audit, pages)) : null;
  for (const { query } of contradiction ? [] : pages) covered.set(sentKeyOf(audit.form, query), 'all');
  const complete = proof.isWhole && !refusal && !contradiction;
  return {
    complete,
    refusal: (proof.isWhole && (refusal ?? contradiction)?.message) || null,
    assumptions: [...audit.assumptions],
    pages,
    covers: (query) => (complete ? 'all' : (covered.get(sentKeyOf(audit.form, query)) ?? null)),
  };
}
