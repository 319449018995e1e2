import { sum } from '../../core/statistics.ts';
import { documentTitle } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { type Candidate, possibleLists } from '../lists/candidates.ts';
import type { Mark } from '../lists/marks.ts';
import { inPhase } from '../lists/phase.ts';
import { outlineOf } from '../outline/outline.ts';
import { rangeOf, type Siblings } from '../outline/part.ts';
import { queryWords } from '../terms.ts';
import { type Background, backgroundShare } from './background.ts';
import { featuresOf } from './features.ts';
import { presenceOf, scoreBy } from './model.ts';
import { settingOfPage } from './setting.ts';
import type { Features } from './subject.ts';
import { MODEL } from './weights.ts';

/** A list with the model's opinion of it. */
export interface Ranked {
  records: Siblings[];
  marks: Mark[];
  /** The chance that it is the page's main list. */
  share: number;
  /** The chance that, if so, it holds results. */
  presence: number;
}

/** A list at or above this presence is taken as a page's results. */
export const LIKELY = 0.5;
/** At or above this one, it is so whatever other pages suggest. */
export const SURE = 0.9;

/** What a list loses, in both sums, when all its text is also on pages known to hold no results. */
const BACKGROUND_PENALTY = 8;
/** What a list gains when such pages are known and none of its text is on them: it is no menu or footer. */
const NOVELTY_BONUS = 1.5;

/** Lists that score this much below the best have no chance worth working out. */
const HOPELESS = 7;

/** Two readings whose scores are this close are a tie. */
const TIE = 0.7;

/** Whether each record of one list holds a record of another, with something in front of it such as its picture. */
function leadsInto(wider: Siblings[], records: Siblings[]): boolean {
  const holds = (record: Siblings, at: number): boolean => {
    const [inner, outer] = [rangeOf(record), rangeOf(wider[at] ?? record)];
    return outer.from < inner.from && outer.to >= inner.to;
  };
  return wider.length === records.length && records.length > 2 && records.every(holds);
}

/** A page's lists, best first. */
export function rankLists(page: Page, terms: string[], background: Background): Ranked[] {
  const outline = outlineOf(page);
  const scored = measureCandidates(page, terms).map(({ candidate, features }) => {
    const known = background.size > 0 ? backgroundShare(outline, candidate.records, background) : null;
    // Labels and buttons are background in a true list too, so a small share costs next to nothing.
    const adjustment = known === null ? 0 : NOVELTY_BONUS - (NOVELTY_BONUS + BACKGROUND_PENALTY) * known ** 2;
    return { candidate, features, adjustment, score: scoreBy(MODEL.ranking, features) + adjustment };
  });
  scored.sort((left, right) => right.score - left.score);
  const [first, second] = scored;
  // In a tie, the reading that loses nothing wins.
  if (
    first &&
    second &&
    first.score - second.score < TIE &&
    leadsInto(second.candidate.records, first.candidate.records)
  ) {
    [first.score, second.score] = [second.score, first.score];
    scored.splice(0, 2, second, first);
  }
  const top = scored[0]?.score ?? 0;
  const allOdds = sum(scored.map(({ score }) => Math.exp(score - top)));
  return scored.map(({ candidate, features, adjustment, score }) => {
    if (score < top - HOPELESS) return { records: candidate.records, marks: candidate.marks, share: 0, presence: 0 };
    const { records, marks } = inPhase(outline, candidate);
    const logOdds = presenceOf(MODEL, features, score - adjustment) + adjustment;
    return { records, marks, share: Math.exp(score - top) / allOdds, presence: 1 / (1 + Math.exp(-logOdds)) };
  });
}

export interface Measured {
  candidate: Candidate;
  features: Features;
}

/** A page's candidates with their features. */
export function measureCandidates(page: Page, terms: string[]): Measured[] {
  const outline = outlineOf(page);
  const setting = settingOfPage(outline, queryWords(page, terms), documentTitle(page).toLowerCase());
  const candidates = possibleLists(outline, setting.codes);
  const features = featuresOf(setting, candidates);
  return candidates.map((candidate, index) => ({ candidate, features: features[index] ?? {} }));
}
