import { basename, join, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { mean } from '../core/statistics.ts';
import { documentOf } from '../html/document.ts';
import { resolveLink } from '../html/links.ts';
import { type Page, pageFromText } from '../html/page.ts';
import { visibleText } from '../html/text.ts';
import { findRecordsTogether } from '../extract/index.ts';
import { type Labels, namesIn, readDatabase, readLabels, type TestbedPage } from './folder.ts';
import { labelsOf } from './propose.ts';

export const TESTBED_MEASURES = ['urlPrecision', 'urlRecall', 'extentExact', 'extentText', 'count', 'fields'] as const;

/** Shares from 0 to 1. A measure is null where there are no labels for it. */
export type TestbedMeasures = Record<(typeof TESTBED_MEASURES)[number], number | null>;

/** The average over the databases, and each one's average over its pages. */
export interface TestbedScore extends TestbedMeasures {
  databases: (TestbedMeasures & { database: string; pages: number })[];
}

export interface ScoreOptions {
  /** Score another tool: a folder laid out as the testbed is, whose label files hold that tool's answers. */
  predictions?: string;
}

/** How many of the given values are wanted, each wanted one counting once. */
function countCorrect(given: string[], wanted: string[]): number {
  const left = new Map<string, number>();
  for (const value of wanted) left.set(value, (left.get(value) ?? 0) + 1);
  let correct = 0;
  for (const value of given) {
    const count = left.get(value) ?? 0;
    if (count > 0) correct++;
    left.set(value, count - 1);
  }
  return correct;
}

/** What a piece of source shows, without white space, which depends on the tags at its edges. */
function shownBy(markup: string): string {
  return visibleText(documentOf(pageFromText(markup, 'about:blank'))).replace(/\s/g, '');
}

function scorePage(page: Page, truth: Labels, given: Labels): TestbedMeasures {
  const absolute = (urls: string[] | null): string[] =>
    (urls ?? []).map((url) => (resolveLink(page, url.replaceAll('&amp;', '&')) ?? url).replace(/#.*/, ''));
  const [labelled, extracted] = [absolute(truth.urls), absolute(given.urls)];
  const correct = countCorrect(extracted, labelled);
  const record = truth.firstRecord?.trim();
  const found = given.firstRecord?.trim() ?? '';
  const fields = truth.fields?.map(shownBy).filter(Boolean) ?? [];
  return {
    urlPrecision: labelled.length > 0 ? correct / (extracted.length || 1) : null,
    urlRecall: labelled.length > 0 ? correct / labelled.length : null,
    extentExact: record ? Number(found === record) : null,
    extentText: record ? Number(shownBy(found) === shownBy(record)) : null,
    count: truth.count === null ? null : Number((given.count ?? extracted.length) === truth.count),
    fields: fields.length > 0 ? countCorrect(given.fields?.map(shownBy) ?? [], fields) / fields.length : null,
  };
}

function average(scores: TestbedMeasures[]): TestbedMeasures {
  const entries = TESTBED_MEASURES.map((measure) => {
    const known = scores.flatMap((score) => score[measure] ?? []);
    return [measure, known.length > 0 ? mean(known) : null];
  });
  return Object.fromEntries(entries) as TestbedMeasures;
}

function ownAnswers(pages: TestbedPage[]): Labels[] {
  const lists = findRecordsTogether(
    pages.map(({ page }) => page),
    { terms: pages.map(({ keyword }) => keyword).filter(Boolean) },
  );
  return pages.map(({ page }, index) => labelsOf(page, lists[index]?.sightings ?? []));
}

/** Scores Dredge, or another tool's answers, on a testbed in the TBDW layout, or on one of its databases. */
export async function scoreTestbed(folder: string, { predictions }: ScoreOptions = {}): Promise<TestbedScore> {
  // A mistyped folder of answers would otherwise score as a tool that found nothing.
  if (predictions !== undefined && (await namesIn(predictions)).length === 0) {
    throw new InputError(`${predictions} holds no answers. Lay them out as the testbed's label files are.`);
  }
  const databases: TestbedScore['databases'] = [];
  for (const name of ['', ...(await namesIn(folder))]) {
    const pages = await readDatabase(join(folder, name));
    if (pages.length === 0) continue;
    const answers =
      predictions === undefined
        ? ownAnswers(pages)
        : await Promise.all(pages.map(({ number, page }) => readLabels(join(predictions, name), number, page)));
    const scores = pages.flatMap(({ page, labels }, index) =>
      answers[index] ? scorePage(page, labels, answers[index]) : [],
    );
    databases.push({ database: name || basename(resolve(folder)), pages: pages.length, ...average(scores) });
  }
  if (databases.length === 0) {
    throw new InputError(`${folder} is not a testbed: it should hold a folder for each database, with 1.html in it.`);
  }
  return { ...average(databases), databases };
}
