import { type Box, perBox } from '../../html/view.ts';
import { lineage, blockPathOf, rankOf, routeOf } from '../spans/boxes.ts';
import { lineNumberOf, MAX_COUNTED, pieceNumberOf } from '../spans/signatures.ts';
import type { Span } from '../spans/spans.ts';
import type { Kind } from './kind.ts';

/** The lengths of the path endings that are traits. Short ones survive a change further out. */
const ENDINGS = [2, 3, 5];
/** Places among siblings are noted this many elements out. */
const RANKED_LEVELS = 6;

/** A search term that fills a whole value is set off by one of these, inside the value's usual element. */
const HIGHLIGHT = /^(?:b|strong|em|mark|span|font)$/;

/** Asks of the span's element, and also of the one around it if the inner may only highlight it. */
function ofHolders({ box, outer }: Span, ask: (box: Box) => string): string | string[] {
  return outer && outer !== box && box.parent && HIGHLIGHT.test(box.tag) ? [ask(box), ask(box.parent)] : ask(box);
}

function tagOf({ tag }: Box): string {
  return tag;
}

function endingsOf(route: string): string[] {
  const tags = route.split('>');
  return ENDINGS.filter((length) => length <= tags.length).map((length) => tags.slice(-length).join('>'));
}

/** `td 2` for the nearest cell, `^td 1` for the cell around that. */
function ranksOf(span: Span, side: 0 | 1): string[] {
  const boxes = lineage(span.box, RANKED_LEVELS);
  return boxes.map((box, level) => {
    let nested = '';
    for (let inner = 0; inner < level; inner++) if (boxes[inner]?.tag === box.tag) nested += '^';
    return `${nested}${box.tag} ${rankOf(box)[side]}`;
  });
}

/** The steps from the root, as places among siblings. */
const addressOf: (box: Box) => string = perBox((box) =>
  box.parent ? `${addressOf(box.parent)}/${rankOf(box)[0]}` : '',
);

function regionsOf({ box }: Span): string[] {
  return lineage(box.block, RANKED_LEVELS).map(addressOf).filter(Boolean);
}

function extentsOf({ view: { chunks }, outer, firstChunk, endChunk, attribute }: Span): string[] {
  if (attribute) return [];
  const line = chunks[firstChunk]?.line;
  const lastLine = chunks[endChunk - 1]?.line;
  return [
    outer ? 'a whole element' : 'part of an element',
    chunks[firstChunk - 1]?.line === line ? 'not the start of a line' : 'the start of a line',
    chunks[endChunk]?.line === lastLine ? 'not the end of a line' : 'the end of a line',
    line === lastLine ? 'one line' : 'several lines',
  ];
}

function counted(number: number): string | undefined {
  return number <= MAX_COUNTED ? String(number) : undefined;
}

/** Where a span is in the tree, by tags alone. */
export const PLACE_KINDS: Kind[] = [
  { name: 'tag', cue: 'place', ofSignature: true, trust: 0.6, ask: (span) => ofHolders(span, tagOf) },
  { name: 'block', cue: 'place', ofSignature: true, trust: 0.6, ask: ({ box }) => box.block.tag },
  { name: 'path', cue: 'place', ofSignature: true, trust: 0.8, ask: (span) => ofHolders(span, routeOf) },
  { name: 'blocks', cue: 'place', ofSignature: true, trust: 1, ask: ({ box }) => blockPathOf(box) },
  {
    name: 'ending',
    cue: 'place',
    ofSignature: true,
    trust: 0.5,
    ask: (span) => [ofHolders(span, routeOf)].flat().flatMap(endingsOf),
  },
  { name: 'is', cue: 'place', visible: true, ofSignature: true, trust: 0.7, ask: extentsOf },
  { name: 'nth', cue: 'place', trust: 0.8, unconfirmed: 0.7, ordinal: true, ask: (span) => ranksOf(span, 0) },
  { name: 'nth-last', cue: 'place', trust: 0.4, unconfirmed: 0.5, ordinal: true, ask: (span) => ranksOf(span, 1) },
  { name: 'region', cue: 'place', trust: 0.3, unconfirmed: 0.6, ofPage: true, ask: regionsOf },
  {
    name: 'line',
    cue: 'place',
    ofSignature: true,
    trust: 0.6,
    unconfirmed: 0.7,
    ordinal: true,
    ask: (span) => counted(lineNumberOf(span)),
  },
  {
    name: 'piece',
    cue: 'place',
    visible: true,
    ofSignature: true,
    trust: 0.4,
    unconfirmed: 0.7,
    ordinal: true,
    ask: (span) => counted(pieceNumberOf(span)),
  },
];
