import { commonest, mean, share } from '../collections.ts';
import { valueOf } from '../cues/kind.ts';
import { hasKey } from '../cues/label.ts';
import { learnLayout } from '../learn/layout.ts';
import type { FieldPlan, MarkedRow } from '../learn/marked.ts';
import type { FieldRule, Layout } from '../model.ts';
import type { Cells } from '../read/assemble.ts';
import { applyLayout } from '../read/find.ts';
import { meanResemblance } from '../read/profile.ts';
import { straysAmong } from '../read/strays.ts';
import { hasFiller, MIN_FILLED, ownLabel } from '../read/verify.ts';
import type { Sheet } from '../sheet/types.ts';
import type { Candidate } from './candidates.ts';
import { findList } from './list.ts';
import { findSeries } from './series.ts';
import { findValue } from './value.ts';

/** By column, the values of earlier records. */
export type Memory = Map<string, string[][]>;

/** What was found on a changed page. It may be used only if no field is `lost`. */
export interface Repaired {
  rows: MarkedRow[];
  plans: FieldPlan[];
  layout?: Layout;
  lost: string[];
}

/** Repaired values must look more like the known ones than those that the rules found by themselves. */
const MIN_RESEMBLANCE = 0.6;
/** The new design is learned from the records whose matches average this margin. */
const CLEAR = 0.5;

function planFor(field: FieldRule, found: Candidate[]): FieldPlan {
  const { name, many, shared } = field;
  return { name, many, shared, reading: commonest(found.map(({ reading }) => reading)) ?? field.reading };
}

/** Whether a field that was not found may be one that this record lacks: its label is gone, and others are not. */
function mayBeAbsent(field: FieldRule, fields: FieldRule[], sheet: Sheet): boolean {
  const isLabelled = (each: FieldRule): boolean => hasKey(sheet, ownLabel(each) ?? '');
  if (isLabelled(field)) return false;
  return !field.required || (ownLabel(field) !== undefined && fields.some(isLabelled));
}

/** Looks again for the fields of a page's only record. Those that are `trusted` stay as they were found. */
export function repairRecord({ fields }: Layout, sheet: Sheet, memory: Memory, trusted: MarkedRow): Repaired {
  const row: MarkedRow = new Map(trusted);
  const plans = fields.map((field) => {
    if (trusted.has(field.name)) return field;
    const found = field.many ? findSeries(field, sheet, memory.get(field.name) ?? []) : findValue(field, sheet);
    if (found.length > 0) row.set(field.name, found);
    return planFor(field, found);
  });
  const lost = fields.filter((field) => !row.has(field.name) && (row.size === 0 || !mayBeAbsent(field, fields, sheet)));
  return { rows: [row], plans, lost: lost.map(({ name }) => name) };
}

function lostFields(fields: FieldRule[], records: Cells[], sheet: Sheet): string[] {
  const isLost = (field: FieldRule): boolean => {
    const matches = records.flatMap((record) => record.get(field.name) ?? []);
    if (matches.length === 0) return field.required || records.length === 0;
    if (field.required && share(records, (record) => record.has(field.name)) < MIN_FILLED) return true;
    return meanResemblance(matches.map(valueOf), field.known) < MIN_RESEMBLANCE || hasFiller(field, matches, sheet);
  };
  return fields.filter(isLost).map(({ name }) => name);
}

function isClear(record: Cells, fields: FieldRule[]): boolean {
  const margin = mean([...record.values()].flat().map((match) => match.margin));
  return margin >= CLEAR && fields.every(({ name, required }) => !required || record.has(name));
}

/** Finds the clearest records of a changed list, and learns from them where all the rest are. */
export function repairList(old: Layout, sheet: Sheet, memory: Memory): Repaired {
  const { fields } = old;
  const found = findList(fields, sheet, memory);
  const clear = found.filter((record) => isClear(record, fields));
  if (clear.length === 0) {
    const lost = lostFields(fields, found, sheet);
    return { rows: [], plans: [], lost: lost.length > 0 ? lost : fields.map(({ name }) => name) };
  }
  const plans = fields
    .filter(({ name }) => clear.some((record) => record.has(name)))
    .map((field) =>
      planFor(
        field,
        clear.flatMap((record) => (record.get(field.name) ?? []) as Candidate[]),
      ),
    );
  const layout = learnLayout(plans, [{ sheet, rows: clear }], { list: true, partial: true });
  const rows = applyLayout(sheet, layout);
  const isWhole = straysAmong(sheet, rows, fields).length <= old.strays;
  const lost = isWhole ? lostFields(fields, rows, sheet) : fields.map(({ name }) => name);
  return { rows, plans, layout: { ...layout, strays: old.strays }, lost };
}
