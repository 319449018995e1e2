import type { Page } from '../../html/page.ts';
import { hashText } from '../outline/hash.ts';
import { outlineOf } from '../outline/outline.ts';
import { leavesIn, type Outline, type Part, type Siblings, rangeOf, textIn } from '../outline/part.ts';
import { saysNothingListed } from './setting.ts';

/** Fingerprints of the texts that a site shows on pages with no results: its menus, help and footers. */
export type Background = ReadonlySet<number>;

/** This many records of a list say whether it is background. */
const SAMPLE = 20;

function fingerprintOf(leaf: Part): number {
  return hashText(leaf.text, leaf.path);
}

export function fingerprintsOf(page: Page): number[] {
  return outlineOf(page)
    .leaves.filter(({ text }) => text)
    .map(fingerprintOf);
}

/** The fingerprints that every one of the pages has. */
export function sharedFingerprints(pages: Page[]): number[] {
  const [first = [], ...others] = pages.map((page) => new Set(fingerprintsOf(page)));
  return [...first].filter((fingerprint) => others.every((other) => other.has(fingerprint)));
}

/** The share of the records' text that is background. */
export function backgroundShare(outline: Outline, records: Siblings[], background: Background): number {
  let known = 0;
  let all = 0;
  for (const record of records.slice(0, SAMPLE)) {
    for (const leaf of leavesIn(outline, rangeOf(record))) {
      all += leaf.text.length;
      if (background.has(fingerprintOf(leaf))) known += leaf.text.length;
    }
  }
  return all > 0 ? known / all : 0;
}

/** Whether a page's one "record" is the message that stands in the list's place when it is empty. */
export function isMessage(page: Page, records: Siblings[], background: Background): boolean {
  const [only] = records;
  if (!only || records.length > 1) return false;
  const { from, to } = rangeOf(only);
  const outline = outlineOf(page);
  const isBare = to - from <= 3 && !outline.leaves[from]?.link;
  return (
    (isBare && saysNothingListed.test(textIn(outline, { from, to }))) ||
    backgroundShare(outline, records, background) === 1
  );
}
