import { interleaved } from '../../core/collections.ts';
import type { Query } from '../../core/query.ts';
import { shuffled } from '../../core/random.ts';
import { fieldsWithRole, otherSettingsOf, textBoxesOf } from '../controls/fields.ts';
import { drawWord } from '../proof/spot-checks.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

/** After a quiet sample, the chance that one more setting brings new data is under this, with this confidence. */
const CHANCE = 0.05;
const CONFIDENCE = 0.95;

/** The settings that must bring nothing new: if each had that chance, all would miss in only 1 case of 20. It is 59. */
export const QUIET_SAMPLES = Math.ceil(Math.log(1 - CONFIDENCE) / Math.log(1 - CHANCE));

/** Random settings that use each choice once before any twice. A combination shows nothing that its choices do not. */
function settingsOf(plan: Plan): Query[] {
  const selects = fieldsWithRole(plan, plan.fields, 'filter');
  const choices = selects.map((field) =>
    shuffled(plan.random, otherSettingsOf(field, plan.base)).map((setting): Query => ({ [field.name]: setting })),
  );
  const [box] = textBoxesOf(plan.fields);
  const words = new Set(Array.from({ length: box ? QUIET_SAMPLES : 0 }, () => drawWord(plan)));
  const texts = [...words].flatMap((word): Query[] => (box && word ? [{ [box.name]: word }] : []));
  return interleaved([...choices, texts]);
}

/** Asks for random settings, one page each, until enough of them have brought nothing new or one has brought something. */
export function* sampleUntilQuiet(plan: Plan): Task {
  const held = plan.ledger.held;
  let quiet = 0;
  for (const settings of settingsOf(plan).slice(0, 2 * QUIET_SAMPLES)) {
    const listing = yield* open(plan, { ...plan.base, ...settings });
    if (plan.ledger.held > held) {
      plan.root.views.push(listing);
      return;
    }
    // Errors and empty answers say nothing of how much is left.
    if (listing.kind === 'results' && ++quiet >= QUIET_SAMPLES) return;
  }
}
