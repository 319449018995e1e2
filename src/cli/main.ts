import { CommanderError } from 'commander';
import { DredgeError, InputError, messageOf, Status } from '../core/errors.ts';
import { withoutPasswords } from '../core/secrets/addresses.ts';
import { createProgram } from './program.ts';
import { say } from './terminal.ts';

/** Runs the command line, and sets the exit status. */
export async function main(args: string[]): Promise<void> {
  // A reader such as `head` that has seen enough is no failure, and the verdict and its status still follow.
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    say(`Cannot write to standard output: ${error.message}`);
    process.exit(Status.failed);
  });
  try {
    if (/^(?:https?:|www\.)/i.test(args[0] ?? ''))
      throw new InputError('Put a command before the address, as in: dredge harvest ADDRESS -o rows.csv');
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): Status {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? Status.done : Status.badInput;
  if (error instanceof DredgeError) {
    say(withoutPasswords(error.message));
    return error.status;
  }
  say(`Dredge failed: ${withoutPasswords(messageOf(error))}`);
  say(process.env.DREDGE_DEBUG && error instanceof Error ? `${error.stack}` : 'Set DREDGE_DEBUG=1 to see where.');
  return Status.failed;
}
