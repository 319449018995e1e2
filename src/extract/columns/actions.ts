import { CHANGE, COMMAND_NAMES, DESTROY } from '../../core/words/actions.ts';
import { LOGOUT_IN_ADDRESS } from '../../core/words/addresses.ts';
import { anyOf, containing, wholly } from '../../core/words/match.ts';
import { OPEN_RECORD, RECORD_ACTIONS } from '../../core/words/records.ts';
import { attribute, type Element } from '../../html/tree.ts';
import type { Part } from '../outline/part.ts';

/** No caption of a button is longer. */
const CAPTION_LENGTH = 32;

const actionCaption = wholly({ destroy: anyOf(DESTROY), change: anyOf(CHANGE), other: anyOf(RECORD_ACTIONS) });
const openingCaption = wholly(OPEN_RECORD);
const destroying = wholly(DESTROY);
const loggingOut = wholly(LOGOUT_IN_ADDRESS);
const mentionsDestroying = containing(DESTROY);
const commandName = wholly(COMMAND_NAMES);

export function isActionCaption(text: string): boolean {
  return text.length <= CAPTION_LENGTH && actionCaption.test(text);
}

/** Whether a link's text says only that it opens the record: "View", "Details". */
export function isOpeningCaption(text: string): boolean {
  return text.length <= CAPTION_LENGTH && openingCaption.test(text);
}

/** Whether a leaf with this text is there to be pressed rather than read. A button may hold a price or a title. */
export function isAction(leaf: Part, text: string): boolean {
  if (!leaf.link) return false;
  return (
    isActionCaption(text) || isOpeningCaption(text) || (leaf.link.tagName === 'button' && !/[\p{L}\p{N}]/u.test(text))
  );
}

/** A script that does no more than go to an address, or open it in a window. */
const GOING = /(?:\blocation(?:\.href)? *=|\b(?:location\.assign|window\.open)\() *(['"])([^'"]+)\1 *(?:[,;)]|$)/;
/** A script that hands a file's address to a function of the site's own. */
const FETCHING = /\( *(['"])((?:https?:\/)?\/[^'"]*pdf[^'"]*)\1 *[,)]/i;

/** Where a link or a clickable row leads, as written, or null where it leads to no other page. */
export function destinationOf(link: Element | null): string | null {
  if (!link) return null;
  const href = (attribute(link, 'href') ?? attribute(link, 'data-href') ?? '').trim();
  if (href && !/^(?:#(?![!/])|javascript:)/i.test(href)) return href;
  const script = attribute(link, 'onclick') ?? href;
  return (GOING.exec(script) ?? FETCHING.exec(script))?.[2] ?? null;
}

function namesDestroying(identifier: string): boolean {
  return mentionsDestroying.test(identifier.replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' '));
}

/**
 * Whether an address tells the site to delete something or to log out. A record that is merely called "Delete" or
 * "Drop" has that word as a plain value, or as the last step of its address with no record's number before it.
 */
export function isDestructive(href: string): boolean {
  if (!namesDestroying(href)) return false;
  const [path = '', query = ''] = href.split('?', 2);
  for (const [name, value] of new URLSearchParams(query)) {
    if (destroying.test(name) || (commandName.test(name) && namesDestroying(value))) return true;
  }
  const steps = path.split('/');
  return steps.some((step, index) => {
    const isLast = index === steps.length - 1;
    if (loggingOut.test(step.replace(/\.\w+$|[_-]/g, ''))) return true;
    if (isLast && query) return step.split(/[_-]/).length <= 3 && namesDestroying(step);
    return destroying.test(step) && (!isLast || /^\d+$/.test(steps[index - 1] ?? ''));
  });
}
