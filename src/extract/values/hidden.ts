import { isHidden, visibleLines, visibleText } from '../../html/text.ts';
import { childrenOf, type Element, findAll, isElement, isText } from '../../html/tree.ts';

const LABELLED = /^(\p{L}[^:：]{0,39}?) ?(?::(?: |$)|： ?)(.*)/u;
/** A sort key, a token or data for a script. */
const FOR_MACHINES = /^[^\s\p{sc=Han}]*\d\S*$|^[{[]["{]|^\P{L}*$|^(?:true|false)$/u;
/** These are hidden by their nature, and hold no text that a script would show. */
const WITHOUT_TEXT = new Set([
  'script',
  'style',
  'template',
  'noscript',
  'svg',
  'iframe',
  'select',
  'textarea',
  'input',
]);

/** A line that a page shows only on demand. */
export interface HiddenLine {
  label: string | null;
  text: string;
}

export function holdsNoText({ tagName }: Element): boolean {
  return WITHOUT_TEXT.has(tagName);
}

/** What a hidden element would show, with each label and its value as one line. Bare figures are keys, unless it `isShown` as a whole. */
export function hiddenLines(element: Element, isShown = false): HiddenLine[] {
  const captions = findAll(element, ({ tagName }) => tagName === 'dt' || tagName === 'th').map(visibleText);
  const lines: HiddenLine[] = [];
  for (const line of visibleLines({ ...element, attrs: [] })) {
    const [, label = captions.includes(line) ? line : null, text = label ? '' : line] = LABELLED.exec(line) ?? [];
    const last = lines.at(-1);
    if (last?.text === '' && !label) last.text = text;
    else if (label || (isShown ? /[\p{L}\p{N}]/u.test(text) : !FOR_MACHINES.test(text))) lines.push({ label, text });
  }
  return lines.filter(({ text }) => text);
}

/** For each of some elements, the one hidden sibling that follows it, if most have one: a row that opens on a click. */
export function hiddenFollowers(elements: (Element | undefined)[]): (Element | undefined)[] {
  const following = new Map<Element | undefined, Element[]>();
  for (const parent of new Set(elements.map((element) => element?.parentNode))) {
    let shown: Element | undefined;
    for (const child of parent ? childrenOf(parent) : []) {
      if (isText(child) || !isElement(child) || holdsNoText(child)) continue;
      if (!isHidden(child)) shown = child;
      else if (following.has(shown)) following.get(shown)?.push(child);
      else following.set(shown, [child]);
    }
  }
  if (following.size === 0) return [];
  const followers = elements.map((element) => {
    const [only, another] = (element && following.get(element)) ?? [];
    return another ? undefined : only;
  });
  return followers.filter(Boolean).length * 2 > elements.length ? followers : [];
}
