import { detached } from '../html/text.ts';

/** Several sites' templates fit, and a harvest's changing lines cannot pile up. */
const MAX_REMEMBERED = 5000;

/**
 * A reading of short texts that keeps its answers. The pages of one site repeat nearly all the text around their
 * records, so the large patterns run on each line once a harvest instead of once a page.
 */
export function remembering<Reading>(read: (text: string) => Reading): (text: string) => Reading {
  const known = new Map<string, Reading>();
  return (text) => {
    const earlier = known.get(text);
    if (earlier !== undefined || known.has(text)) return earlier as Reading;
    if (known.size >= MAX_REMEMBERED) known.clear();
    const copy = detached(text);
    const reading = read(copy);
    known.set(copy, reading);
    return reading;
  };
}
