export * from './contract.ts';
export { dateWriterOf } from './controls/scales.ts';
export { createPlanner } from './planner.ts';
export { type UserQueries, userQueries } from './user-queries.ts';
