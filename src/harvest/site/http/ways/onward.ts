import { remember } from '../../../../core/collections.ts';
import { queryKey } from '../../../../core/query.ts';
import type { Sighting } from '../../../../core/row.ts';
import type { WayLeft } from '../../../../core/source.ts';
import type { Page } from '../../../../html/page.ts';
import { type Lead, leadsOn, targetOf, wordingOfLead } from '../../../../results/leads/leads.ts';
import { unseenAmong } from '../../../../results/leads/likeness.ts';
import { namesNextPlace } from '../../../../results/leads/safety.ts';
import { fingerprintOf } from '../../../../results/list-end.ts';
import { isSameAddress } from '../../../../results/pager/addresses.ts';
import { senseOf } from '../../../../results/pager/captions.ts';
import { noteDecision, noteSite } from '../../knowledge.ts';
import { type PageContext, readDocument } from '../../read.ts';
import type { Client, HttpPage } from '../client.ts';
import { exactTotalOn, familiesOn, keyOfLead, mayTry, type LeadTrial, tryLead } from './trial.ts';
import { createDirectionTest, linksTo, type Passed, stepFrom } from './way-back.ts';

/** The tries that may come to nothing in one run: in all, and of one lead on pages that are no longer than before. */
const FRUITLESS = { inAll: 12, ofOneLead: 2 };
/** "First, previous, next, last". A larger family is a choice of lists, unless a member names the next place. */
const MAX_PAGER_LINKS = 4;
/** A way on leads through this many periods in a row that have no records. */
const MAX_EMPTY_STEPS = 3;
/** The lists that are remembered, and the latest pages of each besides its first. */
const REMEMBERED = { lists: 8, pages: 2 };
/** `basis` names this many of the leads on one page. */
const MAX_NAMED = 6;

/** What one list has shown. */
interface Trail {
  first: HttpPage | null;
  recent: Map<number, Passed>;
}

/** Finds the next page of lists whose pager is not recognised, by trying what stands around them. */
export interface Onward {
  /** The page with its way on, if one is found, and otherwise with the leads that are left. */
  lookOn(page: HttpPage): Promise<HttpPage>;
  /** The page after this one, if it was fetched to find it. `take` gives it only once. */
  peekAfter(page: Page): HttpPage | undefined;
  take(page: Page): HttpPage | undefined;
  /** Takes leads as no way on for the rest of the run. */
  ruleOut(leads: Lead[]): void;
  isRuledOut(lead: Lead): boolean;
}

/** Whether the site's own count shows that a list has ended, or will show that it has not. */
function isCounted(result: HttpPage): boolean {
  const [total, { range, sightings }] = [exactTotalOn(result), result.answer];
  if (total === null) return false;
  return total <= (range?.last ?? sightings.length) || (result.context.page > 1 && result.pager.pages().size > 0);
}

/** Whether a lead asks for the same search, as "Did you mean" and "Show all" do not. */
function keepsSearch(lead: Lead, { page, context, rows }: HttpPage): boolean {
  const [here, there] = [new URL(page.url).searchParams, new URL(lead.move?.link ?? page.url).searchParams];
  const asked = Object.keys(context.query).filter((name) => here.get(name));
  const isDropped = (name: string): boolean => !there.has(name);
  if (lead.sets.some(([name]) => Object.hasOwn(context.query, name))) return false;
  return !asked.some(isDropped) || namesNextPlace(lead, { page, sightings: rows.sightings });
}

/** Whether a list that a lead gave is the next page of this one, and not an earlier page or another list. */
function continues(lead: Lead, from: HttpPage, tried: HttpPage, earlier: Sighting[][]): boolean {
  const { sightings } = tried.rows;
  const unseen = unseenAmong(sightings, earlier).length;
  const hasGrown = sightings.length - unseen >= from.rows.sightings.length;
  if (unseen === 0 || (unseen < sightings.length / 2 && !hasGrown)) return false;
  if (exactTotalOn(tried) !== exactTotalOn(from) || tried.pager.current !== tried.context.page) return false;
  if (!lead.move?.link) return true;
  if (/^#*$/.test(wordingOfLead(lead)) && lead.isDated) return false;
  if (isInMenu(lead, from, tried)) return false;
  const namesPlace = lead.keepsPath
    ? lead.sets.some(([, value]) => /\d/.test(value))
    : /\d\D{0,6}$/.test(lead.move.link);
  const isPlaced = lead.isBelow || namesNextPlace(lead, { page: from.page, sightings: from.rows.sightings });
  return recurs(lead, tried) || (namesPlace && isPlaced);
}

/**
 * Whether a lead is one of a menu of lists: its family leads to the same places from the page that it gave, and going on
 * by its wording would pass one of them by. A pager has a link that moves along, or a total that its pages share.
 */
function isInMenu(lead: Lead, from: HttpPage, tried: HttpPage): boolean {
  const listed = { page: from.page, sightings: from.rows.sightings };
  if (from.context.page > 1 || exactTotalOn(from) !== null || namesNextPlace(lead, listed)) return false;
  const familyOn = ({ page, rows }: HttpPage): Lead[] =>
    leadsOn(page, rows.sightings).filter(
      ({ family, move }) => family === lead.family && !isSameAddress(move?.link ?? '', from.page.url),
    );
  const [before, after] = [familyOn(from), familyOn(tried)];
  const stays = (other: Lead): boolean =>
    before.some((each) => each.caption === other.caption && targetOf(each) === targetOf(other));
  return after.every(stays) && after.some((other) => wordingOfLead(other) !== wordingOfLead(lead));
}

/** Whether the page that a lead gave has its like, leading further. A link to the last page has none. */
function recurs(lead: Lead, { page, rows }: HttpPage): boolean {
  const leads = leadsOn(page, rows.sightings);
  // Where the session keeps the place, a lone button sends the same each time.
  const isLone = leads.filter(({ family }) => family === lead.family).length === 1 && !lead.move?.link;
  return leads.some(
    (other) => wordingOfLead(other) === wordingOfLead(lead) && (isLone || targetOf(other) !== targetOf(lead)),
  );
}

/** How far the last number that a lead sends lies from that of the page's address. */
function strideOf(lead: Lead, { url }: Page): number {
  const numberIn = (text: string): number => Number(/(\d+)\D*$/.exec(text.replace(/^\w+:\/\/[^/]*/, ''))?.[1] ?? 0);
  return Math.abs(numberIn(targetOf(lead)) - numberIn(url));
}

export function createOnward(client: Client): Onward {
  const { known } = client;
  const trails = new Map<string, Trail>();
  const ahead = new WeakMap<Page, HttpPage>();
  /** How often a lead came to nothing, the rows of the longest page on which it did, and where it last led. */
  const failures = new Map<string, { times: number; rows: number; target?: string }>();
  let fruitless = 0;
  /** The rows of the first list, to which other lists may link under a second address. */
  let startPrint: string | undefined;
  const directionOf = createDirectionTest(client);

  function trailOf(result: HttpPage): Trail {
    const { context, page, rows } = result;
    const key = queryKey(context.query);
    const trail = remember(trails, key, (): Trail => ({ first: null, recent: new Map() }));
    trails.delete(key);
    trails.set(key, trail);
    if (trails.size > REMEMBERED.lists) trails.delete(trails.keys().next().value ?? '');
    if (context.page === 1) trail.first = result;
    startPrint ??= fingerprintOf(rows.sightings);
    trail.recent.set(context.page, { url: page.url, sightings: rows.sightings });
    for (const number of trail.recent.keys())
      if (number > context.page || number < context.page - REMEMBERED.pages) trail.recent.delete(number);
    return trail;
  }

  const isKnownWay = (lead: Lead): boolean => known.site.onward === wordingOfLead(lead);
  const isRuledOut = (lead: Lead): boolean => failures.get(keyOfLead(lead))?.rows === Infinity;

  const comesBefore = (other: HttpPage, result: HttpPage): boolean =>
    known.site.onward === null
      ? isSameAddress(other.pager.next?.link ?? '', result.page.url)
      : linksTo(other, known.site.onward, result);

  /** The leads that could be a way on, likeliest first, each with its family. */
  function candidatesOn(result: HttpPage, { first, recent }: Trail): { lead: Lead; family: Lead[] }[] {
    const listed = { page: result.page, sightings: result.rows.sightings };
    const isLater = result.context.page > 1;
    // A link that leads to one place from every page is no step.
    const standing = isLater && first ? leadsOn(first.page, first.rows.sightings).filter(({ move }) => move?.link) : [];
    const passed = new Set([first?.page.url, ...[...recent.values()].map(({ url }) => url)]);
    const promiseOf = (lead: Lead): number =>
      8 * Number(isKnownWay(lead)) +
      4 * Number(namesNextPlace(lead, listed)) +
      2 * Number(lead.keepsPath) +
      Number(lead.isBelow);
    const leadsBack = (lead: Lead): boolean =>
      passed.has(lead.move?.link ?? '') ||
      (isLater && known.site.onward === null && senseOf(lead.piece) === 'previous');
    // A row of pages links to the following one from the first page too.
    const isStanding = (lead: Lead): boolean =>
      !namesNextPlace(lead, listed) &&
      strideOf(lead, result.page) !== 1 &&
      standing.some((other) => other.caption === lead.caption && targetOf(other) === targetOf(lead));
    return familiesOn(result, client, (lead) => !isStanding(lead))
      .flatMap((family) => family.flatMap((lead) => (lead.isRefused || lead.menu ? [] : { lead, family })))
      .filter(({ lead, family }) => family.length <= MAX_PAGER_LINKS || promiseOf(lead) >= 4)
      .filter(({ lead }) => isKnownWay(lead) || (!leadsBack(lead) && !isRuledOut(lead) && keepsSearch(lead, result)))
      .toSorted(
        (left, right) =>
          promiseOf(right.lead) - promiseOf(left.lead) ||
          (left.family === right.family
            ? strideOf(left.lead, result.page) - strideOf(right.lead, result.page)
            : left.lead.distance - right.lead.distance),
      );
  }

  /** Follows a lead, and its like from pages that have no records. */
  async function follow(lead: Lead, from: HttpPage, context: PageContext): Promise<LeadTrial> {
    let trial: LeadTrial = { kind: 'lost' };
    for (let move = lead.move, steps = 0; move && steps <= MAX_EMPTY_STEPS; steps++) {
      trial = await tryLead(client, from, move.request, context);
      const further = trial.page && trial.kind !== 'list' && lead.move?.link ? leadsOn(trial.page.page, []) : [];
      const again = further.find(
        (other) => other.family === lead.family && wordingOfLead(other) === wordingOfLead(lead),
      );
      move = again && !client.session.isLoggedIn && again.move?.link !== move.link ? again.move : null;
    }
    return trial;
  }

  function withWayOn(result: HttpPage, lead: Lead, next?: HttpPage): HttpPage {
    if (next) ahead.set(result.page, next);
    if (known.site.onward === null) {
      const evidence = 'Following it gave the same kind of list with other records.';
      noteDecision(known, 'pager', { taken: `"${lead.caption}"`, evidence, rivals: [] });
    }
    if (next && recurs(lead, next)) noteSite(known, { onward: wordingOfLead(lead) });
    return { ...result, ...readDocument(result, known, { ...result.context, isLast: undefined, wayOnAt: lead.start }) };
  }

  async function lookOn(result: HttpPage): Promise<HttpPage> {
    if (result.answer.kind !== 'results' || result.answer.detail || known.overrides?.next) return result;
    const trail = trailOf(result);
    const found = await tryLeads(await withoutWayBack(result, trail), trail);
    const passed = trail.recent.get(result.context.page);
    if (passed) passed.step = stepFrom(found);
    return found;
  }

  /** The page without its pager's "next", where that leads back. The link that led here is then the known way on. */
  async function withoutWayBack(result: HttpPage, { recent }: Trail): Promise<HttpPage> {
    const { back, next } = await directionOf(result, recent.get(result.context.page - 1));
    if (next) ahead.set(result.page, next);
    if (back === undefined) return result;
    noteSite(known, { onward: back });
    return { ...result, ...readDocument(result, known, { ...result.context, isLast: true }) };
  }

  async function tryLeads(result: HttpPage, trail: Trail): Promise<HttpPage> {
    const { answer, context, rows, page } = result;
    if (answer.next || isCounted(result)) return result;
    const earlier = [
      trail.first?.rows.sightings ?? [],
      ...[...trail.recent.values()].map(({ sightings }) => sightings),
    ];
    // Without the page before, a step back would pass for a step on.
    const knowsWayBack = context.page === 1 || trail.recent.has(context.page - 1);
    const nextContext = { query: context.query, terms: context.terms, page: context.page + 1 };
    const left: WayLeft[] = [...(answer.waysLeft ?? [])];
    /** A lead that gave other records and does not recur. Another of its family may be the step, and this a leap. */
    let once: { lead: Lead; next: HttpPage } | undefined;
    for (const { lead, family } of candidatesOn(result, trail)) {
      if (once && !family.includes(once.lead)) continue;
      const failed = failures.get(keyOfLead(lead)) ?? { times: 0, rows: 0 };
      const isKnown = isKnownWay(lead);
      const isLikely = isKnown || namesNextPlace(lead, { page, sightings: rows.sightings });
      const isSpent = failed.times >= FRUITLESS.ofOneLead && rows.sightings.length <= failed.rows;
      if (!isKnown && (isSpent || (lead.move?.link && failed.target === lead.move.link))) continue;
      const isAffordable = isLikely || (knowsWayBack && fruitless < FRUITLESS.inAll);
      if (!isAffordable || !mayTry(lead, family, result, client)) {
        left.push({ label: lead.caption, reason: isKnown ? 'unfollowable' : 'untried' });
        continue;
      }
      const trial = await follow(lead, result, nextContext);
      const isNew =
        trial.kind === 'list' &&
        unseenAmong(trial.page.rows.sightings, earlier).length > 0 &&
        (isKnown || knowsWayBack || !comesBefore(trial.page, result));
      if (isNew && (isKnown || continues(lead, result, trial.page, earlier))) {
        if (isKnown || recurs(lead, trial.page)) return withWayOn(result, lead, trial.page);
        once ??= { lead, next: trial.page };
        continue;
      }
      // The trouble comes again when that page is asked for, and is then retried or named.
      if (isKnown && (trial.kind === 'lost' || trial.kind === 'other')) return withWayOn(result, lead);
      if (isKnown) break;
      fruitless++;
      if (trial.kind === 'lost') left.push({ label: lead.caption, reason: isLikely ? 'unfollowable' : 'untried' });
      else if (isNew) {
        // A list that only the last page links to, such as an archive, is beyond any field.
        const isBeyond =
          context.page > 1 && trail.first && context.terms.length === 0 && trial.page.pager.current === 1;
        if (fingerprintOf(trial.page.rows.sightings) !== startPrint)
          left.push({ label: lead.caption, reason: isBeyond ? 'other list' : 'untried' });
      }
      const longest = trial.kind === 'other' ? Infinity : Math.max(failed.rows, rows.sightings.length);
      if (trial.kind !== 'lost' || !isLikely)
        failures.set(keyOfLead(lead), { times: failed.times + 1, rows: longest, target: lead.move?.link });
    }
    if (once) return withWayOn(result, once.lead, once.next);
    const waysLeft = left.filter(({ reason }, index) => index < MAX_NAMED || reason !== 'untried');
    return left.length > 0 ? { ...result, answer: { ...answer, waysLeft } } : result;
  }

  return {
    lookOn,
    peekAfter: (page) => ahead.get(page),
    take(page) {
      const next = ahead.get(page);
      ahead.delete(page);
      return next;
    },
    ruleOut(leads) {
      for (const lead of leads) failures.set(keyOfLead(lead), { times: Infinity, rows: Infinity });
    },
    isRuledOut,
  };
}
