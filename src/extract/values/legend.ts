import { countsOf } from '../../core/collections.ts';
import { containing } from '../../core/words/match.ts';
import { LEGEND } from '../../core/words/records.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element, type Extent } from '../../html/tree.ts';
import { type Box, type PageView, perBox, textOf, viewOf } from '../../html/view.ts';
import { classesOf, coloursOf } from './styles.ts';

/** A key is no longer than this, and stands within so many elements of its samples. */
const LONGEST_KEY = 300;
const KEY_LEVELS = 4;
const LONGEST_MEANING = 100;
/** A key's heading is a few words, and so is each meaning in a key that has none. */
const FEW_WORDS = /^[^\s\d]+(?: [^\s\d]+){0,3}$/;
/** What stands within these is there to be pressed, and explains nothing. */
const CONTROLS = new Set(['a', 'button', 'label', 'nav', 'select']);
const LOOKS = new Set(['class', 'style', 'bgcolor', 'color', 'src']);

const namesKey = containing(LEGEND);

/** What the key to a list says, by the look that it explains: a class, a colour or a picture. */
export type Legend = Map<string, string>;

/** What sets an element apart to the eye. */
export function looksOf(page: Page, element: Element): string[] {
  const picture = element.tagName === 'img' ? attribute(element, 'src') : null;
  if (picture) return [`picture ${picture}`];
  return [...classesOf(element).map((name) => `class ${name}`), ...coloursOf(page, element)];
}

/** Icons with a few words each may be no key, so their looks count only in a cell that has nothing else to say. */
export function iconLook(look: string): string {
  return `icon ${look}`;
}

function lengthOf({ chunks }: PageView, { firstChunk, endChunk }: Box): number {
  return endChunk > firstChunk ? (chunks[endChunk - 1]?.to ?? 0) - (chunks[firstChunk]?.from ?? 0) : 0;
}

function isIntroduced(view: PageView, box: Box): boolean {
  const names = `${attribute(box.element, 'class') ?? ''} ${attribute(box.element, 'id') ?? ''}`;
  const [before = '', first = ''] = [-1, 0].map((step) => view.chunks[box.firstChunk + step]?.text);
  const headings = [before, first]
    .map((text) => text.split(/[:：]/, 1)[0] ?? '')
    .filter((text) => FEW_WORDS.test(text));
  return namesKey.test(`${names.replace(/[-_]/g, ' ')} ${headings.join(' ')}`);
}

/** A sample's own words, or those that follow a patch of colour, or the sentence that it stands in. */
function meaningOf(view: PageView, sample: Box, next: Box | undefined): string {
  const own = textOf(view, sample);
  const { line } = view.chunks[/\p{L}/u.test(own) ? sample.firstChunk : sample.endChunk] ?? {};
  const isCell = sample.tag === 'td' || sample.tag === 'dt';
  const following = view.chunks
    .slice(sample.endChunk, Math.min(next?.firstChunk ?? Infinity, sample.endChunk + 4))
    .filter((chunk) => chunk.line === line)
    .map(({ text }) => text)
    .join(' ');
  const bare = following.replace(/^[\s=:：–—-]+|[\s,;|·.]+$/g, '');
  if (!/\p{L}/u.test(own)) return bare;
  return /\p{L}{3}/u.test(bare) && !isCell ? bare : own.replace(/[,;.]$/, '');
}

function isSwatch(view: PageView, box: Box): boolean {
  return !/[\p{L}\p{N}]/u.test(textOf(view, box)) || /^[=–—-]/.test(view.chunks[box.endChunk]?.text ?? '');
}

/** The elements in a box that may show a look, and hold no other that does. */
const samplesIn: (box: Box) => Box[] = perBox((box) => {
  if (CONTROLS.has(box.tag) || box.hidden) return [];
  const inner = box.children.flatMap(samplesIn);
  return inner.length > 0 || !box.element.attrs.some(({ name }) => LOOKS.has(name)) ? inner : [box];
});

/** Whether a sample is a patch of colour, or an icon that equals something. Those make a key with no word to say so. */
function looksLikeEntry(view: PageView, sample: Box, count: number): boolean {
  const equals = view.chunks[sample.endChunk]?.text[0] === '=';
  if (equals) return true;
  if (count === 1 && !isSwatch(view, sample)) return false;
  return coloursOf(view.page, sample.element).some((look) => look.startsWith('fill'));
}

function entriesOf(view: PageView, key: Box): [string, string][] {
  const samples = key.children.flatMap(samplesIn);
  const isEntry = (sample: Box, at: number): boolean =>
    looksLikeEntry(view, sample, samples.length) && FEW_WORDS.test(meaningOf(view, sample, samples[at + 1]));
  const isIcon = (sample: Box, at: number): boolean =>
    sample.firstChunk === sample.endChunk && FEW_WORDS.test(meaningOf(view, sample, samples[at + 1]));
  const isKey = samples.every(isEntry) || isIntroduced(view, key);
  if (!isKey && !(samples.length > 1 && samples.every(isIcon))) return [];
  const looks = samples.map(({ element }) => looksOf(view.page, element));
  const counts = countsOf(looks.flatMap((own) => [...new Set(own)]));
  return samples.flatMap((sample, at) => {
    const meaning = meaningOf(view, sample, samples[at + 1]);
    const isMeant = meaning !== '' && meaning.length <= LONGEST_MEANING;
    return (looks[at] ?? []).flatMap((look): [string, string][] =>
      isMeant && counts.get(look) === 1 ? [[isKey ? look : iconLook(look), meaning]] : [],
    );
  });
}

/** The keys that stand before or after a list. */
export function legendOf(page: Page, list: Extent): Legend {
  const view = viewOf(page);
  const legend: Legend = new Map();
  const visit = (box: Box, levels: number): void => {
    const { startOffset = 0, endOffset = Infinity } = box.element.sourceCodeLocation ?? {};
    if (CONTROLS.has(box.tag) || box.hidden || box.children.length === 0) return;
    if (startOffset >= list.start && endOffset <= list.end) return;
    const length = lengthOf(view, box);
    const isSmall = length <= LONGEST_KEY && (endOffset <= list.start || startOffset >= list.end);
    if (isSmall && (length === 0 || levels === 0 || samplesIn(box)[0] === box || samplesIn(box).length === 0)) return;
    const entries = isSmall ? entriesOf(view, box) : [];
    for (const [look, meaning] of entries) legend.set(look, meaning);
    // The innermost box that is a key knows best.
    for (const child of box.children) visit(child, levels - Number(isSmall));
  };
  visit(view.root, KEY_LEVELS);
  return legend;
}
