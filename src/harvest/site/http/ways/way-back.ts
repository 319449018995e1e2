import type { Sighting } from '../../../../core/row.ts';
import { leadsOn, leadWithMove, wordingOfLead } from '../../../../results/leads/leads.ts';
import { fingerprintOf } from '../../../../results/list-end.ts';
import { isSameAddress } from '../../../../results/pager/addresses.ts';
import type { Client, HttpPage } from '../client.ts';
import { tryLead } from './trial.ts';

/** A page that a list has passed. */
export interface Passed {
  url: string;
  sightings: Sighting[];
  /** The wording of the link by which it was left, and whether trying found that. */
  step?: { wording: string; isTried: boolean };
}

/** The link that is taken for a page's way on. Numbered pagers say themselves where they lead. */
export function stepFrom({ page, rows, pager, context }: HttpPage): Passed['step'] {
  const lead = pager.next?.link && pager.pages().size === 0 && leadWithMove(page, rows.sightings, pager.next);
  return lead ? { wording: wordingOfLead(lead), isTried: context.wayOnAt !== undefined } : undefined;
}

/** Whether a page has a link of some wording to another. */
export function linksTo({ page, rows }: HttpPage, wording: string | null, other: HttpPage): boolean {
  return leadsOn(page, rows.sightings).some(
    (lead) => wordingOfLead(lead) === wording && isSameAddress(lead.move?.link ?? '', other.page.url),
  );
}

/** What came of doubting a pager: it leads `back` against the wording that leads on, or gave the `next` page. */
export type Direction = { back: string; next?: undefined } | { back?: undefined; next?: HttpPage };

/**
 * Gives the function that tests a pager's "next" where it is not the link that led here. Where pages count down, the
 * link to the higher number looks like the way on, and leads back.
 */
export function createDirectionTest(client: Client): (result: HttpPage, before?: Passed) => Promise<Direction> {
  /** Pairs of wordings, on and back, that were seen to be opposites. */
  const opposites = new Set<string>();

  return async (result, before) => {
    const { page, rows, pager, context } = result;
    const { onward } = client.known.site;
    const cameBy = before ? before.step?.wording : onward;
    if (context.page === 1 || !pager.next || typeof cameBy !== 'string') return {};
    const guess = stepFrom(result)?.wording;
    if (guess === undefined || guess === cameBy) return {};
    const recurs = leadsOn(page, rows.sightings).some((lead) => wordingOfLead(lead) === cameBy);
    if (cameBy !== onward && !before?.step?.isTried && !recurs) return {};
    const pair = `${cameBy}\n${guess}`;
    if (opposites.has(pair)) return { back: cameBy };

    const nextContext = { query: context.query, terms: context.terms, page: context.page + 1 };
    const trial = await tryLead(client, result, pager.next.request, nextContext);
    if (trial.kind !== 'list') return {};
    const leadsHere = linksTo(trial.page, cameBy, result);
    const isBefore = before && fingerprintOf(trial.page.rows.sightings) === fingerprintOf(before.sightings);
    const isSame = fingerprintOf(trial.page.rows.sightings) === fingerprintOf(rows.sightings);
    if (isSame || !(isBefore || leadsHere)) return { next: trial.page };
    opposites.add(pair);
    return { back: cameBy };
  };
}
