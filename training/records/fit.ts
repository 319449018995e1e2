import { best, groupBy } from '../../src/core/collections.ts';
import { greatest } from '../../src/core/statistics.ts';
import { type Model, RANKING_SCORE, scoreBy } from '../../src/extract/choice/model.ts';
import type { Example } from './examples.ts';
import { type Choice, fitNetwork } from './network.ts';

const SETTINGS = {
  rankingDecay: 0.03,
  presenceDecay: 0.3,
  /** A candidate counts as right by this power of its F1, so one record missed in ten costs it a quarter. */
  sharpness: 5,
  /** How much more a real page with no list counts than one with a list, since the corpus has so few. */
  realAbsence: 4,
};

/** How much a page counts, by origin. */
const ORIGIN_WEIGHTS = { whole: 1, shortened: 0.25, emptied: 0.25, generated: 0.25, register: 0.25, borrowed: 1 };

/** Each example with its weight. A site with many pages counts for more than one with a single page, but not in full. */
function weighted(examples: Example[]): [Example, number][] {
  const groups = groupBy(examples, ({ site, origin, hasList }) => `${site} ${origin} ${hasList}`);
  return [...groups.values()].flatMap((pages) =>
    pages.map((page): [Example, number] => [page, ORIGIN_WEIGHTS[page.origin] / Math.sqrt(pages.length)]),
  );
}

/** Trains the ranking on the pages that have a list, and then the presence on the best candidate of every page. */
export function fit(examples: Example[]): Model {
  const listed = weighted(examples.filter(({ grades }) => greatest(grades) > 0.5));
  const ranking = fitNetwork(
    listed.map(([{ features, grades }, weight]) => ({
      options: features,
      merits: grades.map((grade) => (grade / greatest(grades)) ** SETTINGS.sharpness),
      weight,
    })),
    SETTINGS.rankingDecay,
  );
  const verdicts = weighted(examples).flatMap(([{ features, grades, hasList, origin }, weight]): Choice[] => {
    const chosen = best(features, (inputs) => scoreBy(ranking, inputs));
    if (!chosen || (hasList && (grades[features.indexOf(chosen)] ?? 0) < 0.5)) return [];
    const rarity = !hasList && origin === 'whole' ? SETTINGS.realAbsence : 1;
    return [
      {
        options: [{ ...chosen, [RANKING_SCORE]: scoreBy(ranking, chosen) }, null],
        merits: hasList ? [1, 0] : [0, 1],
        weight: weight * rarity,
      },
    ];
  });
  return { ranking, presence: fitNetwork(verdicts, SETTINGS.presenceDecay) };
}
