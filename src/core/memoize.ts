/** Values that belong to objects, and last as long as those do. */
export interface Attachments<Key extends object, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
}

/**
 * A `WeakMap` that keeps each value on its key, where no copy or comparison sees it. V8's quick collections keep all
 * the values of a real one alive, so every page's tree would be moved to the old heap and wait there for a full one.
 */
export function createAttachments<Key extends object, Value>(): Attachments<Key, Value> {
  const name = Symbol('attachment');
  return {
    has: (key) => name in key,
    get: (key) => (key as { [name]?: Value })[name],
    set: (key, value) => void Object.defineProperty(key, name, { value, writable: true }),
  };
}

/** A function that works out its result once for each object, and keeps it as long as the object lives. */
export function memoize<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = createAttachments<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** A piece of the source that does not keep the whole page in memory, as a slice of 13 characters or more would. */
export function detached(piece: string): string {
  return piece.length < 13 ? piece : ` ${piece}`.slice(1);
}

/** Several sites' templates fit, and a harvest's changing texts cannot pile up. */
const MAX_REMEMBERED = 5000;

/**
 * A reading of short texts that keeps its answers. The pages of one site repeat nearly all their tags, labels and
 * menus, so each is read once a harvest instead of once a page.
 */
export function remembering<Reading>(read: (text: string) => Reading): (text: string) => Reading {
  const known = new Map<string, Reading>();
  return (text) => {
    const earlier = known.get(text);
    if (earlier !== undefined || known.has(text)) return earlier as Reading;
    if (known.size >= MAX_REMEMBERED) known.clear();
    const copy = detached(text);
    const reading = read(copy);
    known.set(copy, reading);
    return reading;
  };
}
