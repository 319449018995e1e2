import { hash } from 'node:crypto';
import { remembering } from '../core/memoize.ts';
import type { Sighting } from '../core/row.ts';
import { elementsByTag } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { collapse } from '../html/text.ts';
import { isText } from '../html/tree.ts';
import { surroundingsOf } from './surroundings.ts';

/** Bounds what a recipe keeps of one page. */
const MAX_DIGESTS = 1000;

export function titleOf(page: Page): string {
  return collapse(elementsByTag(page, 'title')[0]?.childNodes.find(isText)?.value ?? '');
}

/** Stands for a text in a recipe, which must not hold the text: a page may greet its user by name. */
export const digestOf = remembering((text) => hash('sha1', text, 'base64url').slice(0, 7));

/** The digests of some texts, as one text in which each can be looked for. */
export function digestsOf(texts: string[]): string {
  return [...new Set(texts)].slice(0, MAX_DIGESTS).map(digestOf).join(' ');
}

/** The digests of a page's title and of its lines outside the records: what stands on the site's other pages too. */
export function standingLinesOf(page: Page, sightings: readonly Sighting[] = []): string {
  return digestsOf([titleOf(page), ...surroundingsOf(page, sightings).lines.map(({ text }) => text)]);
}

const digestsIn = remembering((digests) => new Set(digests.split(' ')));

export function isStanding(text: string, standing: string | undefined): boolean {
  return standing !== undefined && digestsIn(standing).has(digestOf(text));
}
