import { remember } from '../core/collections.ts';

/**
 * Keeps the readers of a store apart from an edit of it. Halfway through one, its table is neither the old nor the new,
 * and a reader would keep an erased column in the file's free space.
 */
export interface Turns {
  /** Runs beside other readers. It must not wait for another turn. */
  read<Result>(store: string, work: () => Promise<Result>): Promise<Result>;
  edit<Result>(store: string, work: () => Promise<Result>): Promise<Result>;
}

export function createTurns(): Turns {
  const queues = new Map<string, { edited: Promise<unknown>; all: Promise<unknown> }>();
  const queueOf = (store: string) =>
    remember(queues, store, () => ({ edited: Promise.resolve(), all: Promise.resolve() }));
  const ended = (...works: Promise<unknown>[]): Promise<void> => Promise.allSettled(works).then(() => {});
  return {
    read(store, work) {
      const queue = queueOf(store);
      const done = queue.edited.then(work);
      queue.all = ended(queue.all, done);
      return done;
    },
    edit(store, work) {
      const queue = queueOf(store);
      const done = queue.all.then(work);
      queue.all = queue.edited = ended(done);
      return done;
    },
  };
}
