import { counted } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import {
  basisOf,
  checkProof,
  type PageFacts,
  proofSchema,
  type SearchRow,
  searchTableOf,
} from '../../coverage/index.ts';
import type { Scope } from '../../store/connection.ts';
import { withScratchStore, withStore } from '../../store/open.ts';
import { type PageHead, readPage, readPageHeads, readResponse, type StoredPage } from '../../store/pages.ts';
import { readRecords } from '../../store/records.ts';
import { readPlan } from '../../store/runs.ts';
import { asBlanked } from '../dropping/masks.ts';
import { isReadByPresentRules, relearn } from '../refresh/relearn.ts';
import type { Report } from '../report.ts';
import { grouperFor, groupPage, withPins } from '../run/collector.ts';
import { factsOf } from '../run/journal.ts';
import { learnerOf } from '../run/reader.ts';
import { NOTHING_STATED, readStoredPage, withLastingLink } from '../run/reread.ts';
import type { SiteKnowledge } from '../site/read.ts';
import type { RunState } from '../state.ts';
import { NO_PROOF } from './runs.ts';
import { type FoundRun, findRun } from './stored.ts';

export interface VerifyOptions {
  /** Which harvest, where the store holds several. */
  harvest?: string;
  /** Which run: 1, and one more for each refresh. The latest by default. */
  run?: number;
}

/** What checking a run's proof against its stored pages has shown. */
export interface Verification {
  /** 0 if the proof holds, and 4 if there is none or it fails. */
  status: Status;
  /** `partial` is a proof of some searches only. `earlier release` is a verdict that came with none. */
  proof: 'holds' | 'fails' | 'partial' | 'none' | 'earlier release';
  /** The evidence and its assumptions, or what is wrong. */
  reason: string;
  /** The searches that the checker accepted, with the site's own counts and how their records add up. */
  searches: SearchRow[];
  /** The pages that were read again. */
  pages: number;
  report: Report;
}

/** A page as its stored source reads now. What no source shows, such as a loss or a repeated last page, stays. */
async function readAnew(scope: Scope, id: number, known: SiteKnowledge): Promise<StoredPage> {
  const [page, response] = [await readPage(scope, id), await readResponse(scope, id)];
  const { kind, diagnosis, fields } = page.answer;
  if (fields || kind === 'lost' || (kind === 'empty' && diagnosis)) return page;
  if (!response && page.numbers.length === 0) return page;
  if (!response) return { ...page, sightings: [], answer: { ...page.answer, kind: 'lost', next: null } };
  const { sightings, ...said } = readStoredPage(page, response, known).answer;
  return {
    ...page,
    sightings: asBlanked(sightings.map(withLastingLink), page.answer.blanked),
    answer: { ...page.answer, ...NOTHING_STATED, ...said },
  };
}

/** The facts of a run's pages, from their sources alone: read again, and their rows told apart again. */
async function readFacts(scope: Scope, state: RunState): Promise<{ pages: PageFacts[]; records: number }> {
  if (!(await isReadByPresentRules(scope, state))) await relearn(scope, state);
  const [known, grouper] = [learnerOf(state), grouperFor(state)];
  const heads: PageHead[] = [];
  await withScratchStore(async ({ database }) => {
    for await (const { id } of readPageHeads(scope)) {
      const page = await readAnew(scope, id, known);
      const { numbers } = await groupPage({ ...scope, database }, grouper, page);
      const { sightings: _grouped, ...head } = page;
      heads.push({ ...head, numbers });
    }
  });
  return { pages: heads.map((head) => factsOf(withPins(grouper, head))), records: grouper.count };
}

async function countSeen(scope: Scope): Promise<number> {
  let count = 0;
  for await (const records of readRecords(scope)) count += records.filter(({ carried }) => !carried).length;
  return count;
}

async function verifyRun({ scope, run: { state }, report }: FoundRun): Promise<Verification> {
  const unproven = { status: Status.incomplete, searches: [], pages: 0, report };
  if (report.coverage.earlierRelease) return { ...unproven, proof: 'earlier release', reason: NO_PROOF };
  if (state.newOnly)
    return { ...unproven, proof: 'none', reason: 'The last run looked only for new rows. A full --refresh makes one.' };
  const proof = report.stopped?.reason === 'running' ? null : await readPlan(scope, 'proof', proofSchema);
  if (!proof || !state.start)
    return { ...unproven, proof: 'none', reason: 'The run has not got as far as a proof. Run its command again.' };

  const { pages, records } = await readFacts(scope, state);
  const facts = { fields: state.start.outline.fields, pages };
  const check = checkProof(proof, facts);
  const checked = { ...unproven, searches: searchTableOf(check, facts.fields), pages: pages.length };
  const rows = await countSeen(scope);
  if (rows !== records) {
    const reason = `The pages show ${counted(records, 'record')}, and the table has ${counted(rows, 'row')} from them.`;
    return { ...checked, proof: 'fails', reason };
  }
  if (check.complete) return { ...checked, status: Status.done, proof: 'holds', reason: basisOf(proof, facts, check) };
  if (state.planned?.coverage.complete)
    return { ...checked, proof: 'fails', reason: check.refusal ?? 'It is of some searches only.' };
  return { ...checked, proof: checked.searches.length > 0 ? 'partial' : 'none', reason: report.coverage.basis };
}

export function verifyStored(location: string, { harvest, run }: VerifyOptions): Promise<Verification> {
  return withStore(location, 'read', async (store) => verifyRun(await findRun(store, harvest, run)));
}
