import type { Field, Query } from '../../core/query.ts';
import type { Row } from '../../core/row.ts';
import type { Statement } from '../../core/source.ts';
import * as forms from '../../forms/index.ts';
import { decodePage, type Page } from '../../html/page.ts';
import { createSession, type SessionOptions } from '../../net/index.ts';
import { findCandidates, type ListCandidate } from '../../extract/index.ts';
import { judgePage, readPager, readStatement, type Verdict } from '../../results/index.ts';
import { titleOf } from '../../results/standing.ts';
import { isHomePage } from '../find/survey.ts';
import { readPageFile } from './page-file.ts';

/** Enough rows to recognise a list by. */
const SAMPLE_ROWS = 3;

export interface InspectOptions extends Omit<SessionOptions, 'url'> {
  /** For a saved page: the address that it came from. */
  baseUrl?: string;
}

export interface InspectedForm extends forms.FormJudgment {
  /** The number that `harvest` takes as `form`, counted from 0. */
  index: number;
  /** It is the one that a harvest would take. */
  chosen: boolean;
  method: 'GET' | 'POST';
  action: string | null;
  /** The caption of the button that would be pressed. */
  button: string | null;
  /** The settings that ask for the largest page. */
  pageSize: Query;
  fields: Field[];
  /** The ways to set its choices, leaving out those that only sort, format or compare. */
  settings: number;
}

export interface InspectedList extends Omit<ListCandidate, 'sightings'> {
  records: number;
  sample: Row[];
}

/** What Dredge sees on one page. */
export interface Inspection extends Verdict, Statement {
  url: string;
  /** What the page calls itself, or the empty text. */
  title: string;
  /** The address of the next page, where it has one of its own. */
  next: string | null;
  /** There is a next page, if only by posting a form. */
  hasNext: boolean;
  /** It is a site's home page, from which `find` can look for the databases. */
  isHomePage: boolean;
  forms: InspectedForm[];
  lists: InspectedList[];
}

function countSettings(fields: Field[]): number {
  const product = fields.filter(forms.isFilter).reduce((count, { choices }) => count * (choices?.length || 1), 1);
  // JSON has no infinity, which a thousand boxes would reach.
  return Math.min(product, Number.MAX_SAFE_INTEGER);
}

function inspectForm(form: forms.Form, chosen: boolean): InspectedForm {
  const button = forms.searchButtonOf(form);
  const fields = forms.fieldsOf(form);
  const judgment = forms.judgeForm(form);
  return {
    index: form.index,
    ...judgment,
    chosen,
    method: form.method,
    action: forms.actionOf(form, button),
    button: judgment.submittable ? (button?.label ?? null) : null,
    pageSize: forms.pageSizeOf(form),
    fields,
    settings: countSettings(fields),
  };
}

function inspectList({ sightings, ...list }: ListCandidate): InspectedList {
  return { ...list, records: sightings.length, sample: sightings.slice(0, SAMPLE_ROWS).map(({ values }) => values) };
}

/** The forms, lists and pager of a page that is already at hand. `status` is its HTTP status, if known. */
export function inspectPage(page: Page, status?: number): Inspection {
  const candidates = findCandidates(page);
  const sightings = candidates.find(({ chosen }) => chosen)?.sightings ?? [];
  const { next } = readPager(page, { sightings });
  const searchForm = forms.chooseSearchForm(page);
  return {
    url: page.url,
    title: titleOf(page),
    ...judgePage(page, { status, sightings }),
    ...readStatement(page, sightings),
    next: next?.link ?? (next?.request.method === 'GET' ? next.request.url : null),
    hasNext: next !== null,
    isHomePage: isHomePage(page),
    forms: forms.formsOf(page).map((form) => inspectForm(form, form === searchForm)),
    lists: candidates.map(inspectList),
  };
}

/** Inspects a saved page, or fetches one address. Nothing is submitted. */
export async function inspect(pathOrUrl: string, { baseUrl, ...access }: InspectOptions = {}): Promise<Inspection> {
  if (!/^https?:\/\//i.test(pathOrUrl)) return inspectPage(await readPageFile(pathOrUrl, baseUrl));
  const session = await createSession({ ...access, url: pathOrUrl });
  try {
    const { body, url, headers, status } = await session.send({ method: 'GET', url: pathOrUrl });
    return inspectPage(decodePage(session.redactBytes(body), session.redact(url), headers['content-type']), status);
  } finally {
    await session.close();
  }
}
