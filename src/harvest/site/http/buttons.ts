import { choiceField, type Field, type Query } from '../../../core/query.ts';
import { isCommonCap } from '../../../coverage/lists.ts';
import {
  actionOf,
  BUTTON_FIELD,
  type Form,
  type SendingButton,
  searchButtonOf,
  sendingButtonsOf,
  submit,
} from '../../../forms/index.ts';
import { closest, extentOf } from '../../../html/tree.ts';
import { leadAt } from '../../../results/leads/leads.ts';
import { haveSameColumns, unseenAmong } from '../../../results/leads/likeness.ts';
import { senseOf } from '../../../results/pager/captions.ts';
import { isBareStart } from '../../../results/silence.ts';
import { setsOrder } from '../../../results/sort-links.ts';
import { noteSite } from '../knowledge.ts';
import { unlessLost } from '../read.ts';
import { keywordBoxOf, NONSENSE } from '../settings.ts';
import type { Client, HttpPage } from './client.ts';
import { plainlyLists } from './entrance.ts';
import type { Searcher } from './search.ts';
import { exactTotalOn } from './ways/trial.ts';

/** The buttons of one form that are pressed to see what they do. */
const MAX_TRIED = 12;
/** A longer row of buttons with one name is an index, with no reset among them. */
const MAX_DOUBTED_ROW = 4;
/** The start of the constraint that a button is, where those beside it cannot be pressed. */
const PRESSING = 'the button ';

/** Whether a button belongs to the start page's list: it is a row's, sorts or pages, or is one of an index of initials. */
function servesList({ control: { element, label }, saysSearch }: SendingButton, start: HttpPage): boolean {
  const place = extentOf(element)?.start ?? 0;
  const rows = plainlyLists(start) ? start.rows.sightings : [];
  if (rows.some((row) => row.start <= place && place < row.end)) return true;
  if (saysSearch) return false;
  if (start.answer.kind === 'results' && leadAt(start.page, start.rows.sightings, place)?.isBelow) return true;
  const isHeading = closest(element, ({ tagName }) => tagName === 'th') !== null || setsOrder(start.page, element);
  return (
    isHeading || /^(?:\d{1,3}|[a-z])$/i.test(label) || !!senseOf({ text: label, element, start: place, role: 'press' })
  );
}

/** Whether the search button seems to name one part of the records, and a button that cannot be pressed another. */
function isCounterpart({ control, isBeside, mayChange }: SendingButton, { control: pressed }: SendingButton): boolean {
  const [own = '', other = ''] = [pressed, control].map(({ label }) => label.toLowerCase());
  const stems = [...own.matchAll(/(?=(\p{L}{4}|\p{sc=Han}{2}))/gu)].map(([, stem]) => stem ?? '');
  const isNamesake = control.name !== '' && control.name === pressed.name;
  // A button that saves the search shares a word with one that just says "Search".
  const isAkin = !mayChange && (isNamesake || stems.some((stem) => other.includes(stem)));
  // An arrow or "And/or" names no records.
  const isWorded = /\p{L}{4}|\p{sc=Han}{2}/u.test(other);
  return isBeside && (isAkin || (isWorded && /\p{L} \p{L}/u.test(own)));
}

/** Whether two answers are one list, for sure or as far as their first pages show. */
function likenessOf(one: HttpPage, other: HttpPage): 'same' | 'alike' | null {
  const [rows, others, total] = [one.answer.sightings, other.answer.sightings, exactTotalOn(one)];
  if (rows.length === 0 || total !== exactTotalOn(other)) return null;
  if (rows.length !== others.length || unseenAmong(rows, [others]).length > 0) return total === null ? null : 'alike';
  return total !== null && !isCommonCap(total) ? 'same' : 'alike';
}

/** What a button is: a `choice` of records, `explained` as a reset or as a twin of another, or `left` in doubt. */
type Role = 'choice' | 'explained' | 'left';

function roleOf(
  { saysSearch, isBeside, isInRow }: SendingButton,
  found: HttpPage | 'bare' | null,
  earlier: HttpPage[],
): Role {
  if (found === 'bare' && !saysSearch) return 'explained';
  // A search that fails stays a choice, so that it is asked for again or named as a gap.
  if (found === 'bare' || found === null || found.response.status >= 500) return isBeside ? 'choice' : 'left';
  if (isInRow) return 'choice';
  const { kind, sightings, diagnosis } = found.answer;
  const likenesses = earlier.map((page) => likenessOf(found, page));
  if (likenesses.includes('same')) return 'explained';
  if (isBeside && saysSearch) return 'choice';
  const lists = earlier.map(({ answer }) => answer.sightings).filter((rows) => rows.length > 0);
  const isLikeList = kind === 'results' && lists.some((rows) => haveSameColumns(rows, sightings));
  // A button with fields of its own is most often another way to the same records.
  if (!isBeside) return isLikeList && !likenesses.includes('alike') ? 'choice' : 'left';
  const isAnswer = kind === 'results' ? isLikeList || lists.length === 0 : kind !== 'error' && !diagnosis;
  return isAnswer ? 'choice' : 'left';
}

/** A form, with the search that the harvest starts from. */
export interface FormInUse {
  start: HttpPage;
  form: Form;
  searcher: Searcher;
  query: Query;
}

/** What a button leads to. It is `bare` if the form comes back as it was, also when a word is typed in. */
async function press(
  { known }: Client,
  { searcher, query }: FormInUse,
  { label }: SendingButton,
): Promise<HttpPage | 'bare' | null> {
  const box = keywordBoxOf((await searcher.fields(query)).filter(({ name }) => !Object.hasOwn(query, name)));
  const { steps, pages } = known.site;
  for (const typed of box ? [{}, { [box.name]: NONSENSE }] : [{}]) {
    const found = await unlessLost(searcher.search({ ...query, ...typed, [BUTTON_FIELD]: label }));
    // A further form that one button leads to is no step of every search.
    noteSite(known, { steps });
    if (!found || plainlyLists(found) || !isBareStart(found.page, found.context.terms, pages)) return found;
  }
  return 'bare';
}

/** The buttons that are pressed to see what they do. A row with one name is a field already, and mostly needs no trial. */
function buttonsToTry({ session }: Client, [pressed, ...others]: SendingButton[]): SendingButton[] {
  // A posted caption that is not understood could mean anything, and under a login so could one in an address.
  const harmless = others.filter(
    ({ saysRead, mayChange, onlyGets, isInRow }) =>
      isInRow || (!mayChange && (saysRead || (onlyGets && !session.isLoggedIn))),
  );
  if (!pressed || harmless.length === 0) return [];
  const all = [pressed, ...harmless];
  if (!pressed.isInRow) return all.slice(0, MAX_TRIED);
  const mayHoldReset = all.length <= MAX_DOUBTED_ROW && all.some(({ saysRead }) => !saysRead);
  return mayHoldReset || (all.length <= MAX_TRIED && all.some(({ isInRow }) => !isInRow)) ? all : [];
}

/** The search button, and after it those that send something else and do not belong to the page's list. */
function buttonsIn({ start, form, query }: FormInUse): SendingButton[] {
  const [pressed, ...rest] = sendingButtonsOf(form);
  // The user has said which one to press.
  if (!pressed || rest.length === 0 || form.buttons.some(({ name }) => Object.hasOwn(query, name))) return [];
  const sentBy = ({ control }: SendingButton): string => JSON.stringify(submit(form, { button: control }));
  const isOther = (button: SendingButton): boolean =>
    !servesList(button, start) && actionOf(form, button.control) !== null && sentBy(button) !== sentBy(pressed);
  return [pressed, ...rest.filter((button) => button.isInRow || isOther(button))];
}

/** Presses each harmless button of a form once, and notes those that search records of their own. The rest are named. */
export async function learnButtons(client: Client, inUse: FormInUse): Promise<void> {
  const { known } = client;
  if (client.isResumed && known.site.isProbed) return;
  const all = actionOf(inUse.form, searchButtonOf(inUse.form)) === null ? [] : buttonsIn(inUse);
  const [[pressed], tried] = [all, buttonsToTry(client, all)];
  const roles = new Map<SendingButton, Role>();
  const answers: HttpPage[] = [];
  for (const button of tried) {
    const found = await press(client, inUse, button);
    const role = roleOf(button, found, answers);
    roles.set(button, role);
    if (role === 'choice' && found && found !== 'bare') answers.push(found);
  }

  const isUsual = (button: SendingButton): boolean => button === pressed || button.isInRow;
  const choices = tried.filter((button) => roles.get(button) === 'choice');
  const isAsUsual = choices.length === 0 || tried.every((button) => choices.includes(button) === isUsual(button));
  const left = all.filter((button) => (roles.get(button) ?? 'left') === 'left' && !(isAsUsual && isUsual(button)));
  noteSite(known, { untried: [...known.site.untried, ...left.map(({ label }) => label)] });
  if (!isAsUsual || known.site.buttons)
    noteSite(known, { buttons: isAsUsual ? [] : choices.map(({ label }) => label) });

  const isPart = pressed && left.some((button) => !roles.has(button) && isCounterpart(button, pressed));
  const kept = (known.site.inForce ?? []).filter((label) => !label.startsWith(PRESSING));
  if (isPart || known.site.inForce) noteSite(known, { inForce: isPart ? [...kept, PRESSING + pressed.label] : kept });
}

/** Adds the field that says which of these buttons is pressed, in place of any that the form's buttons make. */
export function withButtons(searcher: Searcher, form: Form, buttons: string[] = []): Searcher {
  const [initial] = buttons;
  if (initial === undefined) return searcher;
  const choices = buttons.map((label) => ({ setting: label, label, neutral: false }));
  const added = choices.length > 1 ? [choiceField(BUTTON_FIELD, 'Button', choices, initial)] : [];
  const isKept = ({ name }: Field): boolean => name !== searchButtonOf(form)?.name;
  return {
    search: (query) => searcher.search({ [BUTTON_FIELD]: initial, ...query }),
    fields: async (partial) => [
      ...(await searcher.fields({ [BUTTON_FIELD]: initial, ...partial })).filter(isKept),
      ...added,
    ],
  };
}
