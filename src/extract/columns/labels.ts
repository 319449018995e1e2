import { countsOf, groupBy } from '../../core/collections.ts';
import { closest, type Element, parentElement } from '../../html/tree.ts';
import { isBlank, type RecordField, ScopePrefix, textOfField } from './field.ts';
import { findIconLabels } from './icons.ts';

/** Up to four words. The colon after them has a space after it, or it would belong to a time or an address. */
const WORDS = String.raw`\p{L}[\p{L}\p{M}\p{N}.#/()'’&-]{0,24}(?: [\p{L}\p{M}.#/()'’&-]{1,20}){0,3}`;
const COLON = ' ?(?::(?: |$)|： ?)';
const LEADING_LABEL = new RegExp(`^(${WORDS})${COLON}`, 'u');
const INNER_LABEL = new RegExp(`(?:[,;|]| -) (?=${WORDS}${COLON})`, 'u');
/** Longer, or with other signs: "Fee in €, per year:". The start of a sentence looks the same. */
const LOOSE_LABEL = new RegExp(String.raw`^(?=[\p{L}№])([^:：]{1,60}?)${COLON}`, 'u');
const CAPTION_LENGTH = 40;
/** Texts in one style are labels when each is used this often on average; names and headwords are used once. */
const LEAST_REUSE = 2;
/** A rare "Word: text" is labelled only in a style of which this share is. */
const LABELLED_SHARE = 0.8;

interface Labelled {
  label: string;
  /** What follows the label in the same text. */
  rest: string;
  /** It is a label only if it recurs, among others. */
  isLoose?: boolean;
}

function labelOf(field: RecordField): Labelled | null {
  // The value of a table's cell is all its own.
  if (field.line < 0 || field.kind !== 'text' || field.link || field.texts.length !== 1) return null;
  const text = textOfField(field);
  const match = /[:：]/.test(text) ? LEADING_LABEL.exec(text) : null;
  if (match?.[1]) return { label: match[1], rest: text.slice(match[0].length) };
  const loose = /[:：]/.test(text) ? LOOSE_LABEL.exec(text) : null;
  if (loose?.[1])
    return { label: loose[1], rest: text.slice(loose[0].length), isLoose: !field.captioning || loose[0] !== text };
  return field.captioning && text.length <= CAPTION_LENGTH && /^[\p{L}№]/u.test(text)
    ? { label: text, rest: '' }
    : null;
}

function plainLabelOf(field: RecordField): Labelled | null {
  const found = labelOf(field);
  return found?.isLoose ? null : found;
}

/** The first of a cell's lines that starts with a label, where two or more do. */
export function firstLabelled(lines: RecordField[][]): RecordField | undefined {
  const starts = lines.flatMap(([field]) =>
    field && plainLabelOf(field) && /[:：]/.test(textOfField(field)) ? field : [],
  );
  return new Set(starts.map((field) => labelOf(field)?.label)).size > 1 ? starts[0] : undefined;
}

/** Cuts "Size: 2, Weight: 5" before each of its labels. */
function cutAtLabels(field: RecordField): RecordField[] {
  if (!plainLabelOf(field)?.rest || !INNER_LABEL.test(textOfField(field))) return [field];
  return textOfField(field)
    .split(INNER_LABEL)
    .map((piece) => ({ ...field, texts: [piece] }));
}

/** What these records use as labels: texts and icons. */
export function findLabels(records: RecordField[][], isEcho: (text: string) => boolean): string[] {
  return [...findTextLabels(records, isEcho), ...findIconLabels(records)];
}

/** The texts that these records use as labels, as opposed to values that happen to hold a colon. */
function findTextLabels(records: RecordField[][], isEcho: (text: string) => boolean): string[] {
  const fields: RecordField[] = [];
  for (const record of records) for (const field of record) if (field.line >= 0) fields.push(field);
  const all: (Labelled & Pick<RecordField, 'style' | 'path'>)[] = [];
  for (const field of fields.filter(labelOf).flatMap(cutAtLabels)) {
    const found = labelOf(field);
    if (!found || (found.rest && (field.heading || isEcho(found.label)))) continue;
    all.push({ ...found, style: field.style, path: field.path });
  }
  const counts = countsOf(all.map(({ label }) => label));
  const isCommon = (count: number): boolean => count >= Math.max(2, records.length / 2);
  const uses = all.filter(({ label, rest, isLoose }) => !isLoose || (!rest && isCommon(counts.get(label) ?? 0)));
  if (uses.length === 0) return [];
  if (records.length === 1) return uses.filter(({ rest }) => !rest || uses.length > 1).map(({ label }) => label);
  const byStyle = groupBy(fields, ({ style }) => style);
  const labels = [...groupBy(uses, ({ style, rest }) => `${style} ${rest === ''}`).values()].flatMap((group) => {
    const byLabel = groupBy(group, ({ label }) => label);
    const areReused =
      group.length >= LEAST_REUSE * byLabel.size || [...byLabel.values()].some((own) => isCommon(own.length));
    const fillStyle = !group[0]?.rest || group.length >= LABELLED_SHARE * (byStyle.get(group[0].style)?.length ?? 0);
    return [...byLabel].filter(([, own]) => (areReused && fillStyle) || isCommon(own.length)).map(([label]) => label);
  });
  // A rare or a loose label is known by the others in the same tags, whatever their classes.
  const byPath = groupBy(fields, ({ path }) => path);
  const fellows = [...groupBy(all, ({ path }) => path)].flatMap(([path, group]) => {
    const own = group.filter(({ label, isLoose }) => !isLoose || (counts.get(label) ?? 0) >= LEAST_REUSE);
    const share = own.length / (byPath.get(path)?.length ?? 1);
    const sure = own.map(({ label }) => label).filter((label) => labels.includes(label));
    const isAmongLabels = sure.length * 2 >= own.length && new Set(sure).size > 1;
    return own.filter(({ rest }) => isAmongLabels && share >= (rest ? LABELLED_SHARE : 0.5));
  });
  return [...labels, ...fellows.map(({ label }) => label)];
}

/** Whether a field is one more item of the labelled value before it. */
function extendsValue(value: RecordField, next: RecordField): boolean {
  const isAlike =
    value.scope.startsWith(ScopePrefix.label) && value.repeatable && next.style === value.style && !next.action;
  return isAlike && (value.line === next.line || (value.link !== null && next.link !== null));
}

function knownLabelOf(field: RecordField, labels: ReadonlySet<string>): Labelled | null {
  const found = labelOf(field);
  return found && labels.has(found.label) ? found : null;
}

const sequelKey = (label: string, { style }: RecordField): string => `${style} ${label}`;

/** Each label with the style of what comes after its value, on another line. That is no value where the label has none. */
function findSequels(records: RecordField[][], labels: ReadonlySet<string>): Set<string> {
  const sequels = records.flatMap((record) =>
    record.flatMap((field, at) => {
      const found = knownLabelOf(field, labels);
      const value = found?.rest ? field : record[at + 1];
      if (!found || !value || (value !== field && knownLabelOf(value, labels))) return [];
      const next = record.slice(at + 1).find(({ line }) => line > value.line);
      const isUnlike = next && value.kind === 'text' && (value.line === field.line || next.style !== value.style);
      return isUnlike && !knownLabelOf(next, labels) ? sequelKey(found.label, next) : [];
    }),
  );
  return new Set(sequels);
}

function boxOf({ node, kind }: RecordField, boxes: Element[]): Element | null {
  const element = boxes.length > 0 && kind === 'text' && node && parentElement(node);
  return element ? closest(element, (outer) => boxes.includes(outer)) : null;
}

/** Whether a label is the last of several texts in a paragraph or list, so that the next field has nothing to do with it. */
function endsBlock({ node }: RecordField, before: RecordField | undefined, next: RecordField): boolean {
  const parent = node && parentElement(node);
  const holdsBoth = (outer: Element): boolean =>
    /^(?:p|div|li|td|dd|ul)$/.test(outer.tagName) && !!before && boxOf(before, [outer]) !== null;
  const block = parent && closest(parent, holdsBoth);
  return !!block && next.kind === 'text' && !boxOf(next, [block]);
}

function applyLabelsTo(record: RecordField[], labels: ReadonlySet<string>, sequels: Set<string>): RecordField[] {
  const isValueOf = (label: RecordField, text: string, field: RecordField): boolean => {
    if (field.scope !== label.scope) return false;
    if (field.line === label.line) return true;
    if (label.boxes?.length === 0 || sequels.has(sequelKey(text, field))) return false;
    const at = record.indexOf(label);
    const isPictured = record[at + 1]?.kind === 'image' && record[at + 1]?.line === label.line;
    if (label.boxes === null && (isPictured || endsBlock(label, record[at - 1], field))) return false;
    // A label that ends a line of its record's running text has no value; one with an element to itself has the next.
    return label.boxes !== null || field.style !== label.style || label.hints.length === 0;
  };
  const fields: RecordField[] = [];
  let waiting: { field: RecordField; label: string } | null = null;
  let boxes: Element[] = [];
  for (const field of record) {
    const found = knownLabelOf(field, labels);
    const last = fields.at(-1);
    if (waiting && !isValueOf(waiting.field, waiting.label, field)) waiting = null;
    if (found) {
      boxes = field.boxes ?? [];
      waiting = found.rest ? null : { field, label: found.label };
      if (found.rest) fields.push({ ...field, scope: ScopePrefix.label + found.label, texts: [found.rest] });
    } else if (waiting && field.kind !== 'image') {
      if (!isBlank(field)) fields.push({ ...field, scope: ScopePrefix.label + waiting.label });
      waiting = null;
    } else if (field.icon !== null && labels.has(field.icon) && field.scope === ScopePrefix.rest) {
      if (last?.kind === 'image' && last.line === field.line && !last.link) fields.pop();
      fields.push({ ...field, scope: ScopePrefix.label + field.icon });
      waiting = null;
    } else if (last && extendsValue(last, field)) {
      last.texts = [...last.texts, ...field.texts];
    } else if (
      last?.scope.startsWith(ScopePrefix.label) &&
      last.line !== field.line &&
      last.style === field.style &&
      boxOf(last, boxes) &&
      boxOf(field, boxes)
    ) {
      // As in a table's cell, the lines of one element are one text.
      const isItem = field.repeatable || boxOf(last, boxes) !== boxOf(field, boxes);
      const texts = [...last.texts, ...field.texts];
      last.texts = isItem ? texts : [texts.join(' ')];
    } else {
      fields.push(field);
    }
  }
  return fields;
}

/** Takes the labels out of some records, and puts the value that each stands before in that label's scope. */
export function applyLabels(records: RecordField[][], labels: ReadonlySet<string>): RecordField[][] {
  if (labels.size === 0) return records;
  const piecesOf = (field: RecordField): RecordField[] => {
    const pieces = cutAtLabels(field);
    return pieces.length > 1 && pieces.every((piece) => knownLabelOf(piece, labels)) ? pieces : [field];
  };
  const cut = records.map((record) => record.flatMap(piecesOf));
  const sequels = findSequels(cut, labels);
  return cut.map((record) => applyLabelsTo(record, labels, sequels));
}
