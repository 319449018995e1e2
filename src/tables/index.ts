export { type ColumnType, formatColumnType, parseColumnType } from '../core/values/index.ts';
export { checkWritable, writeAtomically } from './atomic.ts';
export type { InputTable } from './read/grid.ts';
export { readTable } from './read/read.ts';
export { spellSetTypes } from './survey.ts';
export type { Table, WrittenTable } from './table.ts';
export { createTextEncoder, type TextFormat } from './text-formats.ts';
export { type ArchivedPage, writeWarc } from './warc.ts';
export { checkTable, type Format, formatOf, holdsChildren, isTyped, writeTable } from './write.ts';
