import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { type DefaultTreeAdapterMap, html, InsertionMode, type Parser, Token, Tokenizer } from 'parse5';
import { appended } from '../core/collections.ts';
import { detached, remembering } from '../core/memoize.ts';

const { TokenType } = Token;
const [LESS_THAN, SLASH, GREATER_THAN, CARRIAGE_RETURN] = ['<', '/', '>', '\r'].map((sign) => sign.charCodeAt(0));

const TAG_NAME = /[a-zA-Z][a-zA-Z\d:-]*/y;
const ATTRIBUTE = /[ \t\n\r]+([\w:@.-]+)(?:="([^"\0\r]*)"|='([^'\0\r]*)'|=([\w#%./:-]+)(?=[ \t\n\r>]))?/y;
const TAG_END = /[ \t\n\r]*\/?>/y;
const TEXT = /[^<\0]*/y;
const WHITE_SPACE = /^[ \t\n\f\r]*$/;
/** A tag with more attributes is left to parse5, whose search for repeated names takes linear time. */
const MOST_ATTRIBUTES = 20;
/** A longer tag holds data, and seldom comes again. */
const SHORT_TAG = /<[^>]{1,200}>/y;
/** The parser changes the attributes of these, and of all within a drawing or formula. */
const ADJUSTED_TAGS = new Set(['html', 'body', 'svg', 'math']);
const WIDE = /[\u0100-\uffff]/g;

/** In these modes the parser treats a text as it would treat its words and spaces one by one. */
const TEXT_MODES = new Set([
  InsertionMode.IN_BODY,
  InsertionMode.IN_CELL,
  InsertionMode.IN_CAPTION,
  InsertionMode.IN_SELECT,
  InsertionMode.IN_SELECT_IN_TABLE,
  InsertionMode.TEXT,
]);

/** The usual names as the very strings that code compares them with, which takes no look at their letters. */
const NAMES = new Map<string, string>(
  [...Object.values(html.TAG_NAMES), ...Object.values(html.ATTRS), 'class', 'id', 'href', 'src', 'value'].map(
    (name) => [name, name],
  ),
);

function nameOf(written: string): string {
  return NAMES.get(written) ?? written.toLowerCase();
}

function endOfMatch(pattern: RegExp, source: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(source) ? pattern.lastIndex : -1;
}

function locationOf(startOffset: number, endOffset: number): Token.Location {
  return { startLine: 0, startCol: 0, startOffset, endLine: 0, endCol: 0, endOffset };
}

interface Tag {
  isEndTag: boolean;
  tagName: string;
  attrs: Token.Attribute[];
  selfClosing: boolean;
  length: number;
}

/** The tag that starts at a place, if it is well-formed. */
function tagAt(source: string, start: number): Tag | null {
  const isEndTag = source.charCodeAt(start + 1) === SLASH;
  const nameStart = start + (isEndTag ? 2 : 1);
  const nameEnd = endOfMatch(TAG_NAME, source, nameStart);
  if (nameEnd < 0) return null;
  let attrs: Token.Attribute[] = [];
  let position = nameEnd;
  while (source.charCodeAt(position) !== GREATER_THAN) {
    ATTRIBUTE.lastIndex = position;
    const match = ATTRIBUTE.exec(source);
    if (!match) break;
    const name = nameOf(match[1] ?? '');
    if (attrs.length === MOST_ATTRIBUTES || attrs.some((earlier) => earlier.name === name)) return null;
    const value = detached(match[2] ?? match[3] ?? match[4] ?? '');
    attrs = appended(attrs, { name, value: value.includes('&') ? decodeHTMLAttribute(value) : value });
    position = ATTRIBUTE.lastIndex;
  }
  const end = source.charCodeAt(position) === GREATER_THAN ? position + 1 : endOfMatch(TAG_END, source, position);
  if (end < 0) return null;
  const selfClosing = end - position > 1 && source.charCodeAt(end - 2) === SLASH;
  return { isEndTag, tagName: nameOf(source.slice(nameStart, nameEnd)), attrs, selfClosing, length: end - start };
}

/** Elements whose tags are written alike share their attributes, on all pages. */
const tagWritten = remembering((written) => tagAt(written, 0));

/**
 * Gives the function that cuts pieces from a source, from its start to its end. One dash or curly quote makes V8 keep a
 * whole page at two bytes a character, and every slice of it too, on which patterns and changes of case are several
 * times slower. So pieces without such a character are cut from a copy that has one byte for each.
 */
function createSlicer(source: string): (start: number, end: number) => string {
  let nextWide = endOfMatch(WIDE, source, 0) - 1;
  const narrow = nextWide < 0 ? source : Buffer.from(source, 'latin1').toString('latin1');
  return (start, end) => {
    if (nextWide >= 0 && nextWide < start) nextWide = endOfMatch(WIDE, source, start) - 1;
    return (nextWide < 0 || end <= nextWide ? narrow : source).slice(start, end);
  };
}

/**
 * parse5's tokenizer, which goes a character at a time, taught to take a well-formed tag or a plain text in one step.
 * Whatever is unusual falls through to its own states. It gives the offsets of tokens, but no lines, columns or
 * locations of attributes, and must be written the whole source at once.
 */
export class StridingTokenizer extends Tokenizer {
  private readonly parser: Parser<DefaultTreeAdapterMap>;
  private readonly slice: (start: number, end: number) => string;

  constructor(parser: Parser<DefaultTreeAdapterMap>, source: string) {
    super(parser.options, parser);
    this.parser = parser;
    this.slice = createSlicer(source);
    // With the whole source kept in the buffer, a position there is an offset.
    this.preprocessor.bufferWaterline = Infinity;
  }

  protected override _stateData(code: number): void {
    if (!(code === LESS_THAN ? this.takeTag() : this.takeText(code, true))) super._stateData(code);
  }

  protected override _stateRawtext(code: number): void {
    if (!this.takeText(code, false)) super._stateRawtext(code);
  }

  protected override _stateScriptData(code: number): void {
    if (!this.takeText(code, false)) super._stateScriptData(code);
  }

  private isInForeignElement(): boolean {
    const { current } = this.parser.openElements;
    return current !== undefined && 'namespaceURI' in current && current.namespaceURI !== html.NS.HTML;
  }

  private takeTag(): boolean {
    const { html: source, pos: start } = this.preprocessor;
    const firstEnd = endOfMatch(SHORT_TAG, source, start);
    const tag = (firstEnd > 0 && tagWritten(this.slice(start, firstEnd))) || tagAt(source, start);
    if (!tag) return false;
    const { isEndTag, tagName, attrs, selfClosing, length } = tag;
    const mayBeAdjusted = ADJUSTED_TAGS.has(tagName) || this.isInForeignElement();
    this._flushRun('');
    this.currentToken = {
      type: isEndTag ? TokenType.END_TAG : TokenType.START_TAG,
      tagName,
      tagID: html.TAG_ID.UNKNOWN,
      selfClosing,
      ackSelfClosing: false,
      attrs: mayBeAdjusted ? attrs.map((each) => ({ ...each })) : attrs,
      location: locationOf(start, start + length),
    };
    this.preprocessor.pos = start + length - 1;
    this.emitCurrentTagToken();
    return true;
  }

  private takeText(code: number, hasReferences: boolean): boolean {
    const { html: source, pos: start } = this.preprocessor;
    const written = source.charCodeAt(start);
    const takesAnyText = TEXT_MODES.has(this.parser.insertionMode);
    if ((written !== code && written !== CARRIAGE_RETURN) || this.parser.skipNextNewLine) return false;
    if (this.currentCharacterToken && !takesAnyText) return false;
    const end = endOfMatch(TEXT, source, start);
    if (end <= start) return false;
    let chars = detached(this.slice(start, end));
    if (chars.includes('\r')) chars = chars.replace(/\r\n?/g, '\n');
    if (hasReferences && chars.includes('&')) chars = decodeHTML(chars);
    const isBlank = WHITE_SPACE.test(chars);
    if (!isBlank && !takesAnyText) return false;
    const location = locationOf(start, end);
    this._emitCurrentCharacterToken(location);
    this.preprocessor.pos = end - 1;
    this.currentLocation = locationOf(end, -1);
    if (isBlank) this.parser.onWhitespaceCharacter({ type: TokenType.WHITESPACE_CHARACTER, chars, location });
    else this.parser.onCharacter({ type: TokenType.CHARACTER, chars, location });
    return true;
  }
}
