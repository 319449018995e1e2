import { best, commonest, evenSample } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import type { Sample } from '../cues/kind.ts';
import type { Edge, ValueRule } from '../wrapper.ts';
import { cut, findEdge } from '../apply/cut.ts';
import { type KindOfPart, PART_KINDS, partsOfKind } from '../apply/kinds.ts';
import type { Occurrence } from './occurrences.ts';

/** A delimiter further along than this is chance. */
const MAX_NTH = 8;
/** Edges are proposed by this many examples, and tested on all. */
const PROPOSERS = 6;

/** Among edges that fit the examples equally, the cheapest is likeliest to fit other records too. */
const COSTS = { punctuation: 0, templateWord: 1, space: 1.2, otherWord: 4, fromEnd: 1.5, perFurtherCount: 1.6 };

/** Signs that part a value from a neighbour that only some records have. */
const DANGLING = ['|', '•', '·'];

interface Proposal {
  edge: Edge | undefined;
  cost: number;
}

/** The delimiters that could end `text`, or with `mirrored`, begin it: its punctuation, with or without a word. */
function delimitersIn(text: string, side: 'after' | 'before'): string[] {
  const patterns =
    side === 'after'
      ? [
          /[^\p{L}\p{N}]+$/u,
          /[^\p{L}\p{N}\s]\s*$/u,
          /[^\p{L}\p{N}]$/u,
          /\p{L}+[^\p{L}\p{N}]*$/u,
          /\p{L}+ \p{L}+[^\p{L}\p{N}]*$/u,
        ]
      : [/^[^\p{L}\p{N}]+/u, /^\s*[^\p{L}\p{N}\s]/u, /^[^\p{L}\p{N}]/u, /^[^\p{L}\p{N}]*\p{L}+/u];
  const nearby = side === 'after' ? text.slice(-40) : text.slice(0, 40);
  return [...new Set(patterns.flatMap((pattern) => pattern.exec(nearby)?.[0] ?? []))];
}

function costOf({ text, nth }: Edge, side: 'after' | 'before', data: string): number {
  const word = /\p{L}+/u.exec(text)?.[0];
  let cost = text === ' ' ? COSTS.space : COSTS.punctuation;
  if (word) {
    const isTemplate = !data.includes(word) && (side === 'after' || word === word.toLowerCase());
    cost = isTemplate ? COSTS.templateWord : COSTS.otherWord;
  }
  return cost + (nth < 0 ? COSTS.fromEnd : 0) + (Math.abs(nth) - 1) * COSTS.perFurtherCount;
}

function propose({ span: { text }, start, end }: Sample, side: 'after' | 'before', data: string): Proposal[] {
  const proposals: Proposal[] = [];
  for (const delimiter of delimitersIn(side === 'after' ? text.slice(0, start) : text.slice(end), side)) {
    const [wanted, from] = side === 'after' ? [start - delimiter.length, 0] : [end, start];
    for (let count = 1; count <= MAX_NTH; count++) {
      const edges = [count, -count].map((nth) => ({ text: delimiter, nth }));
      for (const edge of edges.filter((each) => findEdge(text, each, from) === wanted)) {
        proposals.push({ edge, cost: costOf(edge, side, data) });
        if (side === 'after')
          proposals.push({ edge: { ...edge, optional: true }, cost: costOf(edge, side, data) + 0.1 });
      }
    }
  }
  return proposals;
}

function learnEdge(samples: Sample[], side: 'after' | 'before', known: ValueRule, data: string): Edge | undefined {
  const cutShort = samples.filter(({ span, start, end }) => (side === 'after' ? start > 0 : end < span.text.length));
  const proposals = evenSample(cutShort, PROPOSERS).flatMap((sample) => propose(sample, side, data));
  const limit = side === 'after' ? 'start' : 'end';
  const fit = (edge: Edge | undefined): number =>
    shareOf(samples, (sample) => cut(sample.span, { ...known, [side]: edge })?.[limit] === sample[limit]);
  const cheapestFirst = [{ edge: undefined, cost: 0 }, ...proposals.sort((one, other) => one.cost - other.cost)];
  return best(cheapestFirst, ({ edge }) => fit(edge))?.edge;
}

/** The kind that every example is a whole value of, and which of its kind in the text. */
function learnKind(samples: Sample[]): KindOfPart | undefined {
  if (samples.every(({ span, start, end }) => end - start === span.text.length)) return undefined;
  for (const name of PART_KINDS) {
    const places = samples.map(({ span, start, end }) => {
      const parts = partsOfKind(span.text, name);
      const at = parts.findIndex((part) => part.start === start && part.end === end);
      return at < 0 ? [] : [at + 1, at - parts.length];
    });
    const nth = places[0]?.find((each) => places.every((own) => own.includes(each)));
    if (nth !== undefined) return { name, nth };
  }
  return undefined;
}

/** Values of one cell that stand in one text become one sample, and what parts them a separator. */
function joinNeighbours(cell: Occurrence[], separators: Set<string>): Occurrence[] {
  const joined: Occurrence[] = [];
  for (const occurrence of cell.toSorted((one, other) => one.span.open - other.span.open || one.start - other.start)) {
    const last = joined.at(-1);
    if (last?.span === occurrence.span && last.end < occurrence.start) {
      separators.add(last.span.text.slice(last.end, occurrence.start));
      joined[joined.length - 1] = { ...last, end: occurrence.end };
    } else joined.push(occurrence);
  }
  return joined;
}

/**
 * How to get a column's values from their spans, and each cell's samples. `data` is the text of the other columns,
 * whose words are no delimiters.
 */
export function learnReading(cells: Occurrence[][], data: string): { reading: ValueRule; cells: Sample[][] } {
  const separators = new Set<string>();
  const joined = cells.map((cell) => joinNeighbours(cell, separators));
  const attribute = commonest(joined.flat().map(({ span }) => span.attribute ?? '')) || undefined;
  const samples = joined.flat().filter(({ span }) => span.attribute === attribute);
  // A link that is absolute in the source does not show whether the user wants relative ones resolved.
  const respelled = samples.find(({ spelling }) => spelling === 'absolute' || spelling === 'source');
  const edges = new Set(samples.flatMap(({ span, start, end }) => [span.text[start], span.text[end - 1]]));
  const after = learnEdge(samples, 'after', {}, data);
  const reading: ValueRule = {
    attribute,
    spelling: respelled?.spelling,
    base: samples.find(({ base }) => base)?.base,
    after,
    before: learnEdge(samples, 'before', { after }, data),
    kind: separators.size > 0 || attribute ? undefined : learnKind(samples),
    trim: attribute ? undefined : DANGLING.filter((sign) => !edges.has(sign)).join(''),
    separators: separators.size > 0 ? [...separators].sort((one, other) => other.length - one.length) : undefined,
  };
  return { reading, cells: joined.map((cell) => cell.filter(({ span }) => span.attribute === attribute)) };
}
