export { type ColumnType, convert, createColumnReader, type DateColumn, type NumberColumn } from './column.ts';
export { type DateOrder, type ParsedDate, parseDate } from './date.ts';
export { type Money, parseMoney } from './money.ts';
export { type DecimalMark, parseNumber } from './number.ts';
