import type { Query } from '../core/query.ts';
import type { PlanOptions } from './contract.ts';
import { choiceFieldsOf, roleOf } from './controls/fields.ts';
import { rangesOf } from './controls/ranges.ts';
import { createSlice, findingOf } from './evidence/slice.ts';
import { gather } from './gather.ts';
import { prove } from './proof/prove.ts';
import { nodeOf, writerOf } from './proof/write.ts';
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
export function* askUserQuery(plan: Plan, query: Query): Task {
  const slice = createSlice({ ...plan.base, ...query }, plan.fields);
  slice.spent = controlsFixedBy(plan, query);
  offerExample(plan, yield* open(plan, slice.query));
  yield* gather(plan, slice);
  yield* prove(plan, slice);
  if (findingOf(slice) !== 'done') plan.userQueries.failed.push(slice);
  else plan.userQueries.proven.push(nodeOf(writerOf(plan, plan.queryCache.keys()), slice));
  // No later query is likely to repeat this one's, and there may be millions.
  plan.queryCache.clear();
}

/** Asks the user's own queries, and nothing outside them. */
export function* askUserQueries(plan: Plan, queries: NonNullable<PlanOptions['queries']>): Task {
  for (const { userQueries } = plan; userQueries.asked < queries.count; userQueries.asked++) {
    if (userQueries.asked === SAMPLED_QUERIES) plan.phase = 'exhaustive';
    yield* askUserQuery(plan, queries.at(userQueries.asked));
  }
}
