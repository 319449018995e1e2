import { fileWriter, ParquetWriter } from 'hyparquet-writer';
import { DAY } from '../core/values/calendar.ts';
import { replaceFile } from './atomic.ts';
import { flatten } from './cell-text.ts';
import { type Column, currencyNotes, listValue, surveyTable, typedValue } from './survey.ts';
import { type Cell, type Table, uniqueNames, type WrittenTable } from './table.ts';

type SchemaElement = ConstructorParameters<typeof ParquetWriter>[0]['schema'][number];

/** A row group is held in memory, so it ends at this weight: its characters, and `CELL_WEIGHT` for each cell. */
const ROW_GROUP_WEIGHT = 6_000_000;
const CELL_WEIGHT = 32;
/** Each row group's description stays in memory to the end, so a wide and sparse table must not make many. */
const EMPTY_CELL_WEIGHT = 4;
const TEXT = { type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const;

/** A column's part of the schema, and how a cell becomes its value. */
interface Storage {
  element: Omit<SchemaElement, 'name'>;
  children?: SchemaElement[];
  encode(cell: Exclude<Cell, null>): unknown;
}

function storageOf(column: Column): Storage {
  const { kind, reading } = column;
  if (kind === 'text') return { element: TEXT, encode: flatten };
  if (kind === 'list') {
    const children: SchemaElement[] = [
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      { name: 'element', repetition_type: 'OPTIONAL', ...TEXT },
    ];
    return { element: { converted_type: 'LIST', num_children: 1 }, children, encode: listValue };
  }
  const typed = (element: Storage['element'], encode: (value: number) => unknown): Storage => ({
    element,
    encode(cell) {
      const found = typedValue(cell, column);
      return found && encode(found.value);
    },
  });
  if (kind === 'number')
    return reading.scale === 0 ? typed({ type: 'INT64' }, BigInt) : typed({ type: 'DOUBLE' }, Number);
  if (reading.clock === 'none') return typed({ type: 'INT32', converted_type: 'DATE' }, (instant) => instant / DAY);
  const timestamp = { type: 'TIMESTAMP', isAdjustedToUTC: reading.clock === 'utc', unit: 'MILLIS' } as const;
  return typed({ type: 'INT64', logical_type: timestamp }, BigInt);
}

interface Field extends Storage {
  column: Column;
  /** The name in the file. It differs from the column's only where that is repeated. */
  name: string;
  /** The values of the row group that is being gathered. */
  data: unknown[];
}

function schemaOf(fields: Field[]): SchemaElement[] {
  const elements = fields.flatMap(({ name, element, children = [] }): SchemaElement[] => [
    { name, repetition_type: 'OPTIONAL', ...element },
    ...children,
  ]);
  return [{ name: 'root', num_children: fields.length }, ...elements];
}

async function writeRowGroups(writer: ParquetWriter, table: Table, fields: Field[]): Promise<number> {
  let rows = 0;
  let weight = 0;
  const flush = async (): Promise<void> => {
    const columnData = fields.map(({ name, data, column }) => ({
      name,
      data: data.splice(0),
      // The least and greatest text are kept to the end, and with each the whole file that it was cut from.
      statistics: column.kind !== 'text' && column.kind !== 'list',
    }));
    await writer.write({ columnData, rowGroupSize: Infinity });
    weight = 0;
  };
  for await (const batch of table.rows()) {
    for (const row of batch) {
      for (const field of fields) {
        const cell = field.column.cellIn(row);
        field.data.push(cell === null ? null : field.encode(cell));
        weight += cell === null ? EMPTY_CELL_WEIGHT : CELL_WEIGHT + flatten(cell).length;
      }
      if (weight >= ROW_GROUP_WEIGHT) await flush();
    }
    rows += batch.length;
  }
  await flush();
  return rows;
}

/** Writes Parquet with typed columns, one row group at a time. The notes go in the file's metadata. */
export async function writeParquet(path: string, table: Table): Promise<WrittenTable> {
  const { columns, notices } = await surveyTable(table);
  const names = uniqueNames(columns.map(({ name }) => name));
  const fields = columns.map((column, index): Field => {
    return { ...storageOf(column), column, name: names[index] ?? column.name, data: [] };
  });
  const notes = [...(table.notes ?? []), ...currencyNotes(columns)];
  const kvMetadata = [{ key: 'dredge.notes', value: JSON.stringify(notes) }];
  let rows = 0;
  await replaceFile(path, async (temporary) => {
    const writer = new ParquetWriter({ writer: fileWriter(temporary), schema: schemaOf(fields), kvMetadata });
    rows = await writeRowGroups(writer, table, fields);
    await writer.finish();
  });
  return { rows, notices };
}
