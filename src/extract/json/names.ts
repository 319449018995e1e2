import type { Words } from '../../core/words/match.ts';
import { anyOf } from '../../core/words/match.ts';

/** Tests a parameter's or property's name, however it is spelt: `per_page`, `perPage`, `page[size]`. */
export function nameTest(words: Words): (name: string) => boolean {
  const pattern = new RegExp(`^${anyOf(words)}$`);
  return (name) => {
    const plain = name.toLowerCase().replace(/[_$\]-]/g, '');
    return pattern.test(plain.replaceAll('[', '')) || pattern.test(plain.slice(plain.lastIndexOf('[') + 1));
  };
}
