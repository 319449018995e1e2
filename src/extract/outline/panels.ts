import { groupBy } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { elementsByTag } from '../../html/document.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { type Box, type PageView, textOf } from '../../html/view.ts';
import { holdsList } from './folded.ts';
import { isOutOfSight } from './withheld.ts';

// A row's button may open an element that is already in the page and holds more of the record.

const POINTING = /^(?:data-.*|aria-(?:controls|details)|popovertarget|commandfor)$/;
const DIALOG = /modal|dialog|pop-?(?:up|over)|overlay|lightbox|offcanvas|drawer/i;
/** A row has buttons for so many elements at most: to show, to edit, to delete. */
const MOST_IN_ROW = 3;

/** A control, and an element of the same page that it names. */
export interface Pointer {
  control: Box;
  target: Element;
  /** A template has none. */
  box: Box | undefined;
}

function isDialog({ tag, element }: Box): boolean {
  const names = [tag, ...['id', 'class', 'role'].map((name) => attribute(element, name))];
  return attribute(element, 'popover') !== null || DIALOG.test(names.join(' '));
}

function isWithin(inner: Box, outer: Box): boolean {
  let box: Box | null = inner;
  while (box && box.depth > outer.depth) box = box.parent;
  return box === outer;
}

/** The ids that an element's attributes may name. A handler with one number may add that to the start of an id. */
function namesIn({ attrs }: Element): string[] {
  return attrs.flatMap(({ name, value }) => {
    if (name === 'onclick' || (name === 'href' && value.startsWith('javascript:'))) {
      const [number, another] = value.replace('void(0)', '').match(/\d+/g) ?? [];
      return [...(value.match(/[\w-]+/g) ?? []), ...(number && !another ? [` ${number}`] : [])];
    }
    return POINTING.test(name) || (name === 'href' && value[0] === '#') ? value.replace(/^#/, '') || [] : [];
  });
}

/** The page's elements by id and, for closed ones, by a space and the number in their id, where that is one element's. */
function targetsOf({ page, boxes }: PageView): Map<string, Omit<Pointer, 'control'>> {
  const named = [
    ...boxes.map((box) => ({ target: box.element, box })),
    ...elementsByTag(page, 'template').map((target) => ({ target, box: undefined })),
  ].filter(({ target }) => attribute(target, 'id'));
  const idOf = ({ target }: { target: Element }): string => attribute(target, 'id') ?? '';
  const isClosed = (box: Box | null | undefined): boolean => !!box && (isDialog(box) || isOutOfSight(box));
  const closed = named.filter(({ box }) => isClosed(box) && !box?.parent?.hidden && !isClosed(box?.parent));
  const groups = [...groupBy(named, idOf), ...groupBy(closed, (some) => ` ${/\d+$/.exec(idOf(some))?.[0]}`)];
  return new Map(groups.flatMap(([name, [only, another]]) => (only && !another ? [[name, only] as const] : [])));
}

/** What the shown controls of a page point to within it. */
export const pointersOf = memoize((view: PageView): Pointer[] => {
  let targets: ReturnType<typeof targetsOf> | undefined;
  return view.boxes.flatMap((control) =>
    namesIn(control.element).flatMap((name) => {
      const found = (targets ??= targetsOf(view)).get(name);
      return found && !(found.box && isWithin(control, found.box)) ? { control, ...found } : [];
    }),
  );
});

/**
 * The closed boxes that each belong to a row with text of its own, and so are no list themselves. What a bare caption
 * opens is a tab, and what opens in its place is the body of an accordion: both are read where they stand.
 */
export const panelsOf: (view: PageView) => Set<Element> = memoize((view: PageView): Set<Element> => {
  const pointers = pointersOf(view).filter(
    ({ control, box }) => box && !control.hidden && (isDialog(box) || (isOutOfSight(box) && !holdsList(view, box))),
  );
  const targets = new Set(pointers.map(({ target }) => target));
  const captions = new Set(pointers.flatMap(({ control }) => (/^(?:tr|li|div)$/.test(control.tag) ? [] : control)));
  const opened = new Map<Box, Set<Element>>();
  for (const { control, target } of pointers)
    for (let box: Box | null = control; box; box = box.parent)
      opened.set(box, (opened.get(box) ?? new Set()).add(target));
  const hasText = (box: Box): boolean =>
    !box.hides &&
    !captions.has(box) &&
    !targets.has(box.element) &&
    box.content.some((item) => ('element' in item ? hasText(item) : /\p{L}{2}/u.test(item.text)));
  // A last page may have one record. Any other single box is the page's own, such as the one to log in.
  const isNumberedDialog = (box: Box): boolean =>
    isDialog(box) && /\d/.test(attribute(box.element, 'id') ?? '') && textOf(view, box).length * 2 < view.text.length;
  const countAt = (box: Box): number => opened.get(box)?.size ?? 0;
  const panels = pointers.filter(({ control, box }) => {
    let row: Box | null = control;
    while (row && countAt(row) <= MOST_IN_ROW && !hasText(row)) row = row.parent;
    if (!row || !box || countAt(row) > MOST_IN_ROW) return false;
    if (countAt(row) * 2 > targets.size) return isNumberedDialog(box);
    if (isDialog(box)) return true;
    // A box beside its row, or beside anything that holds that row alone, opens in its place.
    while (row.parent && countAt(row.parent) === countAt(row)) row = row.parent;
    return (
      !isWithin(box, row) &&
      !(box.parent === row.parent && box.index - row.index <= MOST_IN_ROW && box.index > row.index)
    );
  });
  const kindOf = (box: Box): string => `${box.tag} ${box.depth} ${attribute(box.element, 'class')?.split(' ')[0]}`;
  const kinds = [...groupBy([...new Set(panels.flatMap(({ box }) => box ?? []))], kindOf).values()];
  return new Set(
    kinds.flatMap((kind) => (kind.length > 1 ? kind : kind.filter(isNumberedDialog))).map(({ element }) => element),
  );
});
