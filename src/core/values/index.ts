export { type ColumnReading, createColumnReader, readValue } from './column.ts';
export {
  type ColumnType,
  convert,
  formatColumnType,
  isPlaceholder,
  parseColumnType,
  readAmount,
  readDate,
  spellAmount,
  spellDate,
} from './column-type.ts';
export { type DateOrder, type ParsedDate, parseDate } from './date.ts';
export { type DecimalMark, type Money, parseMoney, parseNumber } from './number.ts';
export {
  addToSketch,
  commonShare,
  overlapOf,
  type Profile,
  profileOf,
  type Sketch,
  type ValueKind,
} from './profile.ts';
