import type { JSX } from 'preact';
import { textsOf } from '../../../core/row.ts';
import type { GridRow, HarvestView, PageFacts } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { useSearchWords } from '../fields.ts';
import { useResource } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { mark, reveal, StoredPage } from '../parts/stored-page.tsx';
import { linkTo } from '../routes.ts';
import { cellText, describeTime } from '../wording.ts';
import { RowDialog } from './row-dialog.tsx';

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

/** A key that is pressed in a frame does not reach the dialog around it. */
function closeOnEscape(page: Document): () => void {
  const listening = new AbortController();
  const dialog = page.defaultView?.frameElement?.closest('dialog');
  page.addEventListener('keydown', ({ key }) => key === 'Escape' && dialog?.close(), listening);
  return () => listening.abort();
}

/** A record beside the stored page on which it was first seen. */
export function SourceDialog({ view, row: { values, source }, onClose }: SourceDialogProps): JSX.Element {
  const describe = useSearchWords();
  const path = pathOf(view, `pages/${source.page}`);
  const { value: facts, error } = useResource(path, () => get<PageFacts>(path));
  const record = facts?.records[source.place];
  return (
    <RowDialog title="Where this row came from" onClose={onClose}>
      <div class="source-facts">
        <Facts entries={view.columns.map(({ column, title }) => [title, cellText(values, column)])} />
        {facts && (
          <Facts
            entries={[
              ['Search', `${describe(facts.query)}, page ${facts.pageNumber}`],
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
              return closeOnEscape(page);
            }}
          />
        )}
        <p class="aside">A stored copy, shown without the site’s scripts, pictures and style sheets.</p>
      </div>
    </RowDialog>
  );
}
