import { best } from '../../core/collections.ts';
import type { OutputRow } from '../../core/row.ts';
import { clamp, mean, shareOf } from '../../core/statistics.ts';
import { parseDate } from '../../core/values/index.ts';
import { cellOf } from '../table.ts';
import { type Meaning, type ColumnRole, type SourceColumn, textsIn } from './column.ts';

const MOST_DATES_COMPARED = 6;
const LONGEST_CHOICE = 25;
/** With this lead in fitness, the runner-up has no claim to a role. */
const CLEAR_LEAD = 2;

/** What a column is judged on for a role, besides itself. */
interface Standing {
  /** The share of the rows that have a value. */
  filled: number;
  /** From 0 for the first column to 1 for the last. */
  position: number;
  /** The share of the rows whose link holds the value. */
  inLink: number;
  countsRows: boolean;
  /** Its numbers only rise, or only fall, from row to row. */
  isSorted: boolean;
  /** From 0 to 1: how much its dates tend to follow the other dates of their rows. */
  lateness: number;
}

/** How well a column would play each role. It must score over 0, and the best of a table takes the role. */
const FITNESS: Record<ColumnRole, (column: SourceColumn, standing: Standing) => number> = {
  link: ({ kind, name, profile }, { filled, position }) =>
    kind === 'link' && !/image|img|photo|icon|web ?site|home/i.test(name)
      ? Number(name === 'url') * 2 + profile.distinctness * filled - position / 4 - 0.3
      : 0,

  reference({ kind, meaning, name, words, isGuess, profile }, { filled, position, inLink, countsRows, isSorted }) {
    if (meaning !== null && meaning !== 'reference') return 0;
    const isNamed = meaning === 'reference';
    if (!isNamed && kind !== 'code' && kind !== 'number') return 0;
    // Bare numbers are as often counts, unless they are long and alike, in order, or the text of the row's link.
    const [[commonestShape, share] = ['', 0]] = profile.shapes;
    const isEven = /^9{4,}$/.test(commonestShape) && share > 0.8 && (words.length === 0 || isGuess);
    const isLabel =
      /^9{3,}$/.test(commonestShape) &&
      (isEven || ((isSorted || name === 'number') && position < 0.3) || name === 'title');
    const looks = kind === 'code' ? 1.8 : isLabel ? 1 : -0.5;
    const evidence = looks + (isNamed ? 2 : 0) + 1.5 * inLink - (countsRows ? 1.2 : 0);
    return evidence - 3 * (1 - profile.distinctness) - 1.5 * (1 - filled) - position / 2;
  },

  title({ kind, meaning, words, isGuess, profile }, { filled, position }) {
    if (kind !== 'words') return 0;
    const named = { title: isGuess ? 1.2 : 2, description: isGuess ? 0.2 : 0.6, party: 0.3 } as Partial<
      Record<Meaning, number>
    >;
    const byName = meaning ? (named[meaning] ?? -5) : words.length > 0 ? -0.4 : 0;
    // Titles run from a few words to a sentence or two.
    const byLength =
      clamp(Math.log(profile.length / 12), -1, 1.1) - clamp(Math.log(profile.length / 100), 0, 0.6) - profile.prose / 2;
    // Many records may be described in the same words, but a choice is short, and few of its values differ.
    const sameness = Math.max(0, 1 - profile.distinctness / (profile.length > LONGEST_CHOICE ? 0.6 : 1));
    return 1.2 + byName + byLength - 3 * sameness - 2 * (1 - filled) - position;
  },

  // A record is dated by when it came into being, which is before its deadline or its decision.
  date({ kind, meaning, reading }, { filled, position, lateness }) {
    if (kind !== 'date' || meaning === 'birth') return 0;
    const named = { start: 5, decision: 3.5, update: 2.5, end: 2 } as Partial<Record<Meaning, number>>;
    return (
      (meaning ? (named[meaning] ?? 0) : 4.5) * filled -
      position / 2 -
      1.4 * lateness +
      Number(reading.type.kind === 'date' || reading.doubt !== null) / 2
    );
  },

  'later date': ({ kind, meaning }, { lateness }) =>
    kind === 'date' ? lateness - 0.55 + Number(meaning === 'end') : 0,
};

function countsRows(texts: string[]): boolean {
  const numbers = texts.map((text) => Number(text.replace(/^#|[.):]$/g, '')));
  return (
    numbers[0] === 1 &&
    shareOf(numbers, (number, index) => number === 1 || number === (numbers[index - 1] ?? 0) + 1) > 0.9
  );
}

function isSorted(texts: string[]): boolean {
  const steps = texts.slice(1).map((text, index) => Math.sign(Number(text) - Number(texts[index])));
  return steps.length >= 4 && Math.abs(mean(steps)) > 0.8;
}

function latenessOf(column: SourceColumn, columns: SourceColumn[], rows: OutputRow[]): number {
  const dates = columns.filter(({ kind }) => kind === 'date').slice(0, MOST_DATES_COMPARED);
  if (!dates.includes(column)) return 0;
  const order = dates.map(({ reading: { type } }) => (type.kind === 'date' ? type.order : undefined)).find(Boolean);
  const dayIn = (row: OutputRow, { name }: SourceColumn): string | undefined =>
    parseDate(String(cellOf(row, name) ?? ''), order)?.iso;
  const others = dates.filter((other) => other !== column && other.meaning !== 'birth');
  return mean(
    rows.flatMap((row) =>
      others.flatMap((other) => {
        const [day, otherDay] = [dayIn(row, column), dayIn(row, other)];
        return day && otherDay && day !== otherDay ? [Number(day > otherDay)] : [];
      }),
    ),
  );
}

/** Finds the columns that play each role in a table. `firstRows` are in their order, and `sample` is not. */
export function giveRoles(columns: SourceColumn[], sample: OutputRow[], firstRows: OutputRow[]): void {
  const bare = (row: OutputRow, name: string): string =>
    String(cellOf(row, name) ?? '')
      .replace(/%2f|[^a-z\d]/gi, '')
      .toLowerCase();
  const isInLink = (row: OutputRow, name: string): boolean =>
    bare(row, name).length > 2 && bare(row, 'url').includes(bare(row, name));
  const standings = columns.map((column, index) => ({
    column,
    filled: column.profile.count / Math.max(1, sample.length),
    position: index / columns.length,
    inLink: shareOf(firstRows, (row) => isInLink(row, column.name)),
    countsRows: countsRows(textsIn(firstRows, column.name)),
    isSorted: isSorted(textsIn(firstRows, column.name)),
    lateness: latenessOf(column, columns, firstRows),
  }));
  for (const role of ['link', 'reference', 'title', 'date', 'later date'] as const) {
    const free = standings.filter(({ column }) => column.role === null && !column.name.startsWith('_'));
    const winner = best(free, (standing) => FITNESS[role](standing.column, standing));
    const highest = winner ? FITNESS[role](winner.column, winner) : 0;
    if (!winner || highest <= 0) continue;
    winner.column.role = role;
    for (const standing of free) {
      const fitness = FITNESS[role](standing.column, standing);
      if (fitness > 0) standing.column.claims[role] = Math.max(0, 1 - (highest - fitness) / CLEAR_LEAD);
    }
  }
  // Beside a real reference, a "No." that counts 1, 2, 3 is the row's number.
  for (const { column, countsRows } of standings)
    if (countsRows && !column.role && column.meaning === 'reference') column.meaning = 'serial';
}
