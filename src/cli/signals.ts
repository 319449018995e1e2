import { Status } from '../core/errors.ts';
import { say } from './terminal.ts';

/** `npm start` passes on a Ctrl-C that the terminal has already delivered, so a quick repeat is the same one. */
const SAME_PRESS_MS = 1000;

/** Aborts on Ctrl-C, SIGTERM or SIGHUP, so that work can end in good order. A second Ctrl-C ends it at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const onSignal = (name: NodeJS.Signals): void => {
    if (!controller.signal.aborted) {
      firstAt = Date.now();
      controller.abort();
    } else if (name === 'SIGINT' && Date.now() - firstAt > SAME_PRESS_MS) {
      say('Stopped without writing the table. The same command goes on from the store.');
      process.exit(Status.incomplete);
    }
  };
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal).on('SIGHUP', onSignal);
  return controller.signal;
}
