/** Hashes keep to 30 bits, which JavaScript engines hold and compare without allocating. */
const MASK = 0x3fffffff;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A hash of a text that is the same on every page and in every run. `seed` chains it to another hash. */
export function hashText(text: string, seed = FNV_OFFSET): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return (hash ^ (hash >>> 15)) & MASK;
}

/** A hash of a hash and a number. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, FNV_PRIME) ^ value, FNV_PRIME);
  return (mixed ^ (mixed >>> 15)) & MASK;
}
