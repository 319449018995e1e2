import { countsOf } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import type { PageView } from '../../html/view.ts';
import { valueOf } from '../cues/kind.ts';
import { spansOf } from '../spans/spans.ts';
import type { FieldRule } from '../wrapper.ts';
import { MIN_PROFILED, resemblance } from '../drift.ts';
import type { Match } from './vote.ts';

/** A value is looked into if its margin and its resemblance to the known values are both below these. */
const SURE = 0.9;
const ODD = 0.7;

const copiesIn = memoize((view: PageView) => countsOf(spansOf(view).map(({ text }) => text)));

/**
 * The values that are a word of the template, such as a badge, standing where a record lacks the field. They are
 * unlike the known values, and the page has them more often than the field does.
 */
export function fillersAmong({ known }: FieldRule, matches: Match[], sure = SURE): Match[] {
  if (known.length < MIN_PROFILED) return [];
  const doubtful = matches.filter(({ margin, span }) => margin < sure && !span.attribute);
  const uses = countsOf(doubtful.length > 0 ? matches.map(({ span }) => span.text) : []);
  return doubtful.filter((match) => {
    const { view, text } = match.span;
    if (resemblance(valueOf(match), known) >= ODD) return false;
    return (copiesIn(view).get(text) ?? 0) - (uses.get(text) ?? 0) >= MIN_PROFILED;
  });
}
