import { countsOf, remember } from '../../core/collections.ts';
import { valueOf } from '../cues/kind.ts';
import type { FieldRule } from '../model.ts';
import type { Sheet } from '../sheet/types.ts';
import { MIN_PROFILED, resemblance } from './profile.ts';
import type { Match } from './vote.ts';

/** A value is looked into if its margin and its resemblance to the known values are both below these. */
const SURE = 0.9;
const ODD = 0.7;

const copies = new WeakMap<Sheet, Map<string, number>>();

function countCopies({ spots }: Sheet): Map<string, number> {
  return countsOf(spots.map(({ text }) => text));
}

/**
 * The values that are a word of the template, such as a badge, standing where a record lacks the field. They are
 * unlike the known values, and the page has them more often than the field does.
 */
export function fillersAmong({ known }: FieldRule, matches: Match[], sure = SURE): Match[] {
  if (known.length < MIN_PROFILED) return [];
  const doubtful = matches.filter(({ margin, spot }) => margin < sure && !spot.attribute);
  const uses = countsOf(doubtful.length > 0 ? matches.map(({ spot }) => spot.text) : []);
  return doubtful.filter((match) => {
    const { sheet, text } = match.spot;
    const elsewhere = (remember(copies, sheet, countCopies).get(text) ?? 0) - (uses.get(text) ?? 0);
    return elsewhere >= MIN_PROFILED && resemblance(valueOf(match), known) < ODD;
  });
}
