import type { Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { Interruption } from '../../core/errors.ts';
import type { Page } from '../../html/page.ts';
import type { Planner, SliceView } from '../../plan/index.ts';
import { type DetailTemplate, surveyDetails } from '../../records/details/template.ts';
import { inTransaction, type Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { putRecords, readRecords, type StoredRecord } from '../../store/records.ts';
import { estimateCost, requireApproval } from '../run/estimate.ts';
import type { Workings } from '../run/loop.ts';
import type { HarvestSettings } from '../options.ts';
import type { CostEstimate, Progress } from '../report.ts';
import { pageOf } from '../run/reread.ts';
import { documentsInRow, documentsOnPage, isWebPage } from './documents.ts';
import { createFollower, type Follower } from './follow.ts';

/** Enough pages to tell a template's words from its values. */
const SAMPLE_PAGES = 40;
const FILE_COLUMNS = ['files', 'files_sha256'];

const UNFINISHED: Gap = {
  query: {},
  reason: 'Not every record’s link has been followed yet.',
  size: null,
  advice: 'The same command goes on.',
};

const linkOf = ({ values }: StoredRecord): string | null => (typeof values.url === 'string' ? values.url : null);

async function* eachRecord(scope: Scope): AsyncGenerator<StoredRecord> {
  for await (const records of readRecords(scope)) yield* records.filter(({ carried }) => !carried);
}

async function detailPageOf(scope: Scope, record: StoredRecord): Promise<Page | null> {
  const url = linkOf(record);
  const linked = url && (await readLinked(scope, url));
  return linked && isWebPage(linked.response) ? pageOf(linked.response) : null;
}

/** Some detail pages, from all through the table, since its first rows are often alike. */
async function sampleOf({ scope, collector }: Workings): Promise<Page[]> {
  const pages = new Map<string, Page>();
  const step = Math.ceil(collector.count / SAMPLE_PAGES);
  for (const spread of [step, 1]) {
    for await (const record of eachRecord(scope)) {
      if (pages.size >= SAMPLE_PAGES) break;
      const page = record.number % spread === 0 && (await detailPageOf(scope, record));
      if (page) pages.set(page.url, page);
    }
  }
  return [...pages.values()];
}

async function learnTemplate(workings: Workings, sample: Page[]): Promise<DetailTemplate> {
  const survey = surveyDetails(sample);
  for await (const record of eachRecord(workings.scope)) {
    const page = await detailPageOf(workings.scope, record);
    if (page) survey.add(page, record.values);
  }
  return survey.finish([...workings.state.columns, ...FILE_COLUMNS]);
}

/** Gives a record's documents: those that its row and its own page link to, less those that every page has. */
function documentFinder(sample: Page[]): (record: StoredRecord, page: Page | null) => string[] {
  const [first = [], ...others] = sample.map(documentsOnPage);
  const ofTheSite = others.length > 0 ? first.filter((url) => others.every((urls) => urls.includes(url))) : [];
  return (record, page) => {
    const onPage = page ? documentsOnPage(page).filter((url) => !ofTheSite.includes(url)) : [];
    return [...new Set([...documentsInRow(record.values), ...onPage])];
  };
}

/** Adds to each record what is stored of its page and documents. */
async function mergeLinked(workings: Workings): Promise<void> {
  const { options, state } = workings;
  const sample = await sampleOf(workings);
  const template = sample.length > 0 ? await learnTemplate(workings, sample) : null;
  const documentsOf = documentFinder(sample);
  await inTransaction(workings.scope, async (scope) => {
    for await (const record of eachRecord(scope)) {
      const page = await detailPageOf(scope, record);
      const extra = page && template ? template.read(page) : { values: {}, lists: {} };
      const files = new Map<string, string>();
      for (const url of options.files ? [linkOf(record) ?? [], ...documentsOf(record, page)].flat() : []) {
        const file = (await readLinked(scope, url))?.file;
        if (file) files.set(file.name, file.sha256);
      }
      if (files.size > 0) Object.assign(extra.values, { files: [...files.keys()], files_sha256: [...files.values()] });
      await putRecords(scope, [{ ...record, extra: page || files.size > 0 ? extra : undefined }]);
    }
  });
  state.linked.columns = [...(template?.columns ?? []), ...(options.files ? FILE_COLUMNS : [])];
  state.linked.childTables = template?.lists ?? [];
}

async function fetchDetails(
  { scope, state }: Workings,
  follower: Follower,
  onRecord: (record: StoredRecord) => void,
): Promise<Gap[]> {
  const gap = (reason: string, size: number | null): Gap => ({
    query: {},
    reason,
    size,
    advice: 'Leave out --details.',
  });
  if (!state.rule.byLink && state.rule.volatileParts.some(({ column }) => column === 'url')) {
    return [
      gap('The records’ links name a place in the latest search, so following them would give other records.', null),
    ];
  }
  let unlinked = 0;
  for await (const record of eachRecord(scope)) {
    const url = linkOf(record);
    onRecord(record);
    if (url) await follower.follow(url, 'detail page');
    else unlinked++;
  }
  return unlinked > 0 ? [gap(`There is no link to a detail page in ${counted(unlinked, 'row')}.`, null)] : [];
}

async function fetchDocuments(
  workings: Workings,
  follower: Follower,
  onRecord: (record: StoredRecord) => void,
): Promise<void> {
  const { scope, options } = workings;
  const documentsOf = documentFinder(await sampleOf(workings));
  let found = 0;
  for await (const record of eachRecord(scope)) {
    onRecord(record);
    const page = await detailPageOf(scope, record);
    // A main link may look like a document's and yet have led to the record's page.
    for (const url of documentsOf(record, page).filter((other) => !page || other !== linkOf(record))) {
      found++;
      await follower.follow(url, 'document');
    }
  }
  if (found === 0 && !options.details)
    options.onNotice?.('No row links to a document. Add --details to look on the records’ own pages.');
}

/** Reads each record's own page and downloads its documents, as far as the options ask. What is had is merged in any case. */
export async function followLinks(workings: Workings, planner: Planner): Promise<void> {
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
    const slices = (): SliceView[] => planner.slices();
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
  try {
    const gaps = options.details ? await fetchDetails(workings, follower, onRecord) : [];
    phase = 'files';
    if (options.files) await fetchDocuments(workings, follower, onRecord);
    state.linked.gaps = [...gaps, ...follower.gaps()];
  } catch (error) {
    if (error instanceof Interruption) await mergeLinked(workings);
    throw error;
  }
  await mergeLinked(workings);
}
