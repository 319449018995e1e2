import type { Random } from '../../src/core/random.ts';

/** Random choices and meaningless text. */
export interface Writer {
  chance(probability: number): boolean;
  between(least: number, most: number): number;
  pick<Item>(items: readonly Item[]): Item;
  word(): string;
  words(least: number, most: number): string;
  times(count: number, write: (index: number) => string): string;
}

const SYLLABLES = 'ba ko mi ren tal sor ve lun di pra gos et ul nim fa chi'.split(' ');

export function createWriter(random: Random): Writer {
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const pick = <Item>(items: readonly Item[]): Item => items[between(0, items.length - 1)] as Item;
  const times = (count: number, write: (index: number) => string): string =>
    Array.from({ length: count }, (_item, index) => write(index)).join('');
  const word = (): string => times(between(2, 3), () => pick(SYLLABLES));
  const words = (least: number, most: number): string => times(between(least, most), () => `${word()} `).trim();
  return { chance: (probability) => random() < probability, between, pick, word, words, times };
}
