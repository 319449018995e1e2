import { groupBy } from '../../core/collections.ts';
import { headingOf } from '../cues/label.ts';
import { withoutOverlaps } from '../apply/vote.ts';
import { lineage, selectorsOf, blockPathOf, ownBoxes, routeOf } from '../spans/boxes.ts';
import { isLine, type Span } from '../spans/spans.ts';
import type { RepairCandidate } from './candidates.ts';

/** A longer series is a page's furniture, and slow to compare. */
const MAX_LENGTH = 200;

/** What spans may share that makes them values of one series: their place in the tree, or a name. */
function kinsOf(span: Span): string[] {
  const { box, outer } = span;
  const kins = outer ? [] : [`part of ${routeOf(box)}`];
  for (const own of outer ? ownBoxes(span) : []) {
    const names = selectorsOf(own);
    kins.push(routeOf(own), `${routeOf(own)} ${names.find((name) => !name.startsWith('#'))}`, ...names);
  }
  if (isLine(span)) kins.push(`line of ${blockPathOf(box)}`);
  return [...new Set(kins)];
}

/** The ways to part a kin: not at all, by the heading above, or by an element around. */
const PARTINGS: ((span: Span) => unknown)[] = [
  () => null,
  headingOf,
  ...[1, 2, 3].map(
    (level) =>
      ({ box, outer }: Span) =>
        lineage(outer ?? box, level + 1)[level],
  ),
];

function subsetsOf(kin: RepairCandidate[], isSupported: (candidate: RepairCandidate) => boolean): RepairCandidate[][] {
  const subsets = PARTINGS.flatMap((parting) => [...groupBy(kin, ({ span }) => parting(span)).values()]);
  // Paragraphs run on into other matter, so they end where the reference does. A list has its own end.
  const trimmed = subsets
    .filter((subset) => subset.some(({ span }) => span.outer?.tag !== 'li'))
    .map((subset) => subset.slice(subset.findIndex(isSupported), subset.findLastIndex(isSupported) + 1));
  return [...subsets, ...trimmed].filter(({ length }) => length > 0 && length <= MAX_LENGTH);
}

/** Every set of spans that is built like one series of values. */
export function allSeries(
  candidates: RepairCandidate[],
  isSupported: (candidate: RepairCandidate) => boolean,
): RepairCandidate[][] {
  const memberships = candidates.flatMap((candidate) => kinsOf(candidate.span).map((kin) => ({ kin, candidate })));
  const subsets = [...groupBy(memberships, ({ kin }) => kin).values()].flatMap((members) => {
    const kin = withoutOverlaps(
      members.map(({ candidate }) => candidate),
      ({ span }) => -span.text.length,
    );
    return subsetsOf(kin, isSupported);
  });
  return [...new Map(subsets.map((subset) => [keyOfSeries(subset), subset])).values()];
}

/** The same text for two series with the same members. */
export function keyOfSeries(series: RepairCandidate[]): string {
  return series.map(({ span }) => `${span.open}-${span.close}`).join();
}
