import { namesOf } from './boxes.ts';
import type { Box, Niche, Spot } from './types.ts';

/** The pages of a site have few niches, so they are kept from page to page. This many bound the memory. */
const MAX_NICHES = 20_000;
/** Beyond this many lines or runs, a count says nothing. */
export const MAX_COUNTED = 12;

let root: Niche = { next: undefined };
let count = 0;

function step(niche: Niche, key: string | number): Niche {
  niche.next ??= new Map();
  let next = niche.next.get(key);
  if (next) return next;
  if (++count > MAX_NICHES) [root, count] = [{ next: undefined }, 0];
  next = { next: undefined };
  niche.next.set(key, next);
  return next;
}

/** What an element shares with all that have the same tags and names from the root down. */
export function nicheAround(box: Box): Niche {
  if (box.niche) return box.niche;
  box.niche = step(box.parent ? nicheAround(box.parent) : root, box.tag);
  for (const name of namesOf(box)) box.niche = step(box.niche, name);
  return box.niche;
}

/** Which line of its block a spot starts on, from 1. */
export function lineNumberOf({ sheet: { runs }, box, firstRun }: Spot): number {
  return Math.min(MAX_COUNTED + 1, (runs[firstRun]?.line ?? 0) - (runs[box.block.firstRun]?.line ?? 0) + 1);
}

/** Which run of its line a spot starts with, from 1. */
export function pieceNumberOf({ sheet: { runs }, firstRun }: Spot): number {
  let number = 1;
  while (number <= Math.min(firstRun, MAX_COUNTED) && runs[firstRun - number]?.line === runs[firstRun]?.line) number++;
  return number;
}

/** How a spot lies in its elements and on its lines, as one number. */
function lieOf(spot: Spot): number {
  const { sheet, box, outer, firstRun, endRun, attribute } = spot;
  const lastLine = sheet.runs[endRun - 1]?.line;
  let lie = outer ? box.depth - outer.depth + 1 : 0;
  lie = lie * (MAX_COUNTED + 2) + lineNumberOf(spot);
  lie = lie * (MAX_COUNTED + 2) + pieceNumberOf(spot);
  lie = lie * 2 + Number(sheet.runs[endRun]?.line === lastLine);
  lie = lie * 2 + Number(sheet.runs[firstRun]?.line === lastLine);
  lie = lie * 2 + Number(attribute === undefined);
  return lie * 2 + Number(box.hidden);
}

/** What a spot shares with all that lie as it does in an element of the same niche. */
export function nicheOf(spot: Spot): Niche {
  return (spot.niche ??= step(nicheAround(spot.box), lieOf(spot)));
}
