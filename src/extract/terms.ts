import { elementsByTag } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { attribute } from '../html/tree.ts';

/** The names that sites give to their keyword field. */
const KEYWORD_NAME = /^(?:q|qt|k|p|s|w|kw|text)$|query|keyword|search|term|words/i;
export const QUERY_OPERATORS = new Set(['and', 'or', 'not']);
const SHORTEST_WORD = 2;
/** A query of more words than this is not one that a person typed. */
const MOST_WORDS = 200;

/** The query that a page echoes in its search box or, failing that, has in its address. */
function echoedTerms(page: Page): string[] {
  const typed = elementsByTag(page, 'input').flatMap((input) => {
    const type = attribute(input, 'type')?.toLowerCase() ?? 'text';
    return type === 'search' || type === 'text'
      ? [[attribute(input, 'name') ?? '', attribute(input, 'value') ?? '']]
      : [];
  });
  const pairs = [...typed, ...(URL.parse(page.url)?.searchParams ?? [])];
  const value = pairs.find(([name = '', text = '']) => KEYWORD_NAME.test(name) && /\p{L}{2}/u.test(text))?.[1];
  return value ? [value] : [];
}

/** What was searched for: the given terms or, with none, the query that the page shows. */
export function queryOf(page: Page, terms: string[]): string {
  return (terms.length > 0 ? terms : echoedTerms(page)).join(' ');
}

/** The words of the query, in lower case, without operators and wildcards. */
export function queryWords(page: Page, terms: string[]): string[] {
  const words = queryOf(page, terms)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return [...new Set(words)]
    .filter((word) => word.length >= SHORTEST_WORD && !QUERY_OPERATORS.has(word))
    .slice(0, MOST_WORDS);
}
