import { groupBy, mean, share } from '../collections.ts';
import type { FieldRule } from '../model.ts';
import { commonBox, lineage } from '../sheet/boxes.ts';
import type { Box, Sheet } from '../sheet/types.ts';
import type { MarkedRow } from '../learn/marked.ts';
import { resemblance } from './profile.ts';

/** An element is of a record's size if it has between these shares of a typical record's texts. */
const SIZE = { least: 0.6, most: 2.5 };
/** A text this much like a field's known values could be one. */
const ALIKE = 0.7;
/** Elements hold records if at least this share of their number do, leaving room for separators and second rows. */
const MIN_TAKEN = 0.2;

/** The element of each record: the widest that holds no other record. A lone record's is its block. */
function elementsOf(rows: MarkedRow[], fields: FieldRule[]): Box[] {
  const cores = rows.flatMap((row) => {
    const [first, ...rest] = fields.flatMap(({ name }) => row.get(name) ?? []).map(({ spot }) => spot.box);
    return first ? rest.reduce(commonBox, first) : [];
  });
  return cores.flatMap((core, index) => {
    const depths = [cores[index - 1], cores[index + 1]].flatMap((other) => (other ? commonBox(core, other).depth : []));
    return depths.length === 0
      ? core.block
      : (lineage(core).find(({ depth }) => depth === Math.max(...depths) + 1) ?? []);
  });
}

function couldBeRecord(sheet: Sheet, box: Box, fields: FieldRule[]): boolean {
  const texts = sheet.runs.slice(box.firstRun, box.endRun).map(({ from, to }) => sheet.text.slice(from, to));
  const isWholeText = ({ required, reading }: FieldRule): boolean =>
    required && !reading.attribute && !reading.after && !reading.before;
  return fields.filter(isWholeText).every(({ known }) => texts.some((text) => resemblance(text, known) >= ALIKE));
}

/**
 * The elements among a list's records that gave no row, but are as large as a record and hold texts like its values.
 * They are how a list shows that only some of its records were redesigned.
 */
export function straysAmong(sheet: Sheet, rows: MarkedRow[], allFields: FieldRule[]): Box[] {
  const fields = allFields.filter(({ shared }) => !shared);
  const elements = elementsOf(rows, fields);
  const size = mean(elements.map(({ firstRun, endRun }) => endRun - firstRun));
  // Records of one text cannot be told from any other text.
  if (size < 2) return [];
  const taken = new Set(elements);
  const lists = [...groupBy(elements, ({ parent }) => parent).keys()].flatMap((parent) =>
    parent ? [parent.children] : [],
  );
  return lists
    .filter((siblings) => share(siblings, (sibling) => taken.has(sibling)) >= MIN_TAKEN)
    .flat()
    .filter(
      (box) =>
        !taken.has(box) &&
        box.endRun - box.firstRun >= Math.max(2, SIZE.least * size) &&
        box.endRun - box.firstRun <= SIZE.most * size,
    )
    .filter((box) => !box.hidden && box.children[0]?.tag !== 'th' && couldBeRecord(sheet, box, fields));
}
