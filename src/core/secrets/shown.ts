/** Where a site shows a value to its readers: in something built like a record, elsewhere, or not at all. */
export type Shown = 'in a record' | 'elsewhere' | null;

/** Comments, elements whose content is not shown, and tags. Each may be left open. */
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|textarea|title)\b[\s\S]*?(?:<\/\1|$)[^>]*>?|<(\/?)([a-z][\w-]*)(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*>?/gi;
const RECORD_ELEMENTS = new Set(['table', 'ul', 'ol', 'dl', 'article']);
const FRAME_ELEMENTS = new Set(['nav', 'header', 'footer']);
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]]/g;

/** A piece of text that a reader sees, and whether it may be a record's. */
type Piece = [text: string, isInRecord: boolean];

function* piecesOfMarkup(source: string): Generator<Piece> {
  const open = { records: 0, frames: 0 };
  let from = 0;
  for (const { 0: tag, 2: slash, 3: name = '', index } of source.matchAll(MARKUP)) {
    yield [source.slice(from, index), open.records > open.frames];
    from = index + tag.length;
    const step = slash ? -1 : 1;
    if (RECORD_ELEMENTS.has(name.toLowerCase())) open.records = Math.max(0, open.records + step);
    if (FRAME_ELEMENTS.has(name.toLowerCase())) open.frames = Math.max(0, open.frames + step);
  }
  yield [source.slice(from), false];
}

/** A script shows the items of a list. What stands beside the list, such as a token, it keeps to itself. */
function* piecesOfJson(source: string): Generator<Piece> {
  let depth = 0;
  for (const [token] of source.matchAll(JSON_TOKEN)) {
    if (token.length === 1) depth += token === '[' ? 1 : -1;
    else if (depth > 0) yield [token, true];
  }
}

/**
 * Whether a page or JSON shows one of a value's spellings as text. It does not count as part of an address, or just
 * after its own name as a page for debugging prints it. This runs before the page is parsed, so it only scans.
 */
export function whereShown(source: string, name: string, spellings: string[]): Shown {
  let shown: Shown = null;
  let before = '';
  for (const [text, isInRecord] of /^\s*[[{]/.test(source) ? piecesOfJson(source) : piecesOfMarkup(source)) {
    const spelling = spellings.find((one) => text.includes(one));
    if (spelling) {
      const lead = text.slice(0, text.indexOf(spelling));
      if (!/(?:=|%3D|\/\/\S*|^"\\?\/\S*)$/i.test(lead.slice(-300))) {
        if (isInRecord && !isLabel(before + lead, name)) return 'in a record';
        shown = 'elsewhere';
      }
    }
    if (text.trim()) before = text;
  }
  return shown;
}

/** A name such as `PHPSESSID` or `auth_token`. One that is a plain word, such as `ticket`, may head a record's field. */
function isLabel(text: string, name: string): boolean {
  return !/^[A-Z]?[a-z]+$/.test(name) && text.slice(-name.length - 8).includes(name);
}
