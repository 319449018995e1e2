import { sumOf } from '../../../../core/statistics.ts';
import { isCommonCap } from '../../../../coverage/lists.ts';
import { withoutSession } from '../../../../identity/link.ts';
import { readPager } from '../../../../results/index.ts';
import { labelOfLead, labelsOfFamily } from '../../../../results/leads/labels.ts';
import { type Lead, leadsOn, wordingOfLead } from '../../../../results/leads/leads.ts';
import { unseenAmong } from '../../../../results/leads/likeness.ts';
import { fingerprintOf } from '../../../../results/list-end.ts';
import { isPositionName } from '../../../../results/pager/addresses.ts';
import { digestOf } from '../../../../results/standing.ts';
import { noteSite } from '../../knowledge.ts';
import type { HttpPage } from '../client.ts';
import { isLinkFieldName, noteLinkField } from './fields.ts';
import { addressOfLead, createVisitor, gatherMembers, type Visitor } from './gather.ts';
import type { Onward } from './onward.ts';
import { type Explorer, exactTotalOn, familiesOn, mayTry, type LeadTrial } from './trial.ts';

/** The links that are tried around a list before its harvest begins, and on a start page that has none. */
export const MAX_TRIES = 8;
/** Of a family as small as a row of tabs, every member is tried. */
const MAX_TABS = 3;
/** A way that leads against the pager is followed this far to find where the list begins. */
const MAX_STEPS_BACK = 200;

/** What trying the links around a list showed. */
export interface Explored {
  /** The captions of links that stand for those which were not tried. */
  untried: string[];
  inHand: Map<string, HttpPage>;
}

/** Whether a lead is the option that its select stands on. */
const isChosen = ({ menu, caption }: Lead): boolean => menu?.chosen?.label === caption;

export function samplesOfFamily(family: Lead[]): Lead[] {
  if (family.length <= MAX_TABS && !family[0]?.menu) return family;
  const others = family.filter((lead) => !isChosen(lead));
  return others.filter((_, index) => index === 0 || index === others.length - 1);
}

/**
 * The one parameter in which the members of a family differ, leaving aside page 1 and a word that they all set.
 * A number that they share, such as the year of two months, may differ further on.
 */
function parameterOf(family: Lead[]): string | null {
  const isStart = ([name, value]: Lead['sets'][number]): boolean => isPositionName(name) && /^[01]$/.test(value);
  const isShared = (set: Lead['sets'][number]): boolean =>
    family.length > 1 &&
    !/\d/.test(set[1]) &&
    family.every(({ sets }) => sets.some((other) => String(other) === String(set)));
  const all = family.map(({ keepsPath, sets }) =>
    keepsPath ? sets.filter((set) => !isStart(set) && !isShared(set)) : [],
  );
  const [name = null, another] = new Set(all.flat().map(([each]) => each));
  return !another && all.every(({ length }) => length === 1) ? name : null;
}

/** Whether a list is the start page's own in another order, size or format. */
function isSameList(tried: HttpPage, first: HttpPage): boolean {
  const [total, { sightings }] = [exactTotalOn(first), first.rows];
  // Two lists may be of one size. Only reading the first to its end shows whether it has the other's rows.
  const mayBeChance = unseenAmong(tried.rows.sightings, [sightings]).length >= sightings.length;
  if (total !== null && !isCommonCap(total) && !mayBeChance)
    return exactTotalOn(tried) === total && first.answer.next !== null;
  const beginsAlike = fingerprintOf(tried.rows.sightings.slice(0, sightings.length)) === fingerprintOf(sightings);
  return beginsAlike && total === exactTotalOn(tried) && Boolean(tried.answer.next) === Boolean(first.answer.next);
}

/** The last page that a link and its like lead to, where the list's own way on leads back from there. */
async function farEndOf(lead: Lead, visitor: Visitor, { known }: Explorer): Promise<Lead | null> {
  let [last, next]: (Lead | undefined)[] = [undefined, lead];
  const passed = new Set<string>();
  while (next && passed.size < MAX_STEPS_BACK && !passed.has(addressOfLead(next))) {
    passed.add(addressOfLead(next));
    const { kind, page }: LeadTrial = await visitor.visit(addressOfLead(next));
    if (kind !== 'list') break;
    const leads = leadsOn(page.page, page.rows.sightings);
    // The list's last page has no way on.
    if (page.pager.next || leads.some((other) => wordingOfLead(other) === known.site.onward)) last = next;
    next = leads.find((other) => wordingOfLead(other) === wordingOfLead(lead));
  }
  return last ?? null;
}

/**
 * The parameters by which a list's way on moves along it. The link may also spell out what the first page's address leaves
 * unsaid, such as its year. Those stay the same in the links to other pages, and are no page number or offset.
 */
function positionsIn(next: URL, { page, rows }: HttpPage): string[] {
  const here = new URL(page.url).searchParams;
  const changed = [...next.searchParams].filter(([name, value]) => here.get(name) !== value);
  const others = [...readPager(page, rows).pages().values()].flatMap(({ link }) => URL.parse(link ?? '') ?? []);
  const varying = changed.filter(([name, value]) =>
    others.some(({ searchParams }) => (searchParams.get(name) ?? value) !== value),
  );
  const size = rows.sightings.length;
  const named = changed.filter(([name]) => isPositionName(name));
  const counting = changed.filter(([, value]) => [1, 2, size, size + 1].includes(Number(value))).slice(-1);
  const guesses = next.pathname === new URL(page.url).pathname ? [varying, named, counting, changed] : [varying, named];
  return (guesses.find(({ length }) => length > 0) ?? []).map(([name]) => name);
}

/** Whether a lead changes what the list's way on does, and so is a step along the same list. */
function isStep(lead: Lead, first: HttpPage): boolean {
  if (!first.pager.next?.link || lead.menu) return false;
  const next = new URL(first.pager.next.link);
  const patternOf = (address: string): string => address.replace(/\d+/g, '#');
  if (!lead.keepsPath) return patternOf(addressOfLead(lead)) === patternOf(next.href);
  const positions = positionsIn(next, first);
  return (
    lead.sets.length > 0 &&
    lead.sets.every(([name, value]) => positions.includes(name) || next.searchParams.get(name) === value)
  );
}

/** Whether a lead keeps what the user narrowed the harvest to, by its address or by settings. */
function keepsScope(lead: Lead, { page, request }: HttpPage, { url, pinned }: Explorer): boolean {
  const [given, there] = [new URL(url).searchParams, new URL(addressOfLead(lead)).searchParams];
  const isPinned = Object.keys(pinned).some((name) => !isLinkFieldName(name));
  if (isPinned && (!lead.keepsPath || request.method !== 'GET')) return false;
  return [...new URL(withoutSession(page.url)).searchParams].every(
    ([name, value]) => !value || !(isPinned || given.get(name) === value) || there.getAll(name).includes(value),
  );
}

/** Tries one or two of each family of links around a list, and makes fields of those that lead to lists like it. */
export async function exploreList(
  client: Explorer,
  first: HttpPage,
  onward: Pick<Onward, 'isRuledOut' | 'ruleOut'>,
): Promise<Explored> {
  const { page, rows, answer } = first;
  const visitor = createVisitor(client, first);
  const total = exactTotalOn(first);
  const isWhole = !answer.next && !answer.cap && (answer.total?.count ?? 0) <= rows.sightings.length;
  const mayBeLaterPage = total === null && readPager(page, rows).current === null;
  const promiseOf = ([lead, ...rest]: Lead[]): number => Number(rest.length > 0) * 2 + Number(lead?.keepsPath);
  const around = familiesOn(first, client);
  const families = around
    .map((family) =>
      family.filter((lead) => lead.move?.link && lead.start !== first.context.wayOnAt && !onward.isRuledOut(lead)),
    )
    .map((family) => family.filter((lead) => !isStep(lead, first) || (mayBeLaterPage && family.length <= MAX_TABS)))
    .filter((family) => family.length > 0)
    .toSorted(
      (left, right) => promiseOf(right) - promiseOf(left) || (left[0]?.distance ?? 0) - (right[0]?.distance ?? 0),
    );
  const untried: string[] = [];
  let tries = 0;

  for (const family of families) {
    const [lead] = family;
    if (!lead) continue;
    const parameter = parameterOf(family);
    const counts = family.map((member) => labelOfLead(member).count ?? Number.NaN);
    const addsUp = parameter !== null && family.length > 1 && sumOf(counts, Number) === total;
    const sampled = addsUp ? [] : samplesOfFamily(family);
    const isAllowed = (member: Lead): boolean =>
      mayTry(member, family, first, client) && (isStep(member, first) || keepsScope(member, first, client));
    if (!family.every(isAllowed) || tries + sampled.length > MAX_TRIES) {
      untried.push(lead.caption);
      continue;
    }
    const [lists, lost]: [HttpPage[], Lead[]] = [[], []];
    for (const member of sampled) {
      tries++;
      const trial = await visitor.visit(addressOfLead(member));
      if (trial.kind === 'list' && !isSameList(trial.page, first)) lists.push(trial.page);
      if (trial.kind === 'lost') lost.push(member);
      // An option that empties the list chooses among its records.
      if (trial.kind === 'empty' && member.menu) lists.push(trial.page);
    }
    // Years that fail to load become a field all the same, so that each is asked for again or named as a gap.
    const isDown = lost.some((member) => member.isDated || client.linkedBefore.has(addressOfLead(member)));
    if (!isDown) untried.push(...lost.map(({ caption }) => caption));
    if (lead.menu && !lead.isDated && sampled.length > 0 && lost.length === 0)
      noteSite(client.known, { triedMenus: [...(client.known.site.triedMenus ?? []), digestOf(lead.family)] });
    if (!addsUp && !isDown && lists.length === 0) {
      onward.ruleOut(family.filter((member) => !member.keepsPath || first.answer.next));
      continue;
    }
    const { label = (!lead.isPressed && parameter) || 'Section', own = '(the first page)' } = labelsOfFamily(
      page,
      rows.sightings,
      family,
    );
    if (isStep(lead, first)) {
      let farEnd: Lead | null = null;
      for (const member of family) farEnd ??= await farEndOf(member, visitor, client);
      if (!farEnd) continue;
      const choices = [{ label: '(from its other end)', address: addressOfLead(farEnd) }];
      const ends = { choices, tested: choices.map((choice) => choice.label), others: [], families: [] };
      noteLinkField(client.known, { label: 'Section', parameter: null, own, isPartition: false, ...ends });
      continue;
    }
    const showsMore = (list: HttpPage): boolean => unseenAmong(list.rows.sightings, [rows.sightings]).length > 0;
    const isPartition = (isWhole && lists.some(showsMore)) || (isDown && lists.length === 0);
    // Facets differ from list to list, and only the start page's count for all records.
    const isFacet = counts.every(Number.isFinite) && !isPartition;
    const gathering = { client, visitor, start: first, own: rows.sightings, parameter };
    const members = await gatherMembers(family, isFacet ? [] : sampled, gathering);
    // The option that a select stands on is mostly the first page under a second address.
    for (const address of family.filter(isChosen).map(addressOfLead)) {
      const shown = (await visitor.visit(address)).page?.rows.sightings ?? [];
      if (fingerprintOf(shown) !== fingerprintOf(rows.sightings)) continue;
      members.choices = members.choices.filter((choice) => choice.address !== address);
      members.others.push(address);
    }
    // The list's own tab, and its way on, spell out what its address leaves unsaid.
    const steps = around.flat().filter((other) => other.family === lead.family && isStep(other, first));
    members.others.push(
      ...steps.map(addressOfLead),
      ...(parameter && first.pager.next?.link ? [withoutSession(first.pager.next.link)] : []),
    );
    const addresses = new Set([...sampled.map(addressOfLead), members.choices.at(addsUp ? Infinity : -1)?.address]);
    const tested = members.choices.filter(({ address }) => addresses.has(address)).map((choice) => choice.label);
    if (members.choices.length > 0)
      noteLinkField(client.known, { label, parameter, own, isPartition, tested, ...members });
  }
  return { untried, inHand: visitor.inHand };
}
