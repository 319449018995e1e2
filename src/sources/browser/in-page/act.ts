import type { PageElement, PageNode, PageWindow } from './dom.ts';

declare const window: PageWindow;

/** Where to scroll the box that holds the records. A `step` moves the lowest of them to its top. */
export type Scroll = 'start' | 'step' | 'end';

/** Something to do to the elements that start at these offsets of the last snapshot, or with none, to the focused box. */
export type Action =
  | { do: 'click' | 'focus'; at: number }
  | { do: 'type'; at: number | null; text: string }
  | { do: 'choose'; at: number; values: string[] }
  | { do: 'scroll'; records: number[]; how: Scroll };

/**
 * Sends an element the events that a person's action would, so that a banner lying over it does not matter.
 * False if the element has gone, or if a step had nowhere to scroll.
 */
export function act(action: Action): boolean {
  const { dredge: state, document } = window;
  const everywhere = { bubbles: true, cancelable: true, composed: true };
  const send = (element: PageElement, ...types: string[]): void => {
    for (const type of types) element.dispatchEvent(new window.Event(type, everywhere));
  };

  function scrollingBoxOf(node: PageNode | null | undefined): PageElement | null {
    if (!node || node === document.documentElement) return null;
    const box = node as PageElement;
    const scrolls =
      box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(window.getComputedStyle(box).overflowY);
    return scrolls ? box : scrollingBoxOf(node.parentNode ?? node.host);
  }

  function scroll(offsets: number[], how: Scroll): boolean {
    const records = offsets.flatMap((offset) => state.elements.get(offset) ?? []);
    const lowest = records
      .sort((left, right) => left.getBoundingClientRect().top - right.getBoundingClientRect().top)
      .at(-1);
    const page = document.scrollingElement ?? document.documentElement;
    const box = scrollingBoxOf(lowest) ?? page;
    const before = box.scrollTop;
    const undrawn = box.scrollHeight - before - (lowest?.getBoundingClientRect().bottom ?? 0);
    // Where the records reach the end of the page, going a step at a time would only take longer.
    if (how !== 'end' && box === page && undrawn < page.clientHeight) return false;
    const boxTop = box === page ? 0 : box.getBoundingClientRect().top;
    const step = Math.max(0, (lowest?.getBoundingClientRect().top ?? 0) - boxTop);
    box.scrollTo({ top: { start: 0, step: before + step, end: box.scrollHeight }[how], behavior: 'instant' });
    if (how !== 'end') return box.scrollTop !== before;
    // A list that is shorter than the window cannot be scrolled, and still waits to hear that it was.
    if (box.scrollTop === before) send(box, 'scroll');
    return true;
  }

  state.timersFired = 0;
  state.lastChange = performance.now();
  if (action.do === 'scroll') return scroll(action.records, action.how);
  const focused = document.activeElement?.localName === 'input' ? document.activeElement : null;
  const element = action.at === null ? focused : state.elements.get(action.at);
  if (!element?.isConnected) return false;
  // Results stay in this tab.
  element.form?.removeAttribute('target');
  element.focus();
  if (action.do === 'click') {
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup']) {
      element.dispatchEvent(new window.PointerEvent(type, { ...everywhere, pointerType: 'mouse' }));
    }
    if (element.click) element.click();
    else send(element, 'click');
  } else if (action.do === 'type') {
    state.isTyping = true;
    window.plainTimeout(() => (state.isTyping = false), 0);
    // The prototype's setter, because frameworks replace the element's own and ignore what goes through it.
    Reflect.set(Object.getPrototypeOf(element), 'value', action.text, element);
    const key = { ...everywhere, key: action.text.slice(-1) || 'Backspace' };
    element.dispatchEvent(new window.KeyboardEvent('keydown', key));
    send(element, 'input');
    element.dispatchEvent(new window.KeyboardEvent('keyup', key));
    send(element, 'change');
  } else if (action.do === 'choose') {
    for (const option of element.options ?? []) option.selected = action.values.includes(option.value ?? '');
    send(element, 'input', 'change');
  }
  return true;
}
