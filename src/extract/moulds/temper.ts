import { wholly } from '../../core/words/match.ts';
import { SUM } from '../../core/words/records.ts';
import { isActionCaption, isDestructive, isOpeningCaption } from '../columns/actions.ts';
import { contentOf } from '../columns/content.ts';

/** The lengths about which the reader cuts or joins a text differently: a label, a phrase, a piece, prose. */
const LENGTH_CLASSES = [16, 29, 48];
/** No word for a total is longer. */
const SUM_LENGTH = 20;

const HAS_CONTENT = /[\p{L}\p{N}\p{So}\p{Sc}]/u;
/** Outside a link, the reader may cut a text at a separator or after a label. */
const MAY_BE_CUT = / [|·•] |：|^(?:[^ :]+ ){0,4}[^ :]*:(?: |$)/;
const NO_ADDRESS = /^(?:#|javascript:|mailto:|tel:|data:|$)/i;
const isSum = wholly(SUM);

/** Where a text stands, as far as that decides how it is read. */
export interface Standing {
  isLinked: boolean;
  /** It was cut out of a longer text. */
  isPiece: boolean;
}

/** One sign for all capitals, one for other letters and one for digits. Punctuation stands for itself. */
function classOf(character: string): string {
  if (character >= '0' && character <= '9') return '0';
  if (character !== character.toLowerCase()) return 'A';
  return /\p{L}/u.test(character) ? 'a' : character;
}

/**
 * All that the layout reader asks about a text before it takes it as one value, as a short key: texts of one temper
 * are read alike. Null for a text that the reader might cut or drop, whatever it did with others.
 */
export function temperOfText(text: string, standing: Standing, isEcho: (text: string) => boolean): string | null {
  if (!HAS_CONTENT.test(text)) return null;
  if (!standing.isLinked) {
    if (MAY_BE_CUT.test(text) || (standing.isPiece && text.includes(': '))) return null;
    if (text.length <= SUM_LENGTH && isSum.test(text)) return null;
  }
  const length = LENGTH_CLASSES.findIndex((most) => text.length <= most);
  const isAction = standing.isLinked && (isActionCaption(text) || isOpeningCaption(text));
  const edges = classOf(text.charAt(0)) + classOf(text.charAt(text.length - 1));
  return `${contentOf(text)}${length}${edges}${isAction ? ' action' : ''}${isEcho(text) ? ' echo' : ''}`;
}

/** Whether the reader gives a link or an image with this address as it is. */
export function isPlainAddress(href: string): boolean {
  return !NO_ADDRESS.test(href) && !isDestructive(href);
}
