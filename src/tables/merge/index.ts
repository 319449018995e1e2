export { combine, type MergePart } from './combine.ts';
export { matcherOf, type SourceColumn, wordsOfHeader } from './column.ts';
export { isSameWord } from './evidence.ts';
export { describeTable } from './describe.ts';
export {
  type ColumnMap,
  checkMapFile,
  fixedNames,
  linesFor,
  type MappedColumn,
  mapOf,
  mappingOf,
  type Placement,
  readMap,
  strangersIn,
  writeMap,
} from './map.ts';
export { mergeColumns } from './match.ts';
