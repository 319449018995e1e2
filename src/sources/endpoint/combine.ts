import type { Json } from '../../core/row.ts';
import { type Changes, itemsAround, type Slots, textOfJson } from './slots.ts';

/** How a page writes two conditions into one slot: around and between them, or, with no `between`, by repeating it. */
export interface Joint {
  slot: string;
  open: string;
  between: string | null;
  close: string;
}

/** A stretch of a text, and what takes its place. */
interface Edit {
  start: number;
  end: number;
  text: string;
}

const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+|./gsu) ?? [];

/** The shortest edit, in whole words, that turns one text into another. */
function editBetween(before: string, after: string): Edit {
  const [old, now] = [tokensOf(before), tokensOf(after)];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const start = old.slice(0, head).join('').length;
  const end = old.slice(0, old.length - tail).join('').length;
  return { start, end, text: after.slice(start, after.length - (before.length - end)) };
}

/** One text with the edits of several. Null where they overlap, unless they are in one place and can be joined. */
function mergeTexts(before: string, texts: string[], joint: Joint | undefined): string | null {
  const edits = texts.map((text) => editBetween(before, text)).sort((a, b) => a.start - b.start || a.end - b.end);
  let [merged, reached] = ['', 0];
  while (edits[0]) {
    const { start, end, text } = edits[0];
    const together = edits.splice(0, edits.filter((edit) => edit.start === start && edit.end === end).length);
    const joined =
      typeof joint?.between === 'string'
        ? joint.open + together.map((edit) => edit.text).join(joint.between) + joint.close
        : null;
    const written = together.length > 1 ? joined : text;
    if (start < reached || written === null) return null;
    merged += before.slice(reached, start) + written;
    reached = end;
  }
  return merged + before.slice(reached);
}

/** Moves the items that some changes add to a list behind those that earlier changes have added to it. */
function behind(taken: string[], changes: Changes, base: Slots, joints: Joint[]): Changes {
  const itemsOf = (slots: Iterable<string>): Set<string> =>
    new Set([...slots].flatMap((slot) => itemsAround(slot).map(({ at }) => at(0).item)));
  const [present, added] = [itemsOf(base.keys()), itemsOf(taken)];
  const repeats = (slot: string): boolean => joints.some((joint) => joint.slot === slot && joint.between === null);
  const moved = [...changes].map(([slot, value]): [string, Json | undefined] => {
    const item = itemsAround(slot).find(({ at, isList }) => !present.has(at(0).item) && (isList || repeats(slot)));
    if (!item) return [slot, value];
    let [earlier, later] = [0, 0];
    while (earlier < item.index && !present.has(item.at(-earlier - 1).item)) earlier++;
    while (added.has(item.at(later - earlier).item)) later++;
    return [item.at(later).slot, value];
  });
  return new Map(moved);
}

/**
 * The changes of several fields together. Items that they add to one list are all kept, and so are their edits to one
 * text. Null where one would silently undo another.
 */
export function combineChanges(base: Slots, sets: Changes[], joints: Joint[] = []): Changes | null {
  const written = new Map<string, (Json | undefined)[]>();
  for (const changes of sets) {
    for (const [slot, value] of behind([...written.keys()], changes, base, joints))
      written.set(slot, [...new Set([...(written.get(slot) ?? []), value])]);
  }
  const all: Changes = new Map();
  for (const [slot, values] of written) {
    if (new Set(values.map(textOfJson)).size === 1) {
      all.set(slot, values.at(-1));
      continue;
    }
    const joint = joints.find((known) => known.slot === slot);
    const merged = mergeTexts(textOfJson(base.get(slot)), values.map(textOfJson), joint);
    if (merged === null) return null;
    all.set(slot, merged);
  }
  return all;
}

/** Reads a slot's joint off the changes that two fields make alone, and those that they make together. */
export function jointOf(slot: string, base: Slots, [one, other]: [Changes, Changes], both: Changes): Joint | null {
  if (both.has(itemsAround(slot).at(-1)?.at(1).slot ?? '')) return { slot, open: '', between: null, close: '' };
  const [before, whole] = [textOfJson(base.get(slot)), textOfJson(both.get(slot))];
  const edits = [one, other].map((changes) => editBetween(before, textOfJson(changes.get(slot))));
  const { start = 0, end = 0 } = edits[0] ?? {};
  const text = whole.slice(start, whole.length - (before.length - end));
  const [first, second] = edits
    .map((edit) => ({ from: text.indexOf(edit.text), to: text.indexOf(edit.text) + edit.text.length }))
    .sort((left, right) => left.from - right.from);
  if (!first || !second || first.from < 0 || first.to > second.from) return null;
  return {
    slot,
    open: text.slice(0, first.from),
    between: text.slice(first.to, second.from),
    close: text.slice(second.to),
  };
}
