import { remember } from '../../../core/collections.ts';
import { collapse } from '../../../html/text.ts';
import { attribute } from '../../../html/tree.ts';
import { commonBox } from './boxes.ts';
import { perSheet } from './notes.ts';
import type { Sheet, Spot } from './types.ts';

const attributeSpots = perSheet(() => new Map<string, Spot[]>());

function findAttributeSpots(sheet: Sheet, name: string): Spot[] {
  const spots: Spot[] = [];
  for (const box of sheet.boxes) {
    const value = attribute(box.element, name);
    const text = value && collapse(value);
    if (!text) continue;
    const { firstRun, endRun, open } = box;
    spots.push({
      sheet,
      text,
      attribute: name,
      box,
      outer: box,
      firstRun,
      endRun,
      open,
      close: open,
      niche: undefined,
    });
  }
  return spots;
}

/** The spots of an attribute, or without one, those of the text. */
export function spotsOf(sheet: Sheet, name?: string): Spot[] {
  if (name === undefined) return sheet.spots;
  return remember(attributeSpots(sheet), name, () => findAttributeSpots(sheet, name));
}

/** A test of whether a spot shares any text with some others of its sheet. */
export function overlapTest(spots: Spot[]): (spot: Spot) => boolean {
  const covered = new Uint8Array(spots[0]?.sheet.marks.length ?? 0);
  for (const { open, close } of spots) covered.fill(1, open, close + 1);
  return ({ open, close }) => covered.subarray(open, close + 1).includes(1);
}

/** Whether a spot is one whole line. */
export function isLine({ sheet: { runs }, firstRun, endRun }: Spot): boolean {
  const line = runs[firstRun]?.line;
  return runs[endRun - 1]?.line === line && runs[firstRun - 1]?.line !== line && runs[endRun]?.line !== line;
}

export function inReadingOrder(one: Spot, other: Spot): number {
  return one.open - other.open || one.close - other.close;
}

/** How far apart two spots look. It grows slowly with the markup between them, and with each element to climb out of. */
export function distance(one: Spot, other: Spot): number {
  const between = Math.max(0, one.open - other.close, other.open - one.close);
  const climb = Math.min(one.box.block.depth, other.box.block.depth) - commonBox(one.box, other.box).depth;
  const { runs } = one.sheet;
  const otherLine = runs[one.firstRun]?.line !== runs[other.firstRun]?.line;
  return Math.log2(1 + between) + Math.max(0, climb) + Number(otherLine);
}
