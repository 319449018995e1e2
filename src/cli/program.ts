import { Command } from 'commander';
import { RELEASE } from '../core/release.ts';
import { withoutPasswords } from '../core/secrets/addresses.ts';
import { addChangesCommand } from './commands/changes.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addExplainCommand } from './commands/explain.ts';
import { addExportCommand } from './commands/export.ts';
import { addExtractCommand } from './commands/extract.ts';
import { addFindCommand } from './commands/find.ts';
import { addHarvestCommand } from './commands/harvest.ts';
import { addInspectCommand } from './commands/inspect.ts';
import { addLearnCommand } from './commands/learn.ts';
import { addLogCommand } from './commands/log.ts';
import { addLoginCommand } from './commands/login.ts';
import { addMcpCommand } from './commands/mcp.ts';
import { addMergeCommand } from './commands/merge.ts';
import { addQueueCommand } from './commands/queue.ts';
import { addRunsCommands } from './commands/runs.ts';
import { addStudioCommand } from './commands/studio.ts';
import { addTestbedCommand } from './commands/testbed.ts';
import { addVerifyCommand } from './commands/verify.ts';
import { addWorkerCommand } from './commands/worker.ts';

/** How far the heap may outgrow what is in use before it is swept. Where memory is plentiful, V8 allows 300. */
const HEAP_GROWTH_PERCENT = 50;

/** Keeps a long command's memory near what it needs. It concerns the whole process, so the library never does this. */
async function restrainHeap(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  // The first pages are kept, from which V8 would conclude that the trees of all the others belong in the old heap.
  setFlagsFromString('--no-allocation-site-pretenuring');
}

/** The commands and their options. Each loads the library only when it runs, so that `--help` is quick. */
export function createProgram(): Command {
  const program = new Command('dredge')
    .description('Turn a search form into one clean table, with evidence of how complete it is.')
    .version(RELEASE)
    .showHelpAfterError('Add --help to see the options.')
    .configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
    .hook('preAction', restrainHeap)
    .exitOverride();
  addHarvestCommand(program);
  addExportCommand(program);
  addChangesCommand(program);
  addRunsCommands(program);
  addFindCommand(program);
  addMergeCommand(program);
  addVerifyCommand(program);
  addExplainCommand(program);
  addLogCommand(program);
  addInspectCommand(program);
  addExtractCommand(program);
  addLearnCommand(program);
  addQueueCommand(program);
  addWorkerCommand(program);
  addLoginCommand(program);
  addStudioCommand(program);
  addMcpCommand(program);
  addTestbedCommand(program);
  addDemoCommand(program);
  return program;
}
