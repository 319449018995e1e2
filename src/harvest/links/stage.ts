import type { Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { Interruption } from '../../core/errors.ts';
import type { Planner, SliceView } from '../../plan/index.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { HarvestSettings } from '../options.ts';
import type { CostEstimate, Progress } from '../report.ts';
import { estimateCost, requireApproval } from '../run/estimate.ts';
import type { Workings } from '../run/loop.ts';
import { ruleOf } from '../state.ts';
import { allPagesOf, createDetailPages, eachRecord, startTabs, linkOfRecord, pageKeyOf } from './detail-pages.ts';
import { createFollower, type Target } from './follow.ts';
import { documentFinder, type LinkWorkings, mergeLinked } from './merge.ts';
import { createOpenings } from './openers.ts';
import { TRIALS } from './tabs.ts';

const UNFINISHED: Gap = {
  query: {},
  name: 'the records’ links',
  reason: 'Not all have been followed yet.',
  size: null,
  advice: 'The same command goes on.',
};

async function* detailTargets(workings: Workings): AsyncGenerator<Target> {
  const openingOf = createOpenings(workings);
  for await (const record of eachRecord(workings.scope)) {
    const open = linkOfRecord(record) ? undefined : await openingOf(record);
    if (typeof open !== 'string') yield { url: pageKeyOf(record), what: 'detail page', listed: record.values, open };
  }
}

const quoted = (captions: string[]): string => captions.map((caption) => `"${caption}"`).join(', ');

async function fetchDetails(workings: LinkWorkings, onRecord: (record: StoredRecord) => Promise<void>): Promise<Gap[]> {
  const { scope, options, state, details, follower } = workings;
  const gap = (reason: string): Gap => ({
    query: {},
    name: 'the detail pages',
    reason,
    size: null,
    advice: 'Add --no-details to do without them.',
  });
  if (!ruleOf(state).byLink && ruleOf(state).volatileParts.some(({ column }) => column === 'url'))
    return [gap('The records’ links name a place in the latest search, so following them would give other records.')];
  await follower.preview(detailTargets(workings));
  const openingOf = createOpenings(workings);
  let [unopened, mayLead] = [0, false];
  for await (const record of eachRecord(scope)) {
    await onRecord(record);
    const open = linkOfRecord(record) ? undefined : await openingOf(record);
    mayLead ||= open !== 'nothing';
    if (typeof open === 'string') unopened++;
    else await details.fetch(record, open);
  }
  await details.finish();
  const { idle, posted } = details.passedOver();
  if (idle.length > 0)
    options.onNotice?.(`Tried on a few records’ pages, and left out for adding nothing: ${quoted(idle)}.`);
  if (unopened > 0 && !mayLead)
    options.onNotice?.(
      'No row has a link or a button that could lead to a page of its own, so --details adds nothing.',
    );
  return [
    unopened > 0 &&
      mayLead &&
      `There is no link to a detail page in ${counted(unopened, 'row')}, and no button that plainly shows one.`,
    posted.length > 0 &&
      `These tabs of the records’ pages are opened by sending a form, and were not read: ${quoted(posted)}.`,
  ].flatMap((reason) => (reason ? gap(reason) : []));
}

async function fetchDocuments(
  { scope, options, collector, details, follower }: LinkWorkings,
  onRecord: (record: StoredRecord) => Promise<void>,
): Promise<void> {
  const documentsOf = documentFinder(options.details ? await details.sample(scope, collector.count) : []);
  let found = 0;
  for await (const record of eachRecord(scope)) {
    await onRecord(record);
    const pages = options.details ? allPagesOf(await details.of(scope, record)) : [];
    for (const url of documentsOf(record, pages)) {
      found++;
      await follower.follow({ url, what: 'document' });
    }
  }
  const advice = options.details
    ? ', and neither does its page.'
    : '. Add --details to look on the records’ own pages.';
  if (found === 0) options.onNotice?.(`No row has a link that looks like a document’s${advice}`);
}

/** Reads each record's own page and downloads its documents, as far as the options ask. What is had is merged in any case. */
export async function followLinks(workings: Workings, lists: Pick<Planner, 'slices'>): Promise<void> {
  const { options, state, session, collector, journal } = workings;
  const costOf = (records: number, settings: HarvestSettings, tabs = 0): CostEstimate => ({
    ...estimateCost({ requests: tabs * records, records, atLeast: false }, session.pace, journal.tally, settings),
    records: collector.count,
  });
  state.linked.gaps = [UNFINISHED];
  if (!state.approved.links) await requireApproval(costOf(collector.count, options), session.pace, options);
  state.approved.links = true;

  let phase: Progress['phase'] = 'details';
  let recordsLeft = collector.count;
  const onRecord = async ({ number }: StoredRecord): Promise<void> => {
    recordsLeft = collector.count - number - 1;
    const tabs = details.tabsPerRecord();
    if (phase !== 'details' || tabs === 0 || state.approved.tabs) return;
    // The estimate so far was for one page a record. The tabs of a few records change little.
    if (recordsLeft >= TRIALS) await requireApproval(costOf(recordsLeft + 1, options, tabs), session.pace, options);
    state.approved.tabs = true;
  };
  const follower = createFollower(workings, () => {
    const remaining =
      phase === 'details'
        ? costOf(recordsLeft, options, details.tabsPerRecord())
        : costOf(recordsLeft, { ...options, details: false });
    const slices = (): SliceView[] => lists.slices();
    options.onProgress?.({
      phase,
      records: collector.count,
      requests: session.requests,
      remaining,
      query: {},
      added: [],
      slices,
    });
  });
  // A wrapper says what to take from the one page that it was taught on.
  const readsTabs = options.details && !state.recipe.detail.user;
  // The few new rows say less of the tabs than the last full run's did.
  state.linked.tabs = readsTabs ? (state.newOnly && state.linked.tabs) || (await startTabs(workings.scope)) : undefined;
  const details = createDetailPages(follower, state.linked.tabs ?? null);
  const linkWorkings = { ...workings, follower, details };
  try {
    const gaps = options.details ? await fetchDetails(linkWorkings, onRecord) : [];
    phase = 'files';
    if (options.files) await fetchDocuments(linkWorkings, onRecord);
    await mergeLinked(linkWorkings);
    state.linked.gaps = [...gaps, ...follower.gaps()];
  } catch (error) {
    if (error instanceof Interruption) await mergeLinked(linkWorkings);
    throw error;
  }
}
