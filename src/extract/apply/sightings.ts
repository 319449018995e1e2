import type { Row, Sighting } from '../../core/row.ts';
import { resolveLink } from '../../html/links.ts';
import { extentOf } from '../../html/tree.ts';
import type { Box, PageView } from '../../html/view.ts';
import type { Sample } from '../cues/kind.ts';
import type { FieldPlan, MarkedRow } from '../teach/marked.ts';
import { commonBox, linkIn } from '../spans/boxes.ts';
import { sourceExtent } from '../spans/offsets.ts';
import type { Span } from '../spans/spans.ts';
import { reachOf } from './assemble.ts';
import { valuesOf } from './cut.ts';
import { fellowsOf } from './fellows.ts';

function valuesIn(row: MarkedRow, plans: FieldPlan[], columns: string[]): Row {
  return Object.fromEntries(
    columns.map((column) => {
      const plan = plans.find(({ name }) => name === column);
      const [first, second] = row.get(column) ?? [];
      const fellows = plan?.lone && first && !second ? fellowsOf(first) : [];
      // Like values side by side may each be a column, as a town and its county are.
      const isOthers = ([name, samples]: [string, Sample[]]): boolean =>
        name !== column && samples.some(({ span }) => fellows.includes(span.text));
      if (fellows.length > 0 && ![...row].some(isOthers)) return [column, fellows];
      const values: string[] = [];
      if (plan) for (const sample of row.get(column) ?? []) values.push(...valuesOf(sample, plan.reading));
      return [column, plan?.many && values.length > 0 ? values : (values[0] ?? null)];
    }),
  );
}

/** The outermost element that holds a record and nothing of its neighbours, if it has one. */
function elementOf(spans: Span[], earlier: number, later: number): Box | undefined {
  const isOwn = (box: Box | null): box is Box => box !== null && box.open > earlier && box.close < later;
  let box = spans.map((span) => span.box).reduce(commonBox);
  if (!isOwn(box)) return undefined;
  // A page's only record has no neighbour to stop it, so it ends at its block.
  const alone = earlier < 0 && later === Infinity;
  while (isOwn(box.parent) && !(alone && box.block === box)) box = box.parent;
  return box;
}

function extentAt({ span, start, end }: Sample): { start: number; end: number } | null | undefined {
  return span.outer ? extentOf(span.outer.element) : sourceExtent(span, { start, end });
}

/** A page's records as rows with their text and place. */
export function sightingsOf(view: PageView, rows: MarkedRow[], plans: FieldPlan[], columns: string[]): Sighting[] {
  const samples = rows.map((row) => plans.flatMap(({ name, shared }) => (shared ? [] : (row.get(name) ?? []))));
  const reaches = samples.map(reachOf);
  return rows.map((row, index) => {
    const own = (samples[index] ?? []).sort((one, other) => one.span.open - other.span.open);
    const spans = own.map(({ span }) => span);
    const box = elementOf(spans, reaches[index - 1]?.close ?? -1, reaches[index + 1]?.open ?? Infinity);
    const extents = box ? [extentOf(box.element)] : [own[0], own.at(-1)].map((sample) => sample && extentAt(sample));
    const firstChunk = box?.firstChunk ?? Math.min(...spans.map((span) => span.firstChunk));
    const endChunk = box?.endChunk ?? Math.max(...spans.map((span) => span.endChunk));
    const values = valuesIn(row, plans, columns);
    const link =
      typeof values.url === 'string'
        ? values.url
        : (box ? [box] : spans.map((span) => span.outer ?? span.box)).map(linkIn).find(Boolean);
    return {
      values,
      url: link === undefined ? null : resolveLink(view.page, link),
      text:
        endChunk > firstChunk
          ? view.text.slice(view.chunks[firstChunk]?.from, view.chunks[endChunk - 1]?.to).replaceAll('\n', ' ')
          : '',
      start: extents[0]?.start ?? 0,
      end: extents.at(-1)?.end ?? 0,
    };
  });
}
