import { type Box, marksOf } from '../../html/view.ts';
import { isLabel, labelBefore } from '../cues/label.ts';
import { lineage, linkIn, selectorsOf } from '../spans/boxes.ts';
import type { Span } from '../spans/spans.ts';
import { stemsIn } from '../stems.ts';
import type { Occurrence } from './occurrences.ts';

/** What speaks for and against an occurrence being the one that the user meant, on one scale. */
const POINTS = {
  whole: 3,
  setOffByPunctuation: 1.5,
  perDoublingOfExtraText: -0.25,
  hidden: -3,
  link: -1,
  otherAttribute: -3.5,
  mainHeading: 2,
  heading: 0.7,
  labelled: 0.7,
  labelledAsColumn: 2.5,
  namedAsColumn: 1.2,
  navigation: -1.5,
  choice: -4,
  inLink: -0.3,
  inTeaser: -2.5,
  atEndOfPage: -1,
};

const NAVIGATION_TAGS = /^(?:nav|footer|aside)$/;
const NAVIGATION_NAMES = /crumb|nav|menu|footer|sidebar|related|print/i;

function fitOfText({ span: { text }, start, end }: Occurrence): number {
  const extra = text.length - (end - start);
  const before = text.slice(0, start).trimEnd().slice(-1);
  const after = text.slice(end).trimStart().slice(0, 1);
  if (extra === 0) return POINTS.whole;
  const setOff = !/[\p{L}\p{N}]/u.test(before + after);
  return (setOff ? POINTS.setOffByPunctuation : 0) + POINTS.perDoublingOfExtraText * Math.log2(extra);
}

/** How much the label and the markup around an occurrence speak of a column. */
export function fitOfName({ span, start }: Occurrence, column: string): number {
  const stems = stemsIn(column);
  const mentions = (text: string): boolean => stemsIn(text).some((stem) => stems.includes(stem));
  // A label's colon may stand outside its element.
  const before = span.firstChunk - (/^[:：]$/.test(span.view.chunks[span.firstChunk - 1]?.text ?? '') ? 2 : 1);
  const labelled = isLabel(span.view, before);
  const label = `${labelled ? labelBefore(span) : ''} ${span.text.slice(Math.max(0, start - 20), start)}`;
  const names = lineage(span.box, 3).flatMap(selectorsOf).join(' ');
  return (
    (labelled ? POINTS.labelled : 0) +
    (mentions(label) ? POINTS.labelledAsColumn : 0) +
    (mentions(names) ? POINTS.namedAsColumn : 0)
  );
}

function fitOfPlace({ box, attribute, open, view }: Span): number {
  const around = lineage(box, 5);
  let points = box.hidden ? POINTS.hidden : (POINTS.atEndOfPage * open) / marksOf(view).length;
  if (around.some((outer) => NAVIGATION_TAGS.test(outer.tag) || NAVIGATION_NAMES.test(selectorsOf(outer).join(' ')))) {
    points += POINTS.navigation;
  }
  if (attribute) return points + (attribute === 'href' || attribute === 'src' ? POINTS.link : POINTS.otherAttribute);
  if (box.tag === 'option') points += POINTS.choice;
  if (around.some(({ tag }) => tag === 'a')) points += POINTS.inLink;
  if (box.block.tag === 'h1') return points + POINTS.mainHeading;
  return points + (/^h[2-4]$/.test(box.block.tag) ? POINTS.heading : 0);
}

/** Whether a span is in one of several like items that each lead to another page, as related records do. */
function isInTeaser({ box }: Span): boolean {
  const makeOf = ({ tag, children }: Box): string => `${tag} ${children.map((child) => child.tag).join()}`;
  return lineage(box, 3).some((item) => {
    if (item.tag === 'tr' || item.children.length < 3 || !linkIn(item)) return false;
    return (item.parent?.children.filter((other) => makeOf(other) === makeOf(item)).length ?? 0) > 1;
  });
}

/** How likely it is, from the page alone, that a user who typed a value under a column name meant this occurrence. */
export function plausibilityOf(occurrence: Occurrence, column: string, list: boolean): number {
  const { span } = occurrence;
  const aside = !list && isInTeaser(span) ? POINTS.inTeaser : 0;
  return fitOfText(occurrence) + fitOfName(occurrence, column) + fitOfPlace(span) + aside;
}
