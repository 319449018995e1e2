import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HarvestView } from '../../contract.ts';
import { pathOf, post } from '../api.ts';
import type { Controls } from './actions.tsx';
import { Confirm } from '../parts/confirm.tsx';
import { Callout } from '../parts/feedback.tsx';
import { isHeldRefresh } from '../wording.ts';

interface HeldProps {
  view: HarvestView;
  controls: Controls;
  onChange: () => void;
}

/** A run that a check holds back, with the two ways to settle it. */
export function Held({ view, controls, onChange }: HeldProps): JSX.Element | null {
  const [isAsking, setAsking] = useState(false);
  const { report, live } = view;
  if (live || !report?.held) return null;
  const isRefresh = isHeldRefresh(report);
  const advice = isRefresh
    ? ' The site may be at fault, so your table is as it was. Look at the changes, and decide.'
    : '';
  return (
    <>
      <Callout tone="fair" title={`This ${isRefresh ? 'refresh' : 'run'} is held back`} text={report.held + advice}>
        <button type="button" class="primary" onClick={() => controls.go({ acceptChanges: true })}>
          {isRefresh ? 'Accept the changes' : 'Accept it all the same'}
        </button>
        {isRefresh && (
          <button type="button" onClick={() => setAsking(true)}>
            Discard the refresh…
          </button>
        )}
      </Callout>
      {isAsking && (
        <Confirm
          title="Discard this refresh?"
          action="Discard it"
          onConfirm={() => post(pathOf(view, 'discard-held')).then(onChange)}
          onClose={() => setAsking(false)}
        >
          <p>
            The pages that it fetched are deleted, and with them your evidence of what the site showed. Your table stays
            as run {report.run - 1} left it.
          </p>
        </Confirm>
      )}
    </>
  );
}
