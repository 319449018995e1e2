import type { JSX } from 'preact';
import { figure } from '../../../core/describe.ts';
import type { Report, RunSummary } from '../../../index.ts';
import type { HarvestView } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { useResource } from '../hooks.ts';
import { useKept } from '../kept.ts';
import { Callout, Standing, Waiting } from '../parts/feedback.tsx';
import { TablePanel } from '../table/panel.tsx';
import { describeTime } from '../wording.ts';

const CHANGES = ['added', 'changed', 'removed'] as const;

function Figures({ report }: { report: Report | null }): JSX.Element {
  const counts = [report?.records, ...CHANGES.map((kind) => report?.changes?.[kind]), report?.totalRequests];
  return (
    <>
      {counts.map((count, index) => (
        <td key={index}>{count === undefined ? '—' : figure(count)}</td>
      ))}
    </>
  );
}

/** The table as one run left it. */
function RunTable({ view, run }: { view: HarvestView; run: number }): JSX.Element {
  const path = pathOf({ ...view, run });
  const { value, error } = useResource(`${view.version} ${path}`, () => get<HarvestView>(path));
  return (
    <>
      <div class="section-head">
        <h2>The table after run {run}</h2>
      </div>
      <Callout tone="bad" text={error} />
      {value?.report ? (
        <TablePanel view={value} report={value.report} onChange={() => {}} />
      ) : (
        !error && <Waiting>Opening the run…</Waiting>
      )}
    </>
  );
}

/** Every run of a harvest, the latest first, with the table of any of them. */
export function HistoryPanel({ view }: { view: HarvestView }): JSX.Element {
  const { value: runs, error } = useResource(view.version, () => get<RunSummary[]>(pathOf(view, 'runs')));
  const [picked, setPicked] = useKept<number | null>(`${pathOf(view)} opened run`, null);
  const opened = runs?.find(({ run }) => run === picked)?.run;
  return (
    <>
      <section class="card sheet" aria-labelledby="runs">
        <div class="card-head">
          <h2 id="runs">Runs</h2>
          <p>Each refresh adds a run, and is compared with the one before. The earlier tables are kept.</p>
        </div>
        <Callout tone="bad" text={error} />
        {!runs && !error && <Waiting>Reading the runs…</Waiting>}
        {runs && (
          <div class="scrolls runs" tabIndex={0} role="region" aria-label="The runs">
            <table class="sums">
              <thead>
                <tr>
                  {['Run', 'Verdict', 'Records', 'Added', 'Changed', 'Removed', 'Requests'].map((heading) => (
                    <th key={heading} scope="col">
                      {heading}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {runs.toReversed().map(({ run, startedAt, report }) => (
                  <tr key={run} class={run === opened ? 'opened' : ''}>
                    <th scope="row">
                      <button
                        type="button"
                        class="link"
                        aria-pressed={run === opened}
                        disabled={!report}
                        onClick={() => setPicked(run === opened ? null : run)}
                      >
                        Run {run}
                      </button>
                      <small>{describeTime(startedAt)}</small>
                    </th>
                    <td>
                      <Standing harvest={{ ...view, report, activity: 'idle' }} />
                    </td>
                    <Figures report={report} />
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </section>
      {opened !== undefined && <RunTable key={opened} view={view} run={opened} />}
    </>
  );
}
