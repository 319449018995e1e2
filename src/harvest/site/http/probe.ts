import type { Field, Query } from '../../../core/query.ts';
import { textsOf } from '../../../core/row.ts';
import { documentOf } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { lostReading } from '../answer.ts';
import { mayBeScripted, plainlyLists } from './entrance.ts';
import type { Searcher } from './searcher.ts';
import { type SilenceReader, wordingOf } from './silence.ts';
import type { Visit, Visitor } from './visitor.ts';

/** A word that no database holds, long enough for any search to take. */
const NONSENSE = 'zqxjkvw';

/** A longer list is no help text. */
const MAX_HELP_ROWS = 15;
/** A name or number that a box searches is in one of a table's first columns. */
const MAX_COLUMNS_TRIED = 3;

/** What the first searches need. */
export interface Probing {
  visitor: Visitor;
  searcher: Searcher;
  silence: SilenceReader;
  fields: Field[];
  /** The default query: what the user pinned. */
  query: Query;
}

/** What the first searches showed. */
export interface Findings {
  /** The default query's first page, unless it was lost. */
  first: Visit | null;
  /** The site's answers are drawn by script. */
  needsScripts: boolean;
  /** Whatever looks like a list on the start page is shown to be none. */
  startsListless?: boolean;
}

/** The box that is likeliest to take any word. */
function boxFor({ query, fields }: Probing): Field | undefined {
  const boxes = fields.filter(({ name, choices }) => !choices && !Object.hasOwn(query, name));
  return boxes.find(({ hint }) => hint === 'keywords') ?? boxes.find(({ hint }) => hint === null);
}

/** A real choice for each select that stands at its prompt. */
function firstChoices({ query, fields }: Probing): Query {
  const settings = fields.flatMap(({ name, choices, initial, hint }) => {
    const isPrompt = initial.length === 0 && hint === null && !Object.hasOwn(query, name);
    const choice = isPrompt && choices?.find(({ neutral }) => !neutral);
    return choice ? [[name, choice.setting]] : [];
  });
  return Object.fromEntries(settings);
}

async function tryOut({ searcher, query }: Probing, settings: Query): Promise<Visit | null> {
  try {
    return await searcher.search({ ...query, ...settings });
  } catch (error) {
    // The planner will meet the same trouble, and account for it.
    lostReading(error);
    return null;
  }
}

/** Whether the page of a nonsense word shows nothing real. A list that nothing counts or pages is then search tips. */
function showsNothing(nonsense: Visit, first: Visit): boolean {
  const { kind } = nonsense.look.verdict;
  if (kind !== 'results') return kind !== 'error';
  return !plainlyLists(nonsense) && wordingOf(nonsense) !== wordingOf(first);
}

/** Whether the short list on a search page is help, such as a table of operators: its own words do not find it. */
async function isHelp(site: Probing, { look }: Visit, box: Field): Promise<boolean> {
  const { sightings } = look.rows;
  if (sightings.length > MAX_HELP_ROWS || sightings.some(({ url }) => url)) return false;
  const [row] = sightings;
  const words = Object.values(row?.values ?? {}).flatMap(
    (value) => /[\p{L}\p{N}-]{3,}/u.exec(textsOf(value)[0] ?? '') ?? [],
  );
  // A box for keywords finds any word of a record. Any other box may search just one column.
  for (const word of words.slice(0, box.hint === 'keywords' ? 1 : MAX_COLUMNS_TRIED)) {
    const found = await tryOut(site, { [box.name]: word });
    if (!found || found.look.verdict.kind === 'error') return false;
    if (!site.silence.isBare(found) && visibleText(documentOf(found.page)).includes(row?.text ?? '')) return false;
  }
  return words.length > 0;
}

/**
 * Runs the default query. Unless that plainly lists results, a second query shows what is template: a list that
 * stays although nothing can match is a menu or a help text, and a page that stays the same is drawn by script.
 */
export async function probe(site: Probing): Promise<Findings> {
  const { visitor, searcher, silence } = site;
  const first = await tryOut(site, {});
  if (!first || plainlyLists(first)) return { first, needsScripts: false };
  const { kind, reason } = first.look.verdict;
  if (reason && reason !== 'invalid' && reason !== 'server') return { first, needsScripts: reason === 'scripts' };

  const box = boxFor(site);
  // A select that stands at its prompt may be what the site missed, or may lead to a further form.
  const choices = kind === 'error' || !box ? firstChoices(site) : {};
  const contrast = { ...choices, ...(box && { [box.name]: NONSENSE }) };
  const second = Object.keys(contrast).length > 0 && (await tryOut(site, contrast));
  if (!second) return { first, needsScripts: false };

  // "Nothing found" for both is a real answer, unless the page said so before any search.
  const { verdict } = second.look;
  const isStatic = silence.isBare(second) || (wordingOf(second) === wordingOf(first) && verdict.kind !== 'empty');
  const isInert = isStatic && verdict.kind !== 'error' && !searcher.echoes(second, contrast);
  if (verdict.reason === 'scripts' || (isInert && mayBeScripted(second))) return { first, needsScripts: true };

  const mayMatch = !box || (verdict.kind === 'results' && Object.keys(choices).length > 0);
  if (mayMatch || !showsNothing(second, first)) return { first, needsScripts: false };
  visitor.pages.learnEmpty(second.page);
  silence.noteEmpty(second);
  const seenAgain = { ...first, look: visitor.pages.look(first.page, first.context) };
  const isListless = seenAgain.look.verdict.kind !== 'results';
  const startsListless = silence.isBare(first) && (isListless || (await isHelp(site, seenAgain, box)));
  return { first: seenAgain, needsScripts: false, startsListless };
}
