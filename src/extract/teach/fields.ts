import { best, evenSample, groupBy } from '../../core/collections.ts';
import { mean, shareOf } from '../../core/statistics.ts';
import { samplesOf } from '../apply/cut.ts';
import { marginOf, STRONG } from '../apply/vote.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { bearsName, classesFor, labelFor } from '../cues/names.ts';
import { KNOWN_LENGTH } from '../drift.ts';
import { routeOf } from '../spans/boxes.ts';
import { overlapTest } from '../spans/spans.ts';
import type { CueWeights, FieldRule, FieldNaming } from '../wrapper.ts';
import { type FieldPlan, type MarkedPage, samplesIn } from './marked.ts';
import { type CueEvidence, weigh } from './weigh.ts';

/** A field may be laid out in a few ways, such as a name with and without a link. More would be learning noise. */
const MAX_PLACES = 4;
const MAX_KNOWN = 24;
/** A field that this share of the records have is expected of all. */
const REQUIRED_SHARE = 0.9;
const MAX_OTHERS = 40;
/** A field may go by a second label, such as a plural. More than that are data. */
const MAX_LABELS = 2;

function labelsOf(samples: Sample[]): string[] {
  return [...new Set(samples.flatMap((sample) => labelFor(sample) ?? []))];
}

/** What the page calls a field's values, and what it calls the texts that could be taken for them. */
function learnNaming(firsts: Sample[], examples: Sample[], rivals: Sample[]): FieldNaming {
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

/** One place for all the examples, and further ones for those that it fails to tell from the rivals. */
function learnPlaces(evidence: CueEvidence): CueWeights[] {
  const places = [weigh(evidence)];
  const missed = (sample: Sample): boolean => places.every((place) => marginOf(place, sample) < STRONG + 0.1);
  for (
    let left = evidence.examples.filter(missed);
    left.length > 0 && places.length < MAX_PLACES;
    left = left.filter(missed)
  ) {
    const examples = best(groupBy(left, ({ span }) => routeOf(span.box)).values(), ({ length }) => length) ?? [];
    places.push(weigh({ ...evidence, examples }));
    left = left.filter((sample) => !examples.includes(sample));
  }
  return places;
}

/** What a field is learned against. */
export interface Context extends Pick<CueEvidence, 'isChance' | 'unconfirmed'> {
  /** Whether a sample that is no example may be the field all the same. */
  isOpen(sample: Sample): boolean;
  /** The page has one record, so its own words mark each field's place. */
  alone?: boolean;
}

export function learnField(plan: FieldPlan, pages: MarkedPage[], context: Context): FieldRule {
  const examples = samplesIn(pages, plan.name);
  const own = new Set(examples.map(({ span }) => span));
  const rivals: Sample[] = [];
  const misses: Sample[] = [];
  // An empty cell may mean that the record has no value, or that the user did not type it.
  for (const { view } of pages.filter(({ rows }) => rows.some((row) => row.has(plan.name)))) {
    const samples = samplesOf(view, plan.reading).filter(({ span }) => !own.has(span));
    const touchesExample = overlapTest([...own].filter((span) => span.view === view));
    const touchesOpen = overlapTest(samples.flatMap((sample) => (context.isOpen(sample) ? sample.span : [])));
    for (const sample of samples) {
      if (touchesExample(sample.span)) misses.push(sample);
      else if (!touchesOpen(sample.span)) rivals.push(sample);
    }
  }
  const rows = pages.flatMap((page) => page.rows);
  const repeats = plan.many ? rows.some((row) => (row.get(plan.name)?.length ?? 0) > 1) : true;
  const orderIsChance = !repeats || (plan.shared && examples.length === pages.length);
  const values = new Set(examples.map((sample) => valueOf(sample).slice(0, KNOWN_LENGTH).replaceAll('\n', ' ')));
  const evidence = { examples, rivals, misses, orderIsChance, ...context };
  return {
    name: plan.name,
    required: shareOf(rows, (row) => row.has(plan.name)) >= REQUIRED_SHARE,
    many: plan.many,
    shared: plan.shared,
    reading: plan.reading,
    naming: learnNaming(
      rows.flatMap((row) => row.get(plan.name)?.[0] ?? []),
      examples,
      rivals,
    ),
    places: learnPlaces(evidence),
    wordedPlaces: context.alone ? learnPlaces({ ...evidence, wordsOnly: true }) : undefined,
    variety: Math.round((10 * values.size) / (examples.length || 1)) / 10,
    known: evenSample([...values], MAX_KNOWN),
  };
}

/** The fields in the order that records show them. */
export function inPageOrder<Plan extends FieldPlan>(plans: Plan[], pages: MarkedPage[]): Plan[] {
  const rows = evenSample(
    pages.flatMap((page) => page.rows),
    200,
  );
  const lead = (one: Plan, other: Plan): number =>
    mean(
      rows.flatMap((row) => {
        const [first, second] = [row.get(one.name)?.[0], row.get(other.name)?.[0]];
        return first && second ? Math.sign(first.span.open - second.span.open || first.start - second.start) : [];
      }),
    );
  const ranks = new Map(plans.map((plan) => [plan, mean(plans.map((other) => lead(plan, other)))]));
  return plans.toSorted((one, other) => (ranks.get(one) ?? 0) - (ranks.get(other) ?? 0));
}
