import type { SliceView } from '../../../index.ts';

/** A slice's place in the map: under the slice that it was split from, and as wide as its share of the records. */
export interface Tile {
  slice: SliceView;
  /** What its query adds to its parent's. */
  label: string;
  depth: number;
  /** From 0 to 1. */
  left: number;
  width: number;
}

/** A slice with few records or none still gets this share of the average, so that a gap is never too thin to see. */
const LEAST_SHARE = 0.3;

function labelOf({ query }: SliceView, parent: SliceView | undefined): string {
  const added = Object.entries(query).filter(([name, setting]) => String(setting) !== String(parent?.query[name]));
  return added.map(([, setting]) => String(setting) || 'any').join(', ') || 'Everything';
}

function weightsOf(slices: SliceView[]): number[] {
  const parents = new Set(slices.map(({ parent }) => parent));
  const read = slices.filter(({ records }, index) => records > 0 && !parents.has(index));
  const average = read.reduce((sum, { records }) => sum + records, 0) / read.length || 1;
  const weights = slices.map(({ records, state }, index) => {
    if (parents.has(index)) return 0;
    return Math.max(records, average * (state === 'done' ? LEAST_SHARE : 1));
  });
  for (const [index, { parent }] of [...slices.entries()].toReversed()) {
    if (parent !== null) weights[parent] = (weights[parent] ?? 0) + (weights[index] ?? 0);
  }
  return weights;
}

/** Lays out slices, which come parents first. */
export function tilesOf(slices: SliceView[]): Tile[] {
  const weights = weightsOf(slices);
  const whole = slices.reduce((sum, { parent }, index) => sum + (parent === null ? (weights[index] ?? 0) : 0), 0);
  const tiles: Tile[] = [];
  const nextLeft = new Map<number | null, number>();
  for (const [index, slice] of slices.entries()) {
    const parent = slice.parent === null ? undefined : tiles[slice.parent];
    const left = nextLeft.get(slice.parent) ?? parent?.left ?? 0;
    const width = (weights[index] ?? 0) / whole;
    nextLeft.set(slice.parent, left + width);
    tiles.push({ slice, label: labelOf(slice, parent?.slice), depth: parent ? parent.depth + 1 : 0, left, width });
  }
  return tiles;
}
