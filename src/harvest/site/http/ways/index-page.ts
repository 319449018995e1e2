import { textsOf } from '../../../../core/row.ts';
import { sumOf } from '../../../../core/statistics.ts';
import { parseDate } from '../../../../core/values/date.ts';
import { labelsOfFamily } from '../../../../results/leads/labels.ts';
import { familiesOf, type Lead, leadsOn } from '../../../../results/leads/leads.ts';
import { filledColumnsOf, unseenAmong } from '../../../../results/leads/likeness.ts';
import { isSafeToTry } from '../../../../results/leads/safety.ts';
import { readPager } from '../../../../results/index.ts';
import { isAside } from '../../../../results/markup.ts';
import { unlessLost } from '../../read.ts';
import { type Client, type HttpPage, NO_QUERY } from '../client.ts';
import { plainlyLists } from '../entrance.ts';
import { type Explored, MAX_TRIES, samplesOfFamily } from './explore.ts';
import { noteLinkField } from './fields.ts';
import { addressOfLead, createVisitor, gatherMembers } from './gather.ts';

/** A list that nothing counts or pages needs this many rows and columns to be what an index leads to. */
const MIN_LINKED = { rows: 3, columns: 2 };
/** Beside the links of an index stand counts, or descriptions at least this long. */
const MIN_DESCRIPTION = 40;
/** Rows whose text is this much the captions of one family are links laid out in a grid. */
const GRID_SHARE = 0.8;

/** Whether a page has no list, or one whose rows are only links, each perhaps with a count or a description. */
function mayBeIndex({ page, verdict, rows: { sightings }, pager }: HttpPage): boolean {
  if (verdict.kind !== 'results') return true;
  // A list of bare links that goes on is one of records, unless each is just a date: a sitting, an issue.
  if (pager.next && !sightings.every(({ text }) => parseDate(text, 'day-first') ?? parseDate(text, 'month-first')))
    return false;
  const [, second, third] = filledColumnsOf(sightings);
  const beside = second ? sightings.flatMap(({ values }) => textsOf(values[second])) : [];
  const isRemark = (text: string): boolean => /^\W*\d[\d,. ]*\D{0,20}$/.test(text) || text.length >= MIN_DESCRIPTION;
  if (!third && sightings.every(({ url }) => url) && beside.every(isRemark)) return true;
  const lettersIn = (text: string): number => text.replace(/[^\p{L}\p{N}]/gu, '').length;
  const least = GRID_SHARE * sumOf(sightings, ({ text }) => lettersIn(text));
  return familiesOf(leadsOn(page, [])).some((family) => sumOf(family, ({ caption }) => lettersIn(caption)) >= least);
}

/** Whether a page holds records with more to them than the links that led there. */
function holdsRecords(page: HttpPage): boolean {
  const { sightings } = page.rows;
  if (page.answer.kind !== 'results' || page.answer.detail) return false;
  const isTable = sightings.length >= MIN_LINKED.rows && filledColumnsOf(sightings).length >= MIN_LINKED.columns;
  return plainlyLists(page) || (isTable && !mayBeIndex(page));
}

/** The families of links in a page's own part that are safe to try, the largest first. */
function linksOn({ page }: HttpPage, { session }: Client, fewest: number): Lead[][] {
  const isOwn = ({ move, piece, isDated }: Lead): boolean =>
    move?.link !== undefined && (isDated || !isAside(piece.element, { page, list: null }));
  return familiesOf(leadsOn(page, []).filter(isOwn))
    .map((family) => family.filter((lead) => isSafeToTry(lead, family, { page, sightings: [] }, session.isLoggedIn)))
    .filter((family) => family.length >= fewest)
    .toSorted((left, right) => right.length - left.length);
}

/** A family of links, with its members on the later pages of its index. */
async function withLaterPages(client: Client, start: HttpPage, family: Lead[]): Promise<Lead[]> {
  const members = new Map(family.map((lead) => [addressOfLead(lead), lead]));
  for (let [{ pager }, known] = [start, 0]; pager.next && members.size > known; ) {
    known = members.size;
    const later = await client.peek(pager.next.request, NO_QUERY);
    const kin = leadsOn(later.page, []).filter((lead) => family.some((own) => own.family === lead.family));
    for (const lead of kin) members.set(addressOfLead(lead), lead);
    pager = readPager(later.page, later.rows);
  }
  return [...members.values()];
}

/**
 * Tries whether a start page is an index, with a family of at least so many links that lead to the lists, perhaps by way
 * of further indexes. If so they become a field, and one of the lists is given.
 */
export async function exploreIndex(
  client: Client,
  start: HttpPage,
  fewest: number,
): Promise<(Explored & { model: HttpPage }) | null> {
  if (!mayBeIndex(start)) return null;
  const standing = new Set(leadsOn(start.page, []).map(addressOfLead));
  let tries = 0;

  /** A list that a member of a family shows or leads to, and the family that links to it. */
  async function findModel(family: Lead[], depth: number): Promise<{ model: HttpPage; by: Lead[] } | null> {
    for (const member of new Set([family[family.length >> 1], family[0]])) {
      const page =
        member?.move && tries++ < MAX_TRIES && (await unlessLost(client.peek(member.move.request, NO_QUERY)));
      if (!page) return null;
      if (holdsRecords(page)) return { model: page, by: family };
      const inner = depth > 0 && mayBeIndex(page) ? linksOn(page, client, 2) : [];
      const links = inner.find((leads) => leads.every((lead) => !standing.has(addressOfLead(lead))));
      const found = links && (await findModel(links, depth - 1));
      if (found) return found;
    }
    return null;
  }

  const families = linksOn(start, client, fewest);
  for (const [place, family] of families.entries()) {
    const found = await findModel(family, 1);
    if (!found) continue;
    const { model, by } = found;
    const visitor = createVisitor(client, model, true);
    for (const lead of samplesOfFamily(by)) await visitor.visit(addressOfLead(lead));
    // The pages of single records have tables too, but with the same labels down their side.
    const isOther = ({ rows: { sightings } }: HttpPage): boolean =>
      unseenAmong(sightings, [model.rows.sightings]).length > sightings.length / 2;
    if (![...visitor.inHand.values()].some(isOther)) continue;

    const untried: string[] = [];
    const gathering = { client, visitor, start, own: [], parameter: null, kin: by };
    for (const links of families.slice(place)) {
      const [lead] = links;
      const isAffordable = links === family || tries++ < MAX_TRIES;
      if (lead && !isAffordable) untried.push(lead.caption);
      if (!lead || !isAffordable || (links !== family && (await visitor.visit(addressOfLead(lead))).kind !== 'list'))
        continue;
      const all = links === family ? await withLaterPages(client, start, links) : links;
      const members = await gatherMembers(all, samplesOfFamily(links), gathering);
      const { label = 'Section' } = labelsOfFamily(start.page, [], links);
      noteLinkField(client.known, { label, parameter: null, own: null, isPartition: true, tested: [], ...members });
    }
    return { model, untried, inHand: visitor.inHand };
  }
  return null;
}
