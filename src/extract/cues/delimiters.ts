import { marksOf } from '../../html/view.ts';
import type { Span } from '../spans/spans.ts';
import type { Kind, Sample } from './kind.ts';
import { keyOfLabel } from './label.ts';

/** Of the text that is cut from a value, only the nearest and the outermost word are likely to be template. */
const CUT_SAMPLE = 30;

// Each side gives a short delimiter that lasts, and one of three tags that tells more. Tags inside a span's own
// element are left out, since highlighting comes and goes.
function tagsBefore({ view, open, box, outer, attribute }: Span): string[] {
  const marks = marksOf(view);
  const edge = outer && !attribute ? box.open : open - 1;
  return [marks[edge] ?? '', `${marks[edge - 2] ?? ''} ${marks[edge - 1] ?? ''} ${marks[edge] ?? ''}`];
}

function tagsAfter({ view, close, box, outer, attribute }: Span): string[] {
  const marks = marksOf(view);
  const edge = outer && !attribute ? box.close : close + 1;
  return [marks[edge] ?? '', `${marks[edge] ?? ''} ${marks[edge + 1] ?? ''} ${marks[edge + 2] ?? ''}`];
}

function outerWords(text: string): string[] {
  const words = keyOfLabel(text.trim()).split(/\s/);
  return [words[0] ?? '', words.at(-1) ?? ''].filter(Boolean);
}

function textBefore({ text }: Span, { start }: Sample): string[] {
  return outerWords(text.slice(Math.max(0, start - CUT_SAMPLE), start));
}

function textAfter({ text }: Span, { end }: Sample): string[] {
  return outerWords(text.slice(end, end + CUT_SAMPLE));
}

/** The tags and characters directly left and right of a value. */
export const DELIMITER_KINDS: Kind[] = [
  { name: 'left', cue: 'delimiters', trust: 0.6, unconfirmed: 0.8, ordinal: true, ask: tagsBefore },
  { name: 'right', cue: 'delimiters', trust: 0.6, unconfirmed: 0.8, ordinal: true, ask: tagsAfter },
  { name: 'prefix', cue: 'delimiters', visible: true, trust: 1.5, unconfirmed: 0.6, ofValue: true, ask: textBefore },
  { name: 'suffix', cue: 'delimiters', visible: true, trust: 1.2, unconfirmed: 0.6, ofValue: true, ask: textAfter },
];
