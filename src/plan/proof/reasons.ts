import { figure } from '../../core/describe.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf, isTooWide, type Listing } from '../evidence/listing.ts';
import { mainSplitOf, type Slice } from '../evidence/slice.ts';
import type { Plan } from '../state.ts';
import { keywordBoxesOf } from './spot-checks.ts';

function quoting(lead: string, listing: Listing): string {
  return listing.message ? `${lead}: "${listing.message}"` : `${lead}.`;
}

function reasonOfOverflow(plan: Plan, slice: Slice, listing: Listing): string {
  const split = mainSplitOf(slice);
  if (split)
    return `It holds records that no setting of ${split.label} reaches, and no other field reaches all of them.`;
  const limit = isTooWide(listing)
    ? 'refuses it as too wide'
    : `shows only ${figure(plan.limits.cap ?? listing.rows.length)} of its records`;
  return `The site ${limit}, and no field of the form divides it further.`;
}

/** Whether a slice could not be asked for because the site needs text in it. */
export function lacksText(plan: Plan, slice: Slice): boolean {
  return slice.listing === null && keywordBoxesOf(slice).some(({ name }) => plan.needed.includes(name));
}

/** Why a slice that is not done falls short, as a sentence. */
export function reasonOf(plan: Plan, slice: Slice): string {
  const { listing } = slice;
  if (lacksText(plan, slice)) return 'The site needs search text, and no set of texts is sure to match every record.';
  if (!listing) return 'The site answers only narrower queries, and those that the form allows may leave records out.';
  switch (standingOf(plan.limits, listing)) {
    case 'lost':
      return listing.message ?? 'The site gave no usable answer.';
    case 'refused':
      return quoting(
        listing.kind === 'error' ? 'The site fails on this query' : 'The site rejects this query',
        listing,
      );
    case 'overflow':
      return reasonOfOverflow(plan, slice, listing);
    default:
      if (listing.loss) return listing.loss;
      if ((exactTotalOf(listing) ?? 0) > listing.rows.length) return 'The site counts more records than it shows.';
      return 'Its pages repeat some records, and others are probably missing in their place.';
  }
}
