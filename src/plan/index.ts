export type * from './contract.ts';
export { createPlanner } from './planner.ts';
export { type UserQueries, userQueries } from './user-queries.ts';
