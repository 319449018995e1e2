import { evenSample, groupBy, remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { shareOf } from '../../core/statistics.ts';
import type { Page } from '../../html/page.ts';
import { type Box, type PageView, viewOf } from '../../html/view.ts';
import { parseTrait } from '../cues/traits.ts';
import { blockPathOf, selectorsOf } from '../spans/boxes.ts';
import { signatureAround } from '../spans/signatures.ts';
import { type PathSignature, type Span, spansOf } from '../spans/spans.ts';
import type { FieldRule, Wrapper } from '../wrapper.ts';
import { weightsOf } from './vote.ts';

const MAX_LANDMARKS = 30;
/** A page with this share of a layout's landmarks is of the same design. */
export const SAME_DESIGN = 0.8;
/** Two pages are learned from together if the smaller has this share of its blocks in common with the other. */
const RELATED = 0.5;

const outlines = new WeakMap<FieldRule, string[]>();
const byOutline = memoize(() => new Map<Span[], Map<string, Span[]>>());

/** The blocks that a field's examples were in, by their paths. None if some place does not say. */
function outlinesOf({ places }: FieldRule): string[] {
  const ofPlaces = places.map((place) =>
    [...weightsOf(place).keys()].map(parseTrait).flatMap(({ kind, answer }) => (kind?.name === 'blocks' ? answer : [])),
  );
  return ofPlaces.every(({ length }) => length > 0) ? [...new Set(ofPlaces.flat())] : [];
}

/** Whether a span is in blocks like those of a field's examples. */
export function isUsual(field: FieldRule, { box }: Span): boolean {
  const usual = remember(outlines, field, outlinesOf);
  return usual.length === 0 || usual.includes(blockPathOf(box));
}

/** The few spans of a page that are in blocks like those of a field's examples. */
export function usualSpans(view: PageView, field: FieldRule): Span[] {
  const spans = spansOf(view, field.reading.attribute);
  const usual = remember(outlines, field, outlinesOf);
  if (usual.length === 0) return spans;
  const groups = remember(byOutline(view), spans, () => groupBy(spans, ({ box }) => blockPathOf(box)));
  return usual.flatMap((outline) => groups.get(outline) ?? []);
}

/** A block with its parent and depth, such as `6 ul > li.item`. Renaming, wrapping and retagging all change it. */
function landmarkOf(box: Box): string {
  return `${box.depth} ${box.parent?.tag} > ${box.tag}${selectorsOf(box)[0] ?? ''}`;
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

/** Whether a page is of a design that a wrapper was taught. */
export function isFamiliar(wrapper: Wrapper, page: Page): boolean {
  const layouts = wrapper.kind === 'robust' ? wrapper.layouts : [];
  return layouts.some(({ landmarks }) => familiarity(viewOf(page), landmarks) >= SAME_DESIGN);
}

export function areOneDesign(one: PageView, other: PageView): boolean {
  const shared = (from: PageView, to: PageView): number => familiarity(to, [...allLandmarks(from)]);
  return Math.max(shared(one, other), shared(other, one)) >= RELATED;
}
