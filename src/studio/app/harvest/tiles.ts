import { describeSetting, type Field } from '../../../core/query.ts';
import type { SliceView } from '../../../index.ts';

/** A slice's place in the map: under the slice that it was split from, and as wide as its share of the records. */
export interface Tile {
  slice: SliceView;
  /** What its query adds to its parent's. */
  label: string;
  depth: number;
  hasParts: boolean;
  /** From 0 to 1. */
  left: number;
  width: number;
}

/** Where a harvest stands, which decides what is still waiting. */
export interface Outlook {
  stage: 'running' | 'halted' | 'ended';
  /** The records that the table should hold in the end, if that is known. */
  expected: number | null;
}

interface Branch {
  slice: SliceView;
  label: string;
  parts: Branch[];
}

/** A slice that is done gets at least this share of the average width, and any other the average, so that it is seen. */
const LEAST_SHARE = 0.3;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const COLLATOR = new Intl.Collator('en', { numeric: true });

function labelOf({ query }: SliceView, parent: SliceView | undefined, fields: Field[]): string {
  const added = Object.entries(query)
    .filter(([name, setting]) => String(setting) !== String(parent?.query[name]))
    .map(([name, setting]) =>
      describeSetting(
        setting,
        fields.find((field) => field.name === name),
      ),
    );
  const [from = '', to = ''] = added;
  if (added.length !== 2 || !ISO_DAY.test(from) || !ISO_DAY.test(to)) return added.join(', ') || 'Everything';
  return from.slice(0, 4) === to.slice(0, 4) ? from : `${from.slice(0, 4)}–${to.slice(2, 4)}`;
}

/** The slices, which come parents first, as trees. */
function treesOf(slices: SliceView[], fields: Field[]): Branch[] {
  const roots: Branch[] = [];
  const branches: Branch[] = [];
  for (const slice of slices) {
    const parent = slice.parent === null ? undefined : branches[slice.parent];
    const branch = { slice, label: labelOf(slice, parent?.slice, fields), parts: [] };
    branches.push(branch);
    (parent?.parts ?? roots).push(branch);
  }
  return roots;
}

function sumOverLeaves(branches: Branch[], measure: (slice: SliceView) => number): number {
  return branches.reduce(
    (sum, { slice, parts }) => sum + (parts.length > 0 ? sumOverLeaves(parts, measure) : measure(slice)),
    0,
  );
}

/** A branch as it is shown. The plan makes the parts of a split as it comes to them, so one part stands for the rest. */
function asShown(branch: Branch, { stage, expected }: Outlook): Branch {
  const { slice } = branch;
  const parts = branch.parts
    .map((part) => asShown(part, { stage, expected: null }))
    .sort((left, right) => COLLATOR.compare(left.label, right.label));
  if (slice.state === 'split' && stage !== 'ended' && !parts.some((part) => part.slice.state === 'waiting')) {
    const records = Math.max(0, (expected ?? 0) - sumOverLeaves(parts, (leaf) => leaf.records));
    parts.push({ slice: { ...slice, state: 'waiting', records }, label: 'The rest', parts: [] });
  }
  let { state } = slice;
  if (state === 'done' && parts.length > 0) state = 'split';
  if (state === 'reading' && stage !== 'running') state = 'waiting';
  return { ...branch, slice: { ...slice, state }, parts };
}

/** Lays out the slices of a plan, each followed by its parts. */
export function tilesOf(slices: SliceView[], outlook: Outlook, fields: Field[] = []): Tile[] {
  const roots = treesOf(slices, fields).map((root) => asShown(root, outlook));
  const isRead = ({ state, records }: SliceView): boolean => state !== 'waiting' && records > 0;
  const read = sumOverLeaves(roots, (leaf) => (isRead(leaf) ? leaf.records : 0));
  const average = read / sumOverLeaves(roots, (leaf) => Number(isRead(leaf))) || 1;
  const weightOf = ({ records, state }: SliceView): number =>
    Math.max(records, average * (state === 'done' ? LEAST_SHARE : 1));
  const whole = sumOverLeaves(roots, weightOf);
  const tiles: Tile[] = [];

  function place(branches: Branch[], depth: number, start: number): void {
    let left = start;
    for (const branch of branches) {
      const width = sumOverLeaves([branch], weightOf) / whole;
      tiles.push({ slice: branch.slice, label: branch.label, depth, hasParts: branch.parts.length > 0, left, width });
      place(branch.parts, depth + 1, left);
      left += width;
    }
  }
  place(roots, 0, 0);
  return tiles;
}
