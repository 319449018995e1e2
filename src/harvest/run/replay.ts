import type { Planner, Step } from '../../plan/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, type StoredPage } from '../../store/pages.ts';
import type { RunState } from '../state.ts';
import type { Journal } from './journal.ts';

export type Question = Extract<Step, { ask: 'page' | 'fields' }>;

/** The page number under which a question's answer is stored. The open fields of a query count as its page 0. */
export function placeOf(question: Question): Pick<StoredPage, 'query' | 'pageNumber'> {
  if (question.ask === 'fields') return { query: question.partial, pageNumber: 0 };
  return { query: question.query, pageNumber: question.cursor?.page ?? 1 };
}

/** A planner that is fed from the store. */
export interface Replay {
  planner: Planner;
  /** Gives the planner every stored reply that it asks for, and returns the first step that has none. */
  advance(): Promise<Step>;
  /** Gives the planner a page that has just been stored, without reading it back. */
  feed(page: StoredPage): void;
  /** Has the planner take up its gaps again. False if it has none that asking again might close. */
  mend(): boolean;
}

export function startReplay(planner: Planner, scope: Scope, journal: Journal, state: RunState): Replay {
  journal.rewind();
  let mends = 0;
  // A plan made again may skip pages that an earlier one read, yet it must see records numbered without holes.
  const plannerNumbers: number[] = [];
  let seen = 0;

  function observe({ answer, sightings, numbers }: StoredPage): void {
    if (answer.fields) return planner.offerFields(answer.fields);
    const records = sightings.map(({ values }, place) => ({
      number: (plannerNumbers[numbers[place] ?? 0] ??= seen++),
      values,
    }));
    planner.observe(answer.misfit ? { ...answer, kind: 'lost', records, next: null } : { ...answer, records });
  }

  async function advance(): Promise<Step> {
    for (;;) {
      const step = planner.step();
      if (step.ask === 'approval') {
        if (!state.approved.lists) return step;
        planner.approve();
      } else if (step.ask === 'nothing') {
        if (mends >= state.mends || !planner.mend()) return step;
        mends++;
      } else {
        const { query, pageNumber } = placeOf(step);
        const id = journal.take(query, pageNumber);
        if (id === undefined) return step;
        observe(await readPage(scope, id));
      }
    }
  }

  return {
    planner,
    advance,
    feed(page) {
      journal.take(page.query, page.pageNumber);
      observe(page);
    },
    mend() {
      if (!planner.mend()) return false;
      state.mends = ++mends;
      return true;
    },
  };
}
