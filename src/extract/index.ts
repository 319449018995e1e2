export type { Evidence, Fit, ListCandidate, PageRows, RecordList, RowReader } from './contract.ts';
export { findCandidates, findRecords, findRecordsTogether } from './find.ts';
export { createLayoutReader } from './reader.ts';
