import { commonest } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import type { MarkedRow } from '../teach/marked.ts';
import type { FieldRule } from '../wrapper.ts';
import { type MatchesByField, reachOf } from '../apply/assemble.ts';
import { isAnotherLabel } from '../apply/verify.ts';
import { textsCalled, vocabularyOf } from '../apply/vocabulary.ts';
import type { Match } from '../apply/vote.ts';
import { blockPathOf } from '../spans/boxes.ts';
import { overlapTest } from '../spans/spans.ts';
import type { RepairCandidate } from './candidates.ts';

/** With no other record to bear it out, a value needs this share of the surviving vote, or its name. */
const PROVING_VOTE = 0.8;
/** Texts with this margin are as good as the ones taken. If this share of the records has one, the choice was a guess. */
const RIVAL = { margin: 0.7, share: 0.5 };

export function matchesIn(records: MatchesByField[], { name }: FieldRule): Match[] {
  return records.flatMap((record) => record.get(name) ?? []);
}

/** The fields that were given the very text of another in most records, though their examples had none in common. */
export function confusedFields(fields: FieldRule[], rows: MarkedRow[]): FieldRule[] {
  const coincide = (row: MarkedRow, one: FieldRule, other: FieldRule): boolean => {
    const [[mine] = [], [theirs] = []] = [row.get(one.name), row.get(other.name)];
    return mine !== undefined && mine.span === theirs?.span && mine.start < theirs.end && theirs.start < mine.end;
  };
  const wereApart = (one: FieldRule, other: FieldRule): boolean =>
    !one.known.some((value) => other.known.some((each) => each.includes(value) || value.includes(each)));
  return fields.filter((one) =>
    fields.some(
      (other) => other !== one && shareOf(rows, (row) => coincide(row, one, other)) > 0.5 && wereApart(one, other),
    ),
  );
}

/** The fields that some row lacks, where it lacks most of what every example had. It may be a pager's number, say. */
function lackedByScraps(fields: FieldRule[], rows: MatchesByField[]): FieldRule[] {
  const required = fields.filter((field) => field.required && !field.shared);
  const lacked = rows.map((row) => required.filter(({ name }) => !row.has(name)));
  return lacked.filter(({ length }) => length * 2 > required.length).flat();
}

/** Whether some row is just one value, in other blocks than most of the field's. It may be a menu or a footer. */
function hasOutlier(field: FieldRule, rows: MatchesByField[]): boolean {
  const outlinesIn = (some: MatchesByField[]): string[] =>
    matchesIn(some, field).map(({ span }) => blockPathOf(span.box));
  const usual = commonest(outlinesIn(rows));
  return outlinesIn(rows.filter(({ size }) => size === 1)).some((outline) => outline !== usual);
}

/** The fields of a lone record that only their looks speak for. Any page has some text that looks right. */
function unprovenFields(fields: FieldRule[], seeds: MatchesByField[]): FieldRule[] {
  const isProven = ({ labelled, named, vote }: RepairCandidate): boolean =>
    labelled || named > 0 || vote >= PROVING_VOTE;
  return seeds.length > 1
    ? []
    : fields.filter((field) => !(matchesIn(seeds, field) as RepairCandidate[]).some(isProven));
}

/** A test of whether a text lies among a list's rows, and is in none of their cells. */
function leftOverTest(rows: MatchesByField[]): (sample: Sample) => boolean {
  const taken = rows.flatMap((row) => [...row.values()].flat());
  const isTaken = overlapTest(taken.map(({ span }) => span));
  const { open, close } = reachOf(taken);
  return ({ span }) => open < span.open && span.open < close && !isTaken(span);
}

/** Whether nothing names a field, and a second column has as good a claim to it as the one that was taken. */
function isGuessed(field: FieldRule, candidates: RepairCandidate[], rows: MatchesByField[]): boolean {
  if (candidates.some(({ labelled, called }) => labelled || called === 'own')) return false;
  const texts = new Set(matchesIn(rows, field).map(valueOf));
  const rivals = candidates
    .filter(leftOverTest(rows))
    .filter((other) => other.margin >= RIVAL.margin && !texts.has(valueOf(other)));
  return rivals.length > 1 && rivals.length >= RIVAL.share * rows.length;
}

/** Whether some rows lack a field, while a text among them that the page calls by its name went unused. */
function isPassedOver(field: FieldRule, fields: FieldRule[], view: PageView, rows: MatchesByField[]): boolean {
  if (field.reading.attribute || rows.every((row) => row.has(field.name))) return false;
  const called = textsCalled(view, vocabularyOf(field, fields), 'own');
  return called.filter(leftOverTest(rows)).some((sample) => !isAnotherLabel(field, sample));
}

/** The fields of a repaired list that the evidence does not carry. `seeds` are the records that it was learned from. */
export function doubtfulFields(
  view: PageView,
  fields: FieldRule[],
  matches: Map<string, RepairCandidate[]>,
  seeds: MatchesByField[],
  rows: MatchesByField[],
): FieldRule[] {
  const single = fields.filter(({ many, shared }) => !many && !shared);
  const seeded = fields.filter((field) => matchesIn(seeds, field).length > 0);
  return [
    ...confusedFields(fields, rows),
    ...lackedByScraps(fields, rows),
    ...single.filter((field) => hasOutlier(field, rows)),
    ...unprovenFields(seeded, seeds),
    ...single.filter((field) => isGuessed(field, matches.get(field.name) ?? [], rows)),
    ...single.filter((field) => isPassedOver(field, fields, view, rows)),
  ];
}
