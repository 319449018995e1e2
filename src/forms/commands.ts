import { unescape } from 'node:querystring';
import * as actions from '../core/words/actions.ts';
import { containing, type Matcher, wholly } from '../core/words/match.ts';
import type { Page } from '../html/page.ts';
import { ownWordsOf, nameAsWords } from './wording.ts';

export const destroys = containing(actions.DESTROY);
const onlyDestroys = wholly(actions.DESTROY);
const logsIn = containing(actions.LOG_IN);
const changes = containing(actions.CHANGE);
const changesOrNames = containing(actions.CHANGE_OR_THING);
const onlyChangesOrNames = wholly(actions.CHANGE_OR_THING);
const arranges = containing(actions.ARRANGE);
const searches = containing(actions.SEARCH);
const shows = containing(actions.SHOW);
const fetches = containing(actions.FETCH);
const writes = containing(actions.WRITE);
const isCommandName = wholly(actions.COMMAND_NAMES);

/** A link with a longer caption, or an address with a longer part, names a record ("How to delete a file"). */
const MAX_COMMAND_WORDS = 3;
/** Short forms that are words of other languages, and so count only when they stand alone. */
const SHORT_FOR_DELETE = /^(?:(?:btn|cmd|do) )?(?:del|rm)(?: \d+| id)?$/i;

/** Whether some words hold one of a kind, other than after a "Search" or "Show" that makes it the thing looked for. */
export function commands(kind: Matcher, words: string): boolean {
  const found = kind.exec(words);
  const reading = found && (searches.exec(words) ?? shows.exec(words));
  return found !== null && (reading === null || reading.index >= found.index);
}

/** Whether some words plainly ask for a change, leaving aside those that name things too ("Post", "Order"). */
export function plainlyAsksForChange(words: string): boolean {
  if (destroys.test(words) || SHORT_FOR_DELETE.test(words)) return true;
  return !arranges.test(words) && (commands(changes, words) || commands(logsIn, words));
}

/** Whether the caption or name of a button asks for a change. "Place order" does, and "Order search" does not. */
export function asksForChange(words: string): boolean {
  const namesThing = searches.test(words) || shows.test(words) || arranges.test(words);
  return plainlyAsksForChange(words) || (!namesThing && changesOrNames.test(words));
}

/** Whether the caption of a link asks for a change. "Order" does, and "Post Office" names a record. */
export function linkAsksForChange(caption: string): boolean {
  return (
    onlyChangesOrNames.test(caption) ||
    (caption.split(' ').length <= MAX_COMMAND_WORDS && plainlyAsksForChange(caption))
  );
}

/** In a path, `/post/12` and `/book/7` name things, and so does `/add-ons-search`. */
export function isCommandInPath(part: string): boolean {
  const words = nameAsWords(part.replace(/\.[a-z]{2,6}$/i, ''));
  if (words.split(' ').length > MAX_COMMAND_WORDS) return false;
  return destroys.test(words) || (plainlyAsksForChange(words) && !searches.test(words));
}

/** Whether a parameter tells the server to change something: `action=delete`, `logout=1`, `_method=PUT`. */
export function isChangingParameter(name: string, value: string): boolean {
  if (/^(?:|0|false|no)$/i.test(value)) return false;
  const words = ownWordsOf(name);
  if (name === '_method') return /^(?:put|patch)$/i.test(value) || isCommandInPath(value);
  if (isCommandName.test(words)) {
    return isCommandInPath(value) || /^(?:post|register|comment|update|checkout)$/i.test(value);
  }
  // Front controllers name their page in a parameter, as in `?title=Special:UserLogout` or `?r=site/logout`.
  if (/^(?:title|page|p|view|r|module)$/i.test(name)) return /(?:log|sign)_?(?:out|off)$/i.test(value);
  return onlyDestroys.test(words) || SHORT_FOR_DELETE.test(words) || /^add ?to ?(?:cart|basket)$/i.test(words);
}

/** Frameworks name the deed in the event (`Delete$3`) or in the control that raises it (`grid:0:deleteLink`). */
export function raisesChange(name: string, value: string): boolean {
  if (name === '__EVENTARGUMENT') return linkAsksForChange(nameAsWords(value.split('$')[0] ?? ''));
  const namesControl = name === '__EVENTTARGET' || name === value || name.endsWith(':_idcl');
  return namesControl
    ? destroys.test(ownWordsOf(value)) || linkAsksForChange(ownWordsOf(value))
    : isChangingParameter(name, value);
}

/** What the name of a remote call says that it does, as `getAddOns` and `saveSearch` do by their first verb. */
export function intentOfName(name: string): 'read' | 'change' | null {
  const words = nameAsWords(name);
  if (destroys.test(words) || /\bmutation$/i.test(words)) return 'change';
  if (arranges.test(words)) return 'read';
  const firstAt = (kinds: Matcher[]): number => Math.min(...kinds.map((kind) => kind.exec(words)?.index ?? Infinity));
  const [reading, changing] = [firstAt([searches, shows, fetches]), firstAt([changes, writes])];
  return reading === changing ? null : reading < changing ? 'read' : 'change';
}

/** The parts of a path that a page's own address does not hold, so that the pages of a search for "delete" can be followed. */
export function pathPartsNewTo(pageUrl: string, url: URL): string[] {
  const partsOf = (address: URL | null): string[] => address?.pathname.split('/').map((part) => unescape(part)) ?? [];
  const here = URL.parse(pageUrl);
  const own = new Set([...partsOf(here), ...(here?.searchParams.values() ?? [])]);
  return partsOf(url).filter((part) => !own.has(part));
}

/** Whether asking for an address changes nothing, as far as its wording tells. */
export function isSafeAddress(page: Page, address: string): boolean {
  const url = URL.parse(address);
  if (!url || pathPartsNewTo(page.url, url).some(isCommandInPath)) return false;
  return ![...url.searchParams].some(([name, value]) => isChangingParameter(name, value));
}
