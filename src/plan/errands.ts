import type { Query } from '../core/query.ts';
import type { PlanOptions } from './contract.ts';
import { choiceFieldsOf, roleOf } from './controls/fields.ts';
import { rangesOf } from './controls/ranges.ts';
import { createSlice } from './evidence/slice.ts';
import { gather } from './gather.ts';
import { prove } from './proof/prove.ts';
import { open } from './reading.ts';
import { offerExample } from './start/widest.ts';
import type { Plan, Task } from './state.ts';

/** The user's queries that are asked before the cost of the rest is estimated. */
const SAMPLED_QUERIES = 10;

/** The controls that a query of the user's leaves no freedom in: those that it sets, and those that always constrain. */
function controlsFixedBy(plan: Plan, query: Query): string[] {
  const ranges = rangesOf(plan.fields).filter((range) =>
    [...range.from, ...range.to].some(({ name }) => Object.hasOwn(query, name)),
  );
  const constraining = choiceFieldsOf(plan.fields).filter((field) => roleOf(plan, field) === 'partition');
  const preset = plan.fields.filter((field) => field.initial.length > 0 && roleOf(plan, field) !== 'order');
  return [
    ...Object.keys(query),
    ...ranges.map(({ id }) => id),
    ...[...constraining, ...preset].map(({ name }) => name),
  ];
}

/** Gets every record of one of the user's queries, dividing it if it overflows. */
export function* runErrand(plan: Plan, query: Query): Task {
  const slice = createSlice({ ...plan.base, ...query }, plan.fields);
  slice.spent = controlsFixedBy(plan, query);
  offerExample(plan, yield* open(plan, slice.query));
  yield* gather(plan, slice);
  yield* prove(plan, slice);
  if (slice.finding !== 'done') plan.errands.failed.push(slice);
  // No later query is likely to repeat this one's, and there may be millions.
  plan.shelf.clear();
}

/** Asks the user's own queries, and nothing outside them. */
export function* runErrands(plan: Plan, queries: NonNullable<PlanOptions['queries']>): Task {
  for (const { errands } = plan; errands.asked < queries.count; errands.asked++) {
    if (errands.asked === SAMPLED_QUERIES) plan.phase = 'exhaustive';
    yield* runErrand(plan, queries.at(errands.asked));
  }
}
