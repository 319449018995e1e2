import { remembering } from '../core/memoize.ts';
import { attribute, closest, type Element, isText, parentElement } from './tree.ts';

// Only pieces of text are hidden outright by a page's own style elements. A block or a control that they hide is mostly
// shown by a script, and to take it for hidden could lose records.

const TEXT_TAGS = 'span b i u s em strong small font sup sub bdi ins del'.split(' ');
const ROW_TAGS = ['tr', 'li', 'div', 'article'];
/** Tags, classes and ids, perhaps within others. What any other selector hides is taken as shown. */
const PLAIN_SELECTOR = /^[\w.#\s>-]*[.#][\w-]+$/;
const DISPLAY = /(?:^|;)\s*(?:display|visibility)\s*:\s*([\w-]+)/gi;

/** The steps of a selector, outermost first, each as its tag, `.class` and `#id` names. */
type Selector = string[][];

const unseen = new WeakSet<Element>();
const closed = new WeakSet<Element>();

/** The selectors that hide under all conditions, less those whose last step has a name that any rule shows. */
function hidingSelectorsIn(sheets: string): Selector[] {
  const hiding: Selector[] = [];
  const shown = new Set<string>();
  const open: string[] = [];
  for (const [, text = '', brace] of sheets
    .replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '')
    .matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{') open.push(text.slice(text.lastIndexOf(';') + 1).trim());
    if (brace !== '}') continue;
    const selectors = (open.pop() ?? '').split(',').map((selector) => selector.trim());
    const values = [...text.matchAll(DISPLAY)].map(([, value = '']) => value.toLowerCase());
    for (const selector of values.length > 0 ? selectors : []) {
      const steps = selector.split(/[\s>+~]+/).map((step) => step.match(/[.#]?[\w-]+/g) ?? []);
      if (!values.some((value) => value === 'none' || value === 'hidden')) {
        for (const name of steps.at(-1) ?? []) if (/^[.#]/.test(name)) shown.add(name);
      } else if (open.length === 0 && PLAIN_SELECTOR.test(selector)) hiding.push(steps);
    }
  }
  return hiding.filter((steps) => !steps.at(-1)?.some((name) => shown.has(name)));
}

/** The style sheets that were read last, which the site's next page has again. */
let last = { sheets: '', selectors: hidingSelectorsIn('') };

const classNames = remembering((written) => written.split(/\s+/).map((name) => `.${name}`));

function fits(element: Element, names: string[]): boolean {
  return names.every((name) => {
    if (name[0] === '.') return classNames(attribute(element, 'class') ?? '').includes(name);
    return name[0] === '#' ? attribute(element, 'id') === name.slice(1) : element.tagName === name.toLowerCase();
  });
}

function matches(element: Element, steps: Selector): boolean {
  if (!fits(element, steps.at(-1) ?? [])) return false;
  let inner: Element | null = element;
  for (const names of steps.slice(0, -1).reverse()) {
    const parent: Element | null = inner && parentElement(inner);
    inner = parent && closest(parent, (above) => fits(above, names));
  }
  return inner !== null;
}

/** Notes the pieces of text and the rows that the style elements of a newly parsed page hide. */
export function applySheets(byTag: ReadonlyMap<string, Element[]>): void {
  const isInForce = (style: Element): boolean =>
    /^(?:all|screen|)$/i.test(attribute(style, 'media') ?? '') && parentElement(style)?.tagName !== 'noscript';
  const sheets = (byTag.get('style') ?? [])
    .map((style) => {
      const rules = style.childNodes.find(isText)?.value ?? '';
      return isInForce(style) ? rules : `@media{${rules}}`;
    })
    .join('\n');
  if (sheets !== last.sheets) last = { sheets, selectors: hidingSelectorsIn(sheets) };
  if (last.selectors.length === 0) return;
  const isHidden = (element: Element): boolean =>
    element.attrs.length > 0 &&
    last.selectors.some((steps) => matches(element, steps)) &&
    !/display|visibility/i.test(attribute(element, 'style') ?? '');
  const hiddenAmong = (tags: string[]): Element[] => tags.flatMap((tag) => byTag.get(tag)?.filter(isHidden) ?? []);
  for (const piece of hiddenAmong(TEXT_TAGS))
    if (piece.childNodes.length > 0 && piece.childNodes.every(isText)) unseen.add(piece);
  for (const row of hiddenAmong(ROW_TAGS)) closed.add(row);
}

export function isHiddenBySheet(element: Element): boolean {
  return unseen.has(element);
}

/** Whether the page's own style hides a block that may be a row of a list. A script may well show it. */
export function isClosedBySheet(element: Element): boolean {
  return closed.has(element);
}
