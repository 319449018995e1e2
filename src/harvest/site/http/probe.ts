import type { Field, Query } from '../../../core/query.ts';
import { textsOf } from '../../../core/row.ts';
import { documentOf } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { echoesQuery, isBareStart, wordingOf } from '../../../results/silence.ts';
import { learnAnswerTitle, type Learner, learnListless, MAX_HELP_ROWS } from '../knowledge.ts';
import { readDocument, unlessLost } from '../read.ts';
import { keywordBoxOf, NONSENSE } from '../settings.ts';
import type { HttpPage } from './client.ts';
import { mayBeScripted, plainlyLists } from './entrance.ts';
import type { Searcher } from './search.ts';

/** A name or number that a box searches is in one of a table's first columns. */
const MAX_COLUMNS_TRIED = 3;

/** What the first searches need. */
export interface Probing {
  known: Learner;
  searcher: Searcher;
  fields: Field[];
  /** The default query: what the user pinned. */
  query: Query;
}

/** What the first searches showed. */
export interface Probed {
  /** The default query's first page, unless it was lost. */
  first: HttpPage | null;
  /** The site's answers are drawn by script. */
  needsScripts: boolean;
  /** Whatever looks like a list on the start page is shown to be none. */
  startsListless?: boolean;
}

const saidOn = ({ page, context }: HttpPage): string => wordingOf(page, context.terms);
const isBare = ({ page, context }: HttpPage, { site }: Learner): boolean =>
  isBareStart(page, context.terms, site.pages);

/** A real choice for each select that stands at its prompt. */
function firstChoices({ query, fields }: Probing): Query {
  const settings = fields.flatMap(({ name, choices, initial, hint }) => {
    const isPrompt = initial.length === 0 && hint === null && !Object.hasOwn(query, name);
    const choice = isPrompt && choices?.find(({ neutral }) => !neutral);
    return choice ? [[name, choice.setting]] : [];
  });
  return Object.fromEntries(settings);
}

/** The planner will meet any trouble again, and account for it. */
export function tryOut({ searcher, query }: Probing, settings: Query): Promise<HttpPage | null> {
  return unlessLost(searcher.search({ ...query, ...settings }));
}

/** Whether the first real choices show a record, alone or with a common letter in the box. */
export async function findsByChoices(site: Probing): Promise<boolean> {
  const choices = firstChoices(site);
  const box = keywordBoxOf(site.fields.filter(({ name }) => !Object.hasOwn(site.query, name)));
  for (const settings of [choices, ...(box ? [{ ...choices, [box.name]: 'a' }] : [])]) {
    const found = await tryOut(site, settings);
    if (found?.verdict.kind === 'results' && !isBare(found, site.known)) return true;
  }
  return false;
}

/** Whether the page of a nonsense word shows nothing real. A list that nothing counts or pages is then search tips. */
function showsNothing(nonsense: HttpPage, first: HttpPage): boolean {
  const { kind } = nonsense.verdict;
  if (kind !== 'results') return kind !== 'error';
  return !plainlyLists(nonsense) && saidOn(nonsense) !== saidOn(first);
}

/** Whether the short list on a search page is help, such as a table of operators: its own words do not find it. */
async function isHelp(site: Probing, { rows }: HttpPage, box: Field): Promise<boolean> {
  const { sightings } = rows;
  if (sightings.length > MAX_HELP_ROWS || sightings.some(({ url }) => url)) return false;
  const [row] = sightings;
  const words = Object.values(row?.values ?? {}).flatMap(
    (value) => /[\p{L}\p{N}-]{3,}/u.exec(textsOf(value)[0] ?? '') ?? [],
  );
  // A box for keywords finds any word of a record. Any other box may search just one column.
  for (const word of words.slice(0, box.hint === 'keywords' ? 1 : MAX_COLUMNS_TRIED)) {
    const found = await tryOut(site, { [box.name]: word });
    if (!found || found.verdict.kind === 'error') return false;
    if (!isBare(found, site.known) && visibleText(documentOf(found.page)).includes(row?.text ?? '')) return false;
  }
  return words.length > 0;
}

/**
 * Runs the default query. Unless that plainly lists results, a second query shows what is template: a list that
 * stays although nothing can match is a menu or a help text, and a page that stays the same is drawn by script.
 */
export async function probe(site: Probing): Promise<Probed> {
  const { known, fields, query } = site;
  const first = await tryOut(site, {});
  if (!first || plainlyLists(first)) return { first, needsScripts: false };
  const { kind, reason } = first.verdict;
  if (reason && reason !== 'invalid' && reason !== 'server') return { first, needsScripts: reason === 'scripts' };

  const box = keywordBoxOf(fields.filter(({ name }) => !Object.hasOwn(query, name)));
  // A select that stands at its prompt may be what the site missed, or may lead to a further form.
  const choices = kind === 'error' || !box ? firstChoices(site) : {};
  const contrast = { ...choices, ...(box && { [box.name]: NONSENSE }) };
  const second = Object.keys(contrast).length > 0 && (await tryOut(site, contrast));
  if (!second) return { first, needsScripts: false };

  // "Nothing found" for both is a real answer, unless the page said so before any search.
  const { verdict } = second;
  const isStatic = isBare(second, known) || (saidOn(second) === saidOn(first) && verdict.kind !== 'empty');
  const isInert = isStatic && verdict.kind !== 'error' && !echoesQuery(second.page, fields, contrast);
  if (verdict.reason === 'scripts' || (isInert && mayBeScripted(second))) return { first, needsScripts: true };

  const mayMatch = !box || (verdict.kind === 'results' && Object.keys(choices).length > 0);
  if (mayMatch || !showsNothing(second, first)) return { first, needsScripts: false };
  learnListless(known, second);
  learnAnswerTitle(known, second);
  const seenAgain = { ...first, ...readDocument(first, known, first.context) };
  const isListless = seenAgain.verdict.kind !== 'results';
  const startsListless = isBare(first, known) && (isListless || (await isHelp(site, seenAgain, box)));
  return { first: seenAgain, needsScripts: false, startsListless };
}
