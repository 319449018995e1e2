import { best } from '../../core/collections.ts';
import { mean, median, shareOf } from '../../core/statistics.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { linkKind, RANK } from '../lists/marks.ts';
import { type LeafRange, textLength } from '../outline/part.ts';
import { type PageSetting, tally } from './setting.ts';
import { type Features, SAMPLE, type MeasuredCandidate } from './subject.ts';

/** A record's longest link, which is mostly its title. */
interface Title {
  href: string;
  length: number;
  /** The share of the record's text that comes before it. */
  place: number;
  /** How many more links of its kind the record has. A record with any is likely to be several. */
  twins: number;
  hasQueryWord: boolean;
}

/** A rank may follow a picture or a box, so this many leaves are looked at. */
const OPENING_LEAVES = 3;

function titleOf(setting: PageSetting, span: LeafRange): Title | null {
  const { outline, codes } = setting;
  const links: { element: Element; at: number; to: number; length: number }[] = [];
  for (let at = span.from; at < span.to; at++) {
    const leaf = outline.leaves[at];
    if (!leaf?.link || !leaf.text) continue;
    const last = links[links.length - 1];
    if (last?.element === leaf.link) Object.assign(last, { to: at + 1, length: last.length + leaf.text.length });
    else links.push({ element: leaf.link, at, to: at + 1, length: leaf.text.length });
  }
  const title = best(links, ({ length }) => length);
  if (!title) return null;
  return {
    href: attribute(title.element, 'href') ?? '#',
    length: title.length,
    place: textLength(outline, { from: span.from, to: title.at }) / textLength(outline, span),
    twins: links.filter(({ at }) => codes.slots[at] === codes.slots[title.at]).length - 1,
    hasQueryWord: tally(setting, 'queryHits', { from: title.at, to: title.to }) > 0,
  };
}

/** The features of a candidate's titles and rank numbers. */
export function titles({ setting, spans }: MeasuredCandidate): Features {
  const sample = spans.slice(0, SAMPLE);
  const found = sample.map((span) => titleOf(setting, span)).filter((title) => title !== null);
  const ranks = sample.map(({ from, to }) => {
    const opening = setting.outline.leaves.slice(from, Math.min(to, from + OPENING_LEAVES)).find((leaf) => leaf.text);
    return Number(RANK.exec(opening?.text ?? '')?.[1]);
  });
  const kinds = found.map(({ href }) => linkKind(href));
  return {
    titleLength: Math.log1p(median(found.map(({ length }) => length))),
    titlePlace: mean(found.map(({ place }) => place)),
    titleTwins: Math.log1p(mean(found.map(({ twins }) => twins))),
    titlesWithQueryWord: shareOf(found, ({ hasQueryWord }) => hasQueryWord),
    distinctTitles: new Set(found.map(({ href }) => href)).size / sample.length,
    linksOfOneKind: shareOf(kinds, (kind) => kind.length > 1 && kind === kinds[kinds.length >> 1]),
    numberedLinks: shareOf(found, ({ href }) => /\d{3}/.test(href)),
    linksWithinPage: shareOf(found, ({ href }) => /^(?:#|javascript:)/.test(href)),
    ranked: shareOf(ranks.slice(1), (rank, index) => rank === (ranks[index] ?? 0) + 1),
  };
}
