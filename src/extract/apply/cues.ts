import { best, evenSample, groupBy } from '../../core/collections.ts';
import type { Page } from '../../html/page.ts';
import { type PageView, viewOf } from '../../html/view.ts';
import { type Memory, type Repaired, repairList, repairRecord } from '../repair/repair.ts';
import { brokenCues } from '../repair/survivors.ts';
import type { FieldPlan, MarkedRow } from '../teach/marked.ts';
import type { Fit } from '../template.ts';
import { CUE_NAMES, inWords, namesList } from '../wording.ts';
import type { CueLayout, FieldRule } from '../wrapper.ts';
import type { MatchesByField } from './assemble.ts';
import { findByCues } from './find.ts';
import { familiarity, isUsual, SAME_DESIGN } from './landmarks.ts';
import { straysAmong } from './strays.ts';
import { type FieldFault, isMerelyEmpty, verify } from './verify.ts';
import { isRenamed } from './vocabulary.ts';

/** What changed is told from this many records. */
const DESCRIBED = 5;

/** What the layouts of a wrapper made of a page. */
export interface CueResult {
  fit: Fit;
  notice?: string;
  rows: MarkedRow[];
  plans: FieldPlan[];
  /** For a repaired list, the rules that fit its new design. */
  layout?: CueLayout;
}

/** What the rules found before any repair. */
interface FirstLook {
  /** Next to nothing. Whatever a repair found is then no record if the page says that nothing matched. */
  isBare: boolean;
  /** The page has at least so many records. */
  fewest: number;
}

interface Attempt {
  view: PageView;
  layout: CueLayout;
  records: MatchesByField[];
  faults: FieldFault[];
  /** Whether the page is of the layout's design, as far as its landmarks and the places of its values tell. */
  familiar: boolean;
}

/** Whether most values of a page's only record have left their blocks, as when a new design keeps the old frame. */
function hasMoved({ list, fields }: CueLayout, [record]: MatchesByField[]): boolean {
  if (list) return false;
  const found = fields.filter(({ name }) => record?.has(name));
  const stayed = found.filter((field) => record?.get(field.name)?.some(({ span }) => isUsual(field, span)));
  return stayed.length * 2 <= found.length;
}

function attempt(view: PageView, layout: CueLayout): Attempt {
  const records = findByCues(view, layout);
  const familiar = familiarity(view, layout.landmarks) >= SAME_DESIGN && !hasMoved(layout, records);
  return { view, layout, records, faults: verify(layout, records, view), familiar };
}

function fits({ layout }: Attempt, rows: MarkedRow[], notice?: string): CueResult {
  return { fit: 'fits', rows, plans: layout.fields, notice };
}

function misfit(lost: string[]): CueResult {
  return {
    fit: 'misfit',
    rows: [],
    plans: [],
    notice: `The page has changed, and ${namesList(lost)} could not be found with certainty.`,
  };
}

function absences({ fields }: CueLayout, rows: MarkedRow[]): string | undefined {
  const absent = fields.filter(({ name, required }) => required && !rows.some((row) => row.has(name)));
  return absent.length > 0
    ? `It has no ${namesList(absent.map(({ name }) => name))}, which every example had.`
    : undefined;
}

function sameRows(some: MarkedRow[], others: MarkedRow[]): boolean {
  const spansIn = (rows: MarkedRow[]): unknown[] =>
    rows.flatMap((row) => [...row.keys()].sort().flatMap((name) => row.get(name)?.map(({ span }) => span)));
  const [one, other] = [spansIn(some), spansIn(others)];
  return one.length === other.length && one.every((span, index) => span === other[index]);
}

function repaired(tried: Attempt, repair: Repaired): CueResult {
  const { layout, records, faults, familiar } = tried;
  const absent = absences(layout, repair.rows);
  // A second look that finds what the first did, or only that a field is absent, is no repair.
  const kept = records.map((record, index) => new Map([...record].filter(([name]) => repair.rows[index]?.has(name))));
  if (sameRows(familiar && !layout.list ? kept : records, repair.rows) && (familiar || faults.length === 0))
    return fits(tried, repair.rows, absent);
  const sampled = evenSample(repair.rows, DESCRIBED);
  const changes = groupBy(layout.fields, (field) =>
    inWords(
      brokenCues(
        field,
        sampled.flatMap((row) => row.get(field.name) ?? []),
      ).map((cue) => CUE_NAMES[cue]),
    ),
  );
  changes.delete('');
  const told = [...changes].map(([cues, fields]) => `the ${cues} of ${namesList(fields.map(({ name }) => name))}`);
  const notice = `The page has changed${told.length > 0 ? ` in ${told.join('; ')}` : ''}. It was read by the cues that survive.`;
  return { ...repair, fit: 'repaired', notice: absent ? `${notice} ${absent}` : notice };
}

function mendRecord(tried: Attempt, memory: Memory): CueResult {
  const { view, layout, records, faults, familiar } = tried;
  const without = (excluded: FieldFault[]): MarkedRow =>
    new Map([...(records[0] ?? [])].filter(([name]) => !excluded.some(({ field }) => field === name)));
  const repair = repairRecord(layout, view, memory, familiar ? without(faults) : new Map());
  if (repair.lost.length === 0) return repaired(tried, repair);
  // In a design that is otherwise intact, a few fields that are nowhere to be found are ones that this record lacks.
  const isShown = (field: FieldRule): boolean =>
    repair.lost.includes(field.name) && isRenamed(field, layout.fields, view);
  if (!familiar || repair.lost.length * 2 > layout.fields.length || layout.fields.some(isShown))
    return misfit(repair.lost);
  const row = new Map([...without(faults.filter(({ reason }) => reason !== 'weak')), ...(repair.rows[0] ?? [])]);
  return fits(tried, [row], absences(layout, [row]));
}

function mendList(tried: Attempt, memory: Memory): CueResult {
  const { view, layout, records, faults, familiar } = tried;
  if (familiar && faults.every((fault) => isMerelyEmpty(fault, layout, records, view)))
    return fits(tried, records, absences(layout, records));
  const repair = repairList(layout, view, memory);
  const isBetter = repair.lost.length === 0 && repair.rows.length >= records.length;
  if (faults.length === 0 && !isBetter) return fits(tried, records);
  return repair.lost.length === 0 ? repaired(tried, repair) : misfit(repair.lost);
}

/** Reads a page by the layout that fits it, or else repairs the one that comes nearest. */
export function readByCues(page: Page, layouts: CueLayout[], memory: Memory): CueResult & FirstLook {
  const view = viewOf(page);
  const attempts: Attempt[] = [];
  for (const layout of layouts.toSorted(
    (one, other) => familiarity(view, other.landmarks) - familiarity(view, one.landmarks),
  )) {
    const tried = attempt(view, layout);
    if (tried.faults.length === 0 && tried.familiar)
      return { ...fits(tried, tried.records), isBare: false, fewest: tried.records.length };
    attempts.push(tried);
  }
  const nearest = best(attempts, ({ faults }) => -faults.length) as Attempt;
  const { layout, records, faults } = nearest;
  if (layout.list) {
    const isBare = records.length === 0 || (faults.length > 0 && records.length === 1);
    const strays = straysAmong(view, records, layout.fields).length;
    return { ...mendList(nearest, memory), isBare, fewest: records.length + Math.max(0, strays - layout.strays) };
  }
  // The page of a record may well say that it has no reviews, say. Its fields count for more than such words.
  const mended = mendRecord(nearest, memory);
  const isBare = faults.length * 2 > layout.fields.length && (mended.rows[0]?.size ?? 0) < 2;
  return { ...mended, isBare, fewest: 0 };
}
