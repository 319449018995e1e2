import { writeAtomically } from './atomic.ts';
import type { Table, WrittenTable } from './table.ts';
import { createTextEncoder, type TextFormat } from './text-formats.ts';

/** Without it, Excel reads UTF-8 in the machine's legacy code page and garbles every accent. */
const BYTE_ORDER_MARK = '\ufeff';

/** Writes CSV, TSV, JSON or JSON Lines, one batch at a time. */
export async function writeText(path: string, table: Table, format: TextFormat): Promise<WrittenTable> {
  const encoder = createTextEncoder(format, table.columns, '\r\n');
  const forSpreadsheets = (format === 'csv' || format === 'tsv') && table.columns.length > 0;
  let rows = 0;
  async function* pieces(): AsyncGenerator<string> {
    yield (forSpreadsheets ? BYTE_ORDER_MARK : '') + encoder.head;
    for await (const batch of table.rows()) {
      rows += batch.length;
      yield encoder.encode(batch);
    }
    yield encoder.tail;
  }
  await writeAtomically(path, pieces());
  return { rows, notices: [] };
}
