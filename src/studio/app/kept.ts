import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';

/** State that outlasts a reload or a step back, until the tab is closed. Nothing secret belongs in it. */
export function useKept<Value>(subject: string, initial: Value): [Value, Dispatch<StateUpdater<Value>>] {
  // The path is new at each start of the studio, so what is read back was written by this very app.
  const key = `${location.pathname} ${subject}`;
  const [value, setValue] = useState(() => {
    const text = sessionStorage.getItem(key);
    return text === null ? initial : (JSON.parse(text) as Value);
  });
  useLayoutEffect(() => sessionStorage.setItem(key, JSON.stringify(value)), [value]);
  return [value, setValue];
}

/** Forgets all that is kept of a subject. */
export function forget(subject: string): void {
  for (const key of Object.keys(sessionStorage)) if (key.includes(subject)) sessionStorage.removeItem(key);
}
