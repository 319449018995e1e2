import { collapse } from '../html/text.ts';
import type { Element } from '../html/tree.ts';

/** One block of the text around the records. */
export interface Line {
  text: string;
  start: number;
  /** What holds its own words: those outside links, buttons and labels. Without any, it is a menu item or a facet. */
  holders: Element[];
  /** The first of the holders, or else what holds its first text. */
  element: Element;
}

export interface LineWriter {
  readonly lines: Line[];
  write(text: string, element: Element, start: number, isOperable: boolean): void;
  /** Marks a gap in the line that no number or phrase runs across. */
  interrupt(): void;
  endLine(): void;
}

const BREAK = ' | ';

/** Gathers stretches of text into lines. */
export function createLineWriter(): LineWriter {
  const lines: Line[] = [];
  let line: Line | null = null;
  let standsApart = false;
  return {
    lines,
    write(text, element, start, isOperable) {
      const trimmed = text.trim();
      if (trimmed === '') {
        if (line) line.text += ' ';
        return;
      }
      line ??= { text: '', start, holders: [], element };
      // Numbers in two elements are two numbers, though "50" and "500" would read as fifty thousand five hundred.
      // Nor does a link's caption say anything of the number after it.
      if (standsApart && /^\d/.test(trimmed)) line.text += BREAK;
      line.text += text;
      standsApart = /\d/.test(trimmed.slice(-1)) || (isOperable && element.tagName === 'a');
      if (!isOperable && /[\p{L}\p{N}]/u.test(trimmed) && line.holders.push(element) === 1) line.element = element;
    },
    interrupt() {
      if (line) line.text += BREAK;
      standsApart = false;
    },
    endLine() {
      if (line) lines.push({ ...line, text: collapse(line.text).replace(/ \|$/, '') });
      line = null;
      standsApart = false;
    },
  };
}
