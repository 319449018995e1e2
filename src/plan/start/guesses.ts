import { byFrequency, interleaved } from '../../core/collections.ts';
import type { Field, Query } from '../../core/query.ts';
import { shuffled } from '../../core/random.ts';
import { clamp } from '../../core/statistics.ts';
import { type Axis, between, createAxis, hasBothEnds, takesOneValue } from '../controls/axis.ts';
import { comparisonsOf } from '../controls/comparisons.ts';
import { otherSettingsOf, textBoxesOf, wordBoxesOf } from '../controls/fields.ts';
import type { RangeFields } from '../controls/ranges.ts';
import { countsDays, domainOf, positionOfYear, scalesOf, settingAt } from '../controls/scales.ts';
import { ABSENT_WORD, firstKeywordsOf } from '../keywords/terms.ts';
import type { Plan } from '../state.ts';

/** Ways to ask for everything: the usual wildcards, one long enough for a minimum length, and a bare negation. */
const WILDCARDS = ['*', '%', '%%%', '*:*', `NOT ${ABSENT_WORD}`, `-${ABSENT_WORD}`];
/** Starts that many names, words and codes have. Some boxes match only whole values unless a wildcard follows. */
const COMMON_STARTS = 'mar s con 1 m s* s% 10 101 ba b mar* mar% st c k j a l b* b%'.split(' ');
const COMMON_NUMBERS = ['1', '20', '100', '1000'];
/** Years to look in, where the page names none. The plan has no clock. */
const LIKELY_YEARS = [2025, 2020, 2012];
/** The widths of the ranges that are guessed, in days or in units. */
const GUESSED_WIDTHS = [25, 2, 300];
const MOST_BOXES = 3;
const MOST_FORMATS = 4;

/** Settings that may match every record: a comparison with the lowest value, or a wildcard. */
export function wildcardGuesses(fields: Field[]): Query[] {
  const comparisons = comparisonsOf(fields).flatMap((range) => {
    const [[box], [scale], { settings }] = [range.from, scalesOf(range), range];
    if (!box || !scale || range.to.length > 0 || wordBoxesOf([box]).length > 0) return [];
    const lowest = scale.kind === 'number' ? [-1, 0] : [domainOf(scale, [box])[0]];
    return lowest.map((position) => ({ ...settings, [box.name]: settingAt(scale, box, position) }));
  });
  const boxes = wordBoxesOf(fields).slice(0, MOST_BOXES);
  const wildcards = boxes.flatMap((box, index) =>
    WILDCARDS.slice(0, index === 0 ? undefined : 2).map((text) => ({ [box.name]: text })),
  );
  return [...comparisons.slice(0, MOST_BOXES), ...wildcards];
}

/** Words of the page and common ones, mixed with the starts of names, for each box in turn. */
export function textGuesses(plan: Plan): Query[] {
  const texts = interleaved([firstKeywordsOf(plan.outline.text), COMMON_STARTS]);
  const boxes = textBoxesOf(plan.fields).slice(0, MOST_BOXES);
  const textFor = (box: Field, index: number) => (wordBoxesOf([box]).length > 0 ? texts : COMMON_NUMBERS)[index] ?? [];
  return texts.flatMap((_, index) =>
    boxes.flatMap((box) => [textFor(box, index)].flat().map((text) => ({ [box.name]: text }))),
  );
}

export function choiceGuesses(plan: Plan, field: Field, count: number): Query[] {
  const settings = shuffled(plan.random, otherSettingsOf(field, plan.base));
  return settings.slice(0, count).map((setting) => ({ [field.name]: setting }));
}

export function guessedAxesOf(plan: Plan, range: RangeFields): Axis[] {
  const known = plan.controls.axes.get(range.id);
  if (known !== undefined) return known ? [known] : [];
  if (!hasBothEnds(range) && !takesOneValue(range)) return [];
  return scalesOf(range).map((scale) => createAxis(range, scale, plan.bounds.get(range.id)));
}

/** Narrow ranges at likely places, in each of the likeliest formats, or else in each of the others. */
export function windowGuesses(plan: Plan, range: RangeFields, formats: 'likely' | 'rare' = 'likely'): Query[] {
  const named = byFrequency(plan.outline.text.match(/\b(?:19|20)\d\d\b/g) ?? []).slice(0, 1);
  const years = [...named.map(Number), ...LIKELY_YEARS];
  const windowsOf = (axis: Axis): Query[] => {
    const isYears = [...axis.from].some((field) => field.hint === 'year');
    const isPlain = !countsDays(axis.scale) && !isYears;
    const starts = isPlain ? [10, 100, 1000] : years.map((year) => positionOfYear(axis.scale, year, 3, 14) ?? 0);
    const widths = takesOneValue(axis) || (!countsDays(axis.scale) && !isPlain) ? [0] : GUESSED_WIDTHS;
    return widths.flatMap((width) =>
      starts.map((start) => {
        const low = clamp(start, ...axis.domain);
        return between(axis, low, Math.min(low + width, axis.domain[1]));
      }),
    );
  };
  const axes = guessedAxesOf(plan, range);
  if (formats === 'rare') return axes.slice(MOST_FORMATS).flatMap((axis) => windowsOf(axis).slice(0, 2));
  return interleaved(axes.slice(0, MOST_FORMATS).map(windowsOf));
}
