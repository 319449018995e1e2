/**
 * The functions in this folder run inside the page. Each is sent there as its own source text, so it can use nothing
 * from outside its body. These are the parts of the DOM that they use: TypeScript's own DOM types would apply to the
 * whole package.
 */

export interface PageNode {
  nodeType: number;
  nodeValue: string | null;
  childNodes: Iterable<PageNode>;
  parentNode: PageNode | null;
  /** Of a shadow root. */
  host?: PageElement;
}

export interface PageElement extends PageNode {
  localName: string;
  attributes: Iterable<{ name: string; value: string }>;
  shadowRoot: PageNode | null;
  ownerDocument: PageDocument;
  textContent: string;
  parentElement: PageElement | null;
  previousElementSibling: PageElement | null;
  isConnected: boolean;
  scrollTop: number;
  scrollHeight: number;
  clientHeight: number;
  getAttribute(name: string): string | null;
  querySelectorAll(selector: string): Iterable<PageElement> & { length: number };
  closest(selector: string): PageElement | null;
  removeAttribute(name: string): void;
  getBoundingClientRect(): { top: number; bottom: number };
  dispatchEvent(event: object): boolean;
  scrollTo(options: object): void;

  focus(): void;
  // Of some elements only.
  click?(): void;
  assignedNodes?(options: { flatten: boolean }): PageNode[];
  contentDocument?: PageDocument | null;
  form?: PageElement | null;
  labels?: ArrayLike<PageElement> | null;
  options?: Iterable<PageElement>;
  type?: string;
  value?: string;
  href?: string;
  checked?: boolean;
  selected?: boolean;
}

export interface PageDocument extends PageNode {
  readyState: string;
  referrer: string;
  documentElement: PageElement;
  scrollingElement: PageElement | null;
  body: PageElement | null;
  activeElement: PageElement | null;
  getElementById(id: string): PageElement | null;
}

/** What Dredge keeps in a page. */
export interface PageState {
  /** The elements of the last snapshot, by where they start in its source. */
  elements: Map<number, PageElement>;
  lastChange: number;
  /** Requests and messages to workers that are under way, and timers that are about to fire. */
  imminent: Set<unknown>;
  /** Longer timers, and messages that a worker is slow to answer. */
  awaited: Set<unknown>;
  /** How many timers have fired since the last action or answer. */
  timersFired: number;
  /** The page is handling text that was just typed. */
  isTyping: boolean;
}

type Callable = (this: never, ...parameters: never[]) => unknown;
type EventClass = new (type: string, options: object) => object;

export interface PageWindow {
  dredge: PageState;
  document: PageDocument;
  top: PageWindow;
  history: { scrollRestoration: string };
  localStorage: { clear(): void };
  sessionStorage: { clear(): void };
  getComputedStyle(element: PageElement): { display: string; visibility: string; overflowY: string; cursor: string };
  requestAnimationFrame(callback: () => void): void;
  setTimeout: (callback: unknown, delay?: number, ...parameters: unknown[]) => number;
  setInterval: (callback: unknown, delay?: number, ...parameters: unknown[]) => number;
  clearTimeout: (id: number) => void;
  /** The timer that the page's own are measured by. */
  plainTimeout(callback: () => void, delay: number): number;
  Event: EventClass;
  PointerEvent: EventClass;
  KeyboardEvent: EventClass;
  MutationObserver: new (callback: () => void) => { observe(node: PageNode, options: object): void };
  XMLHttpRequest: { prototype: Record<string, Callable> };
  Response: { prototype: Record<string, Callable> };
  WebAssembly: object;
  Worker: { prototype: Record<string, Callable> };
}
