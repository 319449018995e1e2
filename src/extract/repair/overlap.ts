import { remember } from '../../core/collections.ts';
import { mean, shareOf, sum } from '../../core/statistics.ts';
import { type Sample, valueOf } from '../cues/kind.ts';

/** A text as its words, and as the pairs of words that follow each other. */
export interface Wording {
  words: Set<string>;
  pairs: string[];
}

/** Values may say this much more than their reference before it counts against them. */
const ALLOWED_EXCESS = 1.3;
/** A reference that is one long text cannot say where the items part. */
const UNDIVIDED_DOUBT = 0.9;

export function wordingOfText(text: string): Wording {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{L}+|\p{N}+/gu) ?? [];
  const pairs = words.length === 1 ? words : words.slice(1).map((word, index) => `${words[index]} ${word}`);
  return { words: new Set(words), pairs };
}

const wordings = new WeakMap<Sample, Wording>();

export function wordingAt(sample: Sample): Wording {
  return remember(wordings, sample, () => wordingOfText(valueOf(sample)));
}

/** The share of their words that two texts have in common. */
function kinship({ words: one }: Wording, { words: other }: Wording): number {
  let common = 0;
  for (const word of one) if (other.has(word)) common++;
  return (2 * common) / (one.size + other.size || 1);
}

/** The share of its words that a text has in common with the likest of some others. */
export function greatestOverlap(text: Wording, others: Wording[]): number {
  return others.reduce((highest, other) => Math.max(highest, kinship(text, other)), 0);
}

function harmonicMean(one: number, other: number): number {
  return (2 * one * other) / (one + other || 1);
}

/** Texts that a field's values are expected to agree with. */
export interface Reference {
  items: Wording[];
  pairs: Set<string>;
}

export function referenceOf(texts: string[]): Reference {
  const items = texts.map(wordingOfText);
  return { items, pairs: new Set(items.flatMap(({ pairs }) => pairs)) };
}

/** How far one text is borne out by a reference, whether or not that is divided into the same items. */
export function support(text: Wording, { items, pairs }: Reference): number {
  return Math.max(
    greatestOverlap(text, items),
    text.pairs.length > 2 ? shareOf(text.pairs, (pair) => pairs.has(pair)) : 0,
  );
}

function lengthOf(texts: Wording[]): number {
  return sum(texts.map(({ pairs }) => pairs.length + 1));
}

/** How well some values agree with a reference, from 0 to 1: in all that they say, and item by item. */
export function agreement(values: Wording[], { items, pairs }: Reference): number {
  const said = values.flatMap((value) => value.pairs);
  const saidOnce = new Set(said);
  const overall = harmonicMean(
    shareOf(said, (pair) => pairs.has(pair)),
    shareOf([...pairs], (pair) => saidOnce.has(pair)),
  );
  if (overall === 0) return 0;
  // A page that shows its list twice agrees in every item, and is still wrong.
  const brevity = Math.min(1, (ALLOWED_EXCESS * lengthOf(items)) / lengthOf(values));
  if (items.length === 1) return brevity * overall * UNDIVIDED_DOUBT;
  const itemwise = harmonicMean(
    mean(values.map((value) => greatestOverlap(value, items))),
    mean(items.map((item) => greatestOverlap(item, values))),
  );
  return brevity * mean([overall, itemwise, itemwise]);
}
