// The families of links and controls around a list that is drawn by script. They are tried as those of any list are, with
// the browser in place of the HTTP client.
import { best } from '../../../core/collections.ts';
import { LostError } from '../../../core/errors.ts';
import type { Sighting } from '../../../core/row.ts';
import type { Template } from '../../../extract/index.ts';
import type { Page } from '../../../html/page.ts';
import { attribute, closest, type Element } from '../../../html/tree.ts';
import type { LinkField } from '../../../recipe/site.ts';
import { findNextControl, readPager } from '../../../results/index.ts';
import { familiesOf, type Lead, YEAR_SHAPE } from '../../../results/leads/leads.ts';
import { unseenAmong } from '../../../results/leads/likeness.ts';
import { isPress, pressesOn, yearControlsOn } from '../../../results/leads/presses.ts';
import { fingerprintOf } from '../../../results/list-end.ts';
import { ownNamesOf } from '../../../results/markup.ts';
import { snapshotOf } from '../../../sources/document.ts';
import type { SiteOptions } from '../contract.ts';
import { type HttpPage, NO_QUERY } from '../http/client.ts';
import { exploreList } from '../http/ways/explore.ts';
import { type Explorer, exactTotalOn } from '../http/ways/trial.ts';
import { noteSite } from '../knowledge.ts';
import { readDocument, unlessLost } from '../read.ts';
import { dialogsOn } from './dialogs.ts';
import { buttonsToTry, type PageDriver } from './driver.ts';
import { controlFor, press } from './follow.ts';
import type { PageSearcher } from './search.ts';
import { widgetsOf } from './widgets.ts';

/** "First, previous, next, last". In a larger row each control has a list of its own. */
const MAX_STEPPERS = 4;
/** A control that leads further at each press is pressed this often, and through this many lists with nothing new. */
const MAX_STEPS = { inAll: 60, fruitless: 3 };

/** A list in a browser, and the means to try what stands around it. */
interface Exploration {
  driver: PageDriver;
  first: HttpPage;
  /** The captions of the buttons that are pressed in search of a next page. */
  pagers: string[];
  /** The list that an address leads to, which is then on show. */
  open: (address: string, template?: Template) => Promise<HttpPage>;
  /** The same for each address once. */
  visit: (address: string) => Promise<HttpPage | null>;
}

const printOf = (list: HttpPage): string => `${exactTotalOn(list)} ${fingerprintOf(list.rows.sightings)}`;

function isMarkedAsChosen({ piece: { element } }: Lead): boolean {
  const isOn = (name: string): boolean => (attribute(element, name) ?? 'false') !== 'false';
  return (
    ['aria-current', 'aria-pressed', 'aria-selected'].some(isOn) || /active|selected|current/i.test(ownNamesOf(element))
  );
}

/** The further lists that a control shows when it is pressed again and again, as "The year before" does. */
async function stepsOf(lead: Lead, { driver, first, open }: Exploration, most: number): Promise<LinkField['choices']> {
  const [[row, caption] = ['', ''], address] = [lead.sets[0], new URL(lead.move?.link ?? '')];
  let { page } = await open(address.href);
  const seen: Sighting[][] = [driver.recordsOn(first.page), driver.recordsOn(page)];
  const steps: LinkField['choices'] = [];
  for (let [presses, fruitless] = [2, 0]; steps.length < most && fruitless < MAX_STEPS.fruitless; presses++) {
    const [before, control] = [page, controlFor(driver, page, row, caption)];
    if (control) page = await press(driver, page, control);
    if (page === before) break;
    address.searchParams.append(row, caption);
    const isNew = unseenAmong(driver.recordsOn(page), seen).length > 0;
    if (isNew) steps.push({ label: `${caption} ×${presses}`, address: address.href });
    fruitless = isNew ? 0 : fruitless + 1;
    seen.push(driver.recordsOn(page));
  }
  return steps;
}

/** A field of controls without the one that is on show, and with all steps of those that step. Null for a pager. */
async function settled(field: LinkField, exploration: Exploration, keepsOwn: boolean): Promise<LinkField | null> {
  const { first, visit, pagers } = exploration;
  const row = pressesOn(first.page, first.rows.sightings).filter(({ family }) => family === field.parameter);
  const mayStep = row.length <= MAX_STEPPERS && !row.some(({ isDated }) => isDated);
  const mayPage = mayStep && row.some(({ caption }) => pagers.includes(caption));
  const settling = { ...field };
  const lists = new Set<string>();
  for (const lead of row) {
    const choice = field.choices.find(({ address }) => address === lead.move?.link);
    const isTried = choice && (field.tested.includes(choice.label) || isMarkedAsChosen(lead) || mayStep);
    const list = isTried && (await visit(choice.address));
    if (!choice || !list) continue;
    if (printOf(list) === printOf(first)) {
      if (keepsOwn) continue;
      settling.own = choice.label;
      settling.choices = settling.choices.filter((other) => other !== choice);
      settling.tested = settling.tested.filter((label) => label !== choice.label);
      continue;
    }
    lists.add(printOf(list));
    const steps = (mayStep && (await unlessLost(stepsOf(lead, exploration, mayPage ? 1 : MAX_STEPS.inAll)))) || [];
    if (mayPage && steps.length > 0) return null;
    // What lies beyond the last step stays as a choice that cannot be pressed, and so is named as a gap.
    const beyond = { label: `${choice.label} ×…`, address: `${choice.address}%E2%80%A6` };
    settling.choices = [...settling.choices, ...steps, ...(steps.length === MAX_STEPS.inAll ? [beyond] : [])];
  }
  return mayPage && lists.size < 2 ? null : settling;
}

/** The page with a list on it: as it opens, after the default search, or after a press in its longest row of controls. */
async function firstListOf(driver: PageDriver, searcher: PageSearcher, loaded: Page): Promise<Page | null> {
  const { tab, recordsOn, panelOn, trials } = driver;
  if (recordsOn(loaded).length > 0) return loaded;
  tab.record();
  const page = await unlessLost(searcher.search(loaded, {}, false));
  if (!page || recordsOn(page).length > 0 || !trials.areSafe || panelOn(page).fields.length > 0) return page;
  const [control, another] = best(familiesOf(pressesOn(page, [])), ({ length }) => length) ?? [];
  return control && another ? unlessLost(press(driver, page, control)) : page;
}

/** What exploring did to the page. One that `remembers` the last choice no longer opens with the list that it did. */
export type Aftermath = 'untouched' | 'touched' | 'remembers';

/** Notes the families around the list of the default search as fields. */
export async function exploreInBrowser(
  options: SiteOptions,
  driver: PageDriver,
  searcher: PageSearcher,
): Promise<Aftermath> {
  const { known } = options;
  const { tab, recordsOn } = driver;
  function read(page: Page, status: number, template = known.template): HttpPage {
    const result = readDocument(snapshotOf(page, status), { ...known, template }, NO_QUERY);
    const { answer, rows } = result;
    const isWhole = exactTotalOn(result) === rows.sightings.length || findNextControl(page, rows) === 'last';
    const request = { method: 'GET', url: page.url } as const;
    return { ...result, answer: isWhole ? { ...answer, next: null } : answer, pager: readPager(page, rows), request };
  }
  const loaded = await tab.look();
  const shown = await firstListOf(driver, searcher, loaded);
  let isTouched = shown !== loaded;
  const first = shown && read(shown, 200);
  if (first?.answer.kind !== 'results' || first.answer.detail) return isTouched ? 'touched' : 'untouched';

  const visited = new Map<string, HttpPage>();
  const open = async (address: string, template = first.rows.template): Promise<HttpPage> => {
    isTouched = true;
    const traffic = tab.record();
    const parameter = isPress(address) ? ([...new URL(address).searchParams.keys()].at(-1) ?? null) : null;
    const page = await searcher.follow([{ parameter, address }]);
    const status = traffic.status ?? 200;
    const alike = read(page, status, template);
    // A script may draw the same columns in other markup than the page came with.
    const isAlike = alike.rows.fit === 'fits' && alike.rows.template.layouts.length === template.layouts.length;
    const list = isAlike ? alike : read(page, status, read(page, status).rows.template);
    const trouble = traffic.failure ?? traffic.refusal?.message;
    if (trouble && (list.rows.sightings.length === 0 || printOf(list) === printOf(first))) throw new LostError(trouble);
    visited.set(address, list);
    return list;
  };
  const visit = async (address: string): Promise<HttpPage | null> => visited.get(address) ?? unlessLost(open(address));
  const { sightings } = first.rows;
  const hasPager = findNextControl(first.page, { sightings, page: 1, named: driver.next }) !== null;
  const pagers = hasPager ? [] : buttonsToTry(driver, first.page).map(({ text }) => text);
  const exploration = { driver, first, pagers, open, visit };

  const widgets = widgetsOf(first.page, sightings).map(({ element }) => element);
  const worked = new Set<Element | null>([driver.panelOn(first.page).button, ...widgets, ...dialogsOn(first.page)]);
  const rows = pressesOn(first.page, sightings).map(({ family }) => family);
  const isAlone = ({ family }: Lead): boolean => rows.filter((row) => row === family).length === 1;
  const isRuledOut = (lead: Lead): boolean =>
    closest(lead.piece.element, (part) => worked.has(part)) !== null ||
    (isAlone(lead) && pagers.includes(lead.caption));
  const peek: Explorer['peek'] = ({ url }, _context, template) => open(url, template);
  const explorer = { ...options, linkedBefore: new Set<string>(), peek };
  const { untried } = await exploreList(explorer, first, { isRuledOut, ruleOut: () => {} });
  const years = driver.trials.areSafe ? [] : yearControlsOn(first.page, sightings);
  const unpressed = years.filter((lead) => !isMarkedAsChosen(lead) && !isRuledOut(lead));
  noteSite(known, { untried, ...(unpressed.length > 0 && { unpressed: unpressed.map(({ caption }) => caption) }) });
  if (known.site.linkFields.length === 0) return isTouched ? 'touched' : 'untouched';

  tab.record();
  const later = recordsOn(await searcher.follow([]));
  const remembers = unseenAmong(recordsOn(first.page), [later]).length > sightings.length / 2;
  const linkFields: LinkField[] = [];
  for (const field of known.site.linkFields) {
    const kept = await settled(field, exploration, remembers);
    if (!kept?.choices.length) continue;
    // The list of one year is no list of all.
    const isPartition = kept.isPartition || remembers || YEAR_SHAPE.test(kept.own ?? '');
    linkFields.push({ ...kept, isPartition, own: later.length > 0 ? kept.own : null });
  }
  const { links: _links, ...decisions } = known.site.decisions;
  noteSite(known, { linkFields, ...(linkFields.length === 0 && { decisions }) });
  return remembers ? 'remembers' : 'touched';
}
