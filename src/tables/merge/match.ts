import { best, commonest, evenSample, groupBy } from '../../core/collections.ts';
import { LimitError } from '../../core/errors.ts';
import { greatest, mean, sumOf } from '../../core/statistics.ts';
import { uniqueNames } from '../table.ts';
import type { SourceColumn } from './column.ts';
import { contradict, evidenceFor, haveSameHeader } from './evidence.ts';

/** A column of the merged table, with at most one column of each source. */
export interface MergedColumn {
  name: string;
  members: SourceColumn[];
  /** The members that a person should check. */
  doubtful: Set<SourceColumn>;
}

/** The merged table's own column. */
export const SOURCE = 'source';
/** Where nothing matches, every column is compared with every other. */
const MOST_COLUMNS = 10_000;
/** A column is compared with this many members of a group, so that time grows with the number of tables, not its square. */
const REPRESENTATIVES = 24;
/** The points for a group that every table is in, in choosing between groups that would do. */
const POPULARITY = 4;
const ROUNDS = 4;
/** A match is doubtful with less evidence than this, or with less of a lead over the next best. */
const SURE = { evidence: 1.5, lead: 1 };

interface Group {
  members: SourceColumn[];
  /** The name that a map gives it. */
  name?: string;
}

/** Half for the group as a whole, and half for its closest member, which may be the only one in the same language. */
function affinity(column: SourceColumn, members: SourceColumn[]): number {
  const others = members.filter(({ source }) => source !== column.source);
  if (others.length === 0 || (column.kind === 'date' && others.some((other) => contradict(column, other))))
    return -Infinity;
  const points = evenSample(others, REPRESENTATIVES).map((other) => evidenceFor(column, other));
  return (mean(points) + greatest(points)) / 2;
}

/** Gives a table's columns to the groups that the other tables form, the surest first. One that fits none starts its own. */
function place(columns: SourceColumn[], groups: Group[], tableCount: number): Group[] {
  const source = columns[0]?.source;
  const leaving = new Set(columns);
  for (const group of groups) group.members = group.members.filter((member) => !leaving.has(member));
  const kept = groups.filter(({ members }) => members.length > 0);
  const open = new Set(kept.filter(({ members }) => members.every((member) => member.source !== source)));
  const offers = columns.flatMap((column) =>
    [...open].flatMap((group) => {
      const points = affinity(column, group.members);
      if (points <= 0) return [];
      // Of two groups that would do, a table more likely has the field that most others have, and in the same role.
      const peers = column.role ? group.members.filter(({ role }) => role === column.role).length : 0;
      return [
        {
          column,
          group,
          points: points + (POPULARITY * (group.members.length - 1 + Math.max(0, peers - 1))) / tableCount,
        },
      ];
    }),
  );
  for (const { column, group } of offers.sort((left, right) => right.points - left.points)) {
    if (!leaving.has(column) || !open.delete(group)) continue;
    leaving.delete(column);
    group.members.push(column);
  }
  return [...kept, ...[...leaving].map((column) => ({ members: [column] }))];
}

/** Joins groups that grew apart, as the same field does in two languages. No single column would leave its own. */
function join(groups: Group[]): Group[] {
  const joined: Group[] = [];
  for (const group of groups.toSorted((left, right) => right.members.length - left.members.length)) {
    const sources = new Set(group.members.map(({ source }) => source));
    const offers = joined
      .filter(
        (other) =>
          group.members.length > 1 &&
          !(group.name && other.name) &&
          !other.members.some(({ source }) => sources.has(source)),
      )
      .map((other) => ({
        other,
        points: mean(evenSample(group.members, REPRESENTATIVES).map((member) => affinity(member, other.members))),
      }));
    const offer = best(offers, ({ points }) => points);
    if (offer && offer.points > 0) {
      offer.other.members.push(...group.members);
      offer.other.name ??= group.name;
    } else joined.push(group);
  }
  return joined;
}

function isDoubtful(column: SourceColumn, group: Group, groups: Group[], table: SourceColumn[]): boolean {
  const points = affinity(column, group.members);
  if (points < SURE.evidence) return true;
  if (!column.isGuess && group.members.some((other) => other !== column && haveSameHeader(column, other))) return false;
  const rivals = [
    ...groups.filter((other) => other !== group).map(({ members }) => affinity(column, members)),
    ...table.filter((other) => other !== column).map((other) => affinity(other, group.members)),
  ];
  return rivals.some((rival) => rival > points - SURE.lead);
}

/** The commonest name that says what the column is. Of two as common, a real header wins. */
function nameOf({ members }: Group): string {
  const names = (some: SourceColumn[]): string[] => some.map(({ name }) => name);
  const headers = names(members.filter(({ words, isGuess }) => words.length > 0 && !isGuess));
  // Dredge calls the text of a row's link `title`, also where that is its reference.
  const isReference = members.length > 1 && commonest(members.map(({ role }) => role)) === 'reference';
  const guesses = isReference ? ['reference'] : names(members.filter(({ isGuess }) => isGuess));
  return commonest([...headers, ...guesses]) ?? commonest(names(members)) ?? '';
}

/**
 * Matches the columns of all tables together: each table in turn is placed against what all the others agree on, until
 * nothing moves. `fixed` gives the merged name of each column that a map names.
 */
export function mergeColumns(tables: SourceColumn[][], fixed = new Map<SourceColumn, string>()): MergedColumn[] {
  const all = tables.flat();
  if (all.length > MOST_COLUMNS) {
    throw new LimitError(
      `The tables have ${all.length} columns in all, and a merge takes ${MOST_COLUMNS}. Merge them in parts.`,
    );
  }
  // The tables that say most go first, so the order of the arguments does not matter.
  const told = (columns: SourceColumn[]): number =>
    sumOf(columns, ({ meaning, isGuess }) => Number(meaning !== null && !isGuess));
  const free = tables
    .map((columns) => columns.filter((column) => !fixed.has(column)))
    .filter((columns) => columns.length > 0)
    .sort((left, right) => told(right) - told(left) || ((left[0]?.source ?? '') < (right[0]?.source ?? '') ? -1 : 1));
  let groups: Group[] = [...groupBy(fixed.keys(), (column) => fixed.get(column))].map(([name, members]) => ({
    name,
    members,
  }));
  const order = new Map(all.map((column, index) => [column, index]));
  const numbersOf = ({ members }: Group): number[] =>
    members.map((member) => order.get(member) ?? 0).sort((left, right) => left - right);
  for (let round = 0, before = ''; round < ROUNDS; round++) {
    for (const columns of free) groups = place(columns, groups, tables.length);
    groups = join(groups);
    const now = groups
      .map((group) => numbersOf(group).join())
      .sort()
      .join(' ');
    if (now === before) break;
    before = now;
  }

  const bySource = groupBy(all, ({ source }) => source);
  const doubtfulIn = (group: Group): SourceColumn[] =>
    group.members.filter(
      (column) =>
        group.members.length > 1 &&
        !fixed.has(column) &&
        isDoubtful(column, group, groups, bySource.get(column.source) ?? []),
    );
  const found = groups.map((group) => ({
    name: group.name,
    doubtful: new Set(doubtfulIn(group)),
    members: numbersOf(group).flatMap((index) => all[index] ?? []),
    first: numbersOf(group)[0] ?? 0,
  }));
  // The user's names are kept, and then the column that most sources have keeps its own.
  found.sort(
    (left, right) =>
      Number(!left.name) - Number(!right.name) ||
      right.members.length - left.members.length ||
      left.first - right.first,
  );
  const names = uniqueNames([SOURCE, ...found.map((group) => group.name ?? nameOf(group))], (name) =>
    name.toLowerCase(),
  ).slice(1);
  return found
    .map((group, index) => ({ ...group, name: names[index] ?? '' }))
    .sort((left, right) => right.members.length - left.members.length || left.first - right.first)
    .map(({ name, members, doubtful }) => ({ name, members, doubtful }));
}
