import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';

/** What was asked for does not exist, or no longer. */
export class GoneError extends Error {}

/** Something fetched from the server. While it is fetched anew, or cannot be, the last value stays, unless it is gone. */
export interface Resource<Value> {
  value: Value | undefined;
  error: string | null;
  loading: boolean;
  /** Fetches it again now. */
  reload: () => void;
}

/**
 * Loads a value whenever `key` changes, and not at all while that is null. `pollAfter` gives the milliseconds until
 * the next look. An answer that has been overtaken by a newer question is dropped.
 */
export function useResource<Value>(
  key: string | null,
  load: () => Promise<Value>,
  pollAfter?: (value: Value | undefined) => number,
): Resource<Value> {
  const [attempt, setAttempt] = useState(0);
  const question = `${attempt} ${key}`;
  const [state, setState] = useState<{ value?: Value; error: string | null; answers?: string }>({ error: null });
  useEffect(() => {
    if (key === null) return;
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const look = async (): Promise<void> => {
      const outcome = await load().then(
        (value) => ({ value, error: null }),
        (error: unknown) => ({ error: messageOf(error), ...(error instanceof GoneError && { value: undefined }) }),
      );
      if (!wanted) return;
      setState((before) => ({ ...before, ...outcome, answers: question }));
      if (pollAfter) timer = setTimeout(() => void look(), pollAfter('value' in outcome ? outcome.value : undefined));
    };
    void look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question]);
  const loading = key !== null && state.answers !== question;
  return { value: state.value, error: loading ? null : state.error, loading, reload: () => setAttempt(attempt + 1) };
}

/** Something that the user sets off, and that may take a while or fail. */
export interface Action {
  busy: boolean;
  error: string | null;
  run: (work: () => Promise<unknown>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, error: null });
  return {
    ...state,
    run(work) {
      if (state.busy) return;
      setState({ busy: true, error: null });
      work().then(
        () => setState({ busy: false, error: null }),
        (error: unknown) => setState({ busy: false, error: messageOf(error) }),
      );
    },
  };
}

/** A value once it has stopped changing, such as what is being typed. */
export function useSettled<Value>(value: Value, milliseconds: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Dredge`;
  }, [title]);
}
