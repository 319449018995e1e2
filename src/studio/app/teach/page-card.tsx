import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { figure } from '../../../core/describe.ts';
import { textsOf } from '../../../core/row.ts';
import type { Extent } from '../../../index.ts';
import type { PointedValue } from '../../../internal.ts';
import type { HarvestKey, PageFacts } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { useSearchWords } from '../fields.ts';
import { useResource } from '../hooks.ts';
import { Icon } from '../parts/icon.tsx';
import { elementsWithin, mark, reveal, StoredPage } from '../parts/stored-page.tsx';
import { type Lesson, type Picked, startsIn } from './lesson.ts';
import { listenForPicks, type Manner, pieceHolding } from './picking.ts';

interface PageCardProps {
  harvest: HarvestKey;
  /** The pages that hold records, and the one of them that is shown. */
  pages: number[];
  page: number;
  lesson: Lesson;
  /** The records that the wrapper finds on this page. */
  found: Extent[];
  onTurn: (page: number) => void;
  onPick: (picked: Picked, manner: Manner) => void;
}

/** The column in which the harvest now has a text at this place. */
function columnHolding(facts: PageFacts | undefined, picked: PointedValue): string | undefined {
  const record = facts?.records.find((extent) => startsIn(picked, extent));
  return Object.entries(record?.values ?? {}).find(([, value]) => textsOf(value).includes(picked.text))?.[0];
}

/** The stored page on which values are picked, with the examples and the records found marked on it. */
export function PageCard({ harvest, pages, page, lesson, found, onTurn, onPick }: PageCardProps): JSX.Element {
  const path = pathOf(harvest, `pages/${page}`);
  const loaded = useResource(path, () => get<PageFacts>(path)).value;
  const facts = loaded?.id === page ? loaded : undefined;
  const describe = useSearchWords();
  const revealed = useRef('');
  const place = pages.indexOf(page);

  const show = (shown: Document): (() => void) => {
    const example = lesson.records[lesson.record];
    const values = example?.page === page ? example.cells.flat() : [];
    mark(shown, 'data-found', found);
    const [picked] = mark(
      shown,
      'data-picked',
      values.flatMap((value) => pieceHolding(shown, value) ?? []),
    );
    // The page is scrolled once for each example, and is the user's to move after that.
    const subject = `${page} ${lesson.record}`;
    if (facts && revealed.current !== subject) {
      revealed.current = subject;
      const [first] = facts.records;
      reveal(picked ?? (first && example?.page !== page ? elementsWithin(shown.body, first)[0] : undefined));
    }
    return listenForPicks(shown, (value, manner) =>
      onPick({ ...value, page, knownAs: columnHolding(facts, value) }, manner),
    );
  };
  const turner = (label: string, icon: 'previous' | 'next', to: number | undefined): JSX.Element => (
    <button type="button" class="bare" aria-label={label} disabled={!to} onClick={() => to && onTurn(to)}>
      <Icon name={icon} />
    </button>
  );
  return (
    <section class="card page-card" aria-label="Stored page">
      <div class="page-bar">
        {turner('Previous page', 'previous', pages[place - 1])}
        <strong>
          {place < 0 ? 'A page of an earlier run' : `Stored page ${figure(place + 1)} of ${figure(pages.length)}`}
        </strong>
        {turner('Next page', 'next', pages[place + 1])}
        <span class="aside">{facts && `${describe(facts.query)}, page ${facts.pageNumber}`}</span>
      </div>
      <StoredPage key={page} harvest={harvest} page={page} onShow={show} />
    </section>
  );
}
