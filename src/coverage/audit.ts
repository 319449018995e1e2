import { groupBy } from '../core/collections.ts';
import { describeQuery, type Query } from '../core/query.ts';
import { greatest, sumOf } from '../core/statistics.ts';
import type { Assumption, Facts, PageFacts, Proof, ProofNode } from './proof.ts';
import { type FormSemantics, isWithin, sentKeyOf } from './queries.ts';
import { steadySeamOf } from './seams.ts';

/** Why a proof does not hold, as a sentence. */
export class Refusal extends Error {}

/** A list was read from its first page to its last, and all that it lacks is a test for a cap. */
export class Untested extends Refusal {}

/** One check of a proof: the pages, what they show of the site's limits, and what has been accepted so far. */
export interface Audit {
  proof: Proof;
  form: FormSemantics;
  pages: Map<number, PageFacts>;
  /** The pages of each search, by the key of its query. */
  searches: Map<string, PageFacts[]>;
  /** The most rows of any search and of any page that has a next one, and the highest exact total. */
  longest: number;
  pageSize: number;
  highestTotal: number;
  /** The lowest limit that the site states, and whether it has refused a search as too wide. */
  statedCap: number | null;
  refuses: boolean;
  /** The rows that the site repeats from each page on the next. */
  seam: number;
  /** The length of each list that has passed a test for a cap. */
  tested: Map<ProofNode, number>;
  /** What the accepted nodes take for granted, as sentences. */
  assumptions: Set<string>;
}

/** The rows of one search: the first reading with rows of each of its pages. A page that only repeats adds none. */
export function lengthOf(pages: PageFacts[]): number {
  const readings = groupBy(
    pages.filter(({ numbers }) => numbers.length > 0),
    (page) => page.pageNumber,
  );
  const distinct = new Map([...readings.values()].map(([page]) => [String(page?.numbers), page?.numbers.length ?? 0]));
  return sumOf([...distinct.values()], (rows) => rows);
}

export function startAudit(proof: Proof, { fields, pages }: Facts): Audit {
  // A choice may open fields that the search page lacks.
  const opened = new Map(pages.flatMap((page) => page.fields ?? []).map((field) => [field.name, field]));
  for (const { name } of fields) opened.delete(name);
  const form = { ...proof, fields: [...fields, ...opened.values()] };
  const answers = pages.filter((page) => page.pageNumber > 0);
  const searches = groupBy(answers, (page) => sentKeyOf(form, page.query));
  const caps = new Set(answers.flatMap((page) => (page.kind === 'results' && page.cap?.shown) || []));
  return {
    proof,
    form,
    pages: new Map(pages.map((page) => [page.id, page])),
    searches,
    longest: greatest(Array.from(searches.values(), lengthOf)),
    pageSize: greatest(answers.map((page) => (page.next ? page.numbers.length : 0))),
    highestTotal: greatest(answers.map(({ total }) => (total?.precision === 'exact' ? total.count : 0))),
    statedCap: caps.size > 0 ? Math.min(...caps) : null,
    refuses: answers.some((page) => page.kind === 'too-many'),
    seam: greatest(Array.from(searches.values(), steadySeamOf)),
    tested: new Map(),
    assumptions: new Set(),
  };
}

/** Refuses the proof unless something holds of a search. */
export function insist(holds: unknown, query: Query, otherwise: string): asserts holds {
  if (!holds) throw new Refusal(`For ${describeQuery(query)}, ${otherwise}.`);
}

/** Lets a node take something for granted, if it says that it does. */
export function assume(audit: Audit, node: ProofNode, assumption: Assumption, sentence: string): void {
  insist(node.assumes.includes(assumption), node.query, `the proof does not name its assumption "${assumption}"`);
  audit.assumptions.add(sentence);
}

/** The pages that a node names. Each must be stored, and be of a search within the node's. */
export function pagesOf(audit: Audit, { query }: ProofNode, ids: number[]): PageFacts[] {
  return ids.map((id) => {
    const page = audit.pages.get(id);
    insist(page, query, `page ${id} is not among the stored pages`);
    insist(isWithin(audit.form, page.query, query), query, `page ${id} answers another search`);
    return page;
  });
}

export function recordsOn(pages: PageFacts[]): Set<number> {
  const records = new Set<number>();
  for (const { numbers } of pages) for (const number of numbers) records.add(number);
  return records;
}
