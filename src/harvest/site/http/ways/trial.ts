import { ForbiddenError, LimitError, LostError } from '../../../../core/errors.ts';
import type { HttpRequest } from '../../../../core/http.ts';
import type { Sighting } from '../../../../core/row.ts';
import type { Answer } from '../../../../core/source.ts';
import { familiesOf, type Lead, leadsOn, wordingOfLead } from '../../../../results/leads/leads.ts';
import { haveSameColumns } from '../../../../results/leads/likeness.ts';
import { liveLeadsOn } from '../../../../results/leads/presses.ts';
import { isSafeToTry } from '../../../../results/leads/safety.ts';
import { digestOf } from '../../../../results/standing.ts';
import type { PageContext } from '../../read.ts';
import type { Client, HttpPage } from '../client.ts';

/** What it takes to try the leads around a list: the HTTP client, or a browser that stands in for it. */
export type Explorer = Pick<Client, 'known' | 'session' | 'url' | 'pinned' | 'linkedBefore' | 'peek'>;

/** The leads on a page, outside these records. */
export function leadsOf({ kind, page }: HttpPage, sightings: readonly Sighting[]): Lead[] {
  return kind === 'snapshot' ? liveLeadsOn(page, sightings) : leadsOn(page, sightings);
}

/** What came of following a lead: a `list` like the one that it stands beside, that list with no rows, or neither. */
export type LeadTrial = { kind: 'list' | 'empty' | 'other'; page: HttpPage } | { kind: 'lost'; page?: undefined };

/** Follows a lead from a page of a list. Nothing is learned from what comes, and no barrier there stops the run. */
export async function tryLead(
  client: Explorer,
  from: HttpPage,
  request: HttpRequest,
  context: PageContext,
): Promise<LeadTrial> {
  const { template } = from.rows;
  try {
    const page = await client.peek(request, context, template);
    const { answer, rows, response } = page;
    if (response.status >= 500) return { kind: 'lost' };
    if (answer.kind !== 'results') return { kind: answer.kind === 'empty' ? 'empty' : 'other', page };
    const fits = rows.fit === 'fits' && rows.template.layouts.length === template.layouts.length && !answer.detail;
    return { kind: fits && haveSameColumns(from.rows.sightings, rows.sightings) ? 'list' : 'other', page };
  } catch (error) {
    if (error instanceof LostError || error instanceof ForbiddenError || error instanceof LimitError)
      return { kind: 'lost' };
    throw error;
  }
}

export function exactTotalOn({ answer: { total } }: { answer: Answer }): number | null {
  return total?.precision === 'exact' ? total.count : null;
}

/** The families of leads on a page, less those that only set a field of the form or of links. */
export function familiesOn(
  list: HttpPage,
  { known: { site } }: Explorer,
  isWanted: (lead: Lead) => boolean = () => true,
): Lead[][] {
  const fields = new Set([
    ...site.fields.map(({ name }) => name),
    ...site.linkFields.map(({ parameter }) => parameter),
  ]);
  const addresses = new Set(
    site.linkFields.flatMap(({ choices, others }) => [...choices.map(({ address }) => address), ...others]),
  );
  const isChoice = ({ family, sets }: Lead): boolean =>
    site.linkFields.some(
      ({ parameter, families }) => families.includes(digestOf(family)) && sets.some(([name]) => name === parameter),
    );
  const isExplained = ({ sets, move, menu }: Lead): boolean =>
    (menu !== undefined && site.fields.some(({ name }) => name === menu.name)) ||
    addresses.has(move?.link ?? '') ||
    (sets.length > 0 && sets.every(([name]) => fields.has(name)));
  return familiesOf(
    leadsOf(list, list.rows.sightings).filter((lead) => !isExplained(lead) && !isChoice(lead) && isWanted(lead)),
  );
}

export function mayTry(lead: Lead, family: Lead[], { page, rows }: HttpPage, { session }: Explorer): boolean {
  return isSafeToTry(lead, family, { page, sightings: rows.sightings }, session.isLoggedIn);
}

/** One text for a lead and its like on other pages of the site. */
export function keyOfLead(lead: Lead): string {
  return `${wordingOfLead(lead)} ${lead.sets.map(([name]) => name).join()}`;
}
