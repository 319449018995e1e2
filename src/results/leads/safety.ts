import { folded } from '../../core/folding.ts';
import { type Sighting, textsOf } from '../../core/row.ts';
import { looksRandom } from '../../core/secrets/addresses.ts';
import { shareOf } from '../../core/statistics.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { extentOf } from '../../html/tree.ts';
import { addressOf } from '../pager/move.ts';
import { comesNext } from '../pager/next.ts';
import { labelOfLead } from './labels.ts';
import { type Lead, YEAR_SHAPE } from './leads.ts';

// Whether a lead is safe to try must be told without knowing what its words mean.

/** A page with its records. */
export interface Listed {
  page: Page;
  sightings: readonly Sighting[];
}

/** Whether the rows' own links set a parameter, each to another value, as "delete this one" does. */
function namesOneRow(name: string, { page, sightings }: Listed): boolean {
  const [from = 0, to = 0] = [sightings[0]?.start, sightings.at(-1)?.end];
  const values = elementsByTag(page, 'a').flatMap((link) => {
    const start = extentOf(link)?.start ?? -1;
    const address = start >= from && start < to && addressOf(page, link);
    return (address && new URL(address).searchParams.get(name)) || [];
  });
  return new Set(values).size >= Math.max(2, sightings.length);
}

/** Whether a lead names the place after this page's last row: by number, by rank, or by a value of that row. */
export function namesNextPlace({ sets, keepsPath }: Lead, { page, sightings }: Listed): boolean {
  const here = new URL(page.url).searchParams;
  const last = sightings.at(-1);
  const lastValues = [...Object.values(last?.values ?? {}).flatMap(textsOf), ...(last?.url?.split(/[/=&]/) ?? [])];
  const isPlace = ([name, value]: [string, string]): boolean =>
    (value.length > 2 && lastValues.includes(value)) ||
    (/^\d+$/.test(value) && comesNext(Number(value), here.has(name) ? Number(here.get(name)) : null, sightings.length));
  return keepsPath && sets.length > 0 && sets.every(isPlace);
}

/** Whether a family's links choose among values of the records: they are years, are counted, or stand in the rows. */
function isFilter(family: Lead[], { sightings }: Listed): boolean {
  const labels = family.map(labelOfLead);
  const cells = new Set(sightings.flatMap(({ values }) => Object.values(values).flatMap(textsOf)).map(folded));
  const isYear = ({ sets }: Lead): boolean => sets.some(([, value]) => value.length <= 10 && YEAR_SHAPE.test(value));
  return (
    family.every(isYear) ||
    (family.length > 1 && shareOf(labels, ({ count }) => count !== undefined) > 0.5) ||
    (family.length > 1 && labels.some(({ label }) => cells.has(folded(label))))
  );
}

/**
 * Whether a lead may be tried. None that acts on one row may, nor one that sends a token with an order. Under the
 * user's login a link can change much, so it must keep the list's path and plainly set a position or a filter,
 * which a control that runs a script cannot show.
 */
export function isSafeToTry(lead: Lead, family: Lead[], listed: Listed, isLoggedIn: boolean): boolean {
  const { move, sets, keepsPath } = lead;
  const hasToken = sets.some(([, value]) => looksRandom(value));
  if (!move || (keepsPath && sets.some(([name]) => namesOneRow(name, listed)))) return false;
  // A token that stands alone is a cursor.
  if (!isLoggedIn) return !hasToken || sets.length === 1 || lead.caption === 'rel=next';
  if (move.link === undefined || lead.isPressed || !keepsPath || hasToken) return false;
  return namesNextPlace(lead, listed) || (sets.length === 1 && isFilter(family, listed));
}
