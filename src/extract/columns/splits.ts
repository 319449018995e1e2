import { groupBy } from '../../core/collections.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import { calendarsOfDates } from '../../core/values/calendar.ts';
import { parseDate } from '../../core/values/index.ts';
import { anyOf } from '../../core/words/match.ts';
import { BY } from '../../core/words/records.ts';
import { DATE_SHAPE } from '../outline/dates.ts';
import { hashText } from '../outline/hash.ts';
import { contentOf } from './content.ts';
import { type RecordField, textOfField, titleOfScope } from './field.ts';

/** The ways in which one text may hold several values, in the order in which they are tried. */
const SPLIT_KINDS = ['sign', 'author', 'bracket', 'date', 'dash'] as const;
type SplitKind = (typeof SPLIT_KINDS)[number];

/** The place of a text in its record, as a hash, and how the texts there fall apart. */
export type TextSplit = [place: number, kind: SplitKind];

/** A pattern holds down a column when this share of at least so many texts has it. */
const HOLDS = 0.9;
export const FEWEST_TO_SPLIT = 4;
const SAMPLE = 40;
/** A square bracket adds a value of its own even where only this share of the texts has one. */
const BRACKETED_SHARE = 0.1;
/** Texts that are longer on average are prose. */
const LONGEST = 140;
const MOST_ROUNDS = 4;

const NAME = String.raw`\p{Lu}[\p{L}\p{M}.'’-]*`;
const AUTHOR = new RegExp(
  String.raw`^(?:(.*\S) |)${anyOf(BY)} (${NAME}(?:(?: \p{Ll}{1,3}| &)? ${NAME}){1,5}(?:$|[,;].*| [-–—([@\d].*| \p{Ll}+ (?:\p{L}+ )?\d.*))$`,
  'u',
);
const CLOCK = String.raw`(?:(?:T|,? )\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?: ?(?:Z|UTC|[A-Z]{1,3}T)\b)?)?`;
const MOMENT = new RegExp(String.raw`(?:\d\d?:\d\d,? )?(?:${DATE_SHAPE.source})${CLOCK}`, 'u');
const PUNCTUATION_AT_EDGE = /^[\s,;:|–—-]+|[\s,;|–—-]+$/g;
const ASSIGNMENT = /^(\p{L}+)=\[?(.*?)\]?$/u;

/** A text's pieces; an empty one keeps the others in their places. */
type Pieces = string[];

function around(text: string, pattern: RegExp): Pieces | null {
  const match = pattern.exec(text);
  return match && [text.slice(0, match.index), match[0], text.slice(match.index + match[0].length)];
}

function beside(text: string, pattern: RegExp): Pieces | null {
  return around(text, pattern)?.filter((_piece, at) => at !== 1) ?? null;
}

const CUTS: Record<SplitKind, (text: string) => Pieces | null> = {
  sign: (text) => beside(text, / @ /),
  author: (text) =>
    AUTHOR.exec(text)
      ?.slice(1, 3)
      .map((piece) => piece ?? '') ?? null,
  bracket: (text) => /^(.*\S) [[(]([^()[\]]+)[)\]]$/.exec(text)?.slice(1) ?? null,
  date: (text) => around(text, MOMENT),
  dash: (text) => beside(text, / [-–—/] /),
};

function isFigure(text: string): boolean {
  return contentOf(text) !== 'words';
}

/** Whether a piece is a figure with another in brackets. A line of such is a summary, and no split gives plain values. */
function isMixed(piece: string): boolean {
  return /^\d[^()]* \(\d[^()]*\p{L}\)/u.test(piece);
}

/** Whether a date stands at the edge of its text and apart from the rest, and is no part of a sentence or a period. */
function areDatesApart(cuts: Pieces[]): boolean {
  // The name of an era is no caption.
  if (calendarsOfDates(cuts.map((pieces) => pieces.join(''))).length > 0) return false;
  const hasOneCaption = new Set(cuts.map(([before]) => before)).size === 1;
  const isApart = ([before = '', date, after = '']: Pieces): boolean => {
    const rest = before + after;
    if (!/\p{L}{2}/u.test(rest) || DATE_SHAPE.test(rest) || parseDate(before + date + after)) return false;
    const startsApart = /^$|[,;–—-] $/.test(before) || (hasOneCaption && before.split(' ').length <= 3);
    return startsApart && /^$|^ ?[,;:–—-] |^ \p{Lu}/u.test(after);
  };
  return shareOf(cuts, isApart) >= HOLDS;
}

/**
 * How the texts of one place fall apart, if they do. A title, and a value under a header or label, are one thing by the
 * page's own word, so only the plainest patterns count there.
 */
function kindOf(fields: RecordField[]): SplitKind | undefined {
  const texts = fields.map(textOfField);
  const isWhole = fields.some(({ link, heading, scope }) => link !== null || heading || titleOfScope(scope) !== '');
  if (new Set(texts).size < FEWEST_TO_SPLIT - 1 || mean(texts.map(({ length }) => length)) > LONGEST) return undefined;
  if (!isWhole && shareOf(texts, (text) => /^[\p{L} .]{1,30}[:：]/u.test(text)) >= HOLDS) return undefined;
  return SPLIT_KINDS.find((kind) => {
    if (isWhole && kind !== 'sign' && kind !== 'author') return false;
    const cuts = texts.map(CUTS[kind]).filter((pieces) => pieces !== null);
    const squares = kind === 'bracket' ? texts.filter((text) => /\S \[[^\]]+\]$/.test(text)).length : 0;
    if (squares >= Math.max(2, BRACKETED_SHARE * texts.length)) return true;
    if (cuts.length < HOLDS * texts.length) return false;
    if ((kind === 'date' || kind === 'dash') && shareOf(cuts, (pieces) => pieces.some(isMixed)) > 0.5) return false;
    if (kind === 'date') return areDatesApart(cuts);
    if (isWhole) return new Set(cuts.map(([first]) => first)).size * 2 > cuts.length;
    if (kind === 'bracket') return shareOf(cuts, ([, inner = '']) => isFigure(inner)) >= HOLDS;
    // Two figures with a dash between them are a range.
    const partsKinds = ([left = '', right = '']: Pieces): boolean =>
      left !== '' && (isFigure(left) !== isFigure(right) || (!isFigure(left) && CUTS.dash(right) !== null));
    return kind !== 'dash' || shareOf(cuts, partsKinds) >= HOLDS;
  });
}

/** Where each field stands: its style and scope, and how many like it come before. */
function placesOf(record: RecordField[]): number[] {
  const kinds = record.map(({ scope, style }) => hashText(scope, style));
  return kinds.map((kind, at) => {
    let place = kind;
    for (let before = 0; before < at; before++) if (kinds[before] === kind) place++;
    return place;
  });
}

function isSplittable({ kind, texts, action }: RecordField): boolean {
  return kind === 'text' && texts.length === 1 && !action;
}

function piecesOf(field: RecordField, place: number, kind: SplitKind): RecordField[] {
  // A text that lacks the pattern is the first value alone.
  const pieces = CUTS[kind](textOfField(field)) ?? [textOfField(field)];
  const first = pieces.findIndex((piece) => /[\p{L}\p{N}]/u.test(piece));
  if (first < 0) return [field];
  return pieces.flatMap((piece, at) => {
    const text = (pieces.length > 1 ? piece.replace(PUNCTUATION_AT_EDGE, '') : piece).replace(ASSIGNMENT, '$1: $2');
    const own: RecordField = { ...field, texts: [text], style: hashText(`${kind}${at}`, place), repeatable: false };
    if (kind === 'date' || kind === 'author') own.phrased = at === 0 && text === piece.trim();
    if (at > 0) own.hints = kind === 'author' ? ['author'] : [];
    if (at > first) Object.assign(own, { link: null, heading: false, scope: titleOfScope(own.scope) ? '' : own.scope });
    return text ? own : [];
  });
}

/** A record with each text that holds several values cut into them. */
export function applySplits(record: RecordField[], splits: ReadonlyMap<number, SplitKind>): RecordField[] {
  if (splits.size === 0) return record;
  const cut = (field: RecordField, place: number): RecordField[] => {
    const kind = isSplittable(field) ? splits.get(place) : undefined;
    const pieces = kind ? piecesOf(field, place, kind) : [field];
    return pieces.flatMap((piece) => (piece === field ? piece : cut(piece, hashText(piece.scope, piece.style))));
  };
  const places = placesOf(record);
  return record.flatMap((field, at) => cut(field, places[at] ?? 0));
}

/** The places at which these records' texts hold several values, such as "Title by Author @ date". */
export function findSplits(records: RecordField[][]): TextSplit[] {
  const splits: TextSplit[] = [];
  let placed = records.slice(0, SAMPLE).flatMap((record) => {
    const places = placesOf(record);
    return record.map((field, at) => ({ field, place: places[at] ?? 0 }));
  });
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const groups = groupBy(
      placed.filter(({ field }) => isSplittable(field)),
      ({ place }) => place,
    );
    placed = [...groups].flatMap(([place, group]) => {
      const fields = group.map(({ field }) => field);
      const kind = fields.length >= FEWEST_TO_SPLIT ? kindOf(fields) : undefined;
      if (!kind) return [];
      splits.push([place, kind]);
      const pieces = fields.flatMap((field) => piecesOf(field, place, kind).filter((piece) => piece !== field));
      return pieces.map((field) => ({ field, place: hashText(field.scope, field.style) }));
    });
  }
  return splits;
}
