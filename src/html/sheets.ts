import { remembering } from '../core/memoize.ts';
import { attribute, closest, type Element, isText, parentElement } from './tree.ts';

// Only pieces of text are hidden outright by a page's style sheets. A block or a control that they hide is mostly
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

/** One selector of a style sheet, with what it declares. */
export interface StyleRule {
  selector: string;
  steps: Selector;
  body: string;
  /** It holds only for some media or widths. */
  isConditional: boolean;
}

export function rulesIn(sheets: string): StyleRule[] {
  const rules: StyleRule[] = [];
  const open: string[] = [];
  for (const [, body = '', brace] of sheets
    .replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '')
    .matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{') open.push(body.slice(body.lastIndexOf(';') + 1).trim());
    const selectors = brace === '}' ? (open.pop() ?? '').split(',') : [];
    for (const selector of body.includes(':') ? selectors.map((written) => written.trim()) : []) {
      const steps = selector.split(/[\s>+~]+/).map((step) => step.match(/[.#]?[\w-]+/g) ?? []);
      rules.push({ selector, steps, body, isConditional: open.length > 0 });
    }
  }
  return rules;
}

/** The selectors that hide under all conditions, less those whose last step has a name that any rule shows. */
function hidingSelectorsIn(sheets: string): Selector[] {
  const hiding: Selector[] = [];
  const shown = new Set<string>();
  for (const { selector, steps, body, isConditional } of rulesIn(sheets)) {
    const values = [...body.matchAll(DISPLAY)].map(([, value = '']) => value.toLowerCase());
    if (values.length === 0) continue;
    if (!values.some((value) => value === 'none' || value === 'hidden')) {
      for (const name of steps.at(-1) ?? []) if (/^[.#]/.test(name)) shown.add(name);
    } else if (!isConditional && PLAIN_SELECTOR.test(selector)) hiding.push(steps);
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

export function matches(element: Element, steps: Selector): boolean {
  if (!fits(element, steps.at(-1) ?? [])) return false;
  let inner: Element | null = element;
  for (const names of steps.slice(0, -1).reverse()) {
    const parent: Element | null = inner && parentElement(inner);
    inner = parent && closest(parent, (above) => fits(above, names));
  }
  return inner !== null;
}

/** Notes the pieces of text and the rows that the style elements of a newly parsed page, or its `linked` rules, hide. */
export function applySheets(byTag: ReadonlyMap<string, Element[]>, linked = ''): void {
  const isInForce = (style: Element): boolean =>
    /^(?:all|screen|)$/i.test(attribute(style, 'media') ?? '') && parentElement(style)?.tagName !== 'noscript';
  const sheets = (byTag.get('style') ?? [])
    .map((style) => {
      const rules = style.childNodes.find(isText)?.value ?? '';
      return isInForce(style) ? rules : `@media{${rules}}`;
    })
    .concat(linked)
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
