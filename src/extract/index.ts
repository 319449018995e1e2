export {
  applyTemplate,
  checkWrapperRows,
  columnsOf,
  jsonListOf,
  learnBackground,
  learnTemplate,
  markupNamesOf,
  noticeOfUntaught,
  renameColumns,
  withJsonList,
  withTaughtValues,
} from './apply/template.ts';
export { applyWrapper, pageForRules } from './apply/wrapper.ts';
export type { RecordList } from './columns/tabulate.ts';
export { isActionCaption } from './columns/actions.ts';
export { freeName, toName } from './columns/names.ts';
export { childTablesOf, startDetailTemplate } from './details/rule.ts';
export { type Evidence, findCandidates, findRecords, findRecordsTogether, type ListCandidate } from './find.ts';
export { type JsonList, rankJsonLists } from './json/list.ts';
export { parseDelimited, separatorsBefore } from './json/delimited.ts';
export { isJson } from './json/payload.ts';
export { matchColumns, namesAfter } from './match-columns.ts';
export { stemsIn } from './stems.ts';
export { wrapperFrom } from './teach/from-discovery.ts';
export { type ExampleRow, LIMITS, pageHolding, type TeachingPage } from './teach/lessons.ts';
export { currentWrapper, type Learned, type LearnOptions, learnWrapper } from './teach/teach.ts';
export type { Applied, Fit, LearnedTemplate, PageRows, DetailTab, TaughtColumns, Template } from './template.ts';
export { EMPTY_TEMPLATE, unlistedConstantsIn, unplacedIn, withWrapper } from './template.ts';
export { describeWrapper } from './teach/describe.ts';
export { unknownTraitIn } from './cues/traits.ts';
export { type Course, type Example, REVISION, type Wrapper } from './wrapper.ts';
export { opensOwnText } from './values/pointed.ts';
export { createNamedReader } from './details/named.ts';
export { restorePage, abridgedSource } from './teach/snapshot.ts';
