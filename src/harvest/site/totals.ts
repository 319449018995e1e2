import { remember } from '../../core/collections.ts';
import { figure } from '../../core/describe.ts';
import { queryKey } from '../../core/query.ts';
import { readStatement } from '../../results/index.ts';
import { fingerprintOf } from '../../results/list-end.ts';
import { numbersAround } from '../../results/statement/counter.ts';
import { type Learner, noteDecision, noteSite } from './knowledge.ts';
import { type ResultPage, readDocument } from './read.ts';

/** A site whose first lists show no total has none. */
const MOST_LISTS = 40;

/** A count that rises this often in a row within one list counts requests. A rise beside the same rows counts twice. */
const RISES = 4;
/** Two counts that differ by less than this share are one that has crept on. */
const CREEP = 0.02;

/** Gives the function that tells, from one page after another, that their count does not move with their rows. */
function createCountTest(): (result: ResultPage, count: number) => boolean {
  let last = { key: '', print: '', count: 0 };
  let [rises, longest] = [0, 0];
  return ({ answer: { sightings, next, cap }, context }, count) => {
    const [before, key, print] = [last, queryKey(context.query), fingerprintOf(sightings)];
    last = { key, print, count };
    longest = Math.max(longest, sightings.length);
    rises = key === before.key && count > before.count ? rises + 1 + Number(print === before.print) : 0;
    const isShortList = context.page === 1 && !next && !cap && sightings.length < Math.min(longest, count / 2);
    const stays = key !== before.key && print !== before.print && Math.abs(count - before.count) <= count * CREEP;
    return rises >= RISES || (isShortList && stays);
  };
}

/** A list as far as it has been read in order, with the numbers that have stayed the same on its pages. */
interface Tally {
  pages: number;
  rows: number;
  numbers: Map<string, number>;
}

/**
 * Gives the function that learns a total in any wording from the pages of lists: it is the number that equals the rows
 * of a list of several pages, or of two lists, and that is seen to count more than one page shows. It also gives up a
 * count that vague wording made the total, once that does not move with the rows.
 */
export function createTotalLearner(known: Learner): <Result extends ResultPage>(result: Result) => Result {
  const tallies = new Map<string, Tally>();
  /** By place: the lengths of the lists that it counted, and whether it has exceeded a page or missed a list. */
  const places = new Map<string, { lengths: Set<number>; exceeds: boolean; fails: boolean }>();

  const isOtherCount = createCountTest();

  return (result) => {
    const { answer, context, page, rows } = result;
    if (answer.kind !== 'results' || answer.detail || known.site.counter !== null) return result;
    const isInDoubt =
      answer.total?.precision === 'exact' &&
      !known.site.countsOther &&
      isOtherCount(result, answer.total.count) &&
      !readStatement(page, rows.sightings, { countsOther: true }).total;
    if (isInDoubt) {
      const { total: _total, ...decisions } = known.site.decisions;
      noteSite(known, { countsOther: true, decisions });
      known.revision++;
      return { ...result, ...readDocument(result, known, context) };
    }
    if (answer.total?.precision === 'exact' && !known.site.decisions.total) {
      const taken = `the count beside the list, such as ${figure(answer.total.count)}`;
      noteDecision(known, 'total', { taken, evidence: 'Its wording says that it counts the matches.', rivals: [] });
    }
    if (known.site.decisions.total || tallies.size > MOST_LISTS) return result;
    const key = queryKey(context.query);
    const before = context.page === 1 ? undefined : tallies.get(key);
    if ((before?.pages ?? 0) !== context.page - 1) return result;
    const lasting = [...numbersAround(page, rows.sightings)].filter(
      ([place, { count, precision }]) => precision === 'exact' && (!before || before.numbers.get(place) === count),
    );
    const numbers = new Map(lasting.map(([place, { count }]) => [place, count]));
    const tally = { pages: context.page, rows: (before?.rows ?? 0) + answer.sightings.length, numbers };
    tallies.set(key, tally);
    for (const [place, count] of numbers) {
      const seen = remember(places, place, () => ({ lengths: new Set<number>(), exceeds: false, fails: false }));
      seen.exceeds ||= count > answer.sightings.length;
      seen.fails ||= count < tally.rows;
      const isMet = !answer.next && count === tally.rows;
      if (isMet) seen.lengths.add(count);
      if (seen.fails || !seen.exceeds || !((isMet && tally.pages > 1) || seen.lengths.size > 1)) continue;
      const evidence = `It equalled the rows of lists that were read to their end: ${[...seen.lengths].map(figure).join(', ')}.`;
      noteDecision(known, 'total', {
        taken: `the number beside the list, such as ${figure(count)}`,
        evidence,
        rivals: [],
      });
      noteSite(known, { counter: place });
      return { ...result, ...readDocument(result, known, context) };
    }
    return result;
  };
}
