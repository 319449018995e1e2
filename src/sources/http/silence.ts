import { hash } from 'node:crypto';
import type { Answer } from '../../core/source.ts';
import { chooseSearchForm } from '../../forms/index.ts';
import { documentOf, elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { childrenOf, isText } from '../../html/tree.ts';
import { bareAnswer } from '../answer.ts';
import type { Visit } from './visitor.ts';

/** Text without what changes from one search to the next: the query, counts and times. */
function lasting(text: string, terms: string[]): string {
  const unechoed = terms.reduce((rest, term) => rest.replaceAll(term, ''), text);
  return unechoed.replace(/\P{L}+/gu, '');
}

const wordings = new WeakMap<Page, string>();

/** One text for all pages that say the same. */
export function wordingOf({ page, context }: Visit): string {
  let wording = wordings.get(page);
  if (!wording) {
    // Short terms are left in: taking out every "a" would make pages differ that say the same.
    const terms = context.terms.filter((term) => term.length > 2);
    wordings.set(page, (wording = hash('sha1', lasting(visibleText(documentOf(page)), terms), 'base64')));
  }
  return wording;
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
  /** Notes a page that is known to answer a search, with results or without. */
  noteAnswer(visit: Visit): void;
  /** `echoed` says that the page shows the form filled in with the query. */
  read(visit: Visit, echoed: boolean): Answer;
  /** Whether a page is the search page as it is before any search. */
  isBare(visit: Visit): boolean;
}

export function createSilenceReader(start: Visit): SilenceReader {
  let answerTitle: string | null = null;
  const isBare = (visit: Visit): boolean => wordingOf(visit) === wordingOf(start);

  function read(visit: Visit, echoed: boolean): Answer {
    if (echoed) return bareAnswer('empty');
    if (isBare(visit)) {
      return bareAnswer(visit.context.page === 1 ? 'invalid' : 'lost', 'The site showed its search form again.');
    }
    // A page of the site's search template shows that nothing matches. Any other may be an error in unknown words.
    if ((answerTitle && titleOf(visit) === answerTitle) || chooseSearchForm(visit.page)) return bareAnswer('empty');
    return bareAnswer('error', 'The page shows neither results nor a message.');
  }

  return {
    noteAnswer(visit) {
      answerTitle ??= titleOf(visit);
    },
    read,
    isBare,
  };
}
