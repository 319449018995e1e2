import { resolve } from 'node:path';
import { InputError, Status } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import type { Scope } from '../../store/connection.ts';
import { readAllLinked } from '../../store/linked.ts';
import { readPageHeads, readResponse } from '../../store/pages.ts';
import {
  checkTable,
  checkWritable,
  type Format,
  formatOf,
  writeAtomically,
  writeTable,
  writeWarc,
} from '../../tables/index.ts';
import { splitExtension } from '../definition.ts';
import type { HarvestOptions } from '../options.ts';
import { wrapperOfRun } from '../run/reread.ts';
import { writeWrapperFile } from '../pages/wrapper-file.ts';
import type { HarvestResult, Report } from '../report.ts';
import type { HarvestState, RunState } from '../state.ts';
import { methodsNote, notePage } from './methods-note.ts';
import { placeForPartial } from './partial.ts';
import { childTableOf, tableOf } from './rows.ts';

export type OutputOptions = Pick<HarvestOptions, 'output' | 'report' | 'note' | 'saveWrapper' | 'meta' | 'onNotice'>;

const FORMATS_WITH_NOTES: Format[] = ['xlsx', 'parquet', 'sqlite'];

/** A run as it stands. */
export interface Outcome {
  scope: Scope;
  state: RunState;
  report: Report;
}

/** Refuses, before any work is done, files that could not be written or that would overwrite each other or an input. */
export async function checkOutputs(
  { output, report, note, saveWrapper }: OutputOptions,
  inputs: unknown[],
): Promise<void> {
  const taken = new Set(inputs.flatMap((input) => (typeof input === 'string' ? resolve(input) : [])));
  for (const path of [output, report, note, saveWrapper]) {
    if (!path) continue;
    if (taken.has(resolve(path)))
      throw new InputError(`${path} is named for two purposes. Give each a file of its own.`);
    taken.add(resolve(path));
    await (path === output ? checkTable(path) : checkWritable(path));
  }
}

async function* responsesOf(scope: Scope): AsyncGenerator<{ response: HttpResponse; fetchedAt: string }> {
  for await (const { id, fetchedAt } of readPageHeads(scope)) {
    const response = await readResponse(scope, id);
    if (response) yield { response, fetchedAt };
  }
  for await (const linked of readAllLinked(scope)) if (linked.response.body.length > 0) yield linked;
}

async function writeRecords(path: string, scope: Scope, report: Report, options: OutputOptions): Promise<void> {
  const format = formatOf(path);
  if (format === 'warc') {
    await writeWarc(path, responsesOf(scope));
    return;
  }
  const notes = FORMATS_WITH_NOTES.includes(format) ? await methodsNote(scope, report) : undefined;
  const { notices } = await writeTable(path, { ...tableOf(scope, report, options.meta), notes });
  for (const notice of notices) options.onNotice?.(notice);
}

async function writeRunWrapper(
  path: string,
  scope: Scope,
  state: RunState,
  { onNotice }: OutputOptions,
): Promise<void> {
  const wrapper = await wrapperOfRun(scope, state);
  if (wrapper) await writeWrapperFile(path, wrapper);
  else onNotice?.(`No wrapper was saved to ${path}: no page of this harvest gives one.`);
}

/** Writes the files that were asked for. Each child table goes beside the table, as `rows.NAME.csv`. */
export async function writeOutputs(
  { scope, state, report }: Outcome,
  options: OutputOptions,
  partials: HarvestState['partials'],
): Promise<Pick<HarvestResult, 'output' | 'childOutputs'>> {
  const place = async (path: string): Promise<string> =>
    report.status === Status.done ? path : placeForPartial(path, partials);
  const output = options.output ? await place(options.output) : null;
  if (output) await writeRecords(output, scope, report, options);
  const childOutputs: string[] = [];
  if (options.output && formatOf(options.output) !== 'warc') {
    const [stem, extension] = splitExtension(options.output);
    const named = Object.values(options).flatMap((value) => (typeof value === 'string' ? resolve(value) : []));
    for (const child of report.childTables) {
      const wanted = `${stem}.${child.name}${extension}`;
      // The site names the list, and may hit on the name of a partial table or of another file of this command.
      const isTaken = child.name === 'partial' || named.includes(resolve(wanted));
      const path = await place(isTaken ? `${stem}.${child.name}-list${extension}` : wanted);
      for (const notice of (await writeTable(path, childTableOf(scope, child))).notices) options.onNotice?.(notice);
      childOutputs.push(path);
    }
  }
  if (options.report) await writeAtomically(options.report, `${JSON.stringify(report, null, 2)}\n`);
  if (options.note) await writeAtomically(options.note, notePage(await methodsNote(scope, report)));
  if (options.saveWrapper) await writeRunWrapper(options.saveWrapper, scope, state, options);
  return { output, childOutputs };
}
