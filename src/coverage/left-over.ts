import type { Gap } from '../core/coverage.ts';
import type { PageFacts } from './proof.ts';

/** A verdict names this many links of one kind. */
const MOST_NAMED = 10;

function quoted(labels: string[]): string {
  const named = [...new Set(labels)];
  const more = named.length > MOST_NAMED ? `, and ${named.length - MOST_NAMED} more` : '';
  return (
    named
      .slice(0, MOST_NAMED)
      .map((label) => `"${label}"`)
      .join(', ') + more
  );
}

/** The links that pages left untried and the constraints that they kept, as sentences. */
export function leftOverOn(pages: PageFacts[]): string[] {
  const untried = quoted(pages.flatMap((page) => page.waysLeft ?? []).map(({ label }) => label));
  const inForce = quoted(pages.flatMap((page) => page.inForce ?? []));
  return [untried && `Not followed: ${untried}.`, inForce && `Still in force: ${inForce}.`].filter(Boolean);
}

/** The gap for lists of the same kind that pages link to, and that no search reaches. No total covers those. */
export function otherListsOn(pages: PageFacts[]): Gap[] {
  const ways = pages.flatMap((page) => page.waysLeft ?? []).filter(({ reason }) => reason === 'other list');
  if (ways.length === 0) return [];
  const name = quoted(ways.map(({ label }) => label));
  const reason = 'The site has further lists of the same kind under this name, which were not read.';
  return [
    {
      query: {},
      name,
      reason,
      size: null,
      advice: 'Harvest each from its own address, or with --list if it is on the same page, and merge the tables.',
    },
  ];
}
