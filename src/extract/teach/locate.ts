import { best, evenSample, remember } from '../../core/collections.ts';
import { mean } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import type { Sample } from '../cues/kind.ts';
import { parseTrait, traitsOf } from '../cues/traits.ts';
import { distance } from '../spans/spans.ts';
import { keyOfSample } from './marked.ts';
import type { Occurrence } from './occurrences.ts';
import { fitOfName, plausibilityOf } from './plausibility.ts';

/** An example row: by column, for each of its values, everywhere that it stands. */
export interface OpenRow {
  view: PageView;
  cells: Map<string, Occurrence[][]>;
}

/** How many occurrences are tried as the model for their column, and how many of each value are compared with it. */
const MAX_MODELS = 10;
const MAX_COMPARED = 12;

/** Values of one column have about this share of their traits in common. More is chance, or the model itself. */
const ALIKE = 0.65;

/** On the scale of plausibility. */
const POINTS = {
  likeness: 12,
  perDistanceInList: -1,
  perDistanceAlone: -0.2,
  perDistanceInCell: -0.3,
  wrongSide: -4,
  taken: -4,
  template: -6,
};

interface Option {
  occurrence: Occurrence;
  points: number;
  /** Whether it comes before the row's first settled value. */
  before: boolean;
}

interface Choice {
  points: number;
  /** By row, by value. */
  occurrences: Occurrence[][];
}

const trusts = new WeakMap<Sample, Map<string, number>>();

function trustsOf(sample: Sample): Map<string, number> {
  const kinds = traitsOf(sample).map((trait) => [trait, parseTrait(trait).kind] as const);
  // Every occurrence of a value has the same shape.
  return new Map(kinds.map(([trait, kind]) => [trait, kind?.cue === 'shape' ? 0 : (kind?.trust ?? 0)]));
}

/** The share of their traits that two samples have in common, from 0 to 1. */
export function likeness(one: Sample, other: Sample): number {
  if (one.span.attribute !== other.span.attribute) return 0;
  const ofOne = remember(trusts, one, trustsOf);
  const ofOther = remember(trusts, other, trustsOf);
  let common = 0;
  let all = 0;
  for (const trust of ofOther.values()) all += trust;
  for (const [trait, trust] of ofOne) {
    if (ofOther.has(trait)) common += trust;
    else all += trust;
  }
  return common / all;
}

function coincide(one: Sample, other: Sample): boolean {
  return one.span === other.span && one.start < other.end && other.start < one.end;
}

function optionsFor(row: OpenRow, column: string, settled: string[], list: boolean): Option[][] {
  const fixed = settled.flatMap((name) => row.cells.get(name)?.[0] ?? []);
  const neighbours =
    fixed.length > 0
      ? fixed.map((occurrence) => [occurrence])
      : [...row.cells].flatMap(([name, [first]]) => (name !== column && first ? [evenSample(first, 200)] : []));
  const remoteness = ({ span }: Occurrence): number =>
    mean(neighbours.map((occurrences) => Math.min(...occurrences.map((other) => distance(span, other.span)))));
  return (row.cells.get(column) ?? []).map((occurrences) => {
    const options = occurrences.map((occurrence) => {
      let points = occurrences.length > 1 ? plausibilityOf(occurrence, column, list) : 0;
      points += remoteness(occurrence) * (list ? POINTS.perDistanceInList : POINTS.perDistanceAlone);
      for (const [name, cell] of row.cells) {
        // Two columns with the same value: each gets the place that is named for it.
        if (name !== column && cell[0] === occurrences)
          points -= fitOfName(occurrence, name) - fitOfName(occurrence, '');
      }
      if (occurrence.isTemplate) points += POINTS.template;
      if (fixed.some((other) => coincide(occurrence, other))) points += POINTS.taken;
      return { occurrence, points, before: occurrence.span.open < (fixed[0]?.span.open ?? 0) };
    });
    return options
      .sort((one, other) => other.points - one.points)
      .slice(0, settled.length > 0 || !list ? MAX_COMPARED : undefined);
  });
}

/** For each value, the option that is most like the model. `distinct` rows may not share an occurrence. */
function follow(model: Option, rows: Option[][][], { list, distinct }: { list: boolean; distinct: boolean }): Choice {
  const choice: Choice = { points: 0, occurrences: [] };
  const taken = new Set<string>();
  for (const values of rows) {
    const chosen: Occurrence[] = [];
    for (const options of values) {
      const previous = chosen.at(-1)?.span;
      const pointsOf = ({ occurrence, points, before }: Option): number =>
        points +
        POINTS.likeness * Math.min(likeness(model.occurrence, occurrence), ALIKE) +
        (list && before !== model.before ? POINTS.wrongSide : 0) +
        (taken.has(keyOfSample(occurrence)) ? POINTS.taken * (distinct || previous ? 3 : 1) : 0) +
        (previous ? POINTS.perDistanceInCell * distance(previous, occurrence.span) : 0);
      const winner = best(options, pointsOf) as Option;
      choice.points += pointsOf(winner);
      taken.add(keyOfSample(winner.occurrence));
      chosen.push(winner.occurrence);
    }
    choice.occurrences.push(chosen);
  }
  return choice;
}

/** How hard a column's values are to place: rows that lack it or repeat it count against it. */
function ambiguityOf(rows: OpenRow[], column: string): number {
  const firsts = rows.map(({ cells }) => cells.get(column)?.[0]?.[0]);
  const distinct = new Set(firsts.flatMap((first) => (first ? keyOfSample(first) : []))).size;
  const places = mean(rows.map(({ cells }) => cells.get(column)?.[0]?.length ?? 1));
  return places * (rows.length / (distinct || 1)) ** 4;
}

/**
 * Narrows each value to the one occurrence that the user meant: that which looks most like those of its column, and
 * stands nearest to those of its row. The clearest column is settled first, and guides the rest.
 */
export function locate(rows: OpenRow[], columns: string[], list: boolean): void {
  const settled: string[] = [];
  for (const column of columns.toSorted((one, other) => ambiguityOf(rows, one) - ambiguityOf(rows, other))) {
    const options = rows.map((row) => optionsFor(row, column, settled, list));
    const sources = evenSample(options.flat(), 3);
    const models = sources.flatMap((ofValue) => ofValue.slice(0, MAX_MODELS));
    const distinct = list && settled.length === 0;
    const choice = best(
      models.map((model) => follow(model, options, { list, distinct })),
      ({ points }) => points,
    );
    for (const [index, { cells }] of rows.entries()) {
      const chosen = choice?.occurrences[index] ?? [];
      if (chosen.length > 0)
        cells.set(
          column,
          chosen.map((occurrence) => [occurrence]),
        );
    }
    settled.push(column);
  }
}
