import { best, evenSample, groupBy } from '../../core/collections.ts';
import { mean } from '../../core/statistics.ts';
import type { Extent } from '../../html/tree.ts';
import type { MatchesByField } from '../apply/assemble.ts';
import { samplesOf } from '../apply/cut.ts';
import type { Sample } from '../cues/kind.ts';
import { columnOf, keyOfLabel } from '../cues/label.ts';
import { isNamedAsOther } from '../cues/names.ts';
import { findRecords } from '../find.ts';
import { overlapTest, type Span } from '../spans/spans.ts';
import type { FieldRule } from '../wrapper.ts';
import { likeness } from './locate.ts';
import { type MarkedPage, type MarkedRow, ownSamples, samplesIn } from './marked.ts';

/** In a record that only discovery found, each value must have this share of an example's traits. */
const MIN_LIKENESS = 0.25;
const MAX_MODELS = 3;
/** A look-alike outside the discovered list is kept if its margins average this much. */
const SURE = 0.8;

export interface Opinion {
  /** The records besides the examples. */
  rows: MarkedRow[];
  isListed(span: Span): boolean;
}

/** Where a span starts in its page's source. */
export function offsetOfSpan({ view, box, firstChunk, attribute }: Span): number {
  const node = attribute ? box.element : view.chunks[firstChunk]?.nodes[0];
  return node?.sourceCodeLocation?.startOffset ?? -1;
}

/** The place among some records of the one that holds an offset, or -1. */
export function recordAt(records: Extent[], offset: number): number {
  return records.findIndex(({ start, end }) => start <= offset && offset < end);
}

/** In each of some records, the text that is most like each field's examples. */
export function rowsIn(wanted: number[], records: Extent[], page: MarkedPage, fields: FieldRule[]): MarkedRow[] {
  const rows = new Map<number, MarkedRow>(wanted.map((record) => [record, new Map()]));
  for (const { name, reading, naming } of fields) {
    const models = evenSample(samplesIn([page], name), MAX_MODELS);
    const headers = models.map(({ span }) => columnOf(span));
    const byRecord = groupBy(samplesOf(page.view, reading), (sample) => recordAt(records, offsetOfSpan(sample.span)));
    const touchesModel = overlapTest(models.map(({ span }) => span));
    const rivals = models
      .flatMap(({ span }) => byRecord.get(recordAt(records, offsetOfSpan(span))) ?? [])
      .filter(({ span }) => !touchesModel(span));
    const likenessTo = (others: Sample[], sample: Sample): number =>
      Math.max(0, ...others.map((other) => likeness(other, sample)));
    for (const [record, row] of rows) {
      const winner = best(byRecord.get(record) ?? [], (sample) => likenessTo(models, sample));
      if (!winner || headers.includes(keyOfLabel(winner.span.text)) || isNamedAsOther(naming, winner)) continue;
      // In a record that lacks the field, the best text is more like one of the examples' neighbours.
      if (likenessTo(models, winner) >= Math.max(MIN_LIKENESS, likenessTo(rivals, winner))) row.set(name, [winner]);
    }
  }
  return [...rows.values()];
}

/**
 * The further records of a page, once its look-alikes are checked against the list that discovery finds there. Two
 * examples cannot show that a record may be indented, or that the link under the list is none. Discovery is heard
 * only where its records part the examples as the user did.
 */
export function secondOpinion(
  page: MarkedPage,
  lookAlikes: MatchesByField[],
  fields: FieldRule[],
  fromTop: boolean,
): Opinion | undefined {
  if (fields.some(({ many, shared }) => many || shared)) return undefined;
  const records: Extent[] = findRecords(page.view.page)?.sightings ?? [];
  const homesOf = (row: MarkedRow): number[] => [
    ...new Set(ownSamples(row, fields).map((sample) => recordAt(records, offsetOfSpan(sample.span)))),
  ];
  const taught = page.rows.flatMap(homesOf);
  if (taught.includes(-1) || taught.length !== page.rows.length || new Set(taught).size < taught.length)
    return undefined;
  const isSure = (row: MatchesByField): boolean => mean([...row.values()].flat().map(({ margin }) => margin)) >= SURE;
  const kept = lookAlikes.filter((row) => homesOf(row).some((home) => home >= 0) || isSure(row));
  const taken = new Set([...taught, ...kept.flatMap(homesOf)]);
  const fromFirst = [...records.keys()].slice(fromTop ? Math.min(...taught) : 0);
  const passedOver = fromFirst.filter((record) => !taken.has(record));
  const required = fields.filter((field) => field.required);
  const filled = passedOver.length > 0 ? rowsIn(passedOver, records, page, required) : [];
  return {
    rows: [...kept, ...filled.filter(({ size }) => size * 2 > required.length)],
    isListed: (span) => recordAt(records, offsetOfSpan(span)) >= 0,
  };
}
