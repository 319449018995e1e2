import { memoize } from '../../../core/memoize.ts';
import type { Answer } from '../../../core/source.ts';
import { chooseSearchForm } from '../../../forms/index.ts';
import { documentOf, elementsByTag } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { childrenOf, isText } from '../../../html/tree.ts';
import type { RowReader } from '../../../extract/index.ts';
import { readStatement } from '../../../results/index.ts';
import { bareAnswer } from '../answer.ts';
import type { Visit } from './visitor.ts';

/** A record, with the headings over it, adds at least this many letters to a page. */
const MIN_RECORD_LETTERS = 25;

/** A page's source grows by at most this much where it repeats a query in its form and links. */
const MAX_ECHO_LENGTH = 1000;

/** Text without what changes from one search to the next: the query, counts and times. */
function lasting(text: string, terms: string[]): string {
  const unechoed = terms.reduce((rest, term) => rest.replaceAll(term, ''), text);
  return unechoed.replace(/\P{L}+/gu, '');
}

const textOf = memoize((page: Page) => visibleText(documentOf(page)));

/** One text for all pages that say the same. */
export function wordingOf({ page, context }: Visit): string {
  // Short terms are left in: taking out every "a" would make pages differ that say the same.
  const terms = context.terms.filter((term) => term.length > 2);
  return lasting(textOf(page), terms);
}

function titleOf({ page, context }: Visit): string {
  const [title] = elementsByTag(page, 'title');
  const text = title
    ? childrenOf(title)
        .filter(isText)
        .map(({ value }) => value)
        .join('')
    : '';
  return lasting(text, context.terms);
}

/** Makes sense of pages that hold neither records nor a message that Dredge can read. */
export interface SilenceReader {
  /** Notes a page of results. */
  noteResults(visit: Visit): void;
  /** Notes the page of a query that cannot have matched anything. */
  noteEmpty(visit: Visit): void;
  /** Notes a page that holds no records, whatever lists it has. */
  noteListless(visit: Visit): void;
  /** Whether a page says the same as one that is known to hold no records. */
  isListless(visit: Visit): boolean;
  /** `echoed` says that the page shows the form filled in with the query. */
  read(visit: Visit, echoed: boolean): Answer;
  /** Whether a page is the search page as it is before any search. */
  isBare(visit: Visit): boolean;
}

export function createSilenceReader(start: Visit, reader: RowReader): SilenceReader {
  let answerTitle: string | null = null;
  let longestEmpty = wordingOf(start).length;
  const listless: { size: number; wording: string; text: string }[] = [];
  const isBare = (visit: Visit): boolean => wordingOf(visit) === wordingOf(start);

  function noteListless(visit: Visit): void {
    listless.push({ size: visit.page.source.length, wording: wordingOf(visit), text: textOf(visit.page) });
  }

  function isListless(visit: Visit): boolean {
    // The size rules out nearly every page of results before its text is read.
    const isNear = (size: number): boolean => Math.abs(size - visit.page.source.length) <= MAX_ECHO_LENGTH;
    // Rows of nothing but numbers leave the wording as it is.
    const holdsRows = (text: string): boolean => visit.look.rows.sightings.every((row) => text.includes(row.text));
    return listless.some(({ size, wording, text }) => isNear(size) && wording === wordingOf(visit) && holdsRows(text));
  }

  /** Whether the page may hold records that were not recognised. */
  function mayHoldRecords(visit: Visit): boolean {
    const { total, range } = readStatement(visit.page, [], { terms: visit.context.terms, background: [start.page] });
    if (!isBare(visit) && (range || (total?.count ?? 0) > 0)) return true;
    // One record is no list until the layout is known. The planner asks for a lost page again.
    return reader.columns().length === 0 && wordingOf(visit).length > longestEmpty + MIN_RECORD_LETTERS;
  }

  function read(visit: Visit, echoed: boolean): Answer {
    if (mayHoldRecords(visit))
      return bareAnswer('lost', 'The page seems to show results, but no list was found on it.');
    if (echoed || (isListless(visit) && !isBare(visit))) return bareAnswer('empty');
    if (isBare(visit)) {
      return bareAnswer(visit.context.page === 1 ? 'invalid' : 'lost', 'The site showed its search form again.');
    }
    // A page of the site's search template shows that nothing matches. Any other may be an error in unknown words.
    if ((answerTitle && titleOf(visit) === answerTitle) || chooseSearchForm(visit.page)) return bareAnswer('empty');
    return bareAnswer('error', 'The page shows neither results nor a message.');
  }

  return {
    noteResults(visit) {
      answerTitle ??= titleOf(visit);
    },
    noteEmpty(visit) {
      answerTitle ??= titleOf(visit);
      noteListless(visit);
      longestEmpty = Math.max(longestEmpty, wordingOf(visit).length);
    },
    noteListless,
    isListless,
    read,
    isBare,
  };
}
