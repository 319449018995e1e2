import type { Row, Sighting } from '../../../core/row.ts';
import { resolveLink } from '../../../html/links.ts';
import { extentOf } from '../../../html/tree.ts';
import type { Sample } from '../cues/kind.ts';
import type { FieldPlan, MarkedRow } from '../learn/marked.ts';
import { commonBox, linkIn } from '../sheet/boxes.ts';
import { sourceExtent } from '../sheet/offsets.ts';
import type { Box, Sheet, Spot } from '../sheet/types.ts';
import { spanOf } from './assemble.ts';
import { valuesOf } from './cut.ts';

function valuesIn(row: MarkedRow, plans: FieldPlan[], columns: string[]): Row {
  return Object.fromEntries(
    columns.map((column) => {
      const plan = plans.find(({ name }) => name === column);
      const values: string[] = [];
      if (plan) for (const sample of row.get(column) ?? []) values.push(...valuesOf(sample, plan.reading));
      return [column, plan?.many && values.length > 0 ? values : (values[0] ?? null)];
    }),
  );
}

/** The outermost element that holds a record and nothing of its neighbours, if it has one. */
function elementOf(spots: Spot[], earlier: number, later: number): Box | undefined {
  const isOwn = (box: Box | null): box is Box => box !== null && box.open > earlier && box.close < later;
  let box = spots.map((spot) => spot.box).reduce(commonBox);
  if (!isOwn(box)) return undefined;
  // A page's only record has no neighbour to stop it, so it ends at its block.
  const alone = earlier < 0 && later === Infinity;
  while (isOwn(box.parent) && !(alone && box.block === box)) box = box.parent;
  return box;
}

function extentAt({ spot, start, end }: Sample): { start: number; end: number } | null | undefined {
  return spot.outer ? extentOf(spot.outer.element) : sourceExtent(spot, { start, end });
}

/** A page's records as rows with their text and place. */
export function sightingsOf(sheet: Sheet, rows: MarkedRow[], plans: FieldPlan[], columns: string[]): Sighting[] {
  const samples = rows.map((row) => plans.flatMap(({ name, shared }) => (shared ? [] : (row.get(name) ?? []))));
  const spans = samples.map(spanOf);
  return rows.map((row, index) => {
    const own = (samples[index] ?? []).sort((one, other) => one.spot.open - other.spot.open);
    const spots = own.map(({ spot }) => spot);
    const box = elementOf(spots, spans[index - 1]?.close ?? -1, spans[index + 1]?.open ?? Infinity);
    const extents = box ? [extentOf(box.element)] : [own[0], own.at(-1)].map((sample) => sample && extentAt(sample));
    const firstRun = box?.firstRun ?? Math.min(...spots.map((spot) => spot.firstRun));
    const endRun = box?.endRun ?? Math.max(...spots.map((spot) => spot.endRun));
    const values = valuesIn(row, plans, columns);
    const link =
      typeof values.url === 'string'
        ? values.url
        : (box ? [box] : spots.map((spot) => spot.outer ?? spot.box)).map(linkIn).find(Boolean);
    return {
      values,
      url: link === undefined ? null : resolveLink(sheet.page, link),
      text:
        endRun > firstRun
          ? sheet.text.slice(sheet.runs[firstRun]?.from, sheet.runs[endRun - 1]?.to).replaceAll('\n', ' ')
          : '',
      start: extents[0]?.start ?? 0,
      end: extents.at(-1)?.end ?? 0,
    };
  });
}
