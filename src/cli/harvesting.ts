import { createInterface } from 'node:readline/promises';
import { counted, describeChanges, describeCost, describeHold } from '../core/describe.ts';
import {
  type CostEstimate,
  type HarvestResult,
  type HarvestSettings,
  harvest,
  nameHarvest,
  openHarvest,
} from '../index.ts';
import { createProgressDisplay } from './progress.ts';
import { printTable, renderTable } from './rows.ts';
import { stopSignal } from './signals.ts';
import { say } from './terminal.ts';
import { describeDecision, sayVerdict, sayWritten } from './verdict.ts';

const ROWS_SHOWN = 5;

async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the prompt, and both mean no.
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  const asked = prompt.question(`${question} [y/N] `, { signal }).catch(() => '');
  const answer = await Promise.race([asked, closed]);
  prompt.close();
  return /^\s*y(es)?\s*$/i.test(answer);
}

/** The first rows where the table went to a file, and otherwise the whole table, on standard output. */
async function showRows({ report, output }: HarvestResult, store: string, meta?: boolean): Promise<void> {
  const stored = await openHarvest(store, report.harvest);
  try {
    if (!output) return await printTable(stored.table({ meta }), 'csv');
    const first = await stored.table().rows().next();
    if (!first.done)
      say(`\n${renderTable(first.value.slice(0, ROWS_SHOWN), report.columns, process.stderr.columns || undefined)}\n`);
  } finally {
    await stored.close();
  }
}

/** Runs a harvest with live progress, shows how it went, and sets the exit status. */
export async function harvestAtTerminal(settings: HarvestSettings, verbose = false): Promise<void> {
  const display = createProgressDisplay();
  const signal = stopSignal();
  const approve = (estimate: CostEstimate): Promise<boolean> => {
    display.clear();
    return confirm(`The rest takes ${describeCost(estimate)}. Go on?`, signal);
  };
  const approvePurge = (columns: string[]): Promise<boolean> =>
    confirm(
      `Erase ${columns.join(', ')} for good, from the rows and stored pages of every run? Those are your evidence.`,
      signal,
    );
  // Thousands of rows are of no use on a screen, so there they go to a file that is named after the harvest.
  const output = settings.output ?? (process.stdout.isTTY ? `${await nameHarvest(settings)}.csv` : undefined);
  const result = await harvest({
    ...settings,
    output,
    signal,
    onProgress: display.show,
    onNotice: display.notice,
    onDecision: verbose ? (decision) => display.notice(describeDecision(decision)) : undefined,
    ...(process.stdin.isTTY && process.stderr.isTTY && { approve, approvePurge }),
  }).finally(display.clear);

  const { report } = result;
  process.exitCode = report.status;
  if (report.held) {
    // The shell has emptied the file that standard output goes to, so it gets the last good table.
    if (!output && report.run > 1) await showRows(result, settings.store ?? result.store, settings.meta);
    if (report.changes) say(`Since the run before: ${describeChanges(report.changes)}`);
    say(describeHold(report));
    return say(`To see its rows: dredge ${report.run > 1 ? 'changes' : 'export'} ${result.store} --run ${report.run}`);
  }
  await showRows(result, settings.store ?? result.store, settings.meta);
  sayWritten(result, output);
  if (report.unplacedText) say(report.unplacedText);
  if (settings.saveRecipe) say(`Saved the recipe to ${settings.saveRecipe}.`);
  say(`It took ${counted(report.requests, 'request')}. The store is ${result.store}.`);
  sayVerdict(report);
}
