import type { Sighting } from '../../../core/row.ts';
import { CONSENT, DESTROY, ONWARD } from '../../../core/words/actions.ts';
import * as words from '../../../core/words/gates.ts';
import { containing, wholly } from '../../../core/words/match.ts';
import { captionOf, isInSiteFrame } from '../../../forms/index.ts';
import { elementsByTag } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute, closest, type Element, findAll } from '../../../html/tree.ts';
import { isNamed } from '../../../results/markup.ts';
import { isAcceptance, isInCookieBanner } from '../consent.ts';
import { elementsOf, isInRecords, offsetOf } from './panel.ts';

const namesTerms = containing(words.TERMS);
const namesCookies = containing(words.COOKIES);
const agreements = [words.AGREE, words.AGREEING, CONSENT].map(containing);
const destroys = containing(DESTROY);
const closes = wholly(words.CLOSE);
const goesOn = [words.ACKNOWLEDGE, ONWARD].map(wholly);

/** What stands before a page's search, and the button that leads past it. */
export interface Obstacle {
  element: Element;
  button: Element;
  /** Pressing the button may accept terms. */
  needsConsent: boolean;
}

const isDeclaredDialog = (element: Element): boolean =>
  element.tagName === 'dialog' || (attribute(element, 'role') ?? '').endsWith('dialog');

const isDialog = (element: Element): boolean =>
  isDeclaredDialog(element) || (element.tagName !== 'html' && isNamed(element, /modal|dialog|overlay|popup/i, 0));

const isButton = (element: Element): boolean =>
  /^(?:a|button)$/.test(element.tagName) ||
  attribute(element, 'role') === 'button' ||
  (element.tagName === 'input' && /^(?:submit|button|image)$/.test(attribute(element, 'type') ?? ''));

const takesInput = (element: Element): boolean =>
  /^(?:input|select|textarea)$/.test(element.tagName) &&
  !isButton(element) &&
  attribute(element, 'type') !== 'checkbox';

/** Terms of use with a button that accepts them, where they lie over the page or stand in place of its search. */
function findTerms(page: Page, records: Sighting[], hasSearch: boolean): Obstacle | undefined {
  for (const button of elementsOf(page, isButton).filter(isAcceptance)) {
    const element = closest(
      button,
      (part) => (isDialog(part) && namesTerms.test(visibleText(part))) || (!hasSearch && part.tagName === 'body'),
    );
    if (element && namesTerms.test(visibleText(element)) && !isInSiteFrame(button) && !isInRecords(button, records))
      return { element, button, needsConsent: true };
  }
  return undefined;
}

/** The dialogs that a page shows, each with all its parts. */
export function dialogsOn(page: Page): Element[] {
  const declared = elementsOf(page, isDeclaredDialog);
  const all = declared.length > 0 ? declared : elementsOf(page, isDialog);
  return all.filter(
    (dialog) => /\p{L}/u.test(visibleText(dialog)) && !closest(dialog, (part) => part !== dialog && all.includes(part)),
  );
}

/** Whether terms would be recognised in the language that a page declares. */
function isLegible(page: Page): boolean {
  const [language] = elementsByTag(page, 'html').map((root) => attribute(root, 'lang')?.toLowerCase().split(/[-_]/)[0]);
  return !language || words.TERMS_LANGUAGES.includes(language);
}

/** A dialog that only tells something, with the button that closes it or goes on. */
function asNotice(page: Page, element: Element): Obstacle | undefined {
  const buttons = findAll(element, isButton);
  const closer = buttons.find((each) => closes.test(captionOf(each)) || /^[×✕✖x]$/i.test(captionOf(each)));
  const button = buttons.find((each) => goesOn.some((pattern) => pattern.test(captionOf(each)))) ?? closer;
  if (!button || findAll(element, takesInput).length > 0) return undefined;
  const text = visibleText(element).replace(visibleText(button), ' ');
  if (namesCookies.test(text) || isInCookieBanner(button) || destroys.test(text)) return undefined;
  const mayBind = button !== closer && (namesTerms.test(text) || !isLegible(page));
  return { element, button, needsConsent: mayBind || agreements.some((pattern) => pattern.test(text)) };
}

/** What must be pressed before a page can be searched. A notice is left alone where records show behind it. */
export function findObstacle(page: Page, records: Sighting[], hasSearch: boolean): Obstacle | undefined {
  const terms = findTerms(page, records, hasSearch);
  if (terms) return terms;
  // A notice's own points may pass for records. True records in a dialog would lose their first page to its Next.
  if (records.some(({ url, values }) => url !== null || Object.keys(values).length > 1)) return undefined;
  const holdsAll = (dialog: Element): boolean =>
    records.every(({ start }) => start >= offsetOf(dialog) && start < (dialog.sourceCodeLocation?.endOffset ?? 0));
  const notices = dialogsOn(page).flatMap((dialog) => (holdsAll(dialog) && asNotice(page, dialog)) || []);
  return notices[0];
}
