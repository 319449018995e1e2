import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { describeQuery } from '../../../core/query.ts';
import { textsOf } from '../../../core/row.ts';
import type { GridRow, HarvestView, PageFacts } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { useResource } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { mark, reveal, StoredPage } from '../parts/stored-page.tsx';
import { linkTo } from '../routes.ts';
import { cellText, describeTime } from '../wording.ts';

interface SourceDialogProps {
  view: HarvestView;
  row: GridRow & Required<Pick<GridRow, 'source'>>;
  onClose: () => void;
}

function Facts({ entries }: { entries: [label: string, text: string][] }): JSX.Element {
  return (
    <dl class="facts">
      {entries.map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd title={text}>{text || '—'}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Marks a record, and gives where it starts. One from JSON has no extent: it is the least block with most of its values. */
function markRecord(page: Document, record: PageFacts['records'][number]): Element | undefined {
  if (record.end > record.start) return mark(page, 'data-record', [record])[0];
  const texts = Object.values(record.values).flatMap(textsOf);
  const [best] = [...page.querySelectorAll('.json')]
    .map((block) => ({
      block,
      size: block.textContent.length,
      held: texts.filter((text) => block.textContent.includes(text)).length,
    }))
    .filter(({ held }) => held > 0)
    .sort((left, right) => right.held - left.held || left.size - right.size);
  best?.block.setAttribute('data-record', '');
  return best?.block;
}

/** A record beside the stored page on which it was first seen. */
export function SourceDialog({ view, row: { values, source }, onClose }: SourceDialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const path = pathOf(view, `pages/${source.page}`);
  const { value: facts, error } = useResource(path, () => get<PageFacts>(path));
  const record = facts?.records[source.place];
  return (
    <dialog
      ref={dialog}
      class="source"
      aria-labelledby="source"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && dialog.current?.close()}
    >
      <div class="source-head">
        <h2 id="source">Where this row came from</h2>
        <button type="button" class="bare" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
      </div>
      <div class="source-facts">
        <Facts entries={view.columns.map(({ column, title }) => [title, cellText(values, column)])} />
        {facts && (
          <Facts
            entries={[
              ['Search', `${describeQuery(facts.query)}, page ${facts.pageNumber}`],
              ['Fetched', describeTime(facts.fetchedAt)],
              ['From', facts.url ?? ''],
            ]}
          />
        )}
        <a class="button" href={linkTo({ screen: 'teach', harvest: view, page: source.page })}>
          <Icon name="point" />
          Wrong? Teach on this page
        </a>
      </div>
      <div class="source-page">
        <Callout tone="bad" text={error} />
        {!facts && !error && <Waiting>Opening the page…</Waiting>}
        {facts && (
          <StoredPage
            harvest={view}
            page={source.page}
            onShow={(page) => {
              if (record && !page.querySelector('[data-record]')) reveal(markRecord(page, record));
            }}
          />
        )}
        <p class="aside">A stored copy, shown without the site’s scripts, pictures and style sheets.</p>
      </div>
    </dialog>
  );
}
