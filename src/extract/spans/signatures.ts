import { type Box, perBox } from '../../html/view.ts';
import { selectorsOf } from './boxes.ts';
import type { PathSignature, Span } from './spans.ts';

/** The pages of a site have few signatures, so they are kept from page to page. This many bound the memory. */
const MAX_SIGNATURES = 20_000;
/** Beyond this many lines or chunks, a count says nothing. */
export const MAX_COUNTED = 12;

let root: PathSignature = { next: undefined };
let count = 0;

function step(signature: PathSignature, key: string | number): PathSignature {
  signature.next ??= new Map();
  let next = signature.next.get(key);
  if (next) return next;
  if (++count > MAX_SIGNATURES) [root, count] = [{ next: undefined }, 0];
  next = { next: undefined };
  signature.next.set(key, next);
  return next;
}

/** What an element shares with all that have the same tags and names from the root down. */
export const signatureAround: (box: Box) => PathSignature = perBox((box) =>
  selectorsOf(box).reduce(step, step(box.parent ? signatureAround(box.parent) : root, box.tag)),
);

/** Which line of its block a span starts on, from 1. */
export function lineNumberOf({ view: { chunks }, box, firstChunk }: Span): number {
  return Math.min(MAX_COUNTED + 1, (chunks[firstChunk]?.line ?? 0) - (chunks[box.block.firstChunk]?.line ?? 0) + 1);
}

/** Which chunk of its line a span starts with, from 1. */
export function pieceNumberOf({ view: { chunks }, firstChunk }: Span): number {
  let number = 1;
  while (number <= Math.min(firstChunk, MAX_COUNTED) && chunks[firstChunk - number]?.line === chunks[firstChunk]?.line)
    number++;
  return number;
}

/** How a span lies in its elements and on its lines, as one number. */
function lieOf(span: Span): number {
  const { view, box, outer, firstChunk, endChunk, attribute } = span;
  const lastLine = view.chunks[endChunk - 1]?.line;
  let lie = outer ? box.depth - outer.depth + 1 : 0;
  lie = lie * (MAX_COUNTED + 2) + lineNumberOf(span);
  lie = lie * (MAX_COUNTED + 2) + pieceNumberOf(span);
  lie = lie * 2 + Number(view.chunks[endChunk]?.line === lastLine);
  lie = lie * 2 + Number(view.chunks[firstChunk]?.line === lastLine);
  lie = lie * 2 + Number(attribute === undefined);
  return lie * 2 + Number(box.hidden);
}

/** What a span shares with all that lie as it does in an element of the same signature. */
export function signatureOf(span: Span): PathSignature {
  return (span.signature ??= step(signatureAround(span.box), lieOf(span)));
}
