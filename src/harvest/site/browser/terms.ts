import { TERMS } from '../../../core/words/gates.ts';
import { containing } from '../../../core/words/match.ts';
import { captionOf, formsOf, isInSiteFrame } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute, closest, type Element } from '../../../html/tree.ts';
import { isNamed } from '../../../results/markup.ts';
import { agreementIn, consentNeeded, isAgreement, isInCookieBanner } from '../http/consent.ts';
import { elementsOf, isInRecords } from './elements.ts';
import { click, type Hands, Patience } from './hands.ts';

const namesTerms = containing(TERMS);

/** A longer caption is the title of something. */
const MAX_CAPTION_LENGTH = 60;

const isDialog = (element: Element): boolean =>
  element.tagName === 'dialog' ||
  (attribute(element, 'role') ?? '').endsWith('dialog') ||
  isNamed(element, /modal|dialog|overlay|popup/i, 0);

/** The button that accepts terms of use, where they lie over the page or stand in place of its search. */
function findAcceptance({ recordsOn, panelOn }: Hands, page: Page): Element | undefined {
  const hasSearch = panelOn(page).controls.some(({ type }) => ['text', 'search', 'select'].includes(type));
  return elementsOf(page, ({ tagName }) => /^(?:a|button|input)$/.test(tagName)).find((button) => {
    const caption = captionOf(button);
    if (caption.length > MAX_CAPTION_LENGTH || !isAgreement(caption) || isInCookieBanner(button)) return false;
    const around = closest(
      button,
      (part) => (isDialog(part) && namesTerms.test(visibleText(part))) || (!hasSearch && part.tagName === 'body'),
    );
    return (
      around !== null &&
      namesTerms.test(visibleText(around)) &&
      !isInSiteFrame(button) &&
      !isInRecords(button, recordsOn(page))
    );
  });
}

/** Gives the page behind any terms of use. Throws `Interruption` unless the user has accepted them. */
export async function passTerms(hands: Hands, page: Page, isAccepted: boolean): Promise<Page> {
  if (!findAcceptance(hands, page)) return page;
  if (!isAccepted) throw consentNeeded(page);
  for (const form of formsOf(page)) {
    const boxes = form.controls.filter(({ key, checked }) => !checked && Object.hasOwn(agreementIn(form), key));
    for (const box of boxes) await click(hands, box.element);
  }
  const button = findAcceptance(hands, await hands.tab.look());
  if (button) await click(hands, button);
  return hands.tab.look({ test: () => false, patienceMs: Patience.short });
}
