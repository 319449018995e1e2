import type { Form } from '../../../forms/index.ts';
import { readPager, readStatement } from '../../../results/index.ts';
import { addressOfPage } from './addresses.ts';
import { plainlyLists } from './entrance.ts';
import { linkFrom, NO_QUERY, type Visit, type Visitor } from './visitor.ts';

/** A pager that shows ten numbers at a time leads back from page 100 in as many steps as this. */
const MAX_STEPS_BACK = 20;

/** What a harvest is about, where that is not simply the database behind a form. */
export interface Scope {
  /** For the coverage account. */
  scope?: string;
  /** For the user, at the start. */
  notice?: string;
}

function isLaterPage({ page, look }: Visit): boolean {
  const { sightings } = look.rows;
  return (readPager(page, { sightings }).current ?? 1) > 1 || (readStatement(page, sightings).range?.first ?? 1) > 1;
}

async function stepBack(visitor: Visitor, { page, look }: Visit): Promise<Visit | null> {
  const { current, next, pages } = readPager(page, { sightings: look.rows.sightings });
  const lowest = Math.min(...pages().keys());
  const url =
    current && next?.link && addressOfPage(1, { page: current, url: page.url }, { page: current + 1, url: next.link });
  const request =
    lowest === 1 || !url ? lowest < (current ?? Infinity) && pages().get(lowest)?.request : linkFrom(page, url);
  return request ? visitor.visitAnswer(request, NO_QUERY) : null;
}

/** The first page of the listing that the user's address is a page of, as far back as its pager leads. */
export async function rewind(visitor: Visitor, start: Visit): Promise<Scope & { first: Visit }> {
  let first = start;
  for (let steps = 0; steps < MAX_STEPS_BACK && isLaterPage(first); steps++) {
    const earlier = await stepBack(visitor, first);
    if (earlier?.look.verdict.kind !== 'results') break;
    first = earlier;
  }
  const scope = `the list at ${first.page.url}${isLaterPage(first) ? ', from that page on' : ''}`;
  const why =
    first === start ? 'The page is a list, with no search form of its own' : 'The address is a later page of a list';
  return { first, scope, notice: `${why}. The harvest is about ${scope}.` };
}

/** What the harvest is about when the address is a page of results, whose form may keep or drop its filters. */
export function scopeOfForm(start: Visit, form: Form): Scope {
  if (!plainlyLists(start)) return {};
  const given = [...new URL(start.page.url).searchParams].filter(([, value]) => value);
  const kept = given.filter(([name, value]) =>
    form.controls.some((control) => control.type === 'hidden' && control.name === name && control.value === value),
  );
  const dropped = given.filter((pair) => !kept.includes(pair));
  const written = (pairs: [string, string][]): string => pairs.map((pair) => pair.join('=')).join(', ');
  const scope = kept.length > 0 ? `what the form finds with ${written(kept)}, which the address sets` : undefined;
  if (dropped.length === 0) return scope ? { scope, notice: `The harvest is about ${scope}.` } : {};
  const notice =
    `The address is a page of results (${written(dropped)}). The harvest is about ${scope ?? 'all that the form finds'}. ` +
    'To keep a field as it is, give it with --set NAME=VALUE.';
  return { scope, notice };
}
