import { groupBy } from '../../core/collections.ts';
import { type RecordField, ScopePrefix, textOfField } from './field.ts';
import { findIconLabels } from './icons.ts';

/** Up to four words. The colon after them has a space after it, or it would belong to a time or an address. */
const WORDS = String.raw`\p{L}[\p{L}\p{M}\p{N}.#/()'’&-]{0,24}(?: [\p{L}\p{M}.#/()'’&-]{1,20}){0,3}`;
const COLON = ' ?(?::(?: |$)|： ?)';
const LEADING_LABEL = new RegExp(`^(${WORDS})${COLON}`, 'u');
const INNER_LABEL = new RegExp(`(?:[,;|]| -) (?=${WORDS}${COLON})`, 'u');
const CAPTION_LENGTH = 40;
/** Texts in one style are labels when each is used this often on average; names and headwords are used once. */
const LEAST_REUSE = 2;
/** A rare "Word: text" is labelled only in a style of which this share is. */
const LABELLED_SHARE = 0.8;

interface Labelled {
  label: string;
  /** What follows the label in the same text. */
  rest: string;
}

function labelOf(field: RecordField): Labelled | null {
  // The value of a table's cell is all its own.
  if (field.line < 0 || field.kind !== 'text' || field.link || field.texts.length !== 1) return null;
  const text = textOfField(field);
  const match = /[:：]/.test(text) ? LEADING_LABEL.exec(text) : null;
  if (match?.[1]) return { label: match[1], rest: text.slice(match[0].length) };
  return field.captioning && text.length <= CAPTION_LENGTH && /^\p{L}/u.test(text) ? { label: text, rest: '' } : null;
}

/** The first of a cell's lines that starts with a label, where two or more do. */
export function firstLabelled(lines: RecordField[][]): RecordField | undefined {
  const starts = lines.flatMap(([field]) => (field && labelOf(field) && /[:：]/.test(textOfField(field)) ? field : []));
  return new Set(starts.map((field) => labelOf(field)?.label)).size > 1 ? starts[0] : undefined;
}

/** Cuts "Size: 2, Weight: 5" before each of its labels. */
function cutAtLabels(field: RecordField): RecordField[] {
  if (!labelOf(field)?.rest || !INNER_LABEL.test(textOfField(field))) return [field];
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
  const uses: (Labelled & { style: number })[] = [];
  for (const field of fields.filter(labelOf).flatMap(cutAtLabels)) {
    const found = labelOf(field);
    if (!found || (found.rest && (field.heading || isEcho(found.label)))) continue;
    uses.push({ label: found.label, rest: found.rest, style: field.style });
  }
  if (uses.length === 0) return [];
  if (records.length === 1) return uses.filter(({ rest }) => !rest || uses.length > 1).map(({ label }) => label);
  const byStyle = groupBy(fields, ({ style }) => style);
  const isCommon = (count: number): boolean => count >= Math.max(2, records.length / 2);
  return [...groupBy(uses, ({ style, rest }) => `${style} ${rest === ''}`).values()].flatMap((group) => {
    const byLabel = groupBy(group, ({ label }) => label);
    const areReused =
      group.length >= LEAST_REUSE * byLabel.size || [...byLabel.values()].some((own) => isCommon(own.length));
    const fillStyle = !group[0]?.rest || group.length >= LABELLED_SHARE * (byStyle.get(group[0].style)?.length ?? 0);
    return [...byLabel].filter(([, own]) => (areReused && fillStyle) || isCommon(own.length)).map(([label]) => label);
  });
}

/** Whether a field is one more item of the labelled value before it. */
function extendsValue(value: RecordField, next: RecordField): boolean {
  const isAlike =
    value.scope.startsWith(ScopePrefix.label) && value.repeatable && next.style === value.style && !next.action;
  return isAlike && (value.line === next.line || (value.link !== null && next.link !== null));
}

/** Takes the labels out of a record, and puts the value that each stands before in that label's scope. */
export function applyLabels(record: RecordField[], labels: ReadonlySet<string>): RecordField[] {
  if (labels.size === 0) return record;
  const known = (field: RecordField): Labelled | null => {
    const found = labelOf(field);
    return found && labels.has(found.label) ? found : null;
  };
  const pieces: RecordField[] = [];
  for (const field of record) {
    const cut = cutAtLabels(field);
    if (cut.length > 1 && cut.every(known)) pieces.push(...cut);
    else pieces.push(field);
  }
  const fields: RecordField[] = [];
  let waiting: RecordField | null = null;
  for (const field of pieces) {
    const found = known(field);
    const last = fields.at(-1);
    // A label that ends a line of its record's running text has no value; one with an element to itself has the next.
    const isOrphan =
      waiting && field.line !== waiting.line && field.style === waiting.style && waiting.hints.length > 0;
    if (found) {
      const labelled: RecordField = { ...field, scope: ScopePrefix.label + found.label, texts: [found.rest] };
      waiting = found.rest ? null : labelled;
      if (found.rest) fields.push(labelled);
    } else if (waiting && !isOrphan && field.kind !== 'image') {
      fields.push({ ...field, scope: waiting.scope });
      waiting = null;
    } else if (field.icon !== null && labels.has(field.icon) && field.scope === ScopePrefix.rest) {
      if (last?.kind === 'image' && last.line === field.line && !last.link) fields.pop();
      fields.push({ ...field, scope: ScopePrefix.label + field.icon });
      waiting = null;
    } else if (last && extendsValue(last, field)) {
      last.texts = [...last.texts, ...field.texts];
    } else {
      fields.push(field);
      if (isOrphan) waiting = null;
    }
  }
  return fields;
}
