import { shareOf } from '../../core/statistics.ts';
import type { Sample } from '../cues/kind.ts';
import { bearsName, classesFor, labelFor } from '../cues/names.ts';
import type { Naming } from '../wrapper.ts';
import { routeOf } from '../spans/boxes.ts';

const MAX_OTHERS = 40;
/** A field may go by a second label, such as a plural. More than that are data. */
const MAX_LABELS = 2;

function labelsOf(samples: Sample[]): string[] {
  return [...new Set(samples.flatMap((sample) => labelFor(sample) ?? []))];
}

/** What the page calls a field's values, and what it calls the texts that could be taken for them. */
export function learnNaming(firsts: Sample[], examples: Sample[], rivals: Sample[]): Naming {
  const seen = labelsOf(examples);
  const isLabelled =
    shareOf(firsts, (sample) => labelFor(sample) !== undefined) === 1 &&
    seen.length <= Math.max(1, Math.min(MAX_LABELS, firsts.length - 1));
  const labels = isLabelled ? seen : [];
  const routes = new Set(examples.map(({ span }) => routeOf(span.box)));
  const alike = rivals.filter(({ span }) => routes.has(routeOf(span.box)));
  const foreign = new Set(alike.flatMap(classesFor));
  const held = examples.map(classesFor);
  const classes = (held[0] ?? []).filter((name) => !foreign.has(name) && held.every((names) => names.includes(name)));
  const own = new Set([...seen, ...held.flat()]);
  const others = [...(isLabelled ? labelsOf(alike) : []), ...(classes.length > 0 ? foreign : [])];
  const unique = labels.length + classes.length > 0 && !rivals.some((rival) => bearsName({ labels, classes }, rival));
  return {
    labels: labels.sort(),
    classes,
    others: others
      .filter((name) => !own.has(name))
      .slice(0, MAX_OTHERS)
      .sort(),
    unique,
  };
}
