import { evenSample, remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { shareOf } from '../../core/statistics.ts';
import type { Box, PageView } from '../../html/view.ts';
import { namesOf } from '../spans/boxes.ts';
import { signatureAround } from '../spans/signatures.ts';
import type { PathSignature } from '../spans/spans.ts';

const MAX_LANDMARKS = 30;
/** A page with this share of a layout's landmarks is of the same design. */
export const SAME_DESIGN = 0.8;
/** Two pages are learned from together if the smaller has this share of its blocks in common with the other. */
const RELATED = 0.5;

/** A block with its parent and depth, such as `6 ul > li.item`. Renaming, wrapping and retagging all change it. */
function landmarkOf(box: Box): string {
  return `${box.depth} ${box.parent?.tag} > ${box.tag}${namesOf(box)[0] ?? ''}`;
}

const landmarkBySignature = new WeakMap<PathSignature, string>();

const allLandmarks = memoize((view: PageView) => {
  const blocks = view.boxes.filter((box) => box.block === box && box.depth > 1 && box.endChunk > box.firstChunk);
  return new Set(blocks.map((box) => remember(landmarkBySignature, signatureAround(box), () => landmarkOf(box))));
});

/** A sample of the blocks that all of the pages have. */
export function landmarksOf(views: PageView[]): string[] {
  const [first = [], ...others] = views.map(allLandmarks);
  const common = [...first].filter((landmark) => others.every((other) => other.has(landmark)));
  return evenSample(common, MAX_LANDMARKS);
}

/** The share of a layout's landmarks that a page still has. */
export function familiarity(view: PageView, known: string[]): number {
  const present = allLandmarks(view);
  return known.length > 0 ? shareOf(known, (landmark) => present.has(landmark)) : 1;
}

export function areOneDesign(one: PageView, other: PageView): boolean {
  const shared = (from: PageView, to: PageView): number => familiarity(to, [...allLandmarks(from)]);
  return Math.max(shared(one, other), shared(other, one)) >= RELATED;
}
