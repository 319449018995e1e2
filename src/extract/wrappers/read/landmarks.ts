import { evenSample, remember } from '../../../core/collections.ts';
import { shareOf } from '../../../core/statistics.ts';
import { namesOf } from '../sheet/boxes.ts';
import { nicheAround } from '../sheet/niches.ts';
import { perSheet } from '../sheet/notes.ts';
import type { Box, Niche, Sheet } from '../sheet/types.ts';

const MAX_LANDMARKS = 30;
/** A page with this share of a layout's landmarks is of the same design. */
export const SAME_DESIGN = 0.8;
/** Two pages are learned from together if the smaller has this share of its blocks in common with the other. */
const RELATED = 0.5;

/** A block with its parent and depth, such as `6 ul > li.item`. Renaming, wrapping and retagging all change it. */
function landmarkOf(box: Box): string {
  return `${box.depth} ${box.parent?.tag} > ${box.tag}${namesOf(box)[0] ?? ''}`;
}

const landmarkByNiche = new WeakMap<Niche, string>();

const allLandmarks = perSheet((sheet) => {
  const blocks = sheet.boxes.filter((box) => box.block === box && box.depth > 1 && box.endRun > box.firstRun);
  return new Set(blocks.map((box) => remember(landmarkByNiche, nicheAround(box), () => landmarkOf(box))));
});

/** A sample of the blocks that all of the pages have. */
export function landmarksOf(sheets: Sheet[]): string[] {
  const [first = [], ...others] = sheets.map(allLandmarks);
  const common = [...first].filter((landmark) => others.every((other) => other.has(landmark)));
  return evenSample(common, MAX_LANDMARKS);
}

/** The share of a layout's landmarks that a page still has. */
export function familiarity(sheet: Sheet, known: string[]): number {
  const present = allLandmarks(sheet);
  return known.length > 0 ? shareOf(known, (landmark) => present.has(landmark)) : 1;
}

export function areOneDesign(one: Sheet, other: Sheet): boolean {
  const shared = (from: Sheet, to: Sheet): number => familiarity(to, [...allLandmarks(from)]);
  return Math.max(shared(one, other), shared(other, one)) >= RELATED;
}
