import { own } from '../../core/collections.ts';
import { InputError, Status } from '../../core/errors.ts';
import type { OutputRow } from '../../core/row.ts';
import type { ColumnType } from '../../core/values/index.ts';
import { formatOf, isTyped, type Table, writeAtomically, writeTable } from '../../tables/index.ts';
import {
  type ColumnMap,
  checkMapFile,
  combine,
  describeTable,
  fixedNames,
  linesFor,
  type MergePart,
  mapOf,
  mappingOf,
  mergeColumns,
  type Placement,
  readMap,
  type SourceColumn,
  strangersIn,
  writeMap,
} from '../../tables/merge/index.ts';
import { noteAsPage } from '../output/methods-note.ts';
import { checkOutputs } from '../output/outputs.ts';
import { writeInPlace } from '../output/partial.ts';
import { type MergeReport, mergeNote, reportOf, type SourceReport } from './report.ts';
import { FailedSource, findSources, type MergeInput, type MergeSource } from './sources.ts';

export interface MatchOptions {
  /** A map of the columns: its file, as `saveMap` wrote it and a person corrected it, or its lines. Columns that it leaves out are matched. */
  map?: string | Placement[];
  /** Adds each harvested row's id, query, page and time. */
  meta?: boolean;
  onNotice?: (message: string) => void;
}

export interface MergeOptions extends MatchOptions {
  /** The merged table, in the format that its name asks for. */
  output: string;
  saveMap?: string;
  /** A file for the report, as JSON. */
  report?: string;
  /** A file for the methods note, as a web page. */
  note?: string;
}

export interface MergeResult {
  report: MergeReport;
  /** The file that the table went to. A partial table may have gone beside the one that was asked for. */
  output: string;
}

/** No source has a table. */
export class NothingToMerge extends InputError {}

/** What the first pass over the sources has found. */
interface Survey {
  reports: SourceReport[];
  parts: MergePart[];
  tables: SourceColumn[][];
  lines: Parameters<typeof fixedNames>[0];
  notices: string[];
}

async function* rowsOf(source: MergeSource): AsyncGenerator<OutputRow[]> {
  const opened = await source.open();
  try {
    yield* opened.table.rows();
  } finally {
    await opened.close();
  }
}

async function addSource(survey: Survey, source: MergeSource, map: ColumnMap, names: string[]): Promise<void> {
  const { name, location, failure } = source;
  const opened = await source.open();
  try {
    const { table, report } = opened;
    const lines = linesFor(map, name, names, table.columns);
    // The user's own columns are the same on every site, and stay as they were written.
    const carried = (report?.carried ?? []).filter(({ column }) => table.columns.includes(column));
    for (const { column, given } of carried)
      if (!lines.has(column))
        lines.set(column, { place: name, merged: given, source: name, column, type: { kind: 'text' } });
    const typeOf = (column: string): ColumnType | undefined => lines.get(column)?.type ?? own(table.types, column);
    const { columns, rows } = await describeTable(name, table, {
      typeOf,
      foreign: carried.map(({ column }) => column),
    });
    for (const column of columns) {
      const line = lines.get(column.name);
      if (line) survey.lines.set(column, line);
    }
    survey.tables.push(columns);
    survey.parts.push({ name, rows, read: () => rowsOf(source) });
    // A harvest may have all of its list, and still have stopped among the detail pages.
    const verdict = !report
      ? 'unknown'
      : report.status === Status.done && !failure
        ? report.coverage.verdict
        : 'incomplete';
    const { url = null, coverage = null, stopped = null, queries } = report ?? {};
    const message = failure
      ? `The latest try failed, so these are earlier rows. ${failure}`
      : (stopped?.message ?? null);
    survey.reports.push({ name, location, verdict, records: rows, url, coverage, message, queries });
    survey.notices.push(...opened.notices);
  } finally {
    await opened.close();
  }
}

async function surveySources(sources: MergeSource[], map: ColumnMap): Promise<Survey> {
  const survey: Survey = { reports: [], parts: [], tables: [], lines: new Map(), notices: [] };
  const names = sources.map(({ name }) => name);
  for (const source of sources) {
    await addSource(survey, source, map, names).catch((error: unknown) => {
      if (!(error instanceof FailedSource)) throw error;
      const { name, location } = source;
      survey.reports.push({
        name,
        location,
        verdict: 'failed',
        records: 0,
        url: null,
        coverage: null,
        message: source.failure ?? error.message,
      });
    });
  }
  if (survey.parts.length === 0) {
    throw new NothingToMerge(
      ['There is nothing to merge. Name stores or table files.', ...survey.reports.map(({ message }) => message)].join(
        '\n',
      ),
    );
  }
  return survey;
}

function strangerNotices(map: ColumnMap, sources: MergeSource[], path: string): string[] {
  const names = sources.map(({ name }) => name);
  const strangers = strangersIn(map, names);
  if (strangers.length === 0) return [];
  const message = `${path} names sources that are not in this merge: ${strangers.join(', ')}. The sources are: ${names.join(', ')}.`;
  if (map.every(({ source }) => strangers.includes(source))) throw new InputError(message);
  return [message];
}

/** Reads every source once, and matches the columns. The table reads them again when it is asked for its rows. */
export async function matchSources(
  inputs: MergeInput[],
  { map: given = [], meta, onNotice }: MatchOptions,
): Promise<{ table: Table; report: MergeReport; notices: string[] }> {
  const map = typeof given === 'string' ? await readMap(given) : mapOf(given);
  const sources = await findSources(inputs, meta);
  const strangers = strangerNotices(map, sources, typeof given === 'string' ? given : 'The map');

  const survey = await surveySources(sources, map);
  const matched = mergeColumns(survey.tables, fixedNames(survey.lines));
  const { table, notices: conversions } = combine(survey.parts, matched);
  const notices = [...strangers, ...survey.notices, ...conversions];
  for (const notice of notices) onNotice?.(notice);
  return { table, report: reportOf(survey.reports, table.columns, mappingOf(matched)), notices };
}

/** Refuses a map that cannot be read, and files that could not be written or would replace one of the `inputs`. */
export async function checkMerge(options: MergeOptions, inputs: unknown[]): Promise<void> {
  const { map, saveMap } = options;
  await checkOutputs(options, [...inputs, map, saveMap]);
  await checkOutputs({ report: saveMap }, inputs);
  if (saveMap) await checkMapFile(saveMap);
  if (typeof map === 'string') await readMap(map);
}

/** Reads every source once to match the columns, and again to write them. Only one source is open at a time. */
export async function mergeSources(inputs: MergeInput[], options: MergeOptions): Promise<MergeResult> {
  const { output: wanted, saveMap, onNotice } = options;
  const locations = inputs.map((input) => (typeof input === 'string' ? input : input.store));
  await checkMerge(options, locations);
  const { table, report, notices } = await matchSources(inputs, options);
  const notes = mergeNote(report, notices);

  const author = { name: 'merge', isFinished: report.status === Status.done, partials: {} };
  const output = await writeInPlace(wanted, author, async (path) => {
    const written = await writeTable(path, isTyped(formatOf(path)) ? { ...table, notes } : { ...table, types: {} });
    for (const notice of written.notices) onNotice?.(notice);
  });
  if (saveMap) await writeMap(saveMap, report.mapping);
  if (options.report) await writeAtomically(options.report, `${JSON.stringify(report, null, 2)}\n`);
  if (options.note) await writeAtomically(options.note, noteAsPage(notes));
  return { report, output };
}
