import { fnvHash } from '../core/hash.ts';
import { anchorsOf, type Identifiable, type IdentityRule, wholeText } from './rule.ts';

/** Which records may be filed under an anchor. It holds only hashes, so what it finds must be compared. */
export interface AnchorIndex {
  add(anchor: string, number: number): void;
  /** In ascending order. */
  find(anchors: string[]): number[];
}

/** An open-addressed table of (hash, number + 1) pairs: a million records cost tens of megabytes, where a Map costs hundreds. */
export function createAnchorIndex(): AnchorIndex {
  let slots = new Int32Array(2 * 1024);
  let size = 0;

  const firstSlot = (hash: number): number => (hash << 1) & (slots.length - 1);
  const nextSlot = (slot: number): number => (slot + 2) & (slots.length - 1);

  function put(hash: number, entry: number): void {
    let slot = firstSlot(hash);
    for (; slots[slot + 1] !== 0; slot = nextSlot(slot)) {
      if (slots[slot] === hash && slots[slot + 1] === entry) return;
    }
    slots[slot] = hash;
    slots[slot + 1] = entry;
    size++;
  }

  function grow(): void {
    const old = slots;
    slots = new Int32Array(2 * old.length);
    size = 0;
    for (let slot = 0; slot < old.length; slot += 2) {
      const entry = old[slot + 1];
      if (entry) put(old[slot] ?? 0, entry);
    }
  }

  return {
    add(anchor, number) {
      if (4 * size >= slots.length) grow();
      put(fnvHash(anchor), number + 1);
    },
    find(anchors) {
      const numbers: number[] = [];
      for (const anchor of anchors) {
        const hash = fnvHash(anchor);
        for (let slot = firstSlot(hash); slots[slot + 1] !== 0; slot = nextSlot(slot)) {
          if (slots[slot] === hash) numbers.push((slots[slot + 1] ?? 0) - 1);
        }
      }
      return numbers.length < 2 ? numbers : [...new Set(numbers)].sort((left, right) => left - right);
    },
  };
}

/** An anchor with this many records, such as the key "n/a", tells nothing. Comparing with them all would be quadratic. */
const CROWD = 50;

/** Where to look for a record, and where to file it. */
export interface Filing {
  sought: string[];
  filed: string[];
}

/** Once an anchor is crowded, further records go under their whole text in its place. */
export function filingOf(index: AnchorIndex, rule: IdentityRule, candidate: Identifiable): Filing {
  const anchors = anchorsOf(rule, candidate);
  const roomy = anchors.filter((anchor) => index.find([anchor]).length < CROWD);
  if (roomy.length === anchors.length) return { sought: anchors, filed: anchors };
  const whole = wholeText(rule, candidate.values);
  return { sought: [...anchors, whole], filed: [...roomy, whole] };
}
