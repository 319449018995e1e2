export { checkWritable, writeAtomically } from './atomic.ts';
export { type Format, formatOf } from './format.ts';
export type { InputTable } from './read/grid.ts';
export { readTable } from './read/read.ts';
export { type Table, type WrittenTable } from './table.ts';
export { createTextEncoder, type TextFormat } from './text-formats.ts';
export { type ArchivedPage, writeWarc } from './warc.ts';
export { checkTable, writeTable } from './write.ts';
