import { type Field, queryKey, settingOf } from '../../core/query.ts';
import type { Row, Sighting } from '../../core/row.ts';
import type { EvidencePage } from '../../identity/features.ts';
import { chosenIn, isOption } from '../../identity/options.ts';
import { YEAR_SHAPE } from '../../results/leads/leads.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, type StoredPage } from '../../store/pages.ts';
import type { IdentityEvidence } from '../state.ts';

/** A query's first pages show what changes with the query; its later ones add little. */
const PAGES_A_QUERY = 3;
/** The sample stops growing once it has both this many rows and this many pages. */
const SAMPLE = { rows: 3000, pages: 6 };
const MOST_PUZZLE_ROWS = 12_000;
/** The rule is learned again whenever the evidence has grown by this factor, which keeps the cost linear. */
const GROWTH = 1.3;

const TIME_HINTS: Field['hint'][] = ['date', 'year', 'month', 'day'];
const DATE = /^\d{1,4}([./-])\d{1,2}\1\d{1,4}$/;

/** Takes a page as evidence if it is an early one, or if some of its records almost match those of earlier pages. */
export function considerPage(evidence: IdentityEvidence, page: StoredPage, nearMisses: number[]): void {
  const rows = page.sightings.length;
  if (rows === 0 || page.answer.detail) return;
  const hasRoom = evidence.sampleRows < SAMPLE.rows || evidence.sample.length < SAMPLE.pages;
  if (hasRoom && page.pageNumber <= PAGES_A_QUERY) {
    evidence.sample.push(page.id);
    evidence.sampleRows += rows;
  }
  const [earlier] = nearMisses;
  if (earlier === undefined || evidence.puzzleRows >= MOST_PUZZLE_ROWS) return;
  for (const id of [earlier, page.id]) {
    if (evidence.puzzles.includes(id)) continue;
    evidence.puzzles.push(id);
    evidence.puzzleRows += rows;
  }
}

/** Whether there is enough new evidence to learn from. At the end, any is enough. */
export function hasNews({ sample, puzzles, learnedFrom }: IdentityEvidence, final: boolean): boolean {
  const factor = final ? 1 : GROWTH;
  return sample.length > factor * learnedFrom[0] || puzzles.length > factor * learnedFrom[1];
}

/** A sighting's values, with its main link even where a wrapper has no column for it. */
export function identifyingRow({ values, url }: Sighting): Row {
  return url === null || 'url' in values ? values : { ...values, url };
}

/** The years and dates that a query sets. A year is known by its look in any language, but only among a field's choices. */
function periodOf(query: StoredPage['query'], fields: Field[]): string {
  const times = fields.flatMap((field) => {
    const text = field.choices ? (chosenIn(query, field) ?? '') : String(settingOf(query, field));
    const isTime = TIME_HINTS.includes(field.hint) || (field.choices ? YEAR_SHAPE : DATE).test(text);
    return isTime && text ? text : [];
  });
  return times.join(' ');
}

function evidenceOf({ query, pageNumber, answer, sightings }: StoredPage, fields: Field[], run: number): EvidencePage {
  // A typed number or date picks a slice, as an option does. Typed words pick records that other words find too.
  const typed = Object.entries(query).filter(([name, setting]) => {
    const field = fields.find((candidate) => candidate.name === name);
    const isWords = field?.hint === 'keywords' || !/^[\d\s.,/:-]+$/.test(String(setting));
    return field?.choices === null && field.hint !== 'date' && isWords;
  });
  const slice = Object.entries(query).filter(
    ([name]) =>
      !typed.some(([other]) => other === name) && fields.find((field) => field.name === name)?.hint !== 'sort',
  );
  return {
    reading: `${run} ${answer.repeat} ${queryKey(query)}`,
    slice: queryKey(Object.fromEntries(slice)),
    terms: typed.flatMap(([, setting]) => setting).filter(Boolean),
    chosen: Object.fromEntries(
      fields
        .filter(isOption)
        .flatMap((field) => [chosenIn(query, field) ?? []].flat().map((choice) => [field.name, choice])),
    ),
    period: periodOf(query, fields),
    hidden: sightings.map(({ hidden }) => hidden),
    first: pageNumber === 1,
    rows: sightings.map(identifyingRow),
  };
}

/** The evidence's pages, as identity needs them. */
export async function loadEvidence(scope: Scope, evidence: IdentityEvidence, fields: Field[]): Promise<EvidencePage[]> {
  const pages: EvidencePage[] = [];
  for (const id of new Set([...evidence.sample, ...evidence.puzzles])) {
    const page = await readPage(scope, id);
    if (!page.answer.detail) pages.push(evidenceOf(page, fields, scope.run));
  }
  return pages;
}
