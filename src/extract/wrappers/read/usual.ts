import { groupBy, remember } from '../../../core/collections.ts';
import { parseTrait } from '../cues/traits.ts';
import type { FieldRule } from '../model.ts';
import { outlineOf } from '../sheet/boxes.ts';
import { perSheet } from '../sheet/notes.ts';
import { spotsOf } from '../sheet/spots.ts';
import type { Sheet, Spot } from '../sheet/types.ts';
import { weightsOf } from './vote.ts';

const outlines = new WeakMap<FieldRule, string[]>();
const byOutline = perSheet(() => new Map<Spot[], Map<string, Spot[]>>());

/** The blocks that a field's examples were in, by their paths. None if some place does not say. */
function outlinesOf({ places }: FieldRule): string[] {
  const ofPlaces = places.map((place) =>
    [...weightsOf(place).keys()].map(parseTrait).flatMap(({ kind, answer }) => (kind?.name === 'blocks' ? answer : [])),
  );
  return ofPlaces.every(({ length }) => length > 0) ? [...new Set(ofPlaces.flat())] : [];
}

/** Whether a spot is in blocks like those of a field's examples. */
export function isUsual(field: FieldRule, { box }: Spot): boolean {
  const usual = remember(outlines, field, outlinesOf);
  return usual.length === 0 || usual.includes(outlineOf(box));
}

/** The few spots of a page that are in blocks like those of a field's examples. */
export function usualSpots(sheet: Sheet, field: FieldRule): Spot[] {
  const spots = spotsOf(sheet, field.reading.attribute);
  const usual = remember(outlines, field, outlinesOf);
  if (usual.length === 0) return spots;
  const groups = remember(byOutline(sheet), spots, () => groupBy(spots, ({ box }) => outlineOf(box)));
  return usual.flatMap((outline) => groups.get(outline) ?? []);
}
