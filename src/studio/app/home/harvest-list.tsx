import type { JSX } from 'preact';
import { counted } from '../../../core/describe.ts';
import { describeQuery } from '../../../core/query.ts';
import type { HarvestCard, Listing } from '../../contract.ts';
import { get } from '../api.ts';
import { useResource } from '../hooks.ts';
import { Callout, Standing, Waiting } from '../parts/feedback.tsx';
import { linkTo } from '../routes.ts';
import { describeTime, siteOf, withoutOptions } from '../wording.ts';

const POLL_MS = 3000;

/** A harvest in a line: its name, size and standing. */
export function HarvestFacts({ harvest }: { harvest: HarvestCard }): JSX.Element {
  const { title, definition, report } = harvest;
  const pins = Object.keys(definition.set).length > 0 && describeQuery(definition.set);
  return (
    <>
      <span class="entry-name">
        <strong>{title || siteOf(definition.url)}</strong>
        <small>
          {[title && siteOf(definition.url), pins, report && describeTime(report.endedAt)].filter(Boolean).join(' · ')}
        </small>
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
        <Callout key={file} tone="fair" title={`${file} cannot be opened`} text={withoutOptions(message)} />
      ))}
    </section>
  );
}
