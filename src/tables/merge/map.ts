import { InputError, messageOf } from '../../core/errors.ts';
import { folded } from '../../core/folding.ts';
import { textsOf } from '../../core/row.ts';
import { type ColumnType, formatColumnType, parseColumnType } from '../../core/values/index.ts';
import { checkWritable } from '../atomic.ts';
import { readTable } from '../read/read.ts';
import { uniqueNames } from '../table.ts';
import { writeTable } from '../write.ts';
import type { SourceColumn } from './column.ts';
import { isConverted } from './combine.ts';
import { type MergedColumn, SOURCE } from './match.ts';

/** Where one column of one source goes. */
export interface MappedColumn {
  merged: string;
  source: string;
  column: string;
  /** How its values are read, as `parseColumnType` takes it. */
  type: string;
  doubtful: boolean;
  example: string | null;
}

/** Where a person wants a column of a source. `merged` is empty for one that is to stay by itself. */
export type Placement = Pick<MappedColumn, 'merged' | 'source' | 'column'> & { type?: string };

/** A line of a map that a person has saved. `merged` is empty for a column that is to stay by itself. */
interface MapLine {
  place: string;
  merged: string;
  source: string;
  column: string;
  type: ColumnType | undefined;
}

/** A person's corrections to the matching. */
export type ColumnMap = MapLine[];

const NEEDED = ['merged', 'source', 'column'];
const MAP_COLUMNS = [...NEEDED, 'type', 'check', 'example'];

export function mappingOf(columns: MergedColumn[]): MappedColumn[] {
  return columns.flatMap(({ name, members, doubtful }) =>
    members.map((member) => ({
      merged: name,
      source: member.source,
      column: member.name,
      type: isConverted(member) ? formatColumnType(member.reading.type) : 'text',
      doubtful: doubtful.has(member),
      example: member.example,
    })),
  );
}

/** Throws an InputError if a map could not be written there, or could not be read back. */
export async function checkMapFile(path: string): Promise<void> {
  if (/\.(?:parquet|sqlite3?|db|warc|gz|xls|ods)$/i.test(path)) {
    throw new InputError(`A map cannot be read back from ${path}. End its name in .csv, .xlsx or .json.`);
  }
  await checkWritable(path);
}

/** Writes a map in the format that its name asks for, or else as CSV. */
export async function writeMap(path: string, mapping: MappedColumn[]): Promise<void> {
  const rows = mapping.map(({ doubtful, ...rest }) => ({ ...rest, check: doubtful ? 'doubtful' : null }));
  const types = Object.fromEntries(MAP_COLUMNS.map((name) => [name, { kind: 'text' } as const]));
  const format = /\.(?:tsv|xlsx|jsonl?|ndjson)$/i.test(path) ? undefined : 'csv';
  await writeTable(path, { columns: MAP_COLUMNS, types, rows: () => [rows] }, { format });
}

function lineOf(place: string, { merged, source, column, type }: Placement): MapLine {
  if (source === '' || column === '') throw new InputError(`${place} must name a source and one of its columns.`);
  if (merged.toLowerCase() === SOURCE)
    throw new InputError(`${place}: "${SOURCE}" is the merged table's own column. Choose another name.`);
  try {
    return { place, merged, source, column, type: type ? parseColumnType(type) : undefined };
  } catch (error) {
    throw new InputError(`${place}: ${messageOf(error)}`);
  }
}

export async function readMap(path: string): Promise<ColumnMap> {
  const { columns, rows } = await readTable(path, { expectedColumns: MAP_COLUMNS });
  const missing = NEEDED.find((name) => !columns.includes(name));
  if (missing)
    throw new InputError(`${path} has no column "${missing}", so it is no map. Start from one that --save-map wrote.`);
  return rows.map(({ line, values }) => {
    const place = `${path}, line ${line}`;
    const [merged = '', source = '', column = '', type = ''] = MAP_COLUMNS.map((name) => textsOf(values[name]).join());
    return lineOf(place, { merged, source, column, type });
  });
}

/** A map that is given as data. */
export function mapOf(placements: Placement[]): ColumnMap {
  return placements.map((placement) => lineOf(`Column "${placement.column}"`, placement));
}

/** The name that is meant, also where it was typed in another case. */
function meant(typed: string, names: string[]): string | undefined {
  const loose = (name: string): string => folded(name.normalize('NFKC').trim()).replace(/\s+/g, ' ');
  return names.find((name) => name === typed) ?? names.find((name) => loose(name) === loose(typed));
}

/** The lines of a map for one of the `sources`, by column. Throws an InputError where they do not fit its columns. */
export function linesFor(map: ColumnMap, source: string, sources: string[], columns: string[]): Map<string, MapLine> {
  const lines = new Map<string, MapLine>();
  const own = new Set([...new Set(map.map((line) => line.source))].filter((typed) => meant(typed, sources) === source));
  for (const line of map.filter((each) => own.has(each.source))) {
    const column = meant(line.column, columns);
    // A map that was saved with --meta serves without it.
    if (column === undefined && line.column.startsWith('_')) continue;
    if (column === undefined)
      throw new InputError(`${line.place}: ${source} has no column "${line.column}". It has: ${columns.join(', ')}.`);
    if (lines.has(column))
      throw new InputError(`${line.place}: "${column}" of ${source} is there twice. Remove one line.`);
    const rival = [...lines.values()].find(
      ({ merged }) => merged !== '' && merged.toLowerCase() === line.merged.toLowerCase(),
    );
    if (rival) {
      throw new InputError(
        `${line.place}: "${rival.column}" and "${column}" of ${source} cannot both go to "${line.merged}". Give one another name.`,
      );
    }
    lines.set(column, line);
  }
  return lines;
}

/** The sources that a map names and the merge does not have. */
export function strangersIn(map: ColumnMap, sources: string[]): string[] {
  return [...new Set(map.map(({ source }) => source))].filter((typed) => meant(typed, sources) === undefined);
}

/** The merged name of each column that has a line. Names that differ only in letter case are one. */
export function fixedNames(lines: Map<SourceColumn, MapLine>): Map<SourceColumn, string> {
  const spellings = new Map([...lines.values()].toReversed().map(({ merged }) => [merged.toLowerCase(), merged]));
  const alone = [...lines].filter(([, { merged }]) => merged === '').map(([column]) => column);
  const ownNames = uniqueNames([SOURCE, ...spellings.values(), ...alone.map(({ name }) => name)], (name) =>
    name.toLowerCase(),
  ).slice(1 + spellings.size);
  return new Map(
    [...lines].map(([column, { merged }]) => [
      column,
      spellings.get(merged.toLowerCase()) || (ownNames[alone.indexOf(column)] ?? column.name),
    ]),
  );
}
