import type { Extent } from '../../../index.ts';
import type { PointedValue } from '../../../internal.ts';
import { elementsWithin, extentOf, reveal } from '../parts/stored-page.tsx';
import type { Picked } from './lesson.ts';

const PIECE = 'dredge-text';
const CURSOR = 'data-cursor';
const STEPS = new Map([
  ['ArrowRight', 1],
  ['ArrowDown', 1],
  ['ArrowLeft', -1],
  ['ArrowUp', -1],
]);

/** How a value was picked. */
export interface Manner {
  /** Ctrl or Command was held, to add a value to a cell. */
  isFurther: boolean;
  /** It takes the place of the last pick, as the word of a double click does of the text that its first click picked. */
  isInstead: boolean;
}

export type OnPick = (value: Omit<Picked, 'page' | 'knownAs'>, manner: Manner) => void;

function mannerOf({ ctrlKey, metaKey, detail }: MouseEvent | KeyboardEvent): Manner {
  return { isFurther: ctrlKey || metaKey, isInstead: detail > 1 };
}

function collapsed(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The piece of text that shows a value, or its start. */
export function pieceHolding(page: Document, { text, within }: PointedValue): Extent | null {
  const pieces = within
    ? elementsWithin(page.body, within).flatMap((part) =>
        part.matches(PIECE) ? [part] : [...part.querySelectorAll(PIECE)],
      )
    : [];
  const piece =
    pieces.find(({ textContent }) => collapsed(textContent) === text) ??
    pieces.find(({ textContent }) => collapsed(textContent).includes(text) || text.startsWith(collapsed(textContent)));
  return piece ? extentOf(piece) : null;
}

function valueOf(piece: Element, text: string): Parameters<OnPick>[0] {
  const link = piece.closest('[data-link^="http"]')?.getAttribute('data-link') ?? undefined;
  return { text: collapsed(text), within: extentOf(piece) ?? undefined, link };
}

/** The piece of text that a click meant: the one under it, or the only one in the cell or block under it. */
function pieceAt(target: Element): Element | null {
  const [only, another] = target.querySelectorAll(PIECE);
  return target.closest(PIECE) ?? (another ? null : (only ?? null));
}

function pickWithPointer(page: Document, event: MouseEvent, onPick: OnPick): void {
  const selection = page.getSelection();
  // A third click selects a whole line, and means the text under it.
  const selected = event.detail > 2 ? '' : selection?.toString().trim();
  const piece =
    selected && event.detail < 2
      ? [...page.querySelectorAll(PIECE)].find((candidate) => selection?.containsNode(candidate, true))
      : pieceAt(event.target as Element);
  if (piece) onPick(valueOf(piece, selected || piece.textContent), mannerOf(event));
  selection?.removeAllRanges();
}

function pickWithKeys(page: Document, event: KeyboardEvent, onPick: OnPick): void {
  const current = page.querySelector(`[${CURSOR}]`);
  if (event.key === 'Enter' && current) onPick(valueOf(current, current.textContent), mannerOf(event));
  const step = STEPS.get(event.key);
  if (!step) return;
  event.preventDefault();
  const pieces = [...page.querySelectorAll(PIECE)].filter((piece) => piece.getClientRects().length > 0);
  const next = pieces[current ? pieces.indexOf(current) + step : 0];
  if (!next) return;
  current?.removeAttribute(CURSOR);
  next.setAttribute(CURSOR, '');
  reveal(next);
}

/** Lets the user pick values on a stored page: by a click, by selecting, or with the arrows and Enter. */
export function listenForPicks(page: Document, onPick: OnPick): () => void {
  const listening = new AbortController();
  page.body.classList.add('teaching');
  page.body.tabIndex = 0;
  page.addEventListener('mouseup', (event) => event.button === 0 && pickWithPointer(page, event, onPick), listening);
  page.addEventListener('keydown', (event) => pickWithKeys(page, event, onPick), listening);
  return () => listening.abort();
}
