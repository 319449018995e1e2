import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { describeDuration, figure } from '../../../core/describe.ts';
import type { Report } from '../../../index.ts';
import type { HarvestView, Links } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { useResource } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Menu } from '../parts/menu.tsx';
import type { Controls } from './actions.tsx';

const USUAL_DELAY_SECONDS = 1;

interface LinksProps {
  view: HarvestView;
  report: Report;
  controls: Controls;
}

/** What fetching something for each record costs, `kinds` times over. */
function describeCost({ view, report }: LinksProps, kinds: number): string {
  const requests = kinds * Math.max(report.records, report.remaining?.records ?? 0);
  const seconds = requests * (view.manners.delay ?? USUAL_DELAY_SECONDS);
  return `That takes about ${figure(requests)} more requests${seconds >= 1 ? `, and ${describeDuration(seconds)} or more` : ''}.`;
}

function LinksForm({ now, close, ...props }: LinksProps & { now: Links; close: () => void }): JSX.Element {
  const [{ details, documents }, setWanted] = useState<Omit<Links, 'folder'>>(now);
  const isSample = props.report.stopped?.reason === 'approval';
  const added = Number(details && !now.details) + Number(documents && !now.documents);
  const isChanged = details !== now.details || documents !== now.documents;
  const submit = (event: Event): void => {
    event.preventDefault();
    close();
    props.controls.go({ details, documents, approved: !isSample });
  };
  return (
    <form onSubmit={submit}>
      <p class="menu-note">A list often shows only a part of each record.</p>
      <label class="tick">
        <input type="checkbox" checked={details} onChange={() => setWanted({ details: !details, documents })} />
        <span>
          Read each record’s own page
          <small>Its facts become columns, and its lists become tables of their own.</small>
        </span>
      </label>
      <label class="tick">
        <input type="checkbox" checked={documents} onChange={() => setWanted({ details, documents: !documents })} />
        <span>
          Download the documents
          <small>PDFs and other files go to {now.folder}</small>
        </span>
      </label>
      <div class="menu-foot">
        <p class="aside" role="status">
          {added > 0 && !isSample && describeCost(props, added)}
          {added === 0 && isChanged && 'Their columns leave the table. What was fetched stays stored.'}
        </p>
        <button type="submit" class="primary" disabled={!isChanged}>
          {isSample ? 'Update the estimate' : added > 0 || !isChanged ? 'Fetch them' : 'Leave them out'}
        </button>
      </div>
    </form>
  );
}

function LinksPanel(props: LinksProps & { close: () => void }): JSX.Element {
  const path = pathOf(props.view, 'links');
  const { value, error } = useResource(path, () => get<Links>(path));
  if (error) return <Callout tone="bad" text={error} />;
  return value ? <LinksForm {...props} now={value} /> : <Waiting>One moment…</Waiting>;
}

/** Whether a harvest goes on to each record's own page and its documents. Rows with no link have neither. */
export function LinksMenu({ view, controls }: Omit<LinksProps, 'report'>): JSX.Element | null {
  const { report, activity } = view;
  if (activity === 'running' || !report || report.held) return null;
  const columns = [...report.columns, ...Object.keys(report.columnChoices?.rename ?? {})];
  if (!columns.some((column) => /(?:^|_)urls?$/.test(column))) return null;
  return (
    <Menu label="Details and documents" icon="plus">
      {(close) => <LinksPanel view={view} report={report} controls={controls} close={close} />}
    </Menu>
  );
}
