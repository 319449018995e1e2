import type { JSX } from 'preact';
import { counted } from '../../../core/describe.ts';
import type { HarvestCard, Listing } from '../../contract.ts';
import { get } from '../api.ts';
import { useResource } from '../hooks.ts';
import { Callout, Standing, Waiting } from '../parts/feedback.tsx';
import { linkTo } from '../routes.ts';
import { describeTime, siteOf } from '../wording.ts';

const POLL_MS = 3000;

/** What a harvest is held to besides its pins. */
function limitsOf({ form, bounds, queries }: HarvestCard['definition']): string[] {
  return [
    ...(form === null ? [] : [form === 'none' ? 'The page’s own list' : `Form ${form} of the page`]),
    ...bounds.map(({ field, min, max }) => `${field}: ${min ?? '…'} to ${max ?? '…'}`),
    ...(queries ? [counted(queries.length, 'query', 'queries')] : []),
  ];
}

/** Its store, and its name there if the user gave it one. One that Dredge made ends in a hash of the above. */
function placeOf({ file, name }: HarvestCard): string {
  return /-[\da-f]{8}$/.test(name) ? file : `${name} in ${file}`;
}

/** A harvest in a line: its name, size and standing. */
export function HarvestFacts({ harvest }: { harvest: HarvestCard }): JSX.Element {
  const { title, definition, report, pins } = harvest;
  return (
    <>
      <span class="entry-name">
        <strong>{title || siteOf(definition.url)}</strong>
        <small>{[title && siteOf(definition.url), ...limitsOf(definition), pins].filter(Boolean).join(' · ')}</small>
        <small>{[report && describeTime(report.endedAt), placeOf(harvest)].filter(Boolean).join(' · ')}</small>
      </span>
      <span class="entry-count">{counted(harvest.records, 'record')}</span>
      <Standing harvest={harvest} />
    </>
  );
}

function HarvestItem({ harvest }: { harvest: HarvestCard }): JSX.Element {
  return (
    <li>
      <a href={linkTo({ screen: 'harvest', harvest })}>
        <HarvestFacts harvest={harvest} />
      </a>
    </li>
  );
}

/** The harvests in the studio's folder, wherever they were started. */
export function HarvestList(): JSX.Element {
  const { value: listing, error } = useResource(
    'harvests',
    () => get<Listing>('api/harvests'),
    () => POLL_MS,
  );
  return (
    <section class="stack" aria-labelledby="harvests">
      <div class="section-head">
        <h2 id="harvests">Your harvests</h2>
        <small>{listing?.folder}</small>
      </div>
      <Callout tone="bad" text={error} />
      {!listing && !error && <Waiting>Looking for harvests…</Waiting>}
      {listing?.harvests.length === 0 && (
        <p class="placeholder outlined">Nothing yet. Harvests from the command line in this folder appear here too.</p>
      )}
      {listing && listing.harvests.length > 0 && (
        <ul class="card entries">
          {listing.harvests.map((harvest) => (
            <HarvestItem key={`${harvest.file}/${harvest.name}`} harvest={harvest} />
          ))}
        </ul>
      )}
      {listing && listing.harvests.length > 1 && (
        <p class="aside">
          The same register on several sites?{' '}
          <a href={linkTo({ screen: 'pick', harvests: [] })}>Combine harvests into one table</a>.
        </p>
      )}
      {listing?.unreadable.map(({ file, message }) => (
        <Callout key={file} tone="fair" title={`${file} cannot be opened`} text={message} />
      ))}
    </section>
  );
}
