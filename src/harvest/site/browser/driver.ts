import type { HttpResponse } from '../../../core/http.ts';
import { createAttachments, memoize } from '../../../core/memoize.ts';
import type { Sighting } from '../../../core/row.ts';
import { anyOf } from '../../../core/words/match.ts';
import { WORKING } from '../../../core/words/scripted.ts';
import type { Template } from '../../../extract/index.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleLines } from '../../../html/text.ts';
import type { Element } from '../../../html/tree.ts';
import type { LinkField } from '../../../recipe/site.ts';
import { findNextControl, readStatement, type Verdict } from '../../../results/index.ts';
import { labelOfLead } from '../../../results/leads/labels.ts';
import { buttonsUnder } from '../../../results/leads/leads.ts';
import type { Piece } from '../../../results/surroundings.ts';
import type { Scroll } from '../../../sources/browser/in-page/act.ts';
import { openTab, type Tab } from '../../../sources/browser/tab.ts';
import type { SiteOptions } from '../contract.ts';
import { classify, contextOf, isSkeletonRow } from '../read.ts';
import { offsetOf, type Panel, readPanel } from './panel.ts';

const WORKING_NOTICE = new RegExp(String.raw`^${anyOf(WORKING)}(?:.*(?:…|\.\.\.))?$`, 'iu');
const MAX_NOTICE_LENGTH = 80;
/** The buttons that may be pressed for nothing in one run. */
const MAX_FRUITLESS = 8;

/** How long something may take to appear on a page that shows no sign of working on it, in milliseconds. */
export const Patience = {
  /** Where it may well not come: after scrolling, or after typing in a box that may want Enter. */
  short: 150,
  search: 450,
  /** A next page that is missed would pass for the end of the list. */
  long: 900,
  /** A page that is still blank would pass for one with nothing to harvest. */
  start: 3000,
} as const;

/** What it takes to work a page: its tab, and the means to read its snapshots. Nothing is learned from those. */
export interface PageDriver {
  tab: Tab;
  recordsOn: (page: Page) => Sighting[];
  verdictOn: (page: Page) => Verdict;
  /** Whether a page says that nothing matches, or refuses. */
  hasMessage: (page: Page) => boolean;
  panelOn: (page: Page) => Panel;
  /** The way on that the user named. */
  next?: string;
  /** Choosing in one select is known to fill another. */
  hasChainedLists?: boolean;
  /** The families of links and controls that are fields. */
  linkFields: () => LinkField[];
  /** What pressing unexplained buttons has shown: the wording that leads on, and the most rows beside which others did not. */
  trials: { areSafe: boolean; onward?: string; failed: Map<string, number>; fruitless: number };
}

/** `start` is the site's answer for the address, if that is at hand. */
export async function startDriver(options: SiteOptions, start?: HttpResponse): Promise<PageDriver> {
  const { session, known } = options;
  // The session sends a name and password itself, and a page may not fetch anything from an address that has them.
  const address = Object.assign(new URL(start?.url ?? options.url), { username: '', password: '' });
  const tab = await openTab(session, address.href, { ...options, start });
  // A page that is awaited is asked about many times.
  const classified = createAttachments<Page, ReturnType<typeof classify> & { by: Template }>();
  function classOf(page: Page): ReturnType<typeof classify> {
    const earlier = classified.get(page);
    if (earlier?.by === known.template) return earlier;
    const found = classify({ kind: 'snapshot', page, status: 200 }, known, contextOf({}, []));
    classified.set(page, { ...found, by: known.template });
    return found;
  }
  const recordsOn = (page: Page): Sighting[] => classOf(page).rows.sightings;
  return {
    tab,
    recordsOn,
    verdictOn: (page) => classOf(page).verdict,
    hasMessage: (page) => ['empty', 'error'].includes(classOf(page).verdict.kind),
    panelOn: memoize((page: Page) => readPanel(page, recordsOn(page), options.form)),
    next: known.overrides?.next,
    hasChainedLists: known.site.hasChainedLists,
    linkFields: () => known.site.linkFields,
    // Under the user's login, any button may change something.
    trials: { areSafe: !session.isLoggedIn, failed: new Map(), fruitless: 0 },
  };
}

/** Clicks an element of the latest snapshot. False if it has gone since. */
export function click({ tab }: PageDriver, element: Element): Promise<boolean> {
  return tab.act({ do: 'click', at: offsetOf(element) });
}

/** Whether a page has put up a "Loading…" that it did not show before, or blank rows that stand in for records. */
export function saysItIsWorking({ recordsOn }: PageDriver, before: Page | null, page: Page): boolean {
  if (recordsOn(page).some(isSkeletonRow) && !(before && recordsOn(before).some(isSkeletonRow))) return true;
  const noticesOn = (shown: Page): string[] =>
    visibleLines(documentOf(shown)).filter((line) => line.length <= MAX_NOTICE_LENGTH && WORKING_NOTICE.test(line));
  const isInRecord = (line: string): boolean =>
    recordsOn(page).some(({ text }) => text !== line && text.includes(line));
  return noticesOn(page).some((line) => !isInRecord(line) && !(before && noticesOn(before).includes(line)));
}

/** The records that a list has gained. Of look-alikes, those past the number that it had before are new. */
export function addedTo(before: Sighting[], after: Sighting[]): Sighting[] {
  const keyOf = ({ url, text }: Sighting): string => `${url} ${text}`;
  const unmatched = new Map<string, number>();
  for (const record of before) unmatched.set(keyOf(record), (unmatched.get(keyOf(record)) ?? 0) + 1);
  return after.filter((record) => {
    const left = unmatched.get(keyOf(record)) ?? 0;
    unmatched.set(keyOf(record), left - 1);
    return left <= 0;
  });
}

const wordingOf = ({ text }: Piece): string => text.replace(/\d+/g, '#');

/** The buttons that may lead on from a list that has no known pager, and that its total does not close. */
export function buttonsToTry({ recordsOn, next, trials, linkFields }: PageDriver, page: Page): Piece[] {
  const records = recordsOn(page);
  const choices = linkFields().flatMap((field) => [field.own, ...field.choices.map(({ label }) => label)]);
  const isChoice = (piece: Piece): boolean => choices.includes(labelOfLead({ caption: piece.text, piece }).label);
  const buttons = next === undefined ? buttonsUnder(page, records).filter((piece) => !isChoice(piece)) : [];
  if (trials.onward !== undefined) return buttons.filter((button) => wordingOf(button) === trials.onward);
  const isCounted = buttons.length > 0 && readStatement(page, records).total?.count === records.length;
  if (isCounted || trials.fruitless >= MAX_FRUITLESS) return [];
  return buttons.filter((button) => (trials.failed.get(wordingOf(button)) ?? 0) < records.length);
}

/** A page that has more rows than before, or a new message, and how it came by them. */
interface Advance {
  page: Page;
  by: 'page' | 'more' | 'scroll';
}

/**
 * Goes on to more rows, by whatever means the page has. Null if none came. `number` is the pager's present page.
 * Without `mayBeEndless`, the time to try scrolling to the end is saved.
 */
export async function advance(
  driver: PageDriver,
  start: Page,
  number: number,
  mayBeEndless = true,
): Promise<Advance | null> {
  const { tab, recordsOn, hasMessage } = driver;
  const records = recordsOn(start);
  if (records.length === 0) return null;
  let page = start;
  const scroll = (how: Scroll): Promise<boolean> =>
    tab.act({ do: 'scroll', how, records: recordsOn(page).map((record) => record.start) });
  const test = (shown: Page): boolean =>
    addedTo(records, recordsOn(shown)).length > 0 || (hasMessage(shown) && !hasMessage(start));
  const isPending = (shown: Page): boolean => {
    const added = addedTo(records, recordsOn(shown));
    // An endless list may keep its "Loading…" below the rows that have come.
    return (added.length === 0 || added.some(isSkeletonRow)) && saysItIsWorking(driver, start, shown);
  };
  const hasMovedOn = async (patienceMs: number): Promise<boolean> => {
    page = await tab.look({ test, isPending, patienceMs });
    return test(page);
  };

  // A grid may draw only the rows that are in view, so those come before the next page.
  if ((await scroll('step')) && (await hasMovedOn(0))) return { page, by: 'scroll' };
  const next = findNextControl(page, { sightings: recordsOn(page), page: number, named: driver.next });
  if (next === 'last') return null;
  if (next) {
    if (next.kind === 'page') await scroll('start');
    await click(driver, next.element);
    if (await hasMovedOn(Patience.long)) return { page, by: next.kind };
  }
  if (mayBeEndless && driver.trials.onward === undefined) {
    await scroll('end');
    if (await hasMovedOn(Patience.short)) return { page, by: 'scroll' };
  }
  const { trials } = driver;
  for (const wording of next || !trials.areSafe ? [] : buttonsToTry(driver, page).map(wordingOf)) {
    const button = buttonsUnder(page, recordsOn(page)).find((each) => wordingOf(each) === wording);
    const isKnown = wording === trials.onward;
    const hasMoved =
      button &&
      (await tab.onTrial(
        async () => (await click(driver, button.element)) && hasMovedOn(isKnown ? Patience.long : Patience.search),
      ));
    const added = addedTo(records, recordsOn(page)).length;
    const hasGrown = recordsOn(page).length === records.length + added;
    // A filter or an order keeps some of the rows and drops others.
    if (hasMoved && (isKnown || (added > 0 && (hasGrown || added === recordsOn(page).length)))) {
      trials.onward = wording;
      return { page, by: hasGrown ? 'more' : 'page' };
    }
    if (isKnown) break;
    trials.failed.set(wording, records.length);
    trials.fruitless++;
  }
  return null;
}
