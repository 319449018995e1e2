import { shareOf } from '../../src/core/statistics.ts';
import type { TrueRecord } from './corpus.ts';

/** Texts are compared by pieces of this length, of which this many are sampled. */
const PIECE = 4;
const SAMPLED = 40;
/** A match holds this share of the true text, and this share of it lies within the true record. */
const COVER = 0.75;
const PURITY = 0.7;
/** Of the pieces that tell a record from its neighbour, a match holds most of its own and few of the neighbour's. */
const OWN = 0.65;
const THEIRS = 0.35;
const FEWEST_TELLING = 8;

function normalise(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function piecesOf(text: string): string[] {
  return Array.from({ length: Math.max(1, text.length - PIECE + 1) }, (_piece, at) => text.slice(at, at + PIECE));
}

function sample(pieces: string[]): string[] {
  const step = Math.ceil(pieces.length / SAMPLED);
  return pieces.filter((_piece, index) => index % step === 0);
}

function held(text: string, pieces: string[]): number {
  return shareOf(pieces, (piece) => text.includes(piece));
}

/** Gives the F1 of a list of texts against a page's true records. */
export function createGrader(records: TrueRecord[]): (texts: string[]) => number {
  const texts = records.map(({ text, extent }) => {
    const cells = text
      .split('\n')
      .map(normalise)
      .filter((cell) => cell.length >= PIECE);
    return { must: (cells.length > 0 ? cells : [normalise(text)]).flatMap(piecesOf), may: normalise(extent ?? text) };
  });
  const truths = texts.map(({ must, may }, index) => {
    const neighbours = [texts[index - 1], texts[index + 1]].flatMap((other) => other ?? []);
    const telling = (pieces: string[], other: string): string[] =>
      sample([...new Set(pieces)].filter((piece) => !other.includes(piece)));
    const enough = (pieces: string[]): boolean => pieces.length >= FEWEST_TELLING;
    return {
      may,
      size: must.length,
      must: sample(must),
      own: neighbours.map((other) => telling(must, other.may)).filter(enough),
      theirs: neighbours.map((other) => telling(other.must, may)).filter(enough),
    };
  });
  const known = new Map<string, number[]>();
  const matchesOf = (written: string): number[] => {
    const text = normalise(written);
    let pieces: string[] | undefined;
    return truths.flatMap(({ may, size, must, own, theirs }, index) => {
      if (text.length < COVER * size || PURITY * text.length > may.length + PIECE) return [];
      if (held(text, must) < COVER || held(may, (pieces ??= sample(piecesOf(text)))) < PURITY) return [];
      const isApart =
        own.every((some) => held(text, some) >= OWN) && theirs.every((some) => held(text, some) <= THEIRS);
      return isApart ? [index] : [];
    });
  };
  return (predicted) => {
    const matched = new Set<number>();
    for (const text of predicted) {
      if (!known.has(text)) known.set(text, matchesOf(text));
      const free = known.get(text)?.find((index) => !matched.has(index));
      if (free !== undefined) matched.add(free);
    }
    return (2 * matched.size) / (predicted.length + truths.length);
  };
}
