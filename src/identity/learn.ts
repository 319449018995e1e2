import { isDeepStrictEqual } from 'node:util';
import type { Row } from '../core/row.ts';
import { IDENTIFIER_NAMES } from '../core/words/identity.ts';
import { containing } from '../core/words/match.ts';
import { type Cause, isRank } from './explain.ts';
import { findFeaturedBox } from './featured.ts';
import { type EvidencePage, type Feature, featuresAcrossRows, uniqueness } from './features.ts';
import { learnHidden } from './hidden.ts';
import { findPairs, type Pair } from './pairs.ts';
import { type IdentityRule, type LearnedRule, STRICT_RULE, stableText } from './rule.ts';

/** A link or column this unique within a reading can file records. Those that share a value are still compared. */
const UNIQUE_ENOUGH = 0.9;
/** A key is filled in at least this share of rows. */
const FILLED_ENOUGH = 0.9;
/** A feature that parts look-alikes within a reading this often, against changing between readings, names records. */
const LOOK_ALIKE_SHARE = 0.2;
/** Without a link, a score or an echo must change in this share of pairs: a few look-alikes are no such evidence. */
const CHANGES_OFTEN = 0.25;

const INCIDENTAL: ReadonlySet<Cause | null> = new Set(['rank', 'score', 'echo', 'distance']);
const IDENTIFIER_NAME = containing(IDENTIFIER_NAMES);

const isMainLink = (feature: Feature): boolean => feature.column === 'url' && feature.part !== null;
const differsIn = (pair: Pair, feature: Feature): boolean => pair.differences.some((one) => one.feature === feature);

/** Whether two rows have the same main link, apart from what is known to change in links. */
function sharesLink(pair: Pair): boolean {
  return (
    pair.agreements.some(isMainLink) && pair.differences.every(({ feature, cause }) => cause || !isMainLink(feature))
  );
}

/** Whether two rows are evidently one record, so that what differs between them is volatile. */
function isEvident(pair: Pair): boolean {
  // One record's link and title, found again by other words: anything else on the row may change.
  if (pair.sameSlice && sharesLink(pair) && pair.agreements.some(({ part }) => part === null)) return true;
  const explained = pair.differences.every(({ cause, oneSided }) => cause !== null || oneSided);
  // Different slices may reuse a number, so one agreement is not enough between them, unless they are places that overlap.
  const overlap = pair.sameSlice || pair.differences.some(({ cause }) => cause === 'distance');
  return explained && (overlap || pair.agreements.length >= 2);
}

/** Whether two rows have the user's key, and are too alike for it to be one that the site has used twice. */
function sharesGivenKey(
  { places, sameOptions, sameReading, differences }: Pair,
  key: string[],
  pages: EvidencePage[],
): boolean {
  if (key.length === 0 || !sameOptions || sameReading) return false;
  const [one = {}, other = {}] = places.map(({ page, row }) => pages[page]?.rows[row]);
  const differing = new Set(differences.flatMap(({ feature, cause }) => (cause ? [] : feature.column)));
  const agreeing = Object.keys(one).filter((column) => one[column] && isDeepStrictEqual(one[column], other[column]));
  return key.every((column) => agreeing.includes(column)) && agreeing.length > differing.size;
}

function isVolatile(feature: Feature, evident: Pair[]): boolean {
  const changes = evident.filter((pair) => !pair.sameReading && differsIn(pair, feature));
  const lookAlikes = evident.filter((pair) => pair.sameReading && differsIn(pair, feature));
  const causes = changes.map((pair) => pair.differences.find((one) => one.feature === feature));
  if (causes.some((one) => one?.cause === 'context')) return true;
  // A value that is merely missing on one side needs no rule where a link vouches for the record.
  const telling = changes.filter(
    (pair, index) => !causes[index]?.oneSided || (causes[index].cause && !sharesLink(pair)),
  );
  if (telling.length === 0 || lookAlikes.length > LOOK_ALIKE_SHARE * telling.length) return false;
  return telling.some(sharesLink) || telling.length >= CHANGES_OFTEN * evident.length;
}

/** The causes of a feature's changes between sightings of one record. */
function causesOfChange(feature: Feature, evident: Pair[]): (Cause | null)[] {
  const changes = evident.flatMap((pair) => pair.differences.filter((one) => one.feature === feature && !one.oneSided));
  return changes.map(({ cause }) => cause);
}

/** Whether the changes in a column show that it describes the search. */
function isIncidental(feature: Feature, evident: Pair[]): boolean {
  // Within one reading they may be look-alikes, which show nothing of the kind.
  const causes = causesOfChange(
    feature,
    evident.filter(({ sameReading }) => !sameReading),
  );
  const often = causes.length > 0 && causes.length >= CHANGES_OFTEN * evident.length;
  return often && causes.every((cause) => INCIDENTAL.has(cause));
}

function isDrifting(feature: Feature, evident: Pair[]): boolean {
  const causes = causesOfChange(feature, evident);
  return causes.length > 0 && causes.every((cause) => cause === null);
}

function partsByColumn(features: Feature[]): IdentityRule['volatileParts'] {
  const inLinks = features.filter(({ part }) => part !== null);
  return [...new Set(inLinks.map(({ column }) => column))].map((column) => ({
    column,
    parts: inLinks.flatMap((feature) => (feature.column === column ? (feature.part ?? []) : [])),
  }));
}

/** How unique a column is within each reading, and how often it is filled. */
function measure(rule: IdentityRule, column: string, pages: EvidencePage[]): { unique: number; filled: number } {
  const readings = new Map<string, string[]>();
  let [filled, rows] = [0, 0];
  for (const page of pages) {
    const values = page.rows.map((row) => stableText(rule, column, row[column])).filter(Boolean);
    readings.set(page.reading, [...(readings.get(page.reading) ?? []), ...values]);
    filled += values.length;
    rows += page.rows.length;
  }
  const runs = [...readings.values()].filter((values) => values.length >= 2).map((values) => ({ values }));
  const onPages = pages.map(({ rows: shown }) => ({
    values: shown.map((row) => stableText(rule, column, row[column])).filter(Boolean),
  }));
  // Pages that overlap repeat records within a reading, so the single pages have a say too.
  const unique = (uniqueness(runs) + 3 * uniqueness(onPages.filter(({ values }) => values.length >= 2))) / 4;
  return { unique: runs.length > 0 ? unique : 1, filled: rows > 0 ? filled / rows : 0 };
}

/** The pages with each row once. An engine may list a record twice, as a match of its title and of its text. */
function withoutRepeats(rule: IdentityRule, pages: EvidencePage[]): EvidencePage[] {
  const seen = new Set<string>();
  const isFirst = (reading: string, row: Row): boolean => {
    const stable = Object.keys(row).filter((column) => !rule.volatile.includes(column));
    const key = JSON.stringify([reading, stable.map((column) => stableText(rule, column, row[column]))]);
    return seen.size < seen.add(key).size;
  };
  return pages.map((page) => ({ ...page, rows: page.rows.filter((row) => isFirst(page.reading, row)) }));
}

/** The column most fit to be the key: named like one, else the first of the most unique. */
export function chooseKey(rule: IdentityRule, features: Feature[], pages: EvidencePage[]): string | null {
  const fit = features
    .filter(({ column, part }) => part === null && !rule.volatile.includes(column))
    .map(({ column }) => ({ column, ...measure(rule, column, pages) }))
    .filter(({ unique, filled }) => unique >= UNIQUE_ENOUGH && filled >= FILLED_ENOUGH);
  const best = Math.max(...fit.map(({ unique }) => unique));
  const named = fit.find(({ column }) => IDENTIFIER_NAME.test(column));
  return (named ?? fit.find(({ unique }) => unique >= best - 0.01))?.column ?? null;
}

/** Learns from some of a site's pages what changes with the query, and what names a record. */
export function learnRule(pages: EvidencePage[], givenKey: string[] = []): LearnedRule {
  const features = featuresAcrossRows(pages);
  const evident = findPairs(features, pages).filter((pair) => isEvident(pair) || sharesGivenKey(pair, givenKey, pages));
  const ranks = features.filter((feature) => isRank(feature, pages));
  const featured = findFeaturedBox(pages);
  const volatile = features.filter(
    (feature) => ranks.includes(feature) || featured?.columns.includes(feature.column) || isVolatile(feature, evident),
  );
  const columns = volatile.filter(({ part }) => part === null);
  const rule: IdentityRule = {
    ...STRICT_RULE,
    volatile: columns.map(({ column }) => column),
    incidental: columns.filter((feature) => isIncidental(feature, evident)).map(({ column }) => column),
    drifting: columns.filter((feature) => isDrifting(feature, evident)).map(({ column }) => column),
    volatileParts: partsByColumn(volatile),
  };
  const link = measure(rule, 'url', withoutRepeats(rule, pages));
  const { hiddenId, numbersRows } = learnHidden(rule, pages);
  const { givenKey: _none, ...learned } = rule;
  return {
    ...learned,
    byLink: link.filled > 0 && link.unique >= UNIQUE_ENOUGH,
    key: chooseKey(rule, features, pages),
    hiddenId,
    featured: featured?.heading || null,
    numbersRows: numbersRows || ranks.some(({ part }) => part === null),
  };
}

/**
 * The parts of links that differ between two runs for a reason other than a change to the record: a token that lasts
 * a whole session never varies within one run.
 */
export function learnPassingParts(pagesOfBoth: EvidencePage[]): IdentityRule['volatileParts'] {
  const features = featuresAcrossRows(pagesOfBoth);
  const evident = findPairs(features, pagesOfBoth).filter(isEvident);
  return partsByColumn(features.filter((feature) => isVolatile(feature, evident) && !isDrifting(feature, evident)));
}
