import { groupBy, remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import type { PageView } from '../../html/view.ts';
import { parseTrait } from '../cues/traits.ts';
import type { FieldRule } from '../wrapper.ts';
import { blockPathOf } from '../spans/boxes.ts';
import { type Span, spansOf } from '../spans/spans.ts';
import { weightsOf } from './vote.ts';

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
