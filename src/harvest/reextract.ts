import type { Gap } from '../core/coverage.ts';
import { counted } from '../core/describe.ts';
import { InputError, Status } from '../core/errors.ts';
import type { Connection } from '../store/connection.ts';
import { addRun } from '../store/harvests.ts';
import { readPage, readPageHeads, readResponse } from '../store/pages.ts';
import { createSiteReader, type Wrapper } from '../wrappers/index.ts';
import { openCollector } from './collector.ts';
import { pageOf, readAgain } from './reread.ts';
import { columnsOf, freshState } from './state.ts';
import type { FoundRun } from './stored.ts';

const ADVICE = 'Add an example from there with `dredge learn --from`.';

/** Reads a run's stored pages with a wrapper, into a scratch store. The run itself stays as it is. */
export async function reextract(from: FoundRun, wrapper: Wrapper, scratch: Connection): Promise<FoundRun> {
  const scope = { database: scratch.database, harvest: 1, run: 1 };
  const state = { ...freshState(), start: from.run.state.start, wrapper };
  const reader = createSiteReader({ wrapper });
  await addRun(scope, from.run.startedAt, state);
  const collector = await openCollector(scope, state, reader);
  const gaps: Gap[] = [];

  for await (const { id } of readPageHeads(from.scope)) {
    const [page, response] = [await readPage(from.scope, id), await readResponse(from.scope, id)];
    const heldRecords = page.answer.kind === 'results' || page.answer.misfit;
    if (heldRecords && !page.answer.terms && !page.answer.detail && !page.answer.misfit) {
      throw new InputError(
        'This harvest’s rows did not come from whole web pages, so a wrapper cannot read them again.',
      );
    }
    const again = heldRecords && response ? readAgain(reader, page.answer, pageOf(response)) : page;
    if (again.answer.misfit) {
      gaps.push({
        query: page.query,
        reason: `Page ${page.pageNumber}: ${again.answer.message}`,
        size: page.sightings.length || null,
        advice: ADVICE,
      });
    }
    await collector.add({ ...page, ...again }, response);
  }
  await collector.settle('final');

  const { report } = from;
  const seen = report.records - (report.changes?.unconfirmed ?? 0);
  const status = gaps.length > 0 ? Status.misfit : collector.count < seen ? Status.incomplete : report.status;
  if (status === Status.incomplete && collector.count < seen) {
    const reason = `The wrapper tells ${counted(collector.count, 'record')} apart, where the harvest has ${seen}.`;
    gaps.push({
      query: {},
      reason,
      size: seen - collector.count,
      advice: 'Teach it a field that differs between them, such as the link.',
    });
  }
  const short = { verdict: 'incomplete', complete: false, estimate: null, interval: null } as const;
  const coverage =
    gaps.length > 0 ? { ...report.coverage, ...short, gaps: [...gaps, ...report.coverage.gaps] } : report.coverage;
  return {
    ...from,
    run: { ...from.run, state },
    scope,
    report: { ...report, ...columnsOf(state), status, records: collector.count, coverage, changes: null },
  };
}
