import type { PageView } from '../../html/view.ts';
import type { Span } from '../spans/spans.ts';
import type { FieldNaming } from '../wrapper.ts';
import { selectorsOf, ownBoxes } from '../spans/boxes.ts';
import { stemsIn } from '../stems.ts';
import type { Sample } from './kind.ts';
import { markedHeaderOf, keyOfLabel } from './label.ts';

/** A longer text that ends in a colon is a sentence. */
const MAX_LABEL_LENGTH = 40;
const CLOSING_COLON = /[:：]\s*$/;

function labelBefore({ view: { chunks, text }, firstChunk, box }: Span): string | undefined {
  const chunk = chunks[firstChunk - 1];
  if (!chunk) return undefined;
  const { block } = chunk.box;
  const label = text.slice(chunk.from, chunk.to);
  const isTerm = block.tag === 'dt' || (block.tag === 'th' && block.parent === box.block.parent);
  return CLOSING_COLON.test(label) || (isTerm && block.tag !== box.block.tag) ? label : undefined;
}

function asLabel(text: string | undefined): string | undefined {
  return text && text.length <= MAX_LABEL_LENGTH && /\p{L}/u.test(text) ? keyOfLabel(text.trim()) : undefined;
}

/** The label that a value directly follows, in its own text or in the one before. */
export function directLabel({ span, start }: Sample): string | undefined {
  if (span.attribute) return undefined;
  const lead = span.text.slice(0, start);
  const colon = Math.max(lead.lastIndexOf(':'), lead.lastIndexOf('：'));
  return asLabel(colon > 0 ? lead.slice(lead.lastIndexOf('\n', colon) + 1, colon) : labelBefore(span));
}

/** What the page calls a value in words: its label, or else the header of its column. */
export function labelFor(sample: Sample): string | undefined {
  return directLabel(sample) ?? asLabel(markedHeaderOf(sample.span));
}

/** What the markup calls a value, where it has an element to itself. */
export function classesFor({ span }: Sample): string[] {
  return span.outer ? ownBoxes(span).flatMap(selectorsOf) : [];
}

/** Whether a sample has a field's label, or for a field without one, its class. */
export function bearsName({ labels, classes }: Pick<FieldNaming, 'labels' | 'classes'>, sample: Sample): boolean {
  if (labels.length > 0) return labels.includes(labelFor(sample) ?? '');
  return classes.length > 0 && classesFor(sample).some((name) => classes.includes(name));
}

/** Whether a page has one of some labels, alone or at the start of a text. */
export function showsLabel({ chunks, text }: PageView, labels: string[]): boolean {
  const leadOf = (from: number, to: number): string => text.slice(from, Math.min(to, from + MAX_LABEL_LENGTH));
  return (
    labels.length > 0 &&
    chunks.some(({ from, to }) => labels.includes(keyOfLabel(leadOf(from, to).split(/[:：]/)[0]?.trim() ?? '')))
  );
}

/** Whether the page calls a sample what it called some other value in the lessons. */
export function isNamedAsOther({ labels, classes, others }: FieldNaming, sample: Sample): boolean {
  if (others.length === 0) return false;
  const label = labels.length > 0 ? labelFor(sample) : undefined;
  if (label !== undefined && labels.includes(label)) return false;
  if (label !== undefined && others.includes(label)) return true;
  const own = classes.length > 0 ? classesFor(sample) : [];
  return !own.some((name) => classes.includes(name)) && own.some((name) => others.includes(name));
}

/** Whether a sample has a label that is not the field's, nor a form of it such as "Authors" for "Author". */
export function hasForeignLabel({ labels }: FieldNaming, sample: Sample): boolean {
  const label = labels.length > 0 ? directLabel(sample) : undefined;
  if (label === undefined || labels.includes(label)) return false;
  const stems = labels.flatMap(stemsIn);
  return !stemsIn(label).some((stem) => stems.includes(stem));
}

/** Whether the page still names the values around a field as it did, and names none as the field. */
export function isLeftOut({ labels, classes, others }: FieldNaming, view: PageView): boolean {
  if (labels.length > 0) return !showsLabel(view, labels) && showsLabel(view, others);
  const present = new Set(classes.length > 0 ? view.boxes.flatMap(selectorsOf) : []);
  return !classes.some((name) => present.has(name)) && others.some((name) => present.has(name));
}
