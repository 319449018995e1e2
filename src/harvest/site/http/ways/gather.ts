import type { Sighting } from '../../../../core/row.ts';
import { withoutSession } from '../../../../identity/link.ts';
import type { LinkField } from '../../../../recipe/site.ts';
import { linkFrom } from '../../../../results/index.ts';
import { labelOfLead } from '../../../../results/leads/labels.ts';
import { familiesOf, type Lead } from '../../../../results/leads/leads.ts';
import { unseenAmong } from '../../../../results/leads/likeness.ts';
import { fingerprintOf } from '../../../../results/list-end.ts';
import { tagPathOf } from '../../../../results/markup.ts';
import { digestOf } from '../../../../results/standing.ts';
import { type HttpPage, NO_QUERY } from '../client.ts';
import { type Explorer, leadsOf, mayTry, type LeadTrial, tryLead } from './trial.ts';

/** The pages that are fetched to find all the lists of one family. Links beyond them are named as gaps. */
const MAX_GATHERED = 300;
/** The families that are tried on the pages of one family's members. */
const MAX_INNER_TRIES = 3;
/** The pages that are kept until the plan asks for them. */
const MAX_IN_HAND = 40;

/** Follows links to lists like one that is known, each once. */
export interface Visitor {
  visit(address: string): Promise<LeadTrial>;
  inHand: Map<string, HttpPage>;
}

export function addressOfLead({ move }: Lead): string {
  return withoutSession(move?.link ?? '');
}

export function createVisitor(client: Explorer, model: HttpPage, isMember = false): Visitor {
  const trials = new Map<string, LeadTrial>();
  const inHand = new Map<string, HttpPage>();
  if (isMember) trials.set(withoutSession(model.request.url), { kind: 'list', page: model });
  async function visit(address: string): Promise<LeadTrial> {
    const trial = trials.get(address) ?? (await tryLead(client, model, linkFrom(model.page, address), NO_QUERY));
    if (trials.size >= MAX_IN_HAND) return trial;
    trials.set(address, trial);
    if (trial.kind === 'list') inHand.set(address, trial.page);
    return trial;
  }
  return { visit, inHand };
}

/** The links of a family, with those that only its members' pages show. */
export type Members = Pick<LinkField, 'choices' | 'others' | 'families'>;

export interface Gathering {
  client: Explorer;
  visitor: Visitor;
  /** The page that has the family, and its records if it is a list itself. */
  start: HttpPage;
  own: Sighting[];
  /** The parameter that tells the members apart, or null where their whole address does. */
  parameter: string | null;
  /** Links of the kind that the members' pages have in place of records. */
  kin?: Lead[];
}

/**
 * Finds all the lists of a family, whose pages may show only their neighbours, or links to further lists in place of
 * records. It starts with the members that were `sampled`, and visits the rest only if one of those was a surprise.
 */
export async function gatherMembers(family: Lead[], sampled: Lead[], gathering: Gathering): Promise<Members> {
  const { client, visitor, start, own, parameter } = gathering;
  const idOf = (address: string): string | null =>
    parameter === null ? address : new URL(address).searchParams.get(parameter);
  const families = new Set([...family, ...(gathering.kin ?? [])].map((lead) => lead.family));
  // From a member's page, the links of its family may change fewer parameters than from the start page.
  const standsAlike = ({ keepsPath, piece, sets }: Lead): boolean =>
    keepsPath &&
    family.some(
      (lead) =>
        tagPathOf(lead.piece.element) === tagPathOf(piece.element) &&
        sets.length > 0 &&
        sets.every(([name]) => lead.sets.some(([own]) => own === name)),
    );
  const standing = new Set(
    [start.page.url, ...leadsOf(start, []).flatMap((lead) => addressOfLead(lead) || [])].map(idOf),
  );
  const members = new Map(family.map((lead) => [idOf(addressOfLead(lead)), { lead, ...labelOfLead(lead) }]));
  const others = [withoutSession(start.page.url)];
  const [queue, queued] = [[...sampled], new Set(sampled)];
  const enqueue = (leads: Lead[]): void => {
    for (const lead of leads) if (!queued.has(lead) && queued.add(lead)) queue.push(lead);
  };
  const tried = new Set<string>();
  const seen = new Set(own.length > 0 ? [fingerprintOf(own)] : []);

  for (const [count, lead] of queue.entries()) {
    if (count >= MAX_GATHERED) break;
    const address = addressOfLead(lead);
    const { kind, page } = await visitor.visit(address);
    if (!page) continue;
    const print = fingerprintOf(page.rows.sightings);
    const before = members.size;
    const isNew = (other: Lead): boolean => {
      if (other.move?.link === undefined) return false;
      const id = idOf(addressOfLead(other));
      return !standing.has(id) && !members.has(id) && !others.includes(addressOfLead(other));
    };
    const isBelowIt = (other: Lead): boolean =>
      parameter === null && addressOfLead(other).startsWith(address.replace(/\.\w+$/, '')) && !other.keepsPath;
    const isPage = ({ caption }: Lead): boolean => /^\W*\d{1,3}\W*$/.test(caption) && kind === 'list';
    for (const kin of familiesOf(leadsOf(page, kind === 'list' ? page.rows.sightings : []))) {
      const [inner] = kin.filter((other) => isNew(other) && !isPage(other) && mayTry(other, kin, page, client));
      // A list that seems whole may link to further lists that only it knows of, as a year to its months.
      const isOpen = inner && kind === 'list' && kin.length > 1 && !page.answer.next && !families.has(inner.family);
      if (isOpen && parameter === null && !tried.has(inner.family) && tried.size < MAX_INNER_TRIES) {
        tried.add(inner.family);
        const trial = await visitor.visit(addressOfLead(inner));
        if (trial.kind === 'list' && unseenAmong(trial.page.rows.sightings, [page.rows.sightings, own]).length > 0) {
          families.add(inner.family);
          enqueue(family);
        }
      }
      const isKin = (other: Lead): boolean =>
        families.has(other.family) ||
        standsAlike(other) ||
        (kin.length > 1 && kind !== 'list' && (isBelowIt(other) || other.keepsPath));
      const found = kin.filter(
        (other) => isKin(other) && isNew(other) && !isPage(other) && mayTry(other, kin, page, client),
      );
      for (const other of found) members.set(idOf(addressOfLead(other)), { lead: other, ...labelOfLead(other) });
      enqueue(found);
    }
    // A member that cannot be read stays, to be named as a gap. The start page is often one too, under a second address.
    const isOfSeries = parameter !== null || lead.isDated;
    const isUnread = isOfSeries || page.response.status >= 400 || page.answer.kind === 'lost' || page.answer.detail;
    const isNoList = kind !== 'list' && (members.size > before || (kind === 'other' && !isUnread));
    if (isNoList || (kind === 'list' && seen.has(print) && !family.includes(lead))) {
      members.delete(idOf(address));
      others.push(address);
    }
    if (isNoList) enqueue(family);
  }

  const labels = new Set<string>();
  const choices = [...members.values()].map(({ lead, label, count }) => {
    const address = addressOfLead(lead);
    const { pathname, search } = new URL(address);
    const unique = label === '' || labels.has(label) ? `${label} ${pathname}${search}`.trim() : label;
    labels.add(unique);
    return { label: unique, address, ...(count !== undefined && { count }) };
  });
  return { choices, others, families: [...families].map(digestOf) };
}
