import type { Field, Query } from '../../core/query.ts';
import { fingerprintOf, lostReading } from '../answer.ts';
import { mayBeScripted, plainlyLists } from './entrance.ts';
import type { Searcher } from './searcher.ts';
import { type SilenceReader, wordingOf } from './silence.ts';
import type { Visit, Visitor } from './visitor.ts';

/** A word that no database holds, long enough for any search to take. */
const NONSENSE = 'zqxjkvw';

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
}

/** A query that the site should take and that should match nothing, or null if the form allows no such thing. */
function contrastTo({ query, fields }: Probing, wasRefused: boolean): Query | null {
  const free = fields.filter(({ name }) => !Object.hasOwn(query, name));
  const boxes = free.filter(({ choices, hint }) => !choices && (hint === 'keywords' || hint === null));
  const box = boxes.find(({ hint }) => hint === 'keywords') ?? boxes[0];
  // A select that stands at its prompt may be what the site missed.
  const prompted = free.flatMap(({ name, choices, initial, hint }) => {
    const choice = initial.length === 0 && hint === null && choices?.find(({ neutral }) => !neutral);
    return choice && (wasRefused || !box) ? [[name, choice.setting] as const] : [];
  });
  const settings = [...(box ? [[box.name, NONSENSE] as const] : []), ...prompted];
  return settings.length > 0 ? { ...query, ...Object.fromEntries(settings) } : null;
}

function printOf({ look }: Visit): string {
  return fingerprintOf(look.rows.sightings);
}

/**
 * Runs the default query. Unless that plainly lists results, a second query shows what is template: a list that
 * stays although nothing can match is a menu or a help text, and a page that stays the same is drawn by script.
 */
export async function probe(site: Probing): Promise<Findings> {
  const { visitor, searcher, silence, query } = site;
  const tryOut = (settings: Query): Promise<Visit | null> =>
    searcher
      .search(settings)
      .catch((error: unknown) => void lostReading(error))
      .then((visit) => visit ?? null);
  const first = await tryOut(query);
  if (!first || plainlyLists(first)) return { first, needsScripts: false };
  const { kind, reason } = first.look.verdict;
  if (reason === 'scripts') return { first, needsScripts: true };
  if (reason === 'blocked' || reason === 'login' || reason === 'too-many') return { first, needsScripts: false };

  const contrast = contrastTo(site, kind === 'error');
  const second = contrast && (await tryOut(contrast));
  if (!second) return { first, needsScripts: false };
  const verdict = second.look.verdict;
  const matchesNothing = second.context.terms.includes(NONSENSE);
  const isUnmoved = wordingOf(second) === wordingOf(first);
  const keepsList = verdict.kind === 'results' && printOf(second) === printOf(first) && !isUnmoved;
  if (matchesNothing && (verdict.kind === 'empty' || verdict.kind === 'other' || keepsList)) {
    visitor.pages.learnEmpty(second.page);
    silence.noteEmpty(second);
  }
  // "Nothing found" for both is a real answer, unless the page said so before any search.
  const isStatic = silence.isBare(second) || (isUnmoved && verdict.kind !== 'empty');
  const isInert = isStatic && verdict.kind !== 'error' && !searcher.echoes(second, contrast);
  const needsScripts = verdict.reason === 'scripts' || (isInert && mayBeScripted(second));
  return { first: { ...first, look: visitor.pages.look(first.page, first.context) }, needsScripts };
}
