import type { HarvestView, RunRequest } from '../../contract.ts';
import { pathOf, post } from '../api.ts';
import { useAction } from '../hooks.ts';
import { goTo } from '../routes.ts';

/** What the user can do to a harvest. */
export interface Controls {
  busy: boolean;
  error: string | null;
  /** Resumes or refreshes it, with the manners that it had unless the request has others. */
  go: (request?: RunRequest) => void;
  halt: (how: 'pause' | 'stop') => void;
  /** Drops a sample, and goes back to the form with the same settings. */
  revise: () => void;
}

export function useControls(view: HarvestView, reload: () => void): Controls {
  const { busy, error, run } = useAction();
  const { definition, manners } = view;
  return {
    busy,
    error,
    go: (request) => run(() => post(pathOf(view, 'run'), { ...manners, ...request }).then(reload)),
    halt: (how) => run(() => post(pathOf(view, how)).then(reload)),
    revise: () =>
      run(async () => {
        await post(pathOf(view, 'discard'));
        const { url, form, set } = definition;
        goTo({ screen: 'setup', draft: { url, form: form ?? undefined, set, manners } });
      }),
  };
}
