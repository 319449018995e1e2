import type { ComponentChildren, JSX } from 'preact';
import {
  counted,
  describeAll,
  describeChanges,
  describeDuration,
  describePartRefresh,
  describeShare,
  figure,
  isPartRefresh,
} from '../../../core/describe.ts';
import type { CostEstimate, Report } from '../../../index.ts';
import type { HarvestView, Live, Manners } from '../../contract.ts';
import { pathOf } from '../api.ts';
import { useSearchWords } from '../fields.ts';
import { useKept } from '../kept.ts';
import { inStudioWords } from '../messages.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { MannersFields } from '../parts/manners.tsx';
import { isHeldRefresh, type Tone } from '../wording.ts';
import type { Controls } from './actions.tsx';

const PHASES: Record<Live['phase'], string> = {
  sampling: 'Learning how the site answers',
  exhaustive: 'Reading the database, slice by slice',
  keywords: 'Searching by keywords',
  details: 'Reading each record’s own page',
  files: 'Downloading documents',
  finished: 'Finishing',
};

const VERDICTS: Record<Report['coverage']['verdict'] | 'held', { title: string; tone: Tone; icon: IconName }> = {
  complete: { title: 'Complete', tone: 'good', icon: 'check' },
  estimated: { title: 'Estimated', tone: 'fair', icon: 'info' },
  incomplete: { title: 'Incomplete', tone: 'bad', icon: 'alert' },
  held: { title: 'Held back', tone: 'fair', icon: 'alert' },
};

const STOPS: Partial<Record<NonNullable<Report['stopped']>['reason'], string>> = {
  signal: 'It was stopped before the end.',
  budget: 'It reached the limit on requests.',
  running: 'It is running elsewhere, or was cut off.',
};

const CUT_OFF_REFRESH = 'A refresh is running elsewhere, or was cut off. The table and its verdict are from before it.';

function Figures({ entries }: { entries: [label: string, value: string][] }): JSX.Element {
  return (
    <dl class="figures">
      {entries.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Headline({
  tone,
  badge,
  children,
}: {
  tone: Tone;
  badge: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <h2 class="headline" aria-live="polite">
      <span class={`badge ${tone}`}>{badge}</span>
      <span>{children}</span>
    </h2>
  );
}

function roughly({ atLeast }: CostEstimate, amount: string): string {
  return atLeast ? `≥ ${amount}` : `≈ ${amount}`;
}

export function RunSummary({ live, paused }: { live: Live; paused: boolean }): JSX.Element {
  const { records, requests, remaining, query, phase } = live;
  const describe = useSearchWords();
  const share = remaining && !remaining.atLeast ? requests / (requests + remaining.requests) : undefined;
  return (
    <div class="summary">
      <Headline tone={paused ? 'plain' : 'busy'} badge={paused ? <Icon name="pause" /> : <span class="spinner" />}>
        {paused ? 'Paused' : PHASES[phase]}
      </Headline>
      <p class="current">{query ? `Last asked: ${describe(query)}` : 'Opening the site…'}</p>
      <progress aria-label="Progress" value={share ?? 0} />
      <p class="aside">{paused ? 'Everything so far is stored.' : 'You can close this tab. The harvest goes on.'}</p>
      <Figures
        entries={[
          ['Records', figure(records)],
          ['Requests', figure(requests)],
          ['Time left', remaining ? roughly(remaining, describeDuration(remaining.seconds)) : '…'],
        ]}
      />
    </div>
  );
}

/** How long the rest should take at another pace. The site's own slowness, or its Crawl-delay, stays. */
function secondsAt(delay: number, { requests, seconds }: CostEstimate, { manners }: Report): number {
  const before = manners?.delay ?? 0;
  const least = manners?.robots.some((rule) => rule.includes('Crawl-delay')) ? before : 0;
  return seconds + requests * (Math.max(delay, least) - before);
}

interface SampleProps {
  view: HarvestView;
  report: Report;
  controls: Controls;
}

/** The estimate, with the pace and budget that it rests on, and the decision that it calls for. */
export function SampleSummary({ view, report, controls }: SampleProps): JSX.Element {
  const { remaining } = report;
  const [manners, setManners] = useKept<Manners>(`${pathOf(view)} ${JSON.stringify(view.manners)}`, view.manners);
  const { delay, maxRequests } = manners;
  const submit = (event: Event): void => {
    event.preventDefault();
    controls.go({ delay, maxRequests, approved: true });
  };
  return (
    <form class="summary" onSubmit={submit}>
      <Headline tone="busy" badge={<Icon name="search" />}>
        A sample of {counted(report.records, 'record')}
      </Headline>
      <p>Check the rows below. If they are what you want, this is what the rest should take.</p>
      {remaining && (
        <Figures
          entries={[
            ['Records in all', remaining.records === null ? 'Unknown' : roughly(remaining, figure(remaining.records))],
            ['Requests', roughly(remaining, figure(remaining.requests))],
            ['Time', roughly(remaining, describeDuration(secondsAt(delay ?? 1, remaining, report)))],
          ]}
        />
      )}
      <MannersFields value={manners} onChange={setManners} brief />
      {maxRequests !== undefined && maxRequests < (remaining?.requests ?? 0) && (
        <p class="strong">It will stop after {counted(maxRequests, 'request')}, and you can go on from there.</p>
      )}
      <div class="buttons">
        <button type="submit" class="primary">
          <Icon name="play" />
          Harvest it all
        </button>
        <button type="button" onClick={controls.revise}>
          Change the search
        </button>
      </div>
    </form>
  );
}

function describeHolding({ coverage, records }: Report): string {
  if (coverage.complete) return describeAll(records);
  return coverage.estimate === null
    ? counted(records, 'record')
    : `about ${describeShare(coverage.estimate)} of the records`;
}

/** What is still to do, or for a harvest that has ended, what is known to be missing. */
function lastFigureOf({ stopped, remaining, coverage: { gaps } }: Report): [label: string, value: string] {
  if (stopped)
    return ['Time to finish', remaining ? roughly(remaining, describeDuration(remaining.seconds)) : 'Unknown'];
  return ['Known gaps', gaps.length > 0 ? figure(gaps.length) : 'None'];
}

function headlineOf(report: Report, title: string): string {
  if (isHeldRefresh(report)) return `${title}: the table keeps its ${counted(report.records, 'record')}`;
  return isPartRefresh(report) ? describePartRefresh(report) : `${title}: ${describeHolding(report)}`;
}

export function Verdict({ report, isBeforeRefresh }: { report: Report; isBeforeRefresh: boolean }): JSX.Element {
  const { coverage, stopped, changes, held } = report;
  const { interval, scope } = coverage;
  const { title, tone, icon } = VERDICTS[held ? 'held' : coverage.verdict];
  return (
    <div class="summary">
      <Headline tone={tone} badge={<Icon name={icon} />}>
        {headlineOf(report, title)}
      </Headline>
      {stopped && (
        <p class="strong">
          {isBeforeRefresh ? CUT_OFF_REFRESH : (STOPS[stopped.reason] ?? inStudioWords(stopped.message))}
        </p>
      )}
      {scope && <p class="strong">This is only about {scope}.</p>}
      <p>
        {isHeldRefresh(report) && 'Of the refresh: '}
        {inStudioWords(coverage.basis)}
        {interval &&
          !isPartRefresh(report) &&
          interval[0] < interval[1] &&
          ` The plausible range is ${interval.map(describeShare).join(' to ')}.`}
      </p>
      {changes && (
        <p>
          {isHeldRefresh(report) ? 'If you accept it' : 'Since the run before'}: {describeChanges(changes)}
        </p>
      )}
      <Figures
        entries={[
          ['Records', figure(report.records)],
          ['Requests', figure(report.totalRequests)],
          lastFigureOf(report),
        ]}
      />
    </div>
  );
}

/** Up to this many gaps are shown without being asked for. */
const SHOWN_AT_ONCE = 3;

/** What is known to be missing, why, and what can be done. */
export function Gaps({ report }: { report: Report }): JSX.Element | null {
  const { gaps } = report.coverage;
  const describe = useSearchWords();
  if (gaps.length === 0) return null;
  return (
    <details class="card disclosure" open={gaps.length <= SHOWN_AT_ONCE}>
      <summary>
        {isPartRefresh(report) ? 'What the refresh has not seen' : 'What is missing'}: {counted(gaps.length, 'gap')}
      </summary>
      <ul tabIndex={0} aria-label="Gaps">
        {gaps.map(({ query, name, reason, size, advice }, index) => (
          <li key={index} class="gap">
            <strong>{name ?? describe(query)}</strong>
            <span>
              {inStudioWords(reason)} <small>{inStudioWords(advice)}</small>
            </span>
            <span class="aside">{size === null ? 'Size unknown' : counted(size, 'record')}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
