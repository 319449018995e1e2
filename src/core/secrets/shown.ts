/** Where a site shows a value to its readers: in something built like a record, elsewhere, or not at all. */
export type WhereShown = 'in a record' | 'elsewhere' | null;

/** Comments, elements whose content is not shown, and tags. Each may be left open. */
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|textarea|title)\b[\s\S]*?(?:<\/\1|$)[^>]*>?|<(\/?)([a-z][\w-]*)(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*>?/gi;
const LIST_ELEMENTS = new Set(['table', 'ul', 'ol', 'dl', 'article']);
const FRAME_ELEMENTS = new Set(['nav', 'header', 'footer']);
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]]/g;

/** So many like texts in like elements are a list, such as one of cards. */
const LIST_LENGTH = 3;

/** A piece of text that a reader sees. */
interface Piece {
  text: string;
  /** The element that it starts in, by tag and class. Empty for the page's frame, which holds no records. */
  element: string;
  /** It is in a table, a list or the like. */
  isInList: boolean;
}

function* piecesOfMarkup(source: string): Generator<Piece> {
  const open = { lists: 0, frames: 0 };
  let from = 0;
  let element = '';
  for (const { 0: tag, 2: slash = '', 3: given = '', index } of source.matchAll(MARKUP)) {
    yield { text: source.slice(from, index), element, isInList: open.lists > open.frames };
    from = index + tag.length;
    const [name, step] = [given.toLowerCase(), slash ? -1 : 1];
    if (LIST_ELEMENTS.has(name)) open.lists = Math.max(0, open.lists + step);
    if (FRAME_ELEMENTS.has(name)) open.frames = Math.max(0, open.frames + step);
    element = open.frames > 0 ? '' : `${slash}${name} ${/\sclass=["']?([\w-]+)/i.exec(tag)?.[1] ?? ''}`;
  }
  yield { text: source.slice(from), element, isInList: false };
}

/** A script shows the items of a list. What stands beside the list, such as a token, it keeps to itself. */
function* piecesOfJson(source: string): Generator<Piece> {
  let depth = 0;
  for (const [text] of source.matchAll(JSON_TOKEN)) {
    if (text.length === 1) depth += text === '[' ? 1 : -1;
    else if (depth > 0) yield { text, element: '', isInList: true };
  }
}

/** Whether other elements like a piece's hold a text like its own: with digits, and of about its length. */
function isOneOfMany({ text, element }: Piece, pieces: Piece[]): boolean {
  const isAlike = (other: Piece): boolean =>
    other.element === element && /\d/.test(other.text) && Math.abs(Math.log2(other.text.length / text.length)) < 1;
  return element !== '' && pieces.filter(isAlike).length >= LIST_LENGTH;
}

/**
 * Whether a page or JSON shows one of a value's spellings as text. It does not count as part of an address, or just
 * after its own name as a page for debugging prints it. This runs before the page is parsed, so it only scans.
 */
export function whereShown(source: string, name: string, spellings: string[]): WhereShown {
  const all = /^\s*[[{]/.test(source) ? piecesOfJson(source) : piecesOfMarkup(source);
  const pieces = [...all].filter(({ text }) => text.trim());
  let shown: WhereShown = null;
  for (const [at, piece] of pieces.entries()) {
    const spelling = spellings.find((one) => piece.text.includes(one));
    if (!spelling) continue;
    const lead = piece.text.slice(0, piece.text.indexOf(spelling)).slice(-300);
    if (/(?:=|%3D|\/\/\S*|^"\\?\/\S*)$/i.test(lead)) continue;
    shown = 'elsewhere';
    if (isLabel((pieces[at - 1]?.text ?? '') + lead, name)) continue;
    if (piece.isInList || isOneOfMany(piece, pieces)) return 'in a record';
  }
  return shown;
}

/** A name such as `PHPSESSID` or `auth_token`. One that is a plain word, such as `ticket`, may head a record's field. */
function isLabel(text: string, name: string): boolean {
  return !/^[A-Z]?[a-z]+$/.test(name) && text.slice(-name.length - 8).includes(name);
}
