import type { PointedValue } from '../../../index.ts';
import { type Extent, extentOf, reveal } from '../parts/stored-page.tsx';
import type { Picked } from './lesson.ts';

const PIECE = 'dredge-text';
const CURSOR = 'data-cursor';
const STEPS = new Map([
  ['ArrowRight', 1],
  ['ArrowDown', 1],
  ['ArrowLeft', -1],
  ['ArrowUp', -1],
]);

/** `further` is set where the user held Ctrl or Command, to add a value to a cell. */
export type OnPick = (value: Omit<Picked, 'page' | 'knownAs'>, further: boolean) => void;

function collapsed(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Where a value is shown: the first piece of text from its place on that holds it, or that it starts with. */
export function pieceHolding(page: Document, { text, at }: PointedValue): Extent | null {
  if (at === undefined) return null;
  for (const piece of page.querySelectorAll(PIECE)) {
    const extent = extentOf(piece);
    if (!extent || extent.start < at) continue;
    const shown = collapsed(piece.textContent);
    if (shown.includes(text) || text.startsWith(shown)) return extent;
  }
  return null;
}

function valueOf(piece: Element, text: string): Parameters<OnPick>[0] {
  const link = piece.closest('[data-link^="http"]')?.getAttribute('data-link') ?? undefined;
  return { text: collapsed(text), at: extentOf(piece)?.start, link };
}

/** The piece of text that a click meant: the one under it, or the only one in the cell or block under it. */
function pieceAt(target: Element): Element | null {
  const [only, another] = target.querySelectorAll(PIECE);
  return target.closest(PIECE) ?? (another ? null : (only ?? null));
}

function pickWithPointer(page: Document, event: MouseEvent, onPick: OnPick): void {
  const selection = page.getSelection();
  const selected = selection?.toString().trim();
  const piece = selected
    ? [...page.querySelectorAll(PIECE)].find((candidate) => selection?.containsNode(candidate, true))
    : pieceAt(event.target as Element);
  if (piece) onPick(valueOf(piece, selected || piece.textContent), event.ctrlKey || event.metaKey);
  selection?.removeAllRanges();
}

function pickWithKeys(page: Document, event: KeyboardEvent, onPick: OnPick): void {
  const current = page.querySelector(`[${CURSOR}]`);
  if (event.key === 'Enter' && current) onPick(valueOf(current, current.textContent), event.ctrlKey || event.metaKey);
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
  // The second click of a double click would pick a word of what the first has just picked.
  page.addEventListener(
    'mouseup',
    (event) => event.button === 0 && event.detail < 2 && pickWithPointer(page, event, onPick),
    listening,
  );
  page.addEventListener('keydown', (event) => pickWithKeys(page, event, onPick), listening);
  return () => listening.abort();
}
