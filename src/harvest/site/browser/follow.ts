import { LostError } from '../../../core/errors.ts';
import type { Page } from '../../../html/page.ts';
import type { Lead } from '../../../results/leads/leads.ts';
import { pressesOn } from '../../../results/leads/presses.ts';
import { fingerprintOf } from '../../../results/list-end.ts';
import type { ChosenLink } from '../http/ways/fields.ts';
import { click, type PageDriver, Patience, saysItIsWorking } from './driver.ts';

/** The control of a row that has a caption. The row may stand elsewhere once the page shows another list. */
export function controlFor(driver: PageDriver, page: Page, row: string, caption: string): Lead | undefined {
  const named = pressesOn(page, driver.recordsOn(page)).filter(({ sets }) => sets[0]?.[1] === caption);
  return named.find(({ family }) => family === row) ?? (named.length === 1 ? named[0] : undefined);
}

/** Presses a control with the gate on its guard, since only some of its family were tried. */
export async function press(driver: PageDriver, page: Page, { piece }: Lead): Promise<Page> {
  const { tab, recordsOn, trials } = driver;
  // A harvest that found the control without a login may be resumed with one.
  if (!trials.areSafe) throw new LostError(`"${piece.text}" is not pressed while you are logged in.`);
  const before = fingerprintOf(recordsOn(page));
  const test = (shown: Page): boolean => recordsOn(shown).length > 0 && fingerprintOf(recordsOn(shown)) !== before;
  const isPending = (shown: Page): boolean => saysItIsWorking(driver, page, shown);
  return tab.onTrial(async () => {
    if (!(await click(driver, piece.element))) throw new LostError(`"${piece.text}" has gone from the page.`);
    return tab.look({ test, isPending, patienceMs: Patience.search });
  }, 'may leave');
}

/** Presses all that some addresses stand for. */
export async function pressAll(driver: PageDriver, start: Page, presses: ChosenLink[]): Promise<Page> {
  let page = start;
  for (const { parameter, address } of presses) {
    for (const caption of new URL(address).searchParams.getAll(parameter ?? '')) {
      const control = controlFor(driver, page, parameter ?? '', caption);
      if (!control) throw new LostError(`The page does not offer "${caption}".`);
      page = await press(driver, page, control);
    }
  }
  return page;
}
