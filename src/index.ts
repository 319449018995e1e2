// Shared types and errors
export type { Coverage, Gap } from './core/coverage.ts';
export { DredgeError, InputError, Interruption, LimitError, Status } from './core/errors.ts';
export type { Choice, Field, Query, Setting } from './core/query.ts';
export type { OutputRow, Row, Sighting, Value } from './core/row.ts';

// Harvests and their stores
export type { Definition } from './harvest/definition.ts';
export {
  discardHeldRun,
  explainHarvest,
  exportHarvest,
  harvest,
  harvestRows,
  IncompleteError,
  listHarvests,
  listRuns,
  nameHarvest,
  openHarvest,
  previewMerge,
  pruneHarvest,
  readLog,
  readRecipe,
  verifyHarvest,
} from './harvest/library.ts';
export type { ChangesOptions } from './harvest/history/changes.ts';
export type { PruneOptions, RunSummary } from './harvest/history/runs.ts';
export type { MatchOptions, MergeOptions, MergeResult } from './harvest/merge/merge.ts';
export {
  describeMapping,
  describeMerge,
  describeSource,
  type MergeReport,
  type SourceReport,
} from './harvest/merge/report.ts';
export type { MergeInput } from './harvest/merge/sources.ts';
export type { MappedColumn, Placement } from './tables/merge/index.ts';
export type { HarvestOptions, HarvestSettings } from './harvest/options.ts';
export type { ExportOptions } from './harvest/output/export.ts';
export type { StoredTable } from './harvest/output/rows.ts';
export type {
  ChangeCounts,
  ColumnChanges,
  CostEstimate,
  Explained,
  HarvestResult,
  Progress,
  QueryAccount,
  Report,
} from './harvest/report.ts';
export type { Explanation } from './harvest/stored/explain.ts';
export type { LoggedRequest, LogOptions } from './harvest/stored/log.ts';
export type { HarvestSummary, PlacedRecord, StoredHarvest } from './harvest/stored/stored.ts';
export type { Verification, VerifyOptions } from './harvest/stored/verify.ts';
export type { SearchRow } from './coverage/index.ts';
export type { SliceView } from './plan/contract.ts';
export { type LoginOptions, login } from './sources/login.ts';

// Finding a site's databases
export type { DatabaseKind, FoundDatabase } from './harvest/find/databases.ts';
export type { FindOptions, FindResult } from './harvest/find/find.ts';
export { HomePageError } from './harvest/find/home-page-error.ts';
export type { Download } from './harvest/find/links.ts';
export { exportLinksOf, isHomePage } from './harvest/find/survey.ts';
export { find } from './harvest/library.ts';

// Single pages
export { type Extraction, type ExtractOptions, extract, type PageOutcome } from './harvest/pages/extract.ts';
export {
  type InspectedForm,
  type InspectedList,
  type Inspection,
  type InspectOptions,
  inspect,
  inspectPage,
} from './harvest/pages/inspect.ts';
export { decodePage, type Page, pageFromText } from './html/page.ts';
export type { Extent } from './html/tree.ts';
export type { Evidence, ListCandidate, RecordList } from './extract/index.ts';
export { findCandidates, findRecords, findRecordsTogether } from './extract/index.ts';

// Wrappers
export { type LearnedFromFiles, type LearnFilesOptions, learn } from './harvest/pages/learn.ts';
export { readWrapperFile, writeWrapperFile, formatWrapper, parseWrapper } from './harvest/pages/wrapper-file.ts';
export type { ExampleRow, Learned, LearnOptions, TeachingPage, Wrapper } from './extract/index.ts';
export type { WrapperReader } from './harvest/pages/wrapper-reader.ts';
export { describeWrapper, learnWrapper } from './extract/index.ts';
export { createWrapperReader } from './harvest/pages/wrapper-reader.ts';

// Many sites, table files, testbeds and the demo
export { type Demo, startDemo } from './demo/index.ts';
export * from './fleet/index.ts';
export * from './tables/index.ts';
export type { RecordedSite, RecordOptions, ScoreOptions, TestbedMeasures, TestbedScore } from './testbed/index.ts';
export { recordTestbed, scoreTestbed, TESTBED_MEASURES } from './testbed/index.ts';
