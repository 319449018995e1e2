import { best, groupBy } from '../../core/collections.ts';
import { type CellsByColumn, headerOf, layOut, looseCells, spanCount } from '../lists/grid.ts';
import { spreadCells } from '../lists/spread.ts';
import { isDocument } from '../outline/documents.ts';
import {
  isEmpty,
  isHeaderRow,
  joinText,
  leavesIn,
  type Part,
  rowsOf,
  type Siblings,
  TEXT,
  textIn,
} from '../outline/part.ts';
import { reworded } from '../values/annotations.ts';
import { isAction, isActionCaption } from './actions.ts';
import { withAsidesOfCell } from './asides.ts';
import { type RecordField, plainField, ScopePrefix, textOfField, titleOfScope } from './field.ts';
import { type Cutter, fieldsOfParts } from './fields.ts';
import { firstLabelled } from './labels.ts';
import { seenAmong } from './markup.ts';
import { isTag } from './repeats.ts';
import { areStacked } from './segments.ts';
import { iconsIn } from './wordless.ts';

/** A row that has a cell in every column is sought among so many. */
const NEIGHBOURS = 8;

/** Gives the cells of rows by column, laying out each table section once. */
export function createCellFinder(): (row: Part) => CellsByColumn {
  const grid = new Map<Part, CellsByColumn>();
  return (row) => {
    if (row.tag !== 'tr') return looseCells(row);
    if (!grid.has(row)) for (const [other, cells] of layOut(row.parent?.children ?? [row])) grid.set(other, cells);
    return grid.get(row) ?? [];
  };
}

/** The commonest cells of all are one text, perhaps a link. They need no cutting. */
function simpleCell(leaves: Part[], scope: string): RecordField | null {
  const [leaf] = leaves;
  if (leaves.length > 1 || leaf?.tag !== TEXT) return null;
  const field = plainField(scope, [leaf.text]);
  field.link = leaf.link;
  field.action = isAction(leaf, leaf.text);
  return field;
}

/** The leaves of a cell without the buttons that follow its value. */
function withoutActions(leaves: Part[]): Part[] {
  const isButton = (leaf: Part): boolean => leaf.link !== null && isActionCaption(leaf.text);
  const lastValue = leaves.findLastIndex((leaf) => !isButton(leaf) && /[\p{L}\p{N}]/u.test(leaf.text));
  const followers = leaves.slice(lastValue + 1);
  const hasButtons = followers.some((leaf) => leaf.text && isButton(leaf) && leaf.link !== leaves[lastValue]?.link);
  return lastValue >= 0 && hasButtons ? leaves.slice(0, lastValue + 1) : leaves;
}

/** Whether the fields of a cell are the items of a list: all links or tags, or each on a line of its own. */
function isList(fields: RecordField[]): boolean {
  const areAlike =
    fields.length > 1 && fields.every(({ repeatable, style }) => repeatable && style === fields[0]?.style);
  return (
    areAlike &&
    (fields.every((field) => field.link || isTag(field)) ||
      new Set(fields.map(({ line }) => line)).size === fields.length)
  );
}

/** A cell that holds a table with a header has a field for each of its columns, with a value for each of its rows. */
function fieldsOfInnerTable({ outline }: Cutter, cell: Part, scope: string): RecordField[] | null {
  const tableIn = (part: Part): Part | undefined =>
    part.tag === 'table'
      ? part
      : part.children
          .filter(({ block }) => block)
          .map(tableIn)
          .find(Boolean);
  const table = tableIn(cell);
  const [top, ...rest] = table ? rowsOf(table).filter((row) => !isEmpty(row)) : [];
  const rows = rest.filter((row) => !isHeaderRow(row));
  const header = top && rows[0] && headerOf(outline, rows[0]);
  if (!table || !header || rows.some(({ children }) => children.length !== header.length)) return null;
  const around = joinText(leavesIn(outline, cell).filter(({ from }) => from < table.from || from >= table.to));
  const fields = header.map((title, column) => {
    const cells = rows.flatMap(({ children }) => children[column] ?? []);
    const own = `${ScopePrefix.header}${titleOfScope(scope)} ${title || column + 1}`.replace(': ', ':');
    const link = cells.flatMap((some) => leavesIn(outline, some)).find((leaf) => leaf.link)?.link ?? null;
    return { ...plainField(own, cells.every(isEmpty) ? [] : cells.map((some) => textIn(outline, some))), link };
  });
  return around ? [plainField(scope, [around]), ...fields] : fields;
}

/** A cell is one value. Only lines that the markup sets apart from its first, as a summary under a title, and labelled lines are others. */
function valuesOfCell(cutter: Cutter, record: Siblings, cell: Part, scope: string): RecordField[] {
  const all = reworded(cutter.annotations, leavesIn(cutter.outline, cell));
  if (all.length === 0) return [plainField(scope, iconsIn(cell))];
  const inner = cell.children[0]?.block ? fieldsOfInnerTable(cutter, cell, scope) : null;
  if (inner) return inner;
  const seen = all.length > 1 ? seenAmong(all, record) : [];
  const leaves = seen.length > 0 ? seen : all;
  // For narrow screens, some tables repeat the column's title in each cell.
  if (
    leaves.length > 1 &&
    leaves[0]?.text.replace(/:$/, '') === titleOfScope(scope) &&
    !leaves[0].link &&
    leaves[0].text
  ) {
    const value = leaves.slice(1);
    return [{ ...plainField(scope, [joinText(value)]), link: value.find(({ link }) => link)?.link ?? null }];
  }
  const simple = simpleCell(leaves, scope);
  if (simple) return [simple];
  const fields = fieldsOfParts(cutter, record, [cell], scope);
  const pictures = fields.filter(({ kind }) => kind !== 'text');
  const texts = fields.filter(({ kind }) => kind === 'text');
  const whole = joinText(leaves);
  if (texts.length === 0) return whole ? [plainField(scope, [whole]), ...pictures] : pictures;
  if (texts.every(({ action }) => action)) return [...texts, ...pictures];
  const words = leaves.filter(({ text }) => text);
  const stacked = words.findIndex((leaf, at) => at > 0 && areStacked(words[at - 1] ?? leaf, leaf));
  const below =
    stacked > 0
      ? texts.findIndex((field, at) => at > 0 && textOfField(field).startsWith(words[stacked]?.text ?? ''))
      : -1;
  const [firstLine = [], ...later] = groupBy(texts, ({ line }) => line).values();
  const isUnlike = ({ style, line }: RecordField): boolean =>
    line >= 0 && firstLine.every((field) => field.style !== style);
  const labelled = firstLabelled([firstLine, ...later]);
  if (labelled && labelled === texts[0]) return [...pictures, ...texts];
  const apart = later.find((line) => line[0] === labelled || line.every(isUnlike))?.[0];
  const end = Math.min(apart?.line ?? Infinity, below > 0 ? (words[stacked]?.from ?? 0) : Infinity);
  const own = texts.slice(0, Math.min(apart ? texts.indexOf(apart) : Infinity, below > 0 ? below : Infinity));
  const text = joinText(withoutActions(leaves.filter(({ from }) => from < end)));
  const value = plainField(scope, isList(own) ? own.map(textOfField) : [text]);
  const links = own.filter(({ link, action }) => link && !action);
  const file = texts.slice(0, own.length).find(({ link }) => isDocument(link));
  value.link = (file ?? best(links, (field) => textOfField(field).length))?.link ?? null;
  return [value, ...pictures, ...texts.slice(own.length)];
}

function fieldsOfCell(cutter: Cutter, record: Siblings, cell: Part, scope: string): RecordField[] {
  return withAsidesOfCell(cutter.annotations, record, cell, scope, valuesOfCell(cutter, record, cell, scope));
}

/** The scope of each column: its title or, without one, its number. */
export function scopesOf(header: string[]): string[] {
  const seen = new Map<string, number>();
  return header.map((title, column) => {
    if (!title) return `${ScopePrefix.cell}${column + 1}`;
    const count = (seen.get(title) ?? 0) + 1;
    seen.set(title, count);
    return `${ScopePrefix.header}${title}${count > 1 ? ` ${count}` : ''}`;
  });
}

/** A row's cells, with each that spans columns in the one of them where a neighbouring row has its only text. */
function inTheirColumns({ outline }: Cutter, row: Part, cellsOf: (row: Part) => CellsByColumn): CellsByColumn {
  const cells = cellsOf(row);
  if (row.tag !== 'tr' || cells.every(Boolean)) return cells;
  const full = row.parent?.children
    .slice(0, NEIGHBOURS)
    .find((other) => !isHeaderRow(other) && other.children.length === cells.length);
  const hasText = (cell: Part | undefined): boolean =>
    !!cell && leavesIn(outline, cell).some(({ tag }) => tag === TEXT);
  const placed: CellsByColumn = [];
  cells.forEach((cell, column) => {
    if (!cell) return;
    const spanned = full ? cellsOf(full).slice(column, column + spanCount(cell, 'colspan')) : [];
    placed[column + (spanned.filter(hasText).length === 1 ? spanned.findIndex(hasText) : 0)] = cell;
  });
  return placed;
}

/** The fields of a record whose first row has a cell for each column. `scopes` is empty where nothing heads them. */
export function fieldsOfRows(
  cutter: Cutter,
  record: Siblings,
  scopes: string[],
  cellsOf: (row: Part) => CellsByColumn,
): RecordField[] {
  const [row, ...further] = record[0].tag === 'tbody' ? record.flatMap(({ children }) => children) : record;
  const fields: RecordField[] = [];
  (row ? (spreadCells(cutter.outline, row) ?? inTheirColumns(cutter, row, cellsOf)) : []).forEach((cell, column) => {
    if (cell) fields.push(...fieldsOfCell(cutter, record, cell, scopes[column] ?? `${ScopePrefix.cell}${column + 1}`));
  });
  const plain = further.filter(({ children: [only, another] }) => {
    const inner = only && !another ? fieldsOfInnerTable(cutter, only, ScopePrefix.rest) : null;
    if (inner) fields.push(...inner);
    return !inner;
  });
  return plain.length > 0 ? [...fields, ...fieldsOfParts(cutter, record, plain)] : fields;
}

/** The fields of a record of several rows, each of whose cells has a title of its own. */
export function fieldsOfStack(cutter: Cutter, record: Siblings, scopes: string[]): RecordField[] {
  const cells = record.flatMap(({ children }) => children);
  return cells.flatMap((cell, at) => fieldsOfCell(cutter, record, cell, scopes[at] ?? `${ScopePrefix.cell}${at + 1}`));
}

/** The fields of a record whose rows each name one of the known columns and give its value, or null if it is no such record. */
export function fieldsOfSheet(cutter: Cutter, record: Siblings, scopes: string[]): RecordField[] | null {
  const fields: RecordField[] = [];
  for (const [label, value] of record.map(({ children }) => children)) {
    const scope = label && scopes.find((known) => titleOfScope(known) === textIn(cutter.outline, label));
    if (!scope || !value) return null;
    fields.push(...fieldsOfCell(cutter, record, value, scope));
  }
  return record.length > 1 ? fields : null;
}
