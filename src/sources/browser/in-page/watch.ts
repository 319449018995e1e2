import type { PageState, PageWindow } from './dom.ts';

declare const window: PageWindow;

/** Runs before a page's own scripts, and keeps count of what they are still waiting for. */
export function watchPage(): void {
  /** Search boxes wait up to this long for more typing. */
  const IMMINENT_MS = 500;
  /** A longer timer is housekeeping, and brings no results. */
  const AWAITED_MS = 5000;
  /** Past this many in a row, timers are a clock or an animation. */
  const MAX_TIMERS_FIRED = 4;

  const state: PageState = {
    elements: new Map(),
    lastChange: 0,
    imminent: new Set(),
    awaited: new Set(),
    timersFired: 0,
    isTyping: false,
  };
  const { setTimeout, setInterval, clearTimeout } = window;
  window.dredge = state;
  window.plainTimeout = setTimeout.bind(window);

  const touch = (): void => {
    state.lastChange = performance.now();
  };
  const finish = (task: unknown): void => {
    if (state.imminent.delete(task) || state.awaited.delete(task)) touch();
  };
  const answered = (task: unknown): void => {
    finish(task);
    state.timersFired = 0;
  };
  new window.MutationObserver(touch).observe(window.document, { subtree: true, childList: true, characterData: true });

  const watchedTimer = (start: PageWindow['setTimeout'], imminentMs: number): PageWindow['setTimeout'] => {
    return (callback, delay = 0, ...parameters) => {
      if (typeof callback !== 'function') return start.call(window, callback, delay);
      const fire = (): void => {
        state.timersFired++;
        finish(id);
        callback.apply(window, parameters);
      };
      // No more keys will come, so a search box need not wait for them.
      const id = start.call(window, fire, state.isTyping && delay <= imminentMs ? 0 : delay);
      if (state.timersFired <= MAX_TIMERS_FIRED && delay <= AWAITED_MS)
        (delay <= imminentMs ? state.imminent : state.awaited).add(id);
      return id;
    };
  };
  const clear = (id: number): void => {
    finish(id);
    clearTimeout.call(window, id);
  };
  Object.assign(window, {
    setTimeout: watchedTimer(setTimeout, IMMINENT_MS),
    setInterval: watchedTimer(setInterval, -1),
    clearTimeout: clear,
    clearInterval: clear,
  });

  const afterCall = (owner: object, name: string, then: (target: EventTarget, result: unknown) => void): void => {
    const original = Reflect.get(owner, name);
    Reflect.set(owner, name, function (this: EventTarget, ...parameters: unknown[]) {
      const result = original.apply(this, parameters);
      then(this, result);
      return result;
    });
  };
  const watchPromise = (_target: EventTarget, promise: unknown): void => {
    state.imminent.add(promise);
    const done = (): void => answered(promise);
    (promise as Promise<unknown>).then(done, done);
  };
  afterCall(window, 'fetch', watchPromise);
  for (const name of ['instantiate', 'instantiateStreaming']) afterCall(window.WebAssembly, name, watchPromise);
  for (const name of ['json', 'text', 'arrayBuffer']) afterCall(window.Response.prototype, name, watchPromise);
  afterCall(window.XMLHttpRequest.prototype, 'send', (request) => {
    // A synchronous request has ended by now.
    if (Reflect.get(request, 'readyState') !== 4) state.imminent.add(request);
    request.addEventListener('loadend', () => answered(request));
  });
  const unanswered = new WeakMap<EventTarget, object[]>();
  afterCall(window.Worker.prototype, 'postMessage', (worker) => {
    const messages = unanswered.get(worker) ?? [];
    if (!unanswered.has(worker)) worker.addEventListener('message', () => answered(messages.shift()));
    const message = {};
    unanswered.set(worker, messages);
    messages.push(message);
    state.imminent.add(message);
    // Some messages get no answer, so one is soon waited for only where nothing else has come, and then not at all.
    window.plainTimeout(() => state.imminent.delete(message) && state.awaited.add(message), 2 * IMMINENT_MS);
    window.plainTimeout(() => messages.includes(message) && finish(messages.shift()), AWAITED_MS);
  });

  // A grid that remembers its page or its filter would open in the middle of a list. Only our own loads have no referrer.
  if (window.top === window && window.document.referrer === '') {
    window.history.scrollRestoration = 'manual';
    window.localStorage.clear();
    window.sessionStorage.clear();
  }
}

/** Waits until the page has stood still for a moment, or for `limitMs`. Says whether it still expects something. */
export async function waitForRest(limitMs: number): Promise<boolean> {
  /** Three frames: frameworks draw within one of having their data. */
  const REST_MS = 50;
  const { dredge: state, document } = window;
  const started = performance.now();
  const isWorking = (): boolean => document.readyState !== 'complete' || state.imminent.size > 0;
  do {
    await new Promise<void>((resolve) => window.plainTimeout(() => window.requestAnimationFrame(resolve), REST_MS / 3));
  } while (performance.now() - started < limitMs && (isWorking() || performance.now() - state.lastChange < REST_MS));
  return isWorking() || state.awaited.size > 0;
}
