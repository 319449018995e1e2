// Compares a harvest with what its case expects. Columns are matched by what they hold, never by name.
import { CHANGE_KINDS, type ExpectedChanges, type ExpectedRecord, type Site } from './site.ts';

export type Row = Record<string, unknown>;

export interface Score {
  expected: number;
  /** Records with no row. */
  missing: number;
  /** Rows beyond the first for one record. */
  duplicates: number;
  /** Rows that hold the key of no record, or of more than one. */
  junk: number;
  /** Records whose row lacks a value, or holds a text that it never should. */
  wrong: number;
  /** The names of those values, and those texts. */
  wrongIn: string[];
}

interface Match {
  record: ExpectedRecord;
  rows: Row[];
}

/** The texts in a cell or row. Addresses are left out, as a key in a link is not a value that was read. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'number' || typeof value === 'boolean') return [`${value}`];
  if (typeof value === 'string') return /^https?:/.test(value) ? [] : [value.replace(/\s+/g, ' ')];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

/** Whether the text stands somewhere in the value with no letter or digit touching it. */
function shows(value: unknown, wanted: string): boolean {
  return textsIn(value).some((text) => {
    for (let at = text.indexOf(wanted); at >= 0 && at < text.length; at = text.indexOf(wanted, at + 1)) {
      const touching = text.charAt(at - 1) + text.charAt(at + wanted.length);
      if (!/[\p{L}\p{N}]/u.test(touching)) return true;
    }
    return false;
  });
}

/** The matches that lack the named value, in the column that serves it best. */
function withoutValue(name: string, matches: Match[], columns: string[]): Match[] {
  const without = (cellsOf: (rows: Row[]) => unknown) =>
    matches.filter(({ record, rows }) =>
      [record.values[name] ?? []].flat().some((text) => !shows(cellsOf(rows), `${text}`)),
    );
  if (matches.some(({ record }) => Array.isArray(record.values[name]))) return without((rows) => rows);
  return columns
    .map((column) => without((rows) => rows.map((row) => row[column])))
    .reduce((best, other) => (other.length < best.length ? other : best));
}

export function scoreTable(site: Pick<Site, 'records' | 'never' | 'split'>, table: Row[]): Score {
  const all = site.records.map((record): Match => ({ record, rows: [] }));
  let junk = 0;
  for (const row of table) {
    const texts = textsIn(row);
    const [owner, rival] = all.filter(({ record }) => shows(texts, record.key));
    if (owner && !rival) owner.rows.push(row);
    else junk += 1;
  }

  const matches = all.filter(({ rows }) => rows.length > 0);
  const allowed = (rows: Row[]) => (site.split ? new Set(rows.map((row) => JSON.stringify(row))).size : 1);
  const columns = [...new Set(table.flatMap((row) => Object.keys(row)))];
  const names = [...new Set(matches.flatMap(({ record }) => Object.keys(record.values)))];
  const flaws = [
    ...names.map((name) => ({ about: name, among: withoutValue(name, matches, columns) })),
    ...(site.never ?? []).map((text) => ({
      about: `"${text}"`,
      among: matches.filter(({ rows }) => shows(rows, text)),
    })),
  ].filter(({ among }) => among.length > 0);

  return {
    expected: all.length,
    missing: all.length - matches.length,
    duplicates: matches.reduce((sum, { rows }) => sum + rows.length - allowed(rows), 0),
    junk,
    wrong: new Set(flaws.flatMap(({ among }) => among)).size,
    wrongIn: flaws.map(({ about }) => about),
  };
}

/** What is wrong with a table, in words. Nothing, if it is right. */
export function tableFaults({ expected, missing, duplicates, junk, wrong, wrongIn }: Score): string[] {
  return [
    missing > 0 && `missing ${missing} of ${expected}`,
    duplicates > 0 && `duplicates ${duplicates}`,
    junk > 0 && `junk ${junk}`,
    wrong > 0 && `wrong ${wrong} (${wrongIn.join(', ')})`,
  ].filter((fault) => fault !== false);
}

/** "Complete" is false if anything is missing; "incomplete" is false if the table is all there is, and right. */
export function verdictFault(verdict: string, score: Score, unreachable = false) {
  if (verdict === 'complete' && (unreachable || score.missing > 0)) return 'FALSE COMPLETE';
  if (verdict === 'incomplete' && !unreachable && tableFaults(score).length === 0) return 'FALSE ALARM';
  return undefined;
}

/** How the rows of `dredge changes` differ from the changes that were made. */
export function changeFaults(made: ExpectedChanges, listed: Row[]): string[] {
  return CHANGE_KINDS.flatMap((kind) => {
    const keys = made[kind] ?? [];
    const rows = listed.filter((row) => row._change === kind);
    const noticed = keys.filter((key) => shows(rows, key)).length;
    if (noticed === keys.length && rows.length === noticed) return [];
    return `${kind}: ${rows.length} listed, with ${noticed} of the ${keys.length} expected`;
  });
}
