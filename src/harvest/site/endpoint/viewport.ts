import { best } from '../../../core/collections.ts';
import type { HttpRequest } from '../../../core/http.ts';
import type { Field } from '../../../core/query.ts';
import { LONGITUDE_NAMES, PLACE_NAMES, RADIUS_NAMES } from '../../../core/words/endpoints.ts';
import { nameTest } from '../../../extract/json/names.ts';
import type { Binding } from '../../../recipe/site.ts';
import {
  type Changes,
  isInPath,
  like,
  slotNameOf,
  type Slots,
  siblingsOf,
  slotsOf,
  textOfJson,
} from '../../../sources/endpoint/slots.ts';
import { changesFor, listOfChanges } from './bindings.ts';
import { shareAmong } from './exchanges.ts';
import { circleFormat, EDGES, metresPerDegree, WORLD_BOX } from './notation.ts';
import { isVolatile } from './paging.ts';
import { type Experiment, type Vary, type Windows, widen } from './windows.ts';

export const MAP_VIEW = 'the view of the map';

const NUMBER = /(?<![\w.]|[A-Z\d]:|::)-?\d+(?:\.\d+)?(?![\d.])/g;
/** Prices, weights and versions have fewer decimals than a place has. */
const PRECISE = /(?<![\w.]|\d:)\d+\.\d{4,}(?![\d.])/;
/** A map's tile: its zoom, column and row. */
const TILE = /(?<!\d)\/\d{1,2}\/\d+\/\d+(?:\.\w+)?$/;
/** Half way round the world, in kilometres and in metres. */
const RADII = [20_040, 20_040_000];
/** A degree of latitude, in kilometres and in metres. Miles pass for kilometres, and circles then overlap more. */
const DEGREES = [111.7, 111_700];
/** A limited radius is tried at these multiples of the page's own. */
const STRETCHES = [16, 4, 1];
/** A circle that is moved by this many degrees lies in another country. */
const FAR = 30;
/** The ways that four numbers fall into two axes, the commonest first. */
const PAIRINGS = [
  [0, 2, 1, 3],
  [0, 1, 2, 3],
  [0, 3, 1, 2],
];

const isPlaceName = nameTest(PLACE_NAMES);
const isLongitudeName = nameTest(LONGITUDE_NAMES);
const isRadiusName = nameTest(RADIUS_NAMES);

const FIELD: Field = {
  name: '(map)',
  label: 'Map area',
  choices: null,
  multiple: false,
  initial: '',
  required: false,
  hint: null,
  bound: null,
  boundingBox: { edges: [...EDGES], separator: ',' },
};

/** How a request takes an area, and the area that stands for the page's own view. */
interface View {
  binding: Binding;
  preset: string;
}

/** The slots that hold coordinates, each with its different numbers. Empty unless they make at least a point. */
function coordinatesOf(slots: Slots): Map<string, string[]> {
  const found = [...slots].flatMap(([slot, value]): [string, string[]][] => {
    const [text, isNamed] = [textOfJson(value), isPlaceName(slotNameOf(slot))];
    if (isInPath(slot) || isVolatile(slot, slots) || !(isNamed || PRECISE.test(text))) return [];
    const numbers = [...new Set(text.match(NUMBER))];
    // A longer text, such as a filter, has numbers of other kinds too.
    const kept = [1, 2, 4].includes(numbers.length) ? numbers : numbers.filter((number) => number.includes('.'));
    return kept.length > 0 ? [[slot, kept]] : [];
  });
  const numbers = found.flatMap(([, each]) => each);
  return new Map(numbers.length >= 4 || (numbers.length >= 2 && numbers.some((n) => n.includes('.'))) ? found : []);
}

/** What a request says of a map's view, as one text. Empty if it says nothing. */
export function mapViewOf(request: HttpRequest): string {
  const { pathname } = new URL(request.url);
  const inPath = TILE.exec(pathname)?.[0] ?? (PRECISE.test(pathname) ? pathname : '');
  return inPath + [...coordinatesOf(slotsOf(request)).values()].join();
}

/** The ways in which four numbers may be a box, likeliest first, in twos that differ in which axis is which. */
function boxesOf(slots: Slots, coordinates: Map<string, string[]>): View[][] {
  const together = [...coordinates].filter(([, numbers]) => numbers.length === 4);
  const held = together.length > 0 ? together : [...coordinates];
  const numbers = [...new Set(held.flatMap(([, each]) => each))];
  if (numbers.length !== 4) return [];
  const format = numbers.some((number) => Math.abs(Number(number)) > 360) ? 'metres' : 'degrees';
  const spanOf = ([low, high]: string[]): number => Number(high) - Number(low);
  const isNamed = (axis: string[]): boolean =>
    held.some(([slot, each]) => isLongitudeName(slotNameOf(slot)) && each.every((number) => axis.includes(number)));
  const boxOf = ([west, east]: string[], [south, north]: string[]): View => {
    const edges = [west, south, east, north];
    const mark = (number: string): string => (edges.includes(number) ? `{${EDGES[edges.indexOf(number)]}}` : number);
    const changes = held.map(([slot]) => ({ slot, value: textOfJson(slots.get(slot)).replace(NUMBER, mark) }));
    const pattern = { changes, probe: '', byLabel: false, format };
    const degrees = edges.map((edge, index) => (format === 'metres' ? Number(edge) / metresPerDegree(index) : edge));
    return { binding: { field: FIELD.name, exact: [], pattern }, preset: degrees.join() };
  };
  const axes = PAIRINGS.map((order) => {
    const picked = order.map((index) => numbers[index] ?? '');
    const pair = [picked.slice(0, 2), picked.slice(2)].map((axis) => axis.sort((a, b) => Number(a) - Number(b)));
    // A map is mostly wider than it is high.
    return pair.sort((left, right) => Number(isNamed(right)) - Number(isNamed(left)) || spanOf(right) - spanOf(left));
  });
  const areaOf = ([x = [], y = []]: string[][]): number => spanOf(x) + spanOf(y);
  return axes
    .sort((left, right) => areaOf(left) - areaOf(right))
    .map(([x = [], y = []]) => (isNamed(x) ? [boxOf(x, y)] : [boxOf(x, y), boxOf(y, x)]));
}

/** The request with a radius that reaches round the world, in whichever unit it has. */
async function widenRadius(slots: Slots, vary: Vary): Promise<Experiment | undefined> {
  const tried: Experiment[] = [];
  for (const [slot, value] of [...slots].filter(([key]) => isRadiusName(slotNameOf(key)))) {
    for (const radius of /^\d/.test(textOfJson(value)) ? RADII : []) {
      const text = textOfJson(value).replace(/^[\d.]+/, String(radius));
      tried.push(...[(await vary(new Map([[slot, like(value, text)]]))) ?? []].flat());
    }
  }
  // Of two that look alike on their first page, the longer leaves less out.
  return best(tried.reverse(), ({ size }) => size);
}

/** A point and a radius in a request. `at` gives the changes that write other texts in their place. */
interface Circle {
  x: number;
  y: number;
  radius: number;
  /** The radius's slot. */
  slot: string;
  at: (x: string, y: string, radius: string) => Map<string, string>;
}

function circleOf(slots: Slots, coordinates: Map<string, string[]>): Circle | null {
  const slot = [...slots.keys()].find((key) => isRadiusName(slotNameOf(key)) && /^\d/.test(textOfJson(slots.get(key))));
  const held = [...coordinates].filter(([key]) => key !== slot);
  const numbers = [...new Set(held.flatMap(([, each]) => each))];
  const isLongitude = (number: string): boolean =>
    Math.abs(Number(number)) > 90 ||
    held.some(([key, each]) => isLongitudeName(slotNameOf(key)) && String(each) === number);
  // Tiles are square in degrees, so it does no harm to take one axis for the other.
  const [y, x, more] = numbers.toSorted((left, right) => Number(isLongitude(left)) - Number(isLongitude(right)));
  if (!slot || !x || !y || more) return null;
  const length = textOfJson(slots.get(slot));
  return {
    x: Number(x),
    y: Number(y),
    radius: Number.parseFloat(length),
    slot,
    at(east, north, radius) {
      const moved = (number: string): string => (number === x ? east : number === y ? north : number);
      const changes = new Map(held.map(([key]) => [key, textOfJson(slots.get(key)).replace(NUMBER, moved)]));
      return changes.set(slot, length.replace(/^[\d.]+/, radius));
    },
  };
}

/** Asks for a circle that lies some degrees further north. */
function askCircle({ x, y, at }: Circle, north: number, radius: number, slots: Slots, vary: Vary): ReturnType<Vary> {
  const changes = at(String(x), (y + north).toFixed(6), String(radius));
  return vary(new Map([...changes].map(([slot, text]) => [slot, like(slots.get(slot), text)])));
}

/** The widest circle that the endpoint is seen to serve: from near its edge, it still shows rows of the page's view. */
async function widestCircle(circle: Circle, { widest }: Windows, slots: Slots, vary: Vary): Promise<View | null> {
  for (const perDegree of DEGREES)
    for (const stretch of STRETCHES) {
      const radius = circle.radius * stretch;
      const reach = radius / perDegree;
      if (reach > FAR) continue;
      for (const way of stretch > 1 ? [1] : [0.5, -0.5]) {
        const tried = await askCircle(
          circle,
          way * (stretch > 1 ? reach - reach / stretch : reach),
          radius,
          slots,
          vary,
        );
        if (!tried || shareAmong(widest.rows, tried.batch.rows) === 0) continue;
        // The rows may have lain nearer than the centre did.
        const half = (reach * (stretch > 1 ? 1 - 2 / stretch : 0.99)) / Math.SQRT2;
        const preset = [circle.x - half, circle.y - half, circle.x + half, circle.y + half].map((edge) =>
          edge.toFixed(7),
        );
        const pattern = {
          changes: listOfChanges(circle.at('{x}', '{y}', '{radius}')),
          probe: '',
          byLabel: false,
          format: circleFormat(perDegree, radius),
        };
        return { binding: { field: FIELD.name, exact: [], pattern }, preset: preset.join() };
      }
    }
  return null;
}

/** Makes a field of a view that cannot take in the world, so that the map can be gone through in tiles of its size. */
function keepAsTiles(windows: Windows, { binding, preset }: View): void {
  const overreaches = binding.pattern?.format?.startsWith('circle');
  windows.fields.push({ ...FIELD, initial: preset, boundingBox: { edges: [...EDGES], separator: ',', overreaches } });
  // The page's own request is no tile.
  windows.presets[FIELD.name] = '';
  windows.bindings.push(binding);
}

/**
 * Takes a map's view out of a request where the endpoint allows, or else widens it to the world. A box becomes a
 * field, so that an answer which is cut off can be divided. `size` is the number of records in the view.
 */
export async function liftViewport(windows: Windows, slots: Slots, size: number, vary: Vary): Promise<void> {
  const coordinates = coordinatesOf(slots);
  if (coordinates.size === 0) {
    if (mapViewOf(windows.widest.request)) windows.inForce.push(MAP_VIEW);
    return;
  }
  const radii = [...slots.keys()].filter((slot) => isRadiusName(slotNameOf(slot)));
  const gone = [...coordinates.keys(), ...radii].flatMap((slot) => siblingsOf(slot, slots));
  const without: Changes = new Map(gone.map((slot) => [slot, undefined]));
  const isWider = (tried: Experiment | null | undefined): tried is Experiment =>
    (tried?.size ?? 0) >= Math.max(1, size);
  const dropped = await vary(without);

  const boxes = boxesOf(slots, coordinates);
  for (const pair of boxes) {
    const worlds = [];
    for (const box of pair) {
      const changes = changesFor(box.binding, FIELD, WORLD_BOX, slots) ?? without;
      worlds.push({ ...box, changes, tried: await vary(changes) });
    }
    const world = best(worlds, ({ tried }) => tried?.size ?? 0);
    if (!world || !isWider(world.tried)) continue;
    // Only a request with no box finds the records that have no place.
    const isDropped = isWider(dropped) && dropped.size >= world.tried.size;
    widen(windows, isDropped ? dropped : world.tried);
    windows.fields.push(FIELD);
    windows.presets[FIELD.name] = world.preset;
    const exact = [{ setting: '', changes: listOfChanges(isDropped ? without : world.changes) }];
    return void windows.bindings.push({ ...world.binding, exact });
  }
  const widest = best([dropped, await widenRadius(slots, vary)].filter(isWider), (tried) => tried.size);
  const circle = circleOf(slots, coordinates);
  // A server may cut a radius without a word. The same request from afar then shows less.
  const longest = circle && Number.parseFloat(textOfJson(widest?.changes.get(circle.slot)));
  const afar = circle && longest ? await askCircle(circle, circle.y > 0 ? -FAR : FAR, longest, slots, vary) : widest;
  if (!widest || (afar?.size ?? 0) < widest.size) {
    const view = circle ? await widestCircle(circle, windows, slots, vary) : boxes[0]?.[0];
    if (view) return keepAsTiles(windows, view);
    windows.inForce.push(MAP_VIEW);
    if (!widest) return;
  } else if (!circle && widest !== dropped && widest.size === size) windows.inForce.push(MAP_VIEW);
  widen(windows, widest);
  windows.fixed = widest.changes;
}
