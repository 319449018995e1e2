import { best } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { createMarker, type Mark } from '../lists/marks.ts';
import { leavesIn, type Outline, type Part, type Siblings } from '../outline/part.ts';
import type { ListRule } from './list-rule.ts';
import { containersAt } from './path.ts';

/** Out of its list, a record must have this share of what records have, and show this many texts. */
const LEAST_LIKENESS = 0.8;
const FEWEST_TEXTS = 2;

/** The one record of a page that leaves out the list around it: a box like a record, where the list would be. */
export function unwrappedRecord(outline: Outline, { path, header, runs, tags, core, className }: ListRule): Siblings[] {
  const [tag] = tags;
  if (header || runs || !tag || path.length < 2) return [];
  const marker = createMarker(outline);
  const likenessOf = (part: Part): number => {
    const marks = new Set<Mark>();
    marker({ ...part, tag, marks: null }, (mark) => marks.add(mark));
    return shareOf(core, (mark) => marks.has(mark));
  };
  // A message may have a heading and a paragraph too, but not the records' class or a link, and a figure besides.
  const isTelling = (part: Part): boolean => {
    const texts = leavesIn(outline, part).filter(({ text }) => text);
    const isNamed = className !== null && part.classes.includes(className);
    const signs = [isNamed, texts.some(({ link }) => link), texts.some(({ text }) => /\d/.test(text))];
    return texts.length >= FEWEST_TEXTS && signs.filter(Boolean).length > 1;
  };
  const alike = containersAt(outline, path.slice(0, -1))
    .flatMap(({ children }) => children.flatMap((child) => [child, ...child.children]))
    .filter((part) => part.block && isTelling(part) && likenessOf(part) >= LEAST_LIKENESS);
  const record = best(alike, likenessOf);
  // Several such boxes are a list in another design.
  return record && alike.every(({ from, to }) => from < record.to && record.from < to) ? [[record]] : [];
}
