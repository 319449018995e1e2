import { groupBy } from '../../../core/collections.ts';
import type { MappedColumn, Placement } from '../../../index.ts';

/** A column of the merged table, with the columns that go into it: at most one of each source. */
export interface Match {
  id: number;
  name: string;
  members: MappedColumn[];
}

/** The merged table's own column. */
const SOURCE = 'source';

export function matchesOf(mapping: MappedColumn[]): Match[] {
  return [...groupBy(mapping, ({ merged }) => merged)].map(([name, members], id) => ({ id, name, members }));
}

const folded = (name: string): string => name.trim().toLowerCase();

function freeName(wanted: string, matches: Match[]): string {
  const taken = new Set([SOURCE, ...matches.map(({ name }) => folded(name))]);
  let name = wanted;
  for (let copy = 2; taken.has(folded(name)); copy++) name = `${wanted}_${copy}`;
  return name;
}

/**
 * Puts a source's column into a match, or for null takes its column out. No column is ever lost: one that has to make
 * room becomes a match of its own, at the end.
 */
export function place(matches: Match[], id: number, source: string, column: string | null): Match[] {
  const own = (match: Match): MappedColumn | undefined => match.members.find((member) => member.source === source);
  const moved = matches.map(own).find((member) => member?.column === column);
  const target = matches.find((match) => match.id === id);
  const displaced = target && own(target);
  if (!target || moved === displaced || (!moved && target.members.length === 1)) return matches;
  const rest = matches
    .map((match) => {
      const members = match.members.filter((member) => member !== moved && member !== displaced);
      return { ...match, members: match === target && moved ? [...members, { ...moved, doubtful: false }] : members };
    })
    .filter(({ members }) => members.length > 0);
  if (!displaced) return rest;
  const alone = { id: Math.max(...matches.map((match) => match.id)) + 1, name: freeName(displaced.column, rest) };
  return [...rest, { ...alone, members: [{ ...displaced, doubtful: false }] }];
}

/** What is wrong with the names, if anything. Two alike would be one column. */
export function faultIn(matches: Match[]): string | null {
  const names = matches.map(({ name }) => folded(name));
  if (names.includes('')) return 'Give every column a name.';
  if (names.includes(SOURCE))
    return `“${SOURCE}” is the column that says which harvest a row is from. Choose another name.`;
  const repeated = matches.find((_match, index) => names.indexOf(names[index] ?? '') < index);
  return repeated ? `Two columns are called “${repeated.name}”. Give each a name of its own.` : null;
}

export function placementsOf(matches: Match[]): Placement[] {
  return matches.flatMap(({ name, members }) =>
    members.map(({ source, column }) => ({ merged: name.trim(), source, column })),
  );
}
