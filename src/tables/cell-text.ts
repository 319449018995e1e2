/** How a cell is spelled in a format that cannot hold it as it is. */
import { parseMoney, parseNumber } from '../core/values/index.ts';
import type { Cell } from './table.ts';

/** A cell as one text, for formats that have no lists. Several values are a JSON array, which loses nothing. */
export function flatten(cell: Exclude<Cell, null>): string {
  if (!Array.isArray(cell)) return String(cell);
  return cell.length > 1 ? JSON.stringify(cell) : (cell[0] ?? '');
}

/** Undoes `flatten`. */
export function unflatten(text: string): string | string[] {
  if (!/^\[\s*"/.test(text)) return text;
  try {
    const items = JSON.parse(text) as unknown[];
    return items.length > 1 && items.every((item) => typeof item === 'string') ? items : text;
  } catch {
    return text;
  }
}

// Apostrophes in front count too, so that a text that already looks guarded comes back as it was.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const FIGURE_OR_DASHES = /^[+-][.,]?\d[\d.,]*(?:e[+-]?\d+)?$|^-+$/i;
/** `-R$5` and `-USD5` are amounts, but a spreadsheet takes them for the cells R5 and USD5. */
const CELL_REFERENCE = /[a-z]\$?\d/i;

function isHarmless(text: string): boolean {
  if (FIGURE_OR_DASHES.test(text)) return true;
  if (!/^[+-]/.test(text) || CELL_REFERENCE.test(text)) return false;
  const size = text.slice(1);
  return (
    parseMoney(size) !== null ||
    (text.startsWith('-') && parseNumber(text) !== null) ||
    (/[%‰]$/.test(size) && parseNumber(size.slice(0, -1)) !== null)
  );
}

/** Puts an apostrophe before a text that a spreadsheet would run as a formula. Figures and dashes are none. */
export function guardFormula(text: string): string {
  return FORMULA.test(text) && !isHarmless(text) ? `'${text}` : text;
}

/** Undoes `guardFormula`. */
export function unguardFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

/** Replaces the NUL characters that a format cannot hold, and counts them. */
export interface NulReplacer {
  replace(text: string): string;
  notices(): string[];
}

/** Unicode's visible symbol for NUL. */
const SYMBOL = '␀';

export function createNulReplacer(): NulReplacer {
  let count = 0;
  return {
    replace(text) {
      if (!text.includes('\0')) return text;
      const pieces = text.split('\0');
      count += pieces.length - 1;
      return pieces.join(SYMBOL);
    },
    notices() {
      const characters = count === 1 ? '1 NUL character was' : `${count} NUL characters were`;
      return count > 0 ? [`${characters} replaced by ${SYMBOL}. JSON and Parquet keep them.`] : [];
    },
  };
}
