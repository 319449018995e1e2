import { commonest } from '../../core/collections.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import { assemble, type MatchesByField, reachOf } from '../apply/assemble.ts';
import { findByCues } from '../apply/find.ts';
import { straysAmong } from '../apply/strays.ts';
import { fillersAmong, MIN_FILLED, ownLabel } from '../apply/verify.ts';
import { textsCalled, vocabularyOf } from '../apply/vocabulary.ts';
import { valueOf } from '../cues/kind.ts';
import { hasKey } from '../cues/label.ts';
import { isLeftOut, showsLabel } from '../cues/names.ts';
import { meanResemblance } from '../drift.ts';
import { learnCueLayout } from '../teach/cue-layout.ts';
import { coveredMarks, type FieldPlan, type MarkedRow, ownSamples } from '../teach/marked.ts';
import type { CueLayout, FieldRule } from '../wrapper.ts';
import type { RepairCandidate } from './candidates.ts';
import { confusedFields, doubtfulFields, matchesIn } from './doubts.ts';
import { findMatches } from './list.ts';
import { findSeries } from './series.ts';
import { findValue } from './value.ts';

/** By column, the values of earlier records. */
export type Memory = Map<string, string[][]>;

/** What was found on a changed page. It may be used only if no field is `lost`. */
export interface Repaired {
  rows: MarkedRow[];
  plans: FieldPlan[];
  layout?: CueLayout;
  lost: string[];
}

/** Repaired values must look more like the known ones than those that the rules found by themselves. */
const MIN_RESEMBLANCE = 0.6;
/** The new design is learned from the records whose matches average this margin. */
const CLEAR = 0.5;
/** Where the search and the rules learned from it differ on more than this share of a field, neither is believed. */
const MAX_DISPUTED = 0.15;

function planFor(field: FieldRule, found: RepairCandidate[]): FieldPlan {
  const { name, many, lone, shared } = field;
  return { name, many, lone, shared, reading: commonest(found.map(({ reading }) => reading)) ?? field.reading };
}

/** Whether a field that was not found may be one that this record lacks: its label is gone, and others are not. */
function mayBeAbsent(field: FieldRule, fields: FieldRule[], view: PageView): boolean {
  const isLabelled = (each: FieldRule): boolean =>
    hasKey(view, ownLabel(each) ?? '') || showsLabel(view, each.naming.labels);
  if (isLabelled(field)) return false;
  const hadLabel = ownLabel(field) !== undefined || field.naming.labels.length > 0;
  if (field.required && !(hadLabel && fields.some(isLabelled))) return false;
  return textsCalled(view, vocabularyOf(field, fields), 'own').length === 0;
}

/** Looks again for the fields of a page's only record. Those that are `trusted` stay as they were found. */
export function repairRecord({ fields }: CueLayout, view: PageView, memory: Memory, trusted: MarkedRow): Repaired {
  const row: MarkedRow = new Map(trusted);
  const plans = fields.map((field) => {
    if (trusted.has(field.name) || (trusted.size > 0 && isLeftOut(field.naming, view))) return field;
    const found = field.many
      ? findSeries(field, view, memory.get(field.name) ?? [])
      : findValue(field, view, vocabularyOf(field, fields));
    if (found.length > 0) row.set(field.name, found);
    return planFor(field, found);
  });
  const unfound = fields.filter(({ name }) => !row.has(name));
  // A page that lacks half of what every example had is of another kind, such as a list.
  const isOtherKind = row.size === 0 || unfound.filter(({ required }) => required).length * 2 >= fields.length;
  const lost = unfound.filter((field) => isOtherKind || !mayBeAbsent(field, fields, view));
  const confused = confusedFields(fields, [row]).filter(({ name }) => !trusted.has(name));
  for (const { name } of confused) row.delete(name);
  return { rows: [row], plans, lost: [...lost, ...confused].map(({ name }) => name) };
}

function lostFields(fields: FieldRule[], records: MatchesByField[]): FieldRule[] {
  return fields.filter((field) => {
    const values = matchesIn(records, field).map(valueOf);
    if (values.length === 0) return field.required || records.length === 0;
    if (field.required && shareOf(records, (record) => record.has(field.name)) < MIN_FILLED) return true;
    return meanResemblance(values, field.known) < MIN_RESEMBLANCE;
  });
}

function withoutFillers(records: MatchesByField[], fields: FieldRule[]): MatchesByField[] {
  const fillers = new Set(fields.flatMap((field) => fillersAmong(field, matchesIn(records, field), Infinity)));
  return records.map((record) => new Map([...record].filter(([, cell]) => !cell.some((match) => fillers.has(match)))));
}

function isClear(record: MatchesByField, fields: FieldRule[]): boolean {
  const margin = mean([...record.values()].flat().map((match) => match.margin));
  return margin >= CLEAR && fields.every(({ name, required }) => !required || record.has(name));
}

/** The fields for which the new rules do not give back what they were learned from. */
function disputedFields(fields: FieldRule[], seeds: MatchesByField[], rows: MatchesByField[]): FieldRule[] {
  return fields.filter((field) => {
    const found = new Set(matchesIn(rows, field).map(({ span }) => span));
    return shareOf(matchesIn(seeds, field), ({ span }) => !found.has(span)) > MAX_DISPUTED;
  });
}

/** The rows, with those records of the first search that the new rules passed over. */
function withMissed(rows: MatchesByField[], found: MatchesByField[], fields: FieldRule[]): MatchesByField[] {
  const covered = coveredMarks(rows, fields);
  const missed = found.filter(
    (record) =>
      fields.every(({ name, required }) => !required || record.has(name)) &&
      ownSamples(record, fields).every(({ span }) => !covered.has(span.open)),
  );
  const startOf = (record: MatchesByField): number => reachOf(ownSamples(record, fields)).open;
  return [...rows, ...missed].sort((one, other) => startOf(one) - startOf(other));
}

function failure(lost: FieldRule[], fields: FieldRule[]): Repaired {
  return { rows: [], plans: [], lost: (lost.length > 0 ? lost : fields).map(({ name }) => name) };
}

/** Finds the clearest records of a changed list, and learns from them where all the rest are. */
export function repairList({ fields, strays }: CueLayout, view: PageView, memory: Memory): Repaired {
  const matches = findMatches(fields, view, memory);
  const found = withoutFillers(assemble(fields, matches), fields);
  const seeds = found.filter((record) => isClear(record, fields));
  if (seeds.length === 0) return failure(lostFields(fields, found), fields);

  const present = fields.filter((field) => matchesIn(seeds, field).length > 0);
  const plans = present.map((field) => planFor(field, matchesIn(seeds, field) as RepairCandidate[]));
  const layout = learnCueLayout(plans, [{ view, rows: seeds }], { list: true, partial: true });
  const relearned = withoutFillers(findByCues(view, layout), fields);
  const rows = withMissed(relearned, found, fields).filter((record) => ownSamples(record, fields).length > 0);
  const lost = new Set([
    ...lostFields(fields, rows),
    ...disputedFields(fields, seeds, rows),
    ...doubtfulFields(view, fields, matches, seeds, rows),
  ]);
  if (lost.size > 0 || straysAmong(view, rows, fields).length > strays) return failure([...lost], fields);
  // Rules that passed over a record here would do so on the next page too, so they are not kept.
  return { rows, plans, layout: rows.length === relearned.length ? { ...layout, strays } : undefined, lost: [] };
}
