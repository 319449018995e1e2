const FNV_OFFSET = 0x811c9dc5;
export const FNV_PRIME = 0x01000193;

/**
 * FNV-1a over a text's code units, with the high bits folded into the low: a signed 32-bit number. Templates and
 * stores keep numbers made from it, so it must not change. `seed` chains it to another hash.
 */
export function fnvHash(text: string, seed = FNV_OFFSET): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return hash ^ (hash >>> 15);
}
