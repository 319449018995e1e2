import type { Query } from '../../../core/query.ts';
import { type Control, formsOf, takesTyping } from '../../../forms/index.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute } from '../../../html/tree.ts';
import { isPress } from '../../../results/leads/presses.ts';
import { fingerprintOf } from '../../../results/list-end.ts';
import type { WaitCondition } from '../../../sources/browser/tab.ts';
import { agreementIn, consentNeeded } from '../consent.ts';
import { type ChosenLink, partByLinks, withParameters } from '../http/ways/fields.ts';
import { setField, setFields } from './controls.ts';
import { findObstacle, type Obstacle } from './dialogs.ts';
import { click, type PageDriver, Patience, saysItIsWorking } from './driver.ts';
import { pressAll } from './follow.ts';
import { findOpener, offsetOf } from './panel.ts';

/** Searches on a page as a person would. Each method gives the page as it then stands. */
export interface PageSearcher {
  /** Loads the page afresh, and brings up its search box if that is tucked away. */
  load(): Promise<Page>;
  /** Sets the controls and searches, at the largest page size if `isLarge`. */
  search(page: Page, query: Query, isLarge: boolean): Promise<Page>;
  /** Loads the page afresh, and gives the default search as it is behind some links or controls. */
  follow(links: ChosenLink[]): Promise<Page>;
}

/** A notice may be followed by terms, or by another notice. */
const MAX_OBSTACLES = 3;

function obstacleOn({ recordsOn, panelOn }: PageDriver, page: Page): Obstacle | undefined {
  const hasSearch = panelOn(page).controls.some(({ type }) => ['text', 'search', 'select'].includes(type));
  return findObstacle(page, recordsOn(page), hasSearch);
}

/** Gives the page behind any notices and terms of use. Throws `Interruption` at terms that the user has not accepted. */
async function passObstacles(driver: PageDriver, start: Page, isAccepted: boolean): Promise<Page> {
  let page = start;
  for (let count = 0, pressed = ''; count < MAX_OBSTACLES; count++) {
    const obstacle = obstacleOn(driver, page);
    if (!obstacle || visibleText(obstacle.element) === pressed) break;
    const { element, needsConsent } = obstacle;
    if (needsConsent && !isAccepted) throw consentNeeded(page, element.tagName === 'body' ? undefined : element);
    for (const form of needsConsent ? formsOf(page) : []) {
      const boxes = form.controls.filter(({ key, checked }) => !checked && Object.hasOwn(agreementIn(form), key));
      for (const box of boxes) await click(driver, box.element);
    }
    const ready = needsConsent ? obstacleOn(driver, await driver.tab.look()) : obstacle;
    if (ready) await click(driver, ready.button);
    pressed = visibleText(element);
    page = await driver.tab.look({ test: () => false, patienceMs: Patience.short });
  }
  return page;
}

/** Other rows than before, or a message that was not there. */
function answerTo(driver: PageDriver, before: Page, patienceMs: number): WaitCondition {
  const { recordsOn, hasMessage } = driver;
  const shown = fingerprintOf(recordsOn(before));
  const textOf = (page: Page): string => visibleText(documentOf(page));
  const test = (page: Page): boolean => {
    const records = recordsOn(page);
    if (records.length > 0 && fingerprintOf(records) !== shown) return true;
    return hasMessage(page) && (!hasMessage(before) || textOf(page) !== textOf(before));
  };
  return { test, patienceMs, isPending: (page) => saysItIsWorking(driver, before, page) };
}

export function createPageSearcher(driver: PageDriver, acceptsTerms: boolean): PageSearcher {
  const { tab, recordsOn, hasMessage, panelOn } = driver;
  /** The first load, which was given all the time that it wanted. */
  let model: Page | null = null;
  /** Whether typing alone, with no button and no Enter, searches. Null until one or the other was seen to. */
  let searchesAsTyped: boolean | null = null;

  function isLoaded(page: Page): boolean {
    if (!model) return false;
    if (obstacleOn(driver, model)) return obstacleOn(driver, page) !== undefined || recordsOn(page).length > 0;
    return (
      recordsOn(page).length >= recordsOn(model).length &&
      panelOn(page).controls.length >= panelOn(model).controls.length
    );
  }

  const isBlank = (page: Page): boolean =>
    recordsOn(page).length === 0 && panelOn(page).fields.length === 0 && !findOpener(page) && !obstacleOn(driver, page);

  async function load(address?: string): Promise<Page> {
    await tab.load(address);
    const isPending = (page: Page): boolean => recordsOn(page).length === 0 && saysItIsWorking(driver, model, page);
    let loaded = await tab.look({ test: isLoaded, isPending, patienceMs: model ? Patience.long : Patience.short });
    // On a busy machine a large application shows no sign of starting for a while.
    if (!model && isBlank(loaded))
      loaded = await tab.look({ test: (page) => !isBlank(page), patienceMs: Patience.start });
    model ??= loaded;
    const page = await passObstacles(driver, loaded, acceptsTerms);
    const opener = panelOn(page).fields.length === 0 ? findOpener(page) : null;
    if (!opener) return page;
    await click(driver, opener);
    return tab.look({ test: (shown) => panelOn(shown).controls.some(takesTyping), patienceMs: Patience.short });
  }

  /** Enter is the last resort: in a box that searches by itself, it often opens the first result. */
  async function searchByBox(before: Page, box: Control): Promise<Page> {
    const { isEnterSafe } = panelOn(before);
    const suggests = ['aria-autocomplete', 'list'].some((name) => attribute(box.element, name) !== null);
    if (!isEnterSafe || (searchesAsTyped ?? !suggests)) {
      const typed = answerTo(driver, before, searchesAsTyped === null ? Patience.short : Patience.search);
      const page = await tab.look(typed);
      if (typed.test(page)) searchesAsTyped = true;
      if (searchesAsTyped || !isEnterSafe) return page;
    }
    await tab.press('Enter');
    const entered = answerTo(driver, before, Patience.search);
    const page = await tab.look(entered);
    if (entered.test(page)) searchesAsTyped = false;
    return page;
  }

  /** Sends the search off, once all is set but for `box`, which has just been typed in. */
  async function send(start: Page, ready: Page, box: Control | undefined): Promise<Page> {
    const { button, controls, isEnterSafe } = panelOn(ready);
    const isUntouched = !box && ready === start;
    if (isUntouched && recordsOn(ready).length > 0 && !hasMessage(ready)) return ready;
    if (button) {
      // Typing may have drawn the button anew.
      const redrawn = (await click(driver, button)) ? null : panelOn(await tab.look()).button;
      if (redrawn) await click(driver, redrawn);
      return tab.look(answerTo(driver, box ? ready : start, Patience.search));
    }
    if (box) return searchByBox(ready, box);
    const emptyBox = recordsOn(ready).length === 0 && isEnterSafe ? controls.find(takesTyping) : undefined;
    if (emptyBox && (await tab.act({ do: 'focus', at: offsetOf(emptyBox.element) }))) await tab.press('Enter');
    return tab.look(answerTo(driver, start, Patience.short));
  }

  async function fillIn(start: Page, query: Query, isLarge: boolean): Promise<Page> {
    const { controls, pageSize } = panelOn(start);
    const lastBox = controls.findLast((control) => takesTyping(control) && Object.hasOwn(query, control.key));
    const others = Object.fromEntries(Object.entries(query).filter(([name]) => name !== lastBox?.key));
    const ready = await setFields(driver, start, { ...(isLarge && pageSize), ...others });
    if (lastBox) await setField(driver, ready, lastBox.key, query[lastBox.key] ?? '');
    const page = await send(start, ready, lastBox);
    // A page size may be offered only beside results.
    return isLarge ? setFields(driver, page, panelOn(page).pageSize) : page;
  }

  /** Without a `start` the page is loaded. Controls are pressed as soon as there is a list for them to stand by. */
  async function searchBehind(start: Page | null, links: ChosenLink[], query: Query, isLarge: boolean): Promise<Page> {
    const presses = links.filter(({ address }) => isPress(address));
    const [link, ...others] = links.filter(({ address }) => !isPress(address));
    const page = link ? await load(withParameters(link.address, others)) : (start ?? (await load()));
    if (recordsOn(page).length === 0) return pressAll(driver, await fillIn(page, query, isLarge), presses);
    const pressed = await pressAll(driver, page, presses);
    // The search button may undo what was pressed.
    if (presses.length > 0 && Object.keys(query).length === 0)
      return isLarge ? setFields(driver, pressed, panelOn(pressed).pageSize) : pressed;
    return fillIn(pressed, query, isLarge);
  }

  return {
    load: () => load(),
    async search(start, query, isLarge) {
      const { chosen, rest } = partByLinks(query, driver.linkFields());
      return searchBehind(start, chosen, rest, isLarge);
    },
    follow: (links) => searchBehind(null, links, {}, false),
  };
}
