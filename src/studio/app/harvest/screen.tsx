import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import type { History } from '../../../internal.ts';
import type { HarvestKey, HarvestView, Live } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { Fields, useFieldsOf } from '../fields.ts';
import { useResource, useTitle } from '../hooks.ts';
import { inStudioWords } from '../messages.ts';
import { AddressForm } from '../parts/address-form.tsx';
import { Callout, Terms, Waiting } from '../parts/feedback.tsx';
import { ReadingCard } from '../reading/card.tsx';
import type { Section } from '../routes.ts';
import { Held } from './held.tsx';
import { LiveTable } from '../table/live-table.tsx';
import { TablePanel } from '../table/panel.tsx';
import { describeTime, siteOf, standingOf } from '../wording.ts';
import { Actions, type Controls, useControls } from './actions.tsx';
import { ManageMenu } from './manage.tsx';
import { Plot } from './plot.tsx';
import { SectionLinks, SectionPanel } from './sections.tsx';
import { SliceMap } from './slice-map.tsx';
import { Gaps, RunSummary, SampleSummary, Verdict } from './summary.tsx';
import { type Outlook, tilesOf } from './tiles.ts';

const POLL_MS = { running: 300, otherwise: 3000 };

/** Notices that only repeat what the user has just asked for. */
const ECHO = /^Resuming the harvest|^This harvest was made on/;

interface PartProps {
  view: HarvestView;
  controls: Controls;
}

function goalOf({ requests, remaining }: Live): [number, number] | undefined {
  return remaining ? [requests + remaining.requests, remaining.records ?? 0] : undefined;
}

/** False where all that there is to show is a failure, or terms that wait for consent. */
function hasOverview({ live, report }: HarvestView): boolean {
  return live !== null || (report !== null && (report.stopped?.reason !== 'consent' || report.pages > 0));
}

function outlookOf({ activity, live, report, isBeforeRefresh }: HarvestView): Outlook {
  const expected = (live ?? report)?.remaining?.records ?? null;
  if (activity === 'running') return { stage: 'running', expected };
  return { stage: report?.stopped && !isBeforeRefresh ? 'halted' : 'ended', expected };
}

function Summary({ view, controls }: PartProps): JSX.Element | null {
  const { live, report, activity } = view;
  if (live) return <RunSummary live={live} paused={activity === 'paused'} />;
  if (!report) return null;
  return report.stopped?.reason === 'approval' ? (
    <SampleSummary view={view} report={report} controls={controls} />
  ) : (
    <Verdict report={report} isBeforeRefresh={view.isBeforeRefresh} />
  );
}

function Overview({ view, controls }: PartProps): JSX.Element {
  const stored = useResource(view.live ? null : view.version, () => get<History>(pathOf(view, 'history')));
  const history = view.live ?? stored.value;
  const fields = useContext(Fields);
  return (
    <section class="card overview" aria-label="How the harvest stands">
      <Summary view={view} controls={controls} />
      {history ? (
        <>
          <Plot curve={history.curve} goal={view.live ? goalOf(view.live) : undefined} />
          <SliceMap tiles={tilesOf(history.slices, outlookOf(view), fields)} />
        </>
      ) : (
        <div class="panel both">
          {stored.error ? <Callout tone="fair" text={stored.error} /> : <Waiting>Drawing…</Waiting>}
        </div>
      )}
    </section>
  );
}

/** Whatever keeps the harvest from going on, with the way past it. */
function Obstacles({ view, controls }: PartProps): JSX.Element {
  const { failure, report, live, lastRequest, isStalled, manners } = view;
  const terms = !live && report?.stopped?.reason === 'consent' ? report.stopped.message : null;
  const isRefresh = lastRequest.refresh === true;
  const asBefore = isRefresh && !report?.stopped ? '\nWhat you see below is from before, and may be out of date.' : '';
  const stall =
    `A limit of ${counted(manners.maxRequests ?? 0, 'request')} brought no new record. ` +
    'Each go spends its first requests on opening the site and finding its place. Raise the limit under “Go on”.';
  return (
    <>
      <Callout tone="bad" text={controls.error} />
      <Callout
        tone="bad"
        title={isRefresh ? 'The refresh failed' : 'The harvest failed'}
        text={failure && failure + asBefore}
      >
        <button type="button" onClick={() => controls.go(lastRequest)}>
          Try again
        </button>
        {!report?.records && (
          <button type="button" onClick={controls.revise}>
            Change the search
          </button>
        )}
      </Callout>
      {!report?.records && failure && (
        <AddressForm draft={{ url: view.definition.url, manners, erased: view.erased }} />
      )}
      <Callout tone="fair" text={isStalled ? stall : null} />
      <Terms message={terms} onAccept={() => controls.go({ acceptTerms: true })}>
        <button type="button" onClick={controls.revise}>
          Go back
        </button>
      </Terms>
    </>
  );
}

function Notices({ notices }: { notices: string[] }): JSX.Element | null {
  const shown = notices
    .map(inStudioWords)
    .filter((notice) => notice && !ECHO.test(notice))
    .toReversed();
  if (shown.length === 0) return null;
  return (
    <details class="card disclosure">
      <summary>
        Notes from this run <span class="aside">{shown[0]}</span>
      </summary>
      <ul tabIndex={0} aria-label="Notes">
        {shown.map((notice, index) => (
          <li key={index}>{notice}</li>
        ))}
      </ul>
    </details>
  );
}

function Harvest({ view, section, reload }: { view: HarvestView; section?: Section; reload: () => void }): JSX.Element {
  const controls = useControls(view, reload);
  const { definition, report, live } = view;
  const site = siteOf(definition.url);
  useTitle(`${standingOf(view).label} · ${view.title || site}`);
  const fields = useFieldsOf(view, `${view.version} ${Boolean(live?.query)}`);
  const hasTable = report !== null && report.pages + report.records > 0;
  const facts = [
    view.title && site,
    view.pins && `Pinned to ${view.pins}`,
    hasTable && !live && `Collected ${describeTime(report.endedAt)}`,
    hasTable && !live && `Stored in ${view.file}`,
  ];
  return (
    <Fields value={fields}>
      <div class="page-head">
        <div>
          <h1>{view.title || site}</h1>
          <p class="aside">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <div class="buttons">
          {(report || live) && <ManageMenu view={view} onChange={reload} />}
          <Actions view={view} controls={controls} />
        </div>
      </div>
      <Obstacles view={view} controls={controls} />
      <Held view={view} controls={controls} onChange={reload} />
      {hasTable && <SectionLinks view={view} section={section} />}
      {hasTable && section ? (
        <SectionPanel section={section} view={view} onChange={reload} />
      ) : hasTable && !live && report.stopped?.reason === 'approval' ? (
        <div class="beside">
          <div class="stack">
            <section class="card" aria-label="How the harvest stands">
              <Summary view={view} controls={controls} />
            </section>
            <Notices notices={view.notices} />
            <TablePanel view={view} report={report} onChange={reload} />
          </div>
          <ReadingCard view={view} onChange={reload} />
        </div>
      ) : (
        <>
          {hasOverview(view) && <Overview view={view} controls={controls} />}
          {!live && report && <Gaps report={report} />}
          <Notices notices={view.notices} />
          {view.activity === 'running' && live ? (
            <LiveTable live={live} choices={view.columns} />
          ) : (
            hasTable && <TablePanel view={view} report={report} onChange={reload} />
          )}
        </>
      )}
    </Fields>
  );
}

export function HarvestScreen({ harvest, section }: { harvest: HarvestKey; section?: Section }): JSX.Element {
  const { value, error, reload } = useResource(
    pathOf(harvest),
    () => get<HarvestView>(pathOf(harvest)),
    (view) => (view?.activity === 'running' ? POLL_MS.running : POLL_MS.otherwise),
  );
  return (
    <main class={value && hasOverview(value) ? 'wide stack' : 'narrow stack'}>
      {!value && <h1 class="unseen">Harvest</h1>}
      <Callout tone="bad" text={error} />
      {value ? (
        <Harvest view={value} section={section} reload={reload} />
      ) : (
        !error && <Waiting>Opening the harvest…</Waiting>
      )}
    </main>
  );
}
