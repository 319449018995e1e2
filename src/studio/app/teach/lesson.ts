import { textsOf } from '../../../core/row.ts';
import type { Extent } from '../../../index.ts';
import type { PointedRecord, PointedValue, Teaching } from '../../../internal.ts';
import type { PageFacts } from '../../contract.ts';

const LINK_COLUMN = 'url';

/** What the user has taught so far, and where their next click goes. */
export interface Lesson extends Teaching {
  /** The example that is being worked on. */
  record: number;
  /** One past the last column for a new one. Null once the example is full: the next click then starts another. */
  column: number | null;
}

/** A value that the user clicked or selected. */
export interface Picked extends PointedValue {
  page: number;
  /** The address of the link that it is in. */
  link?: string;
  /** What the harvest already calls the column that holds it. */
  knownAs?: string;
}

export const EMPTY_LESSON: Lesson = { columns: [], records: [], record: 0, column: 0 };

export function startsIn({ within }: PointedValue, { start, end }: Extent): boolean {
  return within !== undefined && within.start >= start && within.start < end;
}

function isEmpty({ cells }: PointedRecord): boolean {
  return cells.every((cell) => cell.length === 0);
}

export function withCell(lesson: Lesson, column: number, cell: PointedValue[]): Lesson {
  const records = lesson.records.map((record, index) =>
    index === lesson.record ? { ...record, cells: record.cells.with(column, cell) } : record,
  );
  return { ...lesson, records };
}

function withColumn(lesson: Lesson, wanted = ''): Lesson {
  let name = wanted;
  for (let number = lesson.columns.length + 1; !name || lesson.columns.includes(name); number++)
    name = `column_${number}`;
  const records = lesson.records.map((record) => ({ ...record, cells: [...record.cells, []] }));
  return { ...lesson, columns: [...lesson.columns, name], records };
}

export function withoutColumn(lesson: Lesson, column: number): Lesson {
  const columns = lesson.columns.toSpliced(column, 1);
  const records = lesson.records.map((record) => ({ ...record, cells: record.cells.toSpliced(column, 1) }));
  return columns.length > 0 ? { ...lesson, columns, records, column: columns.length } : EMPTY_LESSON;
}

/** Starts another example. One that was left empty goes. */
export function withRecord(lesson: Lesson, page: number): Lesson {
  const kept = lesson.records.filter((record) => !isEmpty(record));
  return {
    ...lesson,
    records: [...kept, { page, cells: lesson.columns.map(() => []) }],
    record: kept.length,
    column: 0,
  };
}

export function withoutRecord(lesson: Lesson): Lesson {
  const records = lesson.records.toSpliced(lesson.record, 1);
  return records.length > 0 ? { ...lesson, records, record: records.length - 1, column: null } : EMPTY_LESSON;
}

/** A record keeps its main link, which is the best way to tell it from others. */
function withLink(lesson: Lesson, link: string): Lesson {
  const widened = lesson.columns.includes(LINK_COLUMN) ? lesson : withColumn(lesson, LINK_COLUMN);
  const column = widened.columns.indexOf(LINK_COLUMN);
  return widened.records[widened.record]?.cells[column]?.length ? widened : withCell(widened, column, [{ text: link }]);
}

/** Moves on to the next empty cell. After the last, the first example gains columns, and a later one is done. */
function advanced(lesson: Lesson, filled: number): Lesson {
  const next =
    lesson.records[lesson.record]?.cells.findIndex((cell, index) => index > filled && cell.length === 0) ?? -1;
  if (next >= 0) return { ...lesson, column: next };
  return { ...lesson, column: lesson.records.length === 1 ? lesson.columns.length : null };
}

export function withPick(before: Lesson, { page, link, knownAs, ...value }: Picked): Lesson {
  const goesOn = before.column !== null && before.records[before.record]?.page === page;
  let lesson = goesOn ? before : withRecord(before, page);
  const column = lesson.column ?? 0;
  if (column === lesson.columns.length) lesson = withColumn(lesson, knownAs);
  lesson = withCell(lesson, column, [link && lesson.columns[column] === LINK_COLUMN ? { text: link } : value]);
  return advanced(link ? withLink(lesson, link) : lesson, column);
}

/** Adds a further value to the cell whose values stand nearest to it: one more author, one more tag. */
export function withFurtherPick(lesson: Lesson, picked: Picked): Lesson {
  const { text, within, page } = picked;
  const record = lesson.records[lesson.record];
  if (record?.page !== page || isEmpty(record)) return withPick(lesson, picked);
  const distanceOf = (value: PointedValue): number =>
    Math.abs((value.within?.start ?? Infinity) - (within?.start ?? 0));
  const distances = record.cells.map((cell) => Math.min(...cell.map(distanceOf)));
  const column = distances.indexOf(Math.min(...distances));
  return withCell(lesson, column, [...(record.cells[column] ?? []), { text, within }]);
}

/** Takes a row that the wrapper found as an example, with the cursor on the cell that is wrong. */
export function withCorrection(
  lesson: Lesson,
  page: number,
  found: PageFacts['records'][number],
  column: number,
): Lesson {
  const within = { start: found.start, end: found.end };
  const isInside = (value: PointedValue): boolean => startsIn(value, within);
  const known = lesson.records.findIndex((record) => record.page === page && record.cells.flat().some(isInside));
  if (known >= 0) return { ...lesson, record: known, column };
  const values = new Map(Object.entries(found.values));
  const cells = lesson.columns.map((name) => textsOf(values.get(name.trim())).map((text) => ({ text, within })));
  const started = withRecord(lesson, page);
  return { ...started, records: started.records.with(started.record, { page, cells }), column };
}

/** What there is to learn from, or null while there is nothing. */
export function teachingOf({ columns, records }: Lesson): Teaching | null {
  const filled = records.filter((record) => !isEmpty(record));
  return filled.length > 0 ? { columns: columns.map((name) => name.trim()), records: filled } : null;
}
