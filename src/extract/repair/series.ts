import { best } from '../../core/collections.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import type { PageView } from '../../html/view.ts';
import { valueOf } from '../cues/kind.ts';
import type { FieldRule } from '../wrapper.ts';
import { reachOf } from '../apply/assemble.ts';
import { chooseAlone } from '../apply/find.ts';
import { STRONG, strongest } from '../apply/vote.ts';
import { inReadingOrder, isLine, overlapTest } from '../spans/spans.ts';
import { type RepairCandidate, spansAsCandidates } from './candidates.ts';
import { allSeries, keyOfSeries } from './kin.ts';
import { answersOf, statedFor } from './naming.ts';
import { agreement, type Reference, referenceOf, support, wordingAt } from './overlap.ts';

/** What each kind of evidence is worth to a series. */
const WORTH = {
  agreement: 4,
  vote: 0.6,
  looks: 0.3,
  named: 0.25,
  size: 0.1,
  wholeElements: 0.1,
  hidden: -0.15,
  severalLines: -0.25,
};
/** A series gets all that size is worth from this many doublings on. */
const FULL_SIZE = 4;
/** A text is borne out by a reference from this much support on, and a series from this much agreement. */
const SUPPORTED = 0.6;
const AGREED = 0.8;
const IDENTICAL = 0.98;
/** A shorter reference, such as a town or a name, may agree with another record by chance. */
const MIN_REFERENCE_PAIRS = 8;
/** Where the surviving traits alone give margins like this, the design has changed little. */
const CONVINCED = 0.6;
/** Without a reference, a series must look like the known values, and lead all others. */
const MIN_LOOKS = 0.6;
const MIN_LEAD = 0.1;
/** Up to this many values may each have a place of their own, like the parts of an address. More are built alike. */
const MAX_PARTS = 4;

type Series = RepairCandidate[];

function meritOf(series: Series, field: FieldRule): number {
  const wasOneLine = !answersOf(field, 'is').includes('several lines');
  return (
    mean(series.map(({ vote, looks, named }) => WORTH.vote * vote + WORTH.looks * looks + WORTH.named * named)) +
    WORTH.size * Math.min(1, Math.log2(series.length) / FULL_SIZE) +
    WORTH.wholeElements * shareOf(series, ({ span }) => span.outer !== null) +
    WORTH.hidden * shareOf(series, ({ span }) => span.box.hidden) +
    WORTH.severalLines * shareOf(series, ({ span }) => wasOneLine && span.text.includes('\n'))
  );
}

/** The series that says what one of the references says. */
function byReference(
  field: FieldRule,
  candidates: RepairCandidate[],
  references: Reference[],
  voted: Series,
): Series | undefined {
  const supports = (candidate: RepairCandidate): boolean =>
    references.some((reference) => support(wordingAt(candidate), reference) >= SUPPORTED);
  const supported = new Set(candidates.filter(supports));
  if (supported.size === 0) return undefined;
  const agreeing = [voted, ...allSeries(candidates, (candidate) => supported.has(candidate))]
    .filter((series) => shareOf(series, (member) => supported.has(member)) >= 0.5)
    .map((series) => ({
      series,
      agrees: Math.max(...references.map((each) => agreement(series.map(wordingAt), each))),
    }))
    .filter(({ agrees }) => agrees >= AGREED);
  return best(agreeing, ({ series, agrees }) => WORTH.agreement * agrees + meritOf(series, field))?.series;
}

function holds(whole: Series, part: Series): boolean {
  return part.every((member) => whole.includes(member));
}

/** The series on which the surviving traits and the page's own structure agree. `inParts`: the examples had few values. */
function byStructure(field: FieldRule, candidates: RepairCandidate[], voted: Series, inParts: boolean): Series {
  const merits = new Map(allSeries(candidates, () => false).map((series) => [series, meritOf(series, field)]));
  const [built, merit] = best(merits, ([, each]) => each) ?? [[], 0];
  // Just as many parts as the examples had bear each other out.
  const convinced =
    mean(voted.map(({ margin }) => margin)) >= (inParts && voted.length === field.fewest ? STRONG : CONVINCED);
  const added = built.filter((member) => !voted.includes(member));
  const isOneLine = new Set(built.map(({ span }) => span.view.chunks[span.firstChunk]?.line)).size === 1;
  const extendsVote = holds(built, voted) && (isOneLine || mean(added.map(({ margin }) => margin)) > 0);
  if (convinced && keyOfSeries(voted) === keyOfSeries(built) && (inParts || voted.length > 1)) return voted;
  if (convinced && inParts && voted.length <= MAX_PARTS && !extendsVote) return voted;

  const touches = overlapTest(built.map(({ span }) => span));
  const rivals = [...merits].filter(([other]) => !other.some(({ span }) => touches(span)));
  const isSound =
    new Set(built.map(({ span }) => (span.outer ?? span.box).parent)).size === 1 &&
    rivals.every(([, rivalMerit]) => rivalMerit <= merit - MIN_LEAD) &&
    (convinced ? holds(built, voted) : built.every(({ named }) => named === 1)) &&
    (inParts || built.length > 1) &&
    mean(built.map(({ looks }) => looks)) >= MIN_LOOKS;
  return isSound ? built : [];
}

/** Adds the lines among a series that were values in the examples, such as sub-headings, which are built otherwise. */
function withKnownLines(series: Series, candidates: RepairCandidate[], { known }: FieldRule): Series {
  const { open, close } = reachOf(series);
  const touches = overlapTest(series.map(({ span }) => span));
  const among = candidates.filter(
    ({ span }) => open < span.open && span.open < close && isLine(span) && !touches(span),
  );
  const added = among.filter((line) => known.includes(valueOf(line)));
  return [...series, ...added].sort((one, other) => inReadingOrder(one.span, other.span));
}

/** Looks for the values of a many-valued field on a changed page. `remembered` are its values in earlier records. */
export function findSeries(field: FieldRule, view: PageView, remembered: string[][]): Series {
  const candidates = spansAsCandidates(field, view);
  const inParts = remembered.every(({ length }) => length <= MAX_PARTS);
  // A few values stand by their label. In a long series, the words say only where it starts.
  for (const candidate of candidates) {
    if (inParts && candidate.worded >= STRONG) candidate.margin = Math.max(candidate.margin, candidate.worded);
  }
  const voted = chooseAlone(field, strongest(candidates));
  const earlier = remembered.map(referenceOf).filter(({ pairs }) => pairs.size >= MIN_REFERENCE_PAIRS);
  const stated = statedFor(field, view).map(referenceOf);
  const agreed = byReference(field, candidates, earlier, voted) ?? byReference(field, candidates, stated, voted);
  if (!agreed) {
    const built = byStructure(field, candidates, voted, inParts);
    // On a changed page, a part that every example had is more likely lost than absent.
    if (!inParts) return built;
    const fewest = field.fewest ?? 1;
    if (built.length < fewest) return [];
    // A page that names its author in three places has one author.
    const distinct = [...new Map(built.map((member) => [valueOf(member), member])).values()];
    return distinct.length < fewest ? built : distinct;
  }
  const series = withKnownLines(agreed, candidates, field);
  // Where the examples mixed kinds of text, such as steps and headings, only they can say which belong.
  const isMixed = field.places.length > 1 && !inParts;
  return !isMixed || earlier.some((reference) => agreement(series.map(wordingAt), reference) >= IDENTICAL)
    ? series
    : [];
}
