import type { Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import type { Sighting } from '../../core/row.ts';
import { withTaughtValues, type Wrapper } from '../../extract/index.ts';
import type { Connection } from '../../store/connection.ts';
import { readPage, readPageHeads, readResponse } from '../../store/pages.ts';
import { addRun } from '../../store/runs.ts';
import type { Report } from '../report.ts';
import { openCollector } from '../run/collector.ts';
import { addOptionColumns } from '../run/option-columns.ts';
import { learnerOf } from '../run/reader.ts';
import { readAgain } from '../run/reread.ts';
import { tableColumnsOf, freshState, type RunState } from '../state.ts';
import type { FoundRun } from '../stored/stored.ts';

const ADVICE = 'Add an example from there with `dredge learn --from`.';

/** The harvest's report, as far as it holds for the rows that the wrapper gave. */
function reportOf(report: Report, state: RunState, records: number, misfits: Gap[]): Report {
  const seen = report.records - (report.changes?.unconfirmed ?? 0);
  const difference = `The wrapper gives ${counted(records, 'record')}, where the harvest has ${seen.toLocaleString('en')}.`;
  const advice = 'Teach it a field that tells them apart, such as the link.';
  const tooFew = records < seen ? [{ query: {}, reason: difference, size: seen - records, advice }] : [];
  const gaps = misfits.length > 0 ? misfits : tooFew;
  const same = { ...report, ...tableColumnsOf(state), records, changes: null };
  if (gaps.length === 0) {
    const basis = records > seen ? `${report.coverage.basis} ${difference}` : report.coverage.basis;
    return { ...same, coverage: { ...report.coverage, basis } };
  }
  const short = { verdict: 'incomplete', complete: false, estimate: null, interval: null } as const;
  return {
    ...same,
    status: misfits.length > 0 ? Status.misfit : Status.incomplete,
    coverage: { ...report.coverage, ...short, gaps: [...gaps, ...report.coverage.gaps] },
  };
}

/** Reads a run's stored pages with a wrapper, into a scratch store. The run itself stays as it is. */
export async function reextract(from: FoundRun, wrapper: Wrapper, scratch: Connection): Promise<FoundRun> {
  const scope = { database: scratch.database, harvest: 1, run: 1 };
  const state = { ...freshState(), start: from.run.state.start };
  state.recipe.list = { learned: from.run.state.recipe.list.learned, user: wrapper };
  state.recipe.site = { ...from.run.state.recipe.site };
  state.recipe.identity.user = from.run.state.recipe.identity.user;
  state.recipe.columns.user = from.run.state.recipe.columns.user;
  const known = learnerOf(state);
  await addRun(scope, from.run.startedAt, state);
  const collector = await openCollector(scope, state, known);
  const gaps: Gap[] = [];

  for await (const { id } of readPageHeads(from.scope)) {
    const [page, response] = [await readPage(from.scope, id), await readResponse(from.scope, id)];
    const isShown = (sighting: Sighting): boolean =>
      Object.values(withTaughtValues(known.template, sighting).taught ?? {}).some(Boolean);
    // A record that came on its own page stays, if any of its values is in a taught column.
    const stays = page.answer.detail && page.sightings.every(isShown);
    const heldRecords = !stays && (page.answer.kind === 'results' || page.answer.misfit);
    const again = heldRecords && response ? readAgain(page, response, known) : page;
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
  const optionFields = (from.run.state.optionColumns ?? []).map(({ field }) => field);
  await addOptionColumns(scope, state, ({ name }) => optionFields.includes(name));

  return { ...from, run: { ...from.run, state }, scope, report: reportOf(from.report, state, collector.count, gaps) };
}
