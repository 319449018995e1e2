import { writeAtomically } from '../atomic.ts';
import { createNulReplacer } from '../nul.ts';
import { type Column, doubtNotices, rowsChanged, surveyTable } from '../survey.ts';
import type { Table, WrittenTable } from '../table.ts';
import { layOutSheet, type SheetLayout, type WorkbookState } from './cells.ts';
import { fixedParts, SHEET_END, Style, sheetPath, sheetStart } from './parts.ts';
import { type Piece, zip } from './zip.ts';

/** Excel's 1,048,576 rows, less the header. */
const ROWS_PER_SHEET = 1_048_575;

/** A table with its place in the workbook: one sheet, or several if it has too many rows. */
interface Section {
  title: string;
  table: Table;
  layout: SheetLayout;
  rowCount: number;
  rowsPerSheet: number;
}

function sheetNamesOf({ title, rowCount, rowsPerSheet }: Section): string[] {
  const length = Math.max(1, Math.ceil(rowCount / rowsPerSheet));
  return Array.from({ length }, (_, index) => (index === 0 ? title : `${title} ${index + 1}`));
}

async function* sheetPieces(
  { table, layout, rowCount, rowsPerSheet }: Section,
  firstSheet: number,
): AsyncGenerator<Piece> {
  const start = sheetStart(layout.widths) + layout.header;
  let sheet = firstSheet;
  let written = 0;
  let xml = start;
  for await (const batch of table.rows()) {
    for (const row of batch) {
      if (written > 0 && written % rowsPerSheet === 0) {
        yield [sheetPath(sheet++), xml + SHEET_END];
        xml = start;
      }
      xml += layout.row(row, (written++ % rowsPerSheet) + 2);
    }
    yield [sheetPath(sheet), xml];
    xml = '';
  }
  if (written !== rowCount) throw rowsChanged();
  yield [sheetPath(sheet), xml + SHEET_END];
}

async function* workbookPieces(sections: Section[], numberFormats: string[]): AsyncGenerator<Piece> {
  yield* fixedParts(sections.flatMap(sheetNamesOf), numberFormats);
  let firstSheet = 0;
  for (const section of sections) {
    yield* sheetPieces(section, firstSheet);
    firstSheet += sheetNamesOf(section).length;
  }
}

async function notesSection(notes: [string, string][], workbook: WorkbookState): Promise<Section> {
  const table = { columns: ['Item', 'Detail'], rows: () => [notes.map(([Item, Detail]) => ({ Item, Detail }))] };
  const { columns, rowCount } = await surveyTable(table);
  const asText = columns.map((column): Column => ({ ...column, type: { kind: 'text' } }));
  const layout = layOutSheet(asText, Style.wrapped, workbook);
  return { title: 'Methods', table, layout, rowCount, rowsPerSheet: ROWS_PER_SHEET };
}

/** Writes a workbook with the sheet Records and, if there are notes, the sheet Methods, one batch at a time. */
export async function writeXlsx(path: string, table: Table, rowsPerSheet = ROWS_PER_SHEET): Promise<WrittenTable> {
  const { columns, rowCount } = await surveyTable(table);
  const workbook: WorkbookState = { numberFormats: [], nuls: createNulReplacer() };
  const layout = layOutSheet(columns, Style.text, workbook);
  const records: Section = { title: 'Records', table, layout, rowCount, rowsPerSheet };
  const sections = table.notes?.length ? [records, await notesSection(table.notes, workbook)] : [records];
  await writeAtomically(path, zip(workbookPieces(sections, workbook.numberFormats)));

  const sheets = sheetNamesOf(records).length;
  const split = `A sheet holds ${rowsPerSheet.toLocaleString('en')} rows, so the table is split over ${sheets} sheets.`;
  const notices = [...doubtNotices(columns), ...layout.notices, ...workbook.nuls.notices()];
  return { rows: rowCount, notices: sheets > 1 ? [split, ...notices] : notices };
}
