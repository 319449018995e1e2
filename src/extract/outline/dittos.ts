import { anyOf } from '../../core/words/match.ts';
import { DITTO } from '../../core/words/records.ts';

const DITTO_MARK = new RegExp(
  `^[-–— ]*(?:(?:[〃"“”„″]|''|’’|,,|(?<=[-–—])(?://|»)) ?)+[-–— ]*$|^${anyOf(DITTO)}\\.?$`,
  'iu',
);
const LONGEST_MARK = 14;

/** Whether a text stands for the value above it. */
export function isDitto(text: string): boolean {
  return text.length <= LONGEST_MARK && DITTO_MARK.test(text);
}
