export type { Coverage, Gap } from './core/coverage.ts';
export { DredgeError, InputError, Interruption, LimitError, Status } from './core/errors.ts';
export type { Choice, Field, Query, Setting } from './core/query.ts';
export type { OutputRow, Row, Sighting, Value } from './core/row.ts';
export { decodePage, type Page, pageFromText } from './html/page.ts';
export * from './tables/index.ts';
export type { Evidence, ListCandidate, RecordList } from './records/index.ts';
export { findCandidates, findRecords, findRecordsTogether } from './records/index.ts';
export { type Extraction, type ExtractOptions, extract, type PageOutcome } from './harvest/extract.ts';
