import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import type { HarvestKey, Listing } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { HarvestFacts } from '../home/harvest-list.tsx';
import { useResource, useTitle } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { goTo, linkTo } from '../routes.ts';

/** Which harvests are to become one table. `harvests` are ticked at first. */
export function PickScreen({ harvests }: { harvests: HarvestKey[] }): JSX.Element {
  const { value: listing, error } = useResource('harvests', () => get<Listing>('api/harvests'));
  const [ticked, setTicked] = useState(harvests.map((key) => pathOf(key)));
  useTitle('Combine harvests');
  const offered = listing?.harvests.filter(({ activity, records }) => activity !== 'running' && records > 0) ?? [];
  const picked = offered.filter((harvest) => ticked.includes(pathOf(harvest)));
  const isAll = picked.length === offered.length;
  const toggle = (path: string): void =>
    setTicked(ticked.includes(path) ? ticked.filter((other) => other !== path) : [...ticked, path]);
  // The ticks are kept in the address, for a reload or a step back.
  useLayoutEffect(() => {
    if (listing) history.replaceState(null, '', linkTo({ screen: 'pick', harvests: picked }));
  }, [ticked]);
  const submit = (event: Event): void => {
    event.preventDefault();
    goTo({ screen: 'merge', harvests: picked });
  };
  return (
    <main class="narrow">
      <form class="stack" onSubmit={submit}>
        <div class="page-head">
          <div>
            <p class="eyebrow">Combine harvests</p>
            <h1>Which belong in one table?</h1>
            <p class="aside">
              Choose the same kind of register from several sites. Their columns may have other names.
            </p>
          </div>
          {offered.length > 2 && (
            <button type="button" onClick={() => setTicked(isAll ? [] : offered.map((harvest) => pathOf(harvest)))}>
              {isAll ? 'Select none' : 'Select all'}
            </button>
          )}
        </div>
        <Callout tone="bad" text={error} />
        {!listing && !error && <Waiting>Looking for harvests…</Waiting>}
        {listing && offered.length < 2 && (
          <p class="placeholder outlined">This takes two harvests that have rows and are not running.</p>
        )}
        {offered.length >= 2 && (
          <ul class="card picks">
            {offered.map((harvest) => (
              <li key={pathOf(harvest)}>
                <label>
                  <input type="checkbox" checked={picked.includes(harvest)} onChange={() => toggle(pathOf(harvest))} />
                  <HarvestFacts harvest={harvest} />
                </label>
              </li>
            ))}
          </ul>
        )}
        <div class="closing">
          <p class="aside" role="status">
            {picked.length < 2 ? 'Choose two or more.' : `${counted(picked.length, 'harvest')} chosen.`}
          </p>
          <button type="submit" class="primary large" disabled={picked.length < 2}>
            Match the columns
            <Icon name="forward" />
          </button>
        </div>
      </form>
    </main>
  );
}
