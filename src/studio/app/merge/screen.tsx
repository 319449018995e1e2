import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../core/describe.ts';
import type { MergeReport } from '../../../index.ts';
import type { HarvestKey, MergePreview } from '../../contract.ts';
import { post, save } from '../api.ts';
import { useAction, useResource, useTitle } from '../hooks.ts';
import { useKept } from '../kept.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { linkTo } from '../routes.ts';
import { DownloadMenu, METHODS_NOTE } from '../table/download-menu.tsx';
import { faultIn, matchesOf, placementsOf } from './mapping.ts';
import { Matching } from './matching.tsx';

function describeShortfall({ sources }: MergeReport): string {
  const short = sources.filter(({ verdict }) => verdict !== 'complete');
  const standing = { failed: 'cannot be read, and has no rows here', estimated: 'is not proven to be complete' };
  return short
    .map(
      ({ name, verdict }) =>
        `${name} ${verdict === 'failed' || verdict === 'estimated' ? standing[verdict] : 'is incomplete'}.`,
    )
    .join('\n');
}

function Combined({
  harvests,
  preview: { report, notices },
}: {
  harvests: HarvestKey[];
  preview: MergePreview;
}): JSX.Element {
  const [matches, setMatches] = useKept(`matches ${JSON.stringify(report.mapping)}`, matchesOf(report.mapping));
  const [told, setTold] = useState<string[]>([]);
  const downloading = useAction();
  const fault = faultIn(matches);
  const doubts = matches.filter(({ members }) => members.length > 1 && members.some(({ doubtful }) => doubtful));
  const download = (format: string): void =>
    downloading.run(async () => {
      if (!fault) setTold(await save('api/merge/download', { harvests, format, map: placementsOf(matches) }));
    });
  return (
    <>
      <Callout
        tone={report.verdict === 'incomplete' ? 'bad' : 'fair'}
        title="The one table may lack rows"
        text={describeShortfall(report)}
      />
      <section class="card sheet" aria-labelledby="matching">
        <div class="toolbar">
          <h2 id="matching">The matched columns</h2>
          <p class="aside" role="status">
            {counted(report.records, 'row')}, {counted(matches.length, 'column')}
            {doubts.length > 0 && `, ${counted(doubts.length, 'match', 'matches')} to check`}
          </p>
          <div class="buttons">
            <button type="button" onClick={() => setMatches(matchesOf(report.mapping))}>
              Undo my changes
            </button>
            <DownloadMenu
              scope={`One table: ${counted(report.records, 'row')}`}
              extras={[['The evidence', [METHODS_NOTE]]]}
              busy={downloading.busy}
              onPick={download}
            />
          </div>
        </div>
        <Callout tone="bad" text={fault ?? downloading.error} />
        <Callout tone="fair" title="About the table" text={[...new Set([...notices, ...told])].join('\n')} />
        <Matching report={report} matches={matches} onChange={setMatches} />
        <p class="sheet-foot aside">
          A first column, “source”, says which harvest each row is from. Dates and amounts are written in one way. No
          column is lost, and a record that two sites hold is there twice.
        </p>
      </section>
    </>
  );
}

/** Several harvests as one table: how their columns are matched, to be corrected and downloaded. */
export function MergeScreen({ harvests }: { harvests: HarvestKey[] }): JSX.Element {
  const { value, error, reload } = useResource('merge', () => post<MergePreview>('api/merge', { harvests }));
  useTitle('Combine harvests');
  return (
    <main class="wide stack">
      <div class="page-head">
        <div>
          <p class="eyebrow">Combine harvests</p>
          <h1>One table of {counted(harvests.length, 'harvest')}</h1>
        </div>
        <a href={linkTo({ screen: 'pick', harvests })}>Choose other harvests</a>
      </div>
      <Callout tone="bad" title="These harvests cannot be combined" text={error}>
        <button type="button" onClick={reload}>
          Try again
        </button>
      </Callout>
      {value ? <Combined harvests={harvests} preview={value} /> : !error && <Waiting>Matching the columns…</Waiting>}
    </main>
  );
}
