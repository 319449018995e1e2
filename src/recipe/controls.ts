import { type Controls, learnedControlsSchema } from '../core/controls.ts';
import { type RecipePart, partOf } from './part.ts';

/** The user may say what any field does. The rest is for a run to measure. */
const givenControls = learnedControlsSchema.pick({ choices: true, ranges: true, prefixes: true }).partial();

/** What each control of the form does, and the site's cap. */
export const controlsSchema = partOf(learnedControlsSchema, givenControls);

const NOTHING_KNOWN: Controls = {
  choices: {},
  ranges: {},
  prefixes: {},
  cuts: [],
  sortsBeforeCutting: null,
  cap: null,
};

/** The controls as they hold, field by field: the user's, else those learned. Null if there are neither. */
export function controlsOf({ learned, user }: RecipePart<Controls>): Controls | null {
  if (!user) return learned;
  const known = learned ?? NOTHING_KNOWN;
  return {
    ...known,
    choices: { ...known.choices, ...user.choices },
    ranges: { ...known.ranges, ...user.ranges },
    prefixes: { ...known.prefixes, ...user.prefixes },
  };
}
