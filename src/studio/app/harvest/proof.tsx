import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, figure } from '../../../core/describe.ts';
import { sumOf } from '../../../core/statistics.ts';
import type { Verification } from '../../../index.ts';
import type { HarvestView } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { Headline } from './summary.tsx';
import { useResource } from '../hooks.ts';
import { inStudioWords } from '../messages.ts';
import { Callout, Message, Waiting } from '../parts/feedback.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { type Tone } from '../wording.ts';

const SEARCHES_AT_ONCE = 200;

const STANDINGS: Record<Verification['proof'], [title: string, tone: Tone, icon: IconName]> = {
  holds: ['The proof holds', 'good', 'check'],
  partial: ['Only some searches are proven', 'fair', 'info'],
  none: ['There is no proof that the table is complete', 'fair', 'info'],
  'earlier release': ['This run kept no proof', 'fair', 'info'],
  fails: ['The proof does not hold', 'bad', 'alert'],
};

function Total({ label, count }: { label: string; count: number }): JSX.Element {
  return (
    <tr>
      <th scope="row" colSpan={5}>
        {label}
      </th>
      <td>{figure(count)}</td>
    </tr>
  );
}

function Searches({ verification: { searches, report } }: { verification: Verification }): JSX.Element {
  const [count, setCount] = useState(SEARCHES_AT_ONCE);
  const [proven, rest] = [searches.at(-1)?.sum ?? 0, searches.slice(count)];
  return (
    <div class="scrolls" tabIndex={0} role="region" aria-label="The proven searches">
      <table class="sums">
        <thead>
          <tr>
            {['Search', 'The site says', 'Pages', 'Records seen', 'Not seen before', 'Sum'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {searches.slice(0, count).map(({ search, stated, pages, records, added, sum }, index) => (
            <tr key={index}>
              <th scope="row">{search}</th>
              <td>{stated || <small>No count</small>}</td>
              <td>{figure(pages)}</td>
              <td>{figure(records)}</td>
              <td>+ {figure(added)}</td>
              <td>{figure(sum)}</td>
            </tr>
          ))}
          {rest.length > 0 && (
            <tr>
              <th scope="row" colSpan={4}>
                <button type="button" class="link" onClick={() => setCount(count + 5 * SEARCHES_AT_ONCE)}>
                  {counted(rest.length, 'more search', 'more searches')}
                </button>
              </th>
              <td>+ {figure(sumOf(rest, ({ added }) => added))}</td>
              <td>{figure(proven)}</td>
            </tr>
          )}
        </tbody>
        <tfoot>
          <Total
            label={`Records from ${counted(searches.length, 'proven search', 'proven searches')}`}
            count={proven}
          />
          {report.records > proven && (
            <Total label="Records from other searches, or kept from an earlier run" count={report.records - proven} />
          )}
          <Total label="Rows in the table" count={report.records} />
        </tfoot>
      </table>
    </div>
  );
}

/** The proof, checked again from the stored pages, as a table that adds up. */
export function ProofPanel({ view }: { view: HarvestView }): JSX.Element {
  const { value, error, loading, reload } = useResource(view.version, () => get<Verification>(pathOf(view, 'proof')));
  const verification = loading || error ? undefined : value;
  const [title, tone, icon] = STANDINGS[verification?.proof ?? 'none'];
  return (
    <section class="card sheet" aria-label="The proof">
      <Callout tone="bad" text={error}>
        <button type="button" onClick={reload}>
          Try again
        </button>
      </Callout>
      {loading && <Waiting>Reading every stored page again. The site is asked nothing.</Waiting>}
      {verification && (
        <div class="summary">
          <Headline tone={tone} badge={<Icon name={icon} />}>
            {title}
          </Headline>
          <Message text={inStudioWords(verification.reason)} />
          {verification.pages > 0 && (
            <p class="aside">
              Checked just now, by reading the {counted(verification.pages, 'stored page')} of run{' '}
              {verification.report.run} again. A record that two searches show counts once.
            </p>
          )}
        </div>
      )}
      {verification && verification.searches.length > 0 && <Searches verification={verification} />}
    </section>
  );
}
