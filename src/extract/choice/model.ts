import type { Features } from './subject.ts';

/**
 * A weighted sum of features, and a few more sums that count only where they are above zero. Those stand for what
 * matters only in company: a list of two has no regularity to show, and must convince by its surroundings.
 */
export interface Network {
  /** By feature: its weight in the plain sum, and then in each of the others. */
  inputs: Record<string, number[]>;
  /** How much each sum counts. The first is 1. */
  outputs: number[];
}

export interface Model {
  /** The candidate that scores highest is the page's main list. */
  ranking: Network;
  /** The score is the logarithm of the odds that the main list is one of records, and not the best of a page with none. */
  presence: Network;
}

/** The name of the input that is always 1. */
export const BIAS = 'bias';

export function scoreBy({ inputs, outputs }: Network, ...groups: Features[]): number {
  const sums = Float64Array.from(inputs[BIAS] ?? []);
  for (const features of groups) {
    for (const name in features) {
      const value = features[name];
      const weights = value && inputs[name];
      if (!weights) continue;
      for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] ?? 0) + value * (weights[at] ?? 0);
    }
  }
  return sums.reduce((score, sum, at) => score + (at === 0 || sum > 0 ? sum * (outputs[at] ?? 0) : 0), 0);
}

/** `presence` also weighs the candidate's score in the ranking, under this name. */
export const RANKING_SCORE = 'rankingScore';

/** What a list gains in presence when it is plainly the page's content. */
const DOMINANCE_BONUS = 2.5;
/** What it loses when it is plainly a menu. */
const MENU_PENALTY = 2.5;
/** The least presence of a list that is plain to see. Other pages may still show it to be furniture. */
const PLAIN_PRESENCE = 1.5;
/** The fewest records, on the features' scale, of a list that is plain to see, of a long table, and of an index of links. */
const FEWEST_RECORDS = { plain: Math.log1p(4), table: Math.log1p(8), index: Math.log1p(30) };
const TWO_LINES = Math.log1p(2);
/** A feature that is a share holds of nearly all records from here on. */
const NEARLY_ALL = 0.9;
/** And of most, which is enough for the marks of a register and for standing after the page's heading. */
const MOST = 0.8;
/** A header vouches for rows that are less alike. */
const LIKENESS_UNDER_HEADER = 0.7;
/** The share of a page's text that makes a list its main content, and all of its content. */
const SHARE_OF_PAGE = { main: 0.4, all: 0.75 };
/** With this many controls to a leaf, a list is a form. */
const CONTROLS_OF_A_FORM = 0.3;

/**
 * Whether many records, alike and of several lines or cells, are most of a page. The labelled pages teach that results
 * have links and prose, but a grid of bare values or a long index of numbered links is a list of results all the same.
 */
function dominates(features: Features): boolean {
  const {
    records = 0,
    linesPerRecord = 0,
    likeness = 0,
    shareOfText = 0,
    controlsPerLeaf = 0,
    pageSaysNothing = 0,
  } = features;
  const isLongTable = records >= FEWEST_RECORDS.table && linesPerRecord >= TWO_LINES && likeness >= NEARLY_ALL;
  const isIndex =
    records >= FEWEST_RECORDS.index &&
    Math.min(features.linksOfOneKind ?? 0, features.numberedLinks ?? 0, likeness) >= NEARLY_ALL;
  return (
    (isLongTable || isIndex) &&
    shareOfText >= SHARE_OF_PAGE.main &&
    controlsPerLeaf < CONTROLS_OF_A_FORM &&
    pageSaysNothing === 0
  );
}

/**
 * Whether a list needs none of the looks of results: it comes right after its own count, it is a grid under a
 * header, or it is all that its page or its heading's box shows and has more than a line to a record, which a menu or a list of complaints has not.
 */
function isPlainToSee(features: Features): boolean {
  const { records = 0, linesPerRecord = 0, likeness = 0, shareOfText = 0, controlsPerLeaf = 0 } = features;
  const isAlike = likeness >= (features.underHeader ? LIKENESS_UNDER_HEADER : NEARLY_ALL);
  if (features.oneRecord || features.pageSaysNothing || !isAlike || controlsPerLeaf >= CONTROLS_OF_A_FORM) return false;
  const isAside = Math.max(features.inMenu ?? 0, features.inFilter ?? 0, features.inFooter ?? 0) > 0.5;
  // Rows and runs of siblings may as well be the labels and values of a single record.
  const areItems = !features.tableRows && !features.siblingsPerRecord && linesPerRecord >= TWO_LINES;
  const share = Math.max(
    shareOfText,
    features.withProse || features.headingsSinceMain ? 0 : (features.sharesBoxWithHeading ?? 0),
  );
  const isAll = areItems && records >= FEWEST_RECORDS.plain && share >= SHARE_OF_PAGE.all;
  const isHeaded =
    features.underLooseHeader === 1 || (features.underHeader === 1 && (features.afterMainHeading ?? 0) > MOST);
  const isGrid = isHeaded && records >= FEWEST_RECORDS.plain && share >= SHARE_OF_PAGE.main;
  return !isAside && (features.followsItsCount === 1 || isAll || isGrid);
}

/** Whether records are plainly a register's: each has a number and a link of its own, and is a file, dated or under a header. */
function isRegister(features: Features): boolean {
  const { withReference = 0, distinctTitles = 0, withDocument = 0, inMenu = 0, inFooter = 0, inAside = 0 } = features;
  const { numberedTitles = 0, linksOfOneKind = 0, withDate = 0, underDates = 0 } = features;
  if (features.fewRecords || features.pageSaysNothing || Math.max(inMenu, inFooter, inAside) > 0.5) return false;
  const isDated = Math.min(
    Math.max(numberedTitles, linksOfOneKind),
    features.numberedLinks ?? 0,
    underDates > 1 ? 1 : Math.min(withDate, numberedTitles),
  );
  return Math.min(withReference, distinctTitles, features.underHeader ? 1 : Math.max(withDocument, isDated)) >= MOST;
}

/** Whether a list is only links of a few words, and comes before the page's own heading. */
function isMenu({ menuEntries = 0, beforeMainHeading = 0 }: Features): boolean {
  return Math.min(menuEntries, beforeMainHeading) >= NEARLY_ALL;
}

/** The logarithm of the odds that a candidate, if it is its page's main list, holds results. */
export function presenceOf(
  { ranking, presence }: Model,
  features: Features,
  rankingScore = scoreBy(ranking, features),
): number {
  const score = scoreBy(presence, features, { [RANKING_SCORE]: rankingScore });
  const odds = score + (dominates(features) ? DOMINANCE_BONUS : 0) - (isMenu(features) ? MENU_PENALTY : 0);
  return isPlainToSee(features) || isRegister(features) ? Math.max(odds, PLAIN_PRESENCE) : odds;
}
