/** The fixed parts of a workbook, as ECMA-376 (Office Open XML) lays them out. */

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
/** Lower numbers are taken by the built-in number formats. */
const FIRST_CUSTOM_FORMAT = 164;

/** The places of the styles in the workbook's list. One style for each number format follows them. */
export const Style = { header: 1, text: 2, wrapped: 3, firstFormat: 4 } as const;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
// What XML cannot hold or would alter is spelled `_x000D_`, so text that looks like that is escaped in turn.
const NEEDS_ESCAPE = /[&<>"\ufffe\uffff]|(?![\t\n\u007f-\u009f])\p{Cc}|_(?=x[\da-fA-F]{4}_)/gu;

export function escapeXml(text: string): string {
  return text.replace(NEEDS_ESCAPE, (character) => {
    return ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  });
}

export function sheetPath(index: number): string {
  return `xl/worksheets/sheet${index + 1}.xml`;
}

/** A sheet up to its first row. That row stays in view when the others scroll. */
export function sheetStart(widths: number[]): string {
  const pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const columns = widths.map(
    (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  return (
    `${DECLARATION}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>` +
    `<cols>${columns.join('')}</cols><sheetData>`
  );
}

export const SHEET_END = '</sheetData></worksheet>';

function styles(numberFormats: string[]): string {
  const formats = numberFormats.map(
    (code, index) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + index}" formatCode="${escapeXml(code)}"/>`,
  );
  // Format 49 is "Text": editing such a cell does not turn 007 into 7, nor =1+1 into a formula.
  const cellStyles = [
    '<xf numFmtId="0" fontId="0" xfId="0"/>',
    '<xf numFmtId="49" fontId="1" xfId="0" applyFont="1" applyNumberFormat="1"/>',
    '<xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1"/>',
    '<xf numFmtId="0" fontId="0" xfId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>',
    ...numberFormats.map(
      (_, index) => `<xf numFmtId="${FIRST_CUSTOM_FORMAT + index}" fontId="0" xfId="0" applyNumberFormat="1"/>`,
    ),
  ];
  const font = '<sz val="11"/><name val="Calibri"/>';
  return [
    `<styleSheet xmlns="${MAIN}">`,
    formats.length > 0 ? `<numFmts count="${formats.length}">${formats.join('')}</numFmts>` : '',
    `<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>`,
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${cellStyles.length}">${cellStyles.join('')}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
    '</styleSheet>',
  ].join('');
}

function relationships(targets: [type: string, path: string][]): string {
  const items = targets.map(
    ([type, path], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function contentTypes(sheetNames: string[]): string {
  const override = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${CONTENT_TYPE}.${type}+xml"/>`;
  return [
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    override('xl/workbook.xml', 'sheet.main'),
    override('xl/styles.xml', 'styles'),
    ...sheetNames.map((_, index) => override(sheetPath(index), 'worksheet')),
    '</Types>',
  ].join('');
}

function workbook(sheetNames: string[]): string {
  const sheets = sheetNames.map(
    (name, index) => `<sheet name="${escapeXml(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return (
    `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">` +
    `<bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`
  );
}

/** Every part of the workbook but its sheets, by path. */
export function fixedParts(sheetNames: string[], numberFormats: string[]): [path: string, xml: string][] {
  const sheets = sheetNames.map((_, index): [string, string] => ['worksheet', sheetPath(index).replace('xl/', '')]);
  return Object.entries({
    '[Content_Types].xml': contentTypes(sheetNames),
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': workbook(sheetNames),
    'xl/_rels/workbook.xml.rels': relationships([...sheets, ['styles', 'styles.xml']]),
    'xl/styles.xml': styles(numberFormats),
  }).map(([path, xml]) => [path, DECLARATION + xml]);
}
