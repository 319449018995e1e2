import type { Field } from '../../core/query.ts';
import { type Area, areaOf, settingOfArea, WORLD } from '../../coverage/areas.ts';
import { hasSameFirstPage } from '../evidence/listing.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import type { SlicePart, Splitter, SplitVisitor } from './splitter.ts';

/** Positions are counted in these parts of a degree, about ten metres. No area is divided finer. */
const STEPS = 10_000;
/** Neighbours overlap by this many degrees, since a site may leave out what lies on an edge. */
const OVERLAP = 0.000_01;
/** The empty tiles that are crossed in looking for more records. */
const EMPTY_TILES = 2;

function partFor(field: Field, area: Area): SlicePart {
  const span: SlicePart['span'] = [Math.ceil(area.west * STEPS), Math.floor(area.east * STEPS)];
  return { settings: { [field.name]: settingOfArea(field, area) }, span };
}

function halvesOf(area: Area): Area[] {
  const isWide = area.east - area.west > area.north - area.south;
  const [low, high] = isWide ? (['west', 'east'] as const) : (['south', 'north'] as const);
  const middle = Number(((area[low] + area[high]) / 2).toFixed(6));
  return [
    { ...area, [low]: middle },
    { ...area, [high]: middle + OVERLAP },
  ];
}

function* splitInHalves(plan: Plan, field: Field, visitor: SplitVisitor): Task<boolean> {
  const { slice, split } = visitor;
  const parts = halvesOf(areaOf(field, slice.query[field.name] ?? '')).map((half) => partFor(field, half));
  let isIgnored = !slice.spans.has(field.name);
  for (const { settings } of parts)
    isIgnored &&=
      slice.listing !== null && hasSameFirstPage(slice.listing, yield* open(plan, { ...slice.query, ...settings }));
  if (isIgnored) return false;
  for (const part of parts) if (!visitor.hasEnough()) yield* visitor.take(part);
  split.leavesNothingOut = true;
  split.overreaches = field.boundingBox?.overreaches;
  return true;
}

/** Where the site refuses the whole world, goes outwards from the opening view, in tiles of its size, while they have records. */
function* splitInTiles(field: Field, visitor: SplitVisitor): Task<boolean> {
  const view = areaOf(field, field.initial);
  const [width, height] = [view.east - view.west, view.north - view.south];
  const tiles = new Map([['0 0', { x: 0, y: 0 }]]);
  for (const { x, y } of tiles.values()) {
    const [west, south] = [view.west + x * width, view.south + y * height];
    if (west >= WORLD.east || south >= WORLD.north || west + width <= WORLD.west || south + height <= WORLD.south)
      continue;
    const before = visitor.found.size;
    yield* visitor.take(partFor(field, { west, south, east: west + width, north: south + height }));
    if (visitor.found.size === before && tiles.size > 1) continue;
    for (let east = x - EMPTY_TILES; east <= x + EMPTY_TILES; east++)
      for (let north = y - EMPTY_TILES; north <= y + EMPTY_TILES; north++)
        tiles.set(`${east} ${north}`, { x: east, y: north });
  }
  visitor.split.doubt = `The site takes only small areas in ${field.label}, so the search ended where the map around the records was empty.`;
  return true;
}

/** Divides a slice by a map's bounding box. */
export function areaSplitter(plan: Plan, field: Field): Splitter {
  const walk: Splitter['walk'] = (visitor) =>
    visitor.slice.listing ? splitInHalves(plan, field, visitor) : splitInTiles(field, visitor);
  return { id: field.name, label: field.label, walk };
}
