import { writeAtomically } from '../atomic.ts';
import { createNulReplacer } from '../cell-text.ts';
import { rowsChanged, surveyTable, withinChild } from '../survey.ts';
import { type Table, uniqueNames, type WrittenTable } from '../table.ts';
import { type ZipChunk, zip } from '../zip.ts';
import { layOutSheet, type SheetLayout, type WorkbookState } from './cells.ts';
import { fixedParts, SHEET_END, Style, sheetPath, sheetStart } from './parts.ts';

/** Excel's 1,048,576 rows, less the header. */
const ROWS_PER_SHEET = 1_048_575;

/** A table with its place in the workbook: one sheet, or several if it has too many rows. */
interface Section {
  title: string;
  table: Table;
  layout: SheetLayout;
  rowCount: number;
  rowsPerSheet: number;
  notices: string[];
}

function sheetNamesOf({ title, rowCount, rowsPerSheet }: Section): string[] {
  const length = Math.max(1, Math.ceil(rowCount / rowsPerSheet));
  return Array.from({ length }, (_, index) => (index === 0 ? title : `${title} ${index + 1}`));
}

async function* sheetPieces(
  { table, layout, rowCount, rowsPerSheet }: Section,
  firstSheet: number,
): AsyncGenerator<ZipChunk> {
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

async function* workbookPieces(sections: Section[], numberFormats: string[]): AsyncGenerator<ZipChunk> {
  yield* fixedParts(
    uniqueNames(sections.flatMap(sheetNamesOf), (name) => name.toLowerCase()),
    numberFormats,
  );
  let firstSheet = 0;
  for (const section of sections) {
    yield* sheetPieces(section, firstSheet);
    firstSheet += sheetNamesOf(section).length;
  }
}

/** A sheet's name has at most 31 characters, which leaves room for a number, and none of `\ / ? * [ ] : '`. */
function titleOf(name: string): string {
  const title = name
    .replace(/[\\/?*[\]:'\p{Cc}]/gu, '_')
    .slice(0, 24)
    .replace(/[\ud800-\udbff]$/, '');
  return /^(?:|methods|history)$/i.test(title) ? `${title}_list` : title;
}

function notesTable(notes: [string, string][]): Table {
  return {
    columns: ['Item', 'Detail'],
    types: { Item: { kind: 'text' }, Detail: { kind: 'text' } },
    rows: () => [notes.map(([Item, Detail]) => ({ Item, Detail }))],
  };
}

/** Writes a workbook, one batch at a time: the sheet Records, one for each child table, and Methods for any notes. */
export async function writeXlsx(path: string, table: Table, rowsPerSheet = ROWS_PER_SHEET): Promise<WrittenTable> {
  const workbook: WorkbookState = { numberFormats: [], nuls: createNulReplacer() };
  async function sectionOf(title: string, part: Table, style: number): Promise<Section> {
    const { columns, rowCount, notices } = await surveyTable(part);
    const layout = layOutSheet(columns, style, workbook);
    const sheets = Math.ceil(rowCount / rowsPerSheet);
    const split = `A sheet holds ${rowsPerSheet.toLocaleString('en')} rows, so the table is split over ${sheets} sheets.`;
    const all = [...(sheets > 1 ? [split] : []), ...notices, ...layout.notices];
    return { title, table: part, layout, rowCount, rowsPerSheet, notices: all };
  }

  const records = await sectionOf('Records', table, Style.text);
  const sections = [records];
  for (const [name, child] of table.children ?? []) {
    const section = await sectionOf(titleOf(name), child, Style.text);
    sections.push({ ...section, notices: withinChild(name, section.notices) });
  }
  if (table.notes?.length) sections.push(await sectionOf('Methods', notesTable(table.notes), Style.wrapped));
  await writeAtomically(
    path,
    zip(
      workbookPieces(sections, workbook.numberFormats),
      'The table is too large for XLSX. Write CSV or Parquet instead.',
    ),
  );
  return {
    rows: records.rowCount,
    notices: [...sections.flatMap(({ notices }) => notices), ...workbook.nuls.notices()],
  };
}
