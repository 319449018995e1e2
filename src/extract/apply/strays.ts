import { mean, shareOf } from '../../core/statistics.ts';
import type { Box, PageView } from '../../html/view.ts';
import type { MarkedRow } from '../teach/marked.ts';
import type { FieldRule } from '../wrapper.ts';
import { commonBox, lineage, linkIn } from '../spans/boxes.ts';
import { resemblance } from '../drift.ts';

/** An element is of a record's size if it has between these shares of a typical record's texts. */
const SIZE = { least: 0.6, most: 2.5 };
/** A text this much like a field's known values could be one. */
const ALIKE = 0.7;
/** Elements hold records if at least this share of their number do, leaving room for separators and second rows. */
const MIN_TAKEN = 0.2;

/** The element of each record: the widest that holds no other record. A lone record's is its block. */
function elementsOf(rows: MarkedRow[], fields: FieldRule[]): Box[] {
  const cores = rows.flatMap((row) => {
    const [first, ...rest] = fields.flatMap(({ name }) => row.get(name) ?? []).map(({ span }) => span.box);
    return first ? rest.reduce(commonBox, first) : [];
  });
  return cores.flatMap((core, index) => {
    const depths = [cores[index - 1], cores[index + 1]].flatMap((other) => (other ? commonBox(core, other).depth : []));
    if (depths.length === 0) return core.block;
    return lineage(core).find(({ depth }) => depth === Math.max(...depths) + 1) ?? [];
  });
}

function couldBeRecord(view: PageView, box: Box, fields: FieldRule[]): boolean {
  const texts = view.chunks.slice(box.firstChunk, box.endChunk).map(({ from, to }) => view.text.slice(from, to));
  const isWholeText = ({ required, reading }: FieldRule): boolean =>
    required && !reading.attribute && !reading.after && !reading.before;
  const linked = fields.some(({ required, reading }) => required && reading.attribute === 'href');
  if (linked && linkIn(box) === undefined) return false;
  return fields.filter(isWholeText).every(({ known }) => texts.some((text) => resemblance(text, known) >= ALIKE));
}

/**
 * The elements among a list's records that gave no row, but are as large as a record and hold texts like its values.
 * They are how a list shows that only some of its records were redesigned.
 */
export function straysAmong(view: PageView, rows: MarkedRow[], allFields: FieldRule[]): Box[] {
  const fields = allFields.filter(({ shared }) => !shared);
  const elements = elementsOf(rows, fields);
  const size = mean(elements.map(({ firstChunk, endChunk }) => endChunk - firstChunk));
  // Records of one text cannot be told from any other text.
  if (size < 2) return [];
  const taken = new Set(elements);
  const lists = [...new Set(elements.map(({ parent }) => parent?.children ?? []))];
  const widths = new Set(elements.flatMap(({ tag, children }) => (tag === 'tr' ? children.length : [])));
  const isSparseRow = ({ tag, children, firstChunk, endChunk }: Box): boolean =>
    tag === 'tr' &&
    children.length > 1 &&
    widths.has(children.length) &&
    endChunk > firstChunk &&
    endChunk - firstChunk < size;
  const isStray = (box: Box): boolean => {
    const length = box.endChunk - box.firstChunk;
    if (taken.has(box) || box.hidden || box.children[0]?.tag === 'th') return false;
    const isOfSize = length >= Math.max(2, SIZE.least * size) && length <= SIZE.most * size;
    return (isOfSize || isSparseRow(box)) && couldBeRecord(view, box, fields);
  };
  return lists.flatMap((siblings) =>
    shareOf(siblings, (box) => taken.has(box)) < MIN_TAKEN ? [] : siblings.filter(isStray),
  );
}
