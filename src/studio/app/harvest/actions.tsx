import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HarvestView, RunRequest } from '../../contract.ts';
import { pathOf, post } from '../api.ts';
import { useAction } from '../hooks.ts';
import { Icon } from '../parts/icon.tsx';
import { MannersFields } from '../parts/manners.tsx';
import { Menu } from '../parts/menu.tsx';
import { goTo } from '../routes.ts';
import { LinksMenu } from './links-menu.tsx';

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
  const { definition, manners, erased } = view;
  return {
    busy,
    error,
    go: (request) => run(() => post(pathOf(view, 'run'), { ...manners, ...request }).then(reload)),
    halt: (how) => run(() => post(pathOf(view, how)).then(reload)),
    revise: () =>
      run(async () => {
        const { url } = await post<{ url: string }>(pathOf(view, 'discard'));
        const { form, set } = definition;
        goTo({ screen: 'setup', draft: { url, form: form ?? undefined, set, manners, erased, isMeant: true } });
      }),
  };
}

interface ActionsProps {
  view: HarvestView;
  controls: Controls;
}

/** Asks how to visit the site before going back to it: the budget may be spent, or the login lapsed. */
function ReturnMenu({ view, controls, refresh }: ActionsProps & { refresh: boolean }): JSX.Element {
  const [manners, setManners] = useState<RunRequest>(view.manners);
  return (
    <Menu label={refresh ? 'Refresh' : 'Go on'} icon={refresh ? 'refresh' : 'play'} primary={!refresh}>
      {(close) => (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            close();
            controls.go({ ...manners, refresh });
          }}
        >
          <p class="menu-note">
            {refresh
              ? 'Fetch the database again, and see what was added, changed and removed.'
              : 'Take up the harvest where it stopped. What is stored is not fetched again.'}
          </p>
          <MannersFields value={manners} onChange={setManners} />
          <div class="menu-foot">
            <button type="submit" class="primary">
              {refresh ? 'Fetch it again' : 'Resume'}
            </button>
          </div>
        </form>
      )}
    </Menu>
  );
}

/** The buttons that suit where a harvest stands. A sample, a failed start and a request for consent have their own. */
export function Actions({ view, controls }: ActionsProps): JSX.Element | null {
  const { activity, report } = view;
  if (activity !== 'idle') {
    const isRunning = activity === 'running';
    const toggle = (): void => (isRunning ? controls.halt('pause') : controls.go());
    return (
      <>
        <button type="button" class={isRunning ? '' : 'primary'} onClick={toggle}>
          <Icon name={isRunning ? 'pause' : 'play'} />
          {isRunning ? 'Pause' : 'Resume'}
        </button>
        <button type="button" onClick={() => controls.halt('stop')}>
          <Icon name="stop" />
          Stop
        </button>
      </>
    );
  }
  const reason = report?.stopped?.reason;
  if ((!report && view.failure) || reason === 'consent') return null;
  if (reason === 'approval') return <LinksMenu view={view} controls={controls} />;
  const hasEnded = report?.stopped === null;
  return (
    <>
      <LinksMenu view={view} controls={controls} />
      {hasEnded && report.coverage.gaps.length > 0 && (
        <button type="button" onClick={() => controls.go()}>
          Try the gaps again
        </button>
      )}
      <ReturnMenu view={view} controls={controls} refresh={hasEnded} />
    </>
  );
}
