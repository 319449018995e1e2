import type { Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { Interruption } from '../../core/errors.ts';
import type { Row } from '../../core/row.ts';
import type { Planner, SliceView } from '../../plan/index.ts';
import type { Scope } from '../../store/connection.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { HarvestSettings } from '../options.ts';
import type { CostEstimate, Progress } from '../report.ts';
import { estimateCost, requireApproval } from '../run/estimate.ts';
import type { Workings } from '../run/loop.ts';
import { ruleOf } from '../state.ts';
import { createDetailPages, eachRecord, linkOfRecord } from './detail-pages.ts';
import { createFollower } from './follow.ts';
import { documentFinder, type LinkWorkings, mergeLinked } from './merge.ts';

const UNFINISHED: Gap = {
  query: {},
  name: 'the records’ links',
  reason: 'Not all have been followed yet.',
  size: null,
  advice: 'The same command goes on.',
};

async function* detailLinks(scope: Scope): AsyncGenerator<{ url: string; listed: Row }> {
  for await (const record of eachRecord(scope)) {
    const url = linkOfRecord(record);
    if (url) yield { url, listed: record.values };
  }
}

async function fetchDetails(
  { scope, state, details, follower }: LinkWorkings,
  onRecord: (record: StoredRecord) => void,
): Promise<Gap[]> {
  const gap = (reason: string, size: number | null): Gap => ({
    query: {},
    name: 'the detail pages',
    reason,
    size,
    advice: 'Add --no-details to do without them.',
  });
  if (!ruleOf(state).byLink && ruleOf(state).volatileParts.some(({ column }) => column === 'url')) {
    return [
      gap('The records’ links name a place in the latest search, so following them would give other records.', null),
    ];
  }
  await follower.preview(detailLinks(scope));
  let unlinked = 0;
  for await (const record of eachRecord(scope)) {
    const url = linkOfRecord(record);
    onRecord(record);
    if (url) await details.fetch(url, record.values);
    else unlinked++;
  }
  return unlinked > 0 ? [gap(`There is no link to a detail page in ${counted(unlinked, 'row')}.`, null)] : [];
}

async function fetchDocuments(
  { scope, options, collector, details, follower }: LinkWorkings,
  onRecord: (record: StoredRecord) => void,
): Promise<void> {
  const documentsOf = documentFinder(options.details ? await details.sample(scope, collector.count) : []);
  let found = 0;
  for await (const record of eachRecord(scope)) {
    onRecord(record);
    const pages = options.details ? await details.of(scope, record) : [];
    for (const url of documentsOf(record, pages)) {
      found++;
      await follower.follow(url, 'document');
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
  const costOf = (records: number, settings: HarvestSettings): CostEstimate => ({
    ...estimateCost({ requests: 0, records, atLeast: false }, session.pace, journal.tally, settings),
    records: collector.count,
  });
  state.linked.gaps = [UNFINISHED];
  if (!state.approved.links) await requireApproval(costOf(collector.count, options), session.pace, options);
  state.approved.links = true;

  let phase: Progress['phase'] = 'details';
  let recordsLeft = collector.count;
  const onRecord = ({ number }: StoredRecord): void => {
    recordsLeft = collector.count - number - 1;
  };
  const follower = createFollower(workings, () => {
    const remaining = costOf(recordsLeft, { ...options, details: phase === 'details' });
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
  const linkWorkings = { ...workings, follower, details: createDetailPages(follower) };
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
