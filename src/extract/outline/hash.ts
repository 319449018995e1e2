import { FNV_PRIME, fnvHash } from '../../core/hash.ts';

/** Hashes keep to 30 bits, which JavaScript engines hold and compare without allocating. */
const MASK = 0x3fffffff;

/** A hash of a text that is the same on every page and in every run. `seed` chains it to another hash. */
export function hashText(text: string, seed?: number): number {
  return fnvHash(text, seed) & MASK;
}

/** A hash of a hash and a number. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, FNV_PRIME) ^ value, FNV_PRIME);
  return (mixed ^ (mixed >>> 15)) & MASK;
}
