import { resolve } from 'node:path';
import { InputError, Status } from '../../core/errors.ts';
import type { Scope } from '../../store/connection.ts';
import { readHarvestRows } from '../../store/harvests.ts';
import {
  checkTable,
  checkWritable,
  formatOf,
  holdsChildren,
  isTyped,
  writeAtomically,
  writeTable,
} from '../../tables/index.ts';
import { splitExtension } from '../definition.ts';
import type { HarvestOptions } from '../options.ts';
import { writeWrapperFile } from '../pages/wrapper-file.ts';
import { isRecipePath } from '../recipes/path.ts';
import { relearn } from '../refresh/relearn.ts';
import type { HarvestResult, Report } from '../report.ts';
import { wrapperOfRun } from '../run/reread.ts';
import type { HarvestState, RunState } from '../state.ts';
import { writeArchive } from './archive.ts';
import { methodsNote, methodsPage } from './methods-note.ts';
import { authorOf, writeInPlace } from './partial.ts';
import { childTableOf, tableOf } from './rows.ts';

export type OutputOptions = Pick<
  HarvestOptions,
  'output' | 'report' | 'note' | 'saveWrapper' | 'meta' | 'files' | 'onNotice'
>;

/** A run as it stands. */
export interface ReportedRun {
  scope: Scope;
  state: RunState;
  report: Report;
}

/** Refuses, before any work is done, files that could not be written or that would overwrite each other or an input. */
export async function checkOutputs(
  { output, report, note, saveWrapper, saveRecipe }: OutputOptions & Pick<HarvestOptions, 'saveRecipe'>,
  inputs: unknown[],
): Promise<void> {
  if (saveRecipe && !isRecipePath(saveRecipe))
    throw new InputError(`A recipe's name ends in .yaml, and ${saveRecipe} does not.`);
  const taken = new Set(inputs.flatMap((input) => (typeof input === 'string' ? resolve(input) : [])));
  for (const path of [output, report, note, saveWrapper, saveRecipe]) {
    if (!path) continue;
    if (taken.has(resolve(path)))
      throw new InputError(`${path} is named for two purposes. Give each a file of its own.`);
    taken.add(resolve(path));
    await (path === output ? checkTable(path) : checkWritable(path));
  }
}

async function writeRecords(path: string, scope: Scope, report: Report, options: OutputOptions): Promise<void> {
  const format = formatOf(path);
  const notes = isTyped(format) ? await methodsNote(scope, report) : undefined;
  const children = new Map(
    (holdsChildren(format) ? report.childTables : []).map((child) => [child.name, childTableOf(scope, child, report)]),
  );
  const { notices } = await writeTable(path, { ...tableOf(scope, report, options.meta), children, notes });
  for (const notice of notices) options.onNotice?.(notice);
}

async function writeRunWrapper(
  path: string,
  scope: Scope,
  state: RunState,
  { onNotice }: OutputOptions,
): Promise<void> {
  if (!state.recipe.list.learned) await relearn(scope, state);
  const wrapper = await wrapperOfRun(scope, state);
  if (wrapper) await writeWrapperFile(path, wrapper);
  else onNotice?.(`No wrapper was saved to ${path}: no page of this harvest gives one.`);
}

/** What to say if the file that is about to be replaced is another harvest's table. */
async function replacementNotice(path: string, { scope, report }: ReportedRun, store: string): Promise<string | null> {
  const names = (await readHarvestRows(scope.database)).map(({ name }) => name);
  const author = await authorOf(path, [report.harvest, ...names]);
  if (author === undefined || author === report.harvest) return null;
  if (author === null)
    return `${path} held another harvest's table, and is replaced. To get that back, run \`dredge export\` on its store.`;
  const command = `dredge export ${store} --harvest ${author} -o other${splitExtension(path)[1]}`;
  return `${path} held the table of the harvest "${author}", and is replaced. To get that back: ${command}`;
}

/** Writes the files that were asked for. Where the format holds one table, each child goes beside it, as `rows.NAME.csv`. */
export async function writeOutputs(
  reported: ReportedRun,
  options: OutputOptions,
  { store, partials }: { store: string } & Pick<HarvestState, 'partials'>,
): Promise<Pick<HarvestResult, 'output' | 'childOutputs'>> {
  const { scope, state, report } = reported;
  const author = { name: report.harvest, isFinished: report.status === Status.done, partials };
  const replaced =
    options.output && author.isFinished ? await replacementNotice(options.output, reported, store) : null;
  const output = options.output
    ? await writeInPlace(options.output, author, (path) =>
        formatOf(path) === 'warc'
          ? writeArchive(path, scope, store, options)
          : writeRecords(path, scope, report, options),
      )
    : null;
  if (replaced) options.onNotice?.(replaced);
  const childOutputs: string[] = [];
  if (options.output && formatOf(options.output) !== 'warc' && !holdsChildren(formatOf(options.output))) {
    const [stem, extension] = splitExtension(options.output);
    const named = Object.values(options).flatMap((value) => (typeof value === 'string' ? resolve(value) : []));
    for (const child of report.childTables) {
      const wanted = `${stem}.${child.name}${extension}`;
      // The site names the list, and may hit on the name of a partial table or of another file of this command.
      const isTaken = child.name === 'partial' || named.includes(resolve(wanted));
      const write = async (path: string): Promise<void> => {
        const { notices } = await writeTable(path, childTableOf(scope, child, report));
        for (const notice of notices) options.onNotice?.(`In ${path}: ${notice}`);
      };
      childOutputs.push(await writeInPlace(isTaken ? `${stem}.${child.name}-list${extension}` : wanted, author, write));
    }
  }
  if (options.report) await writeAtomically(options.report, `${JSON.stringify(report, null, 2)}\n`);
  if (options.note) await writeAtomically(options.note, await methodsPage(scope, report));
  if (options.saveWrapper) await writeRunWrapper(options.saveWrapper, scope, state, options);
  return { output, childOutputs };
}
