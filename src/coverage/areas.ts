import type { Field, Setting } from '../core/query.ts';

/** A map's bounding box, in degrees. */
export type Area = Record<'west' | 'south' | 'east' | 'north', number>;

export const WORLD: Area = { west: -180, south: -90, east: 180, north: 90 };

/** The area that a bounding-box field is set to. A blank one is the world. */
export function areaOf({ boundingBox }: Field, setting: Setting): Area {
  const numbers = setting.length === 0 ? [] : String(setting).split(boundingBox?.separator ?? ',');
  return { ...WORLD, ...Object.fromEntries(numbers.map((text, index) => [boundingBox?.edges[index], Number(text)])) };
}

export function settingOfArea({ boundingBox }: Field, area: Area): Setting {
  return boundingBox?.edges.map((edge) => Number(area[edge].toFixed(7))).join(boundingBox.separator) ?? '';
}

export function contains(outer: Area, inner: Area): boolean {
  return (
    outer.west <= inner.west && outer.south <= inner.south && outer.east >= inner.east && outer.north >= inner.north
  );
}
