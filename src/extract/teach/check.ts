import { best, evenSample, groupBy } from '../../core/collections.ts';
import { counted } from '../../core/describe.ts';
import { InputError } from '../../core/errors.ts';
import { shareOf } from '../../core/statistics.ts';
import { type Box, marksOf, type PageView } from '../../html/view.ts';
import { findByCues } from '../apply/find.ts';
import { type Sample, valueOf } from '../cues/kind.ts';
import { commonBox } from '../spans/boxes.ts';
import { listed, quoted } from '../wording.ts';
import type { CueLayout } from '../wrapper.ts';
import { likeness } from './locate.ts';
import { type Marking, type NamedExample, occurrencesOn } from './mark.ts';
import { type FieldPlan, type MarkedRow, ownSamples } from './marked.ts';

/** Two values have changed places if each is this much more like the other's column than like its own. */
const SWAPPED = 0.15;
const MAX_COMPARED = 50;
/** Up to this many examples were typed, and one slip among them spoils the rules. */
const MAX_TYPED = 10;
const MAX_REPORTED = 5;
/** A rival this near to a typical example's score may win on another page. */
const CLOSE_RIVAL = 0.15;
/** Rules that fail this share of their own examples are not worth saving. */
const MAX_FAILED = 0.5;

function areSwapped(row: MarkedRow, model: MarkedRow, [one, other]: [string, string]): boolean {
  const gain = (from: string, to: string): number => {
    const [value, own, foreign] = [row.get(from)?.[0], model.get(from)?.[0], model.get(to)?.[0]];
    return value && own && foreign ? likeness(value, foreign) - likeness(value, own) : 0;
  };
  return gain(one, other) > SWAPPED && gain(other, one) > SWAPPED;
}

/** The smallest block around a row's own values. */
function blockOf(row: MarkedRow, plans: FieldPlan[]): Box | undefined {
  const [first, ...rest] = ownSamples(row, plans).map(({ span }) => span.box);
  return first && rest.reduce(commonBox, first).block;
}

function markupOf({ open, close }: Box, view: PageView): string {
  return marksOf(view)
    .slice(open, close + 1)
    .join(' ');
}

/** Throws if a value that seems to head several records is part of one, while the next has its own in that place. */
export function checkHeadings({ rows, plans }: Marking): void {
  for (const { name } of plans.filter(({ shared }) => shared)) {
    for (const [span, [owner, ...others]] of groupBy(rows, ([, row]) => row.get(name)?.[0]?.span)) {
      const home = owner && blockOf(owner[1], plans);
      if (!span || !home || span.open < home.open || span.close > home.close) continue;
      const [claimant] =
        others.find(([, row]) => {
          const block = blockOf(row, plans);
          return block && block !== home && markupOf(block, span.view) === markupOf(home, span.view);
        }) ?? [];
      if (!claimant) continue;
      throw new InputError(
        `The examples contradict each other: ${claimant.name} and ${owner[0].name} both have ${quoted(span.text)} as their ${quoted(name)}, which the page shows for only one of them. Correct the other.`,
      );
    }
  }
}

/** Throws if two examples put the same columns in each other's places. */
export function checkColumns({ rows, plans }: Marking): void {
  const [[first, model] = [], ...others] = rows;
  if (!first || !model) return;
  const pairs = plans.flatMap((one, index) =>
    plans.slice(index + 1).map((other): [string, string] => [one.name, other.name]),
  );
  for (const [example, row] of evenSample(others, MAX_COMPARED)) {
    const pair = pairs.find((each) => areSwapped(row, model, each));
    if (!pair) continue;
    const [one, other] = pair.map(quoted);
    throw new InputError(
      `The examples contradict each other: ${example.name} has its ${one} where ${first.name} has its ${other}, and the other way round. Correct one of them.`,
    );
  }
}

function shown(samples: Sample[] | undefined): string {
  return samples?.length ? quoted(samples.map(valueOf).join(', ')) : 'nothing';
}

function valuesIn(samples: Sample[] = []): string {
  return samples.map(valueOf).sort().join('\n');
}

interface Mismatch {
  example: NamedExample;
  /** Another example that gives the same text of the page to its own record. */
  rival?: NamedExample;
  blank: boolean;
  /** Its value is that of another record of the page, while its own record shows a different one. */
  borrowed: boolean;
  sentence: string;
}

function mismatchOf(
  [example, row]: [NamedExample, MarkedRow],
  records: MarkedRow[],
  { rows }: Marking,
): Mismatch | undefined {
  const shares = (record: MarkedRow, name: string): boolean => record.get(name)?.[0]?.span === row.get(name)?.[0]?.span;
  const names = [...row.keys()];
  const record =
    best(records, (each) => names.filter((name) => shares(each, name)).length) ?? new Map<string, Sample[]>();
  const name = [...names, ...record.keys()].find((each) => valuesIn(row.get(each)) !== valuesIn(record.get(each)));
  if (name === undefined) return undefined;
  const blank = !row.has(name);
  // Where the value stands in several places, two examples on one of them are the learner's mistake, not the user's.
  const isOnly = (sample: Sample): boolean => occurrencesOn(sample.span.view, valueOf(sample)).length === 1;
  const isForced = row.get(name)?.every(isOnly) ?? false;
  const [rival] = [...rows].find(([, other]) => isForced && other !== row && shares(other, name)) ?? [];
  const sentence = `For ${quoted(name)}, ${example.name} has ${shown(row.get(name))}, but the rules give ${shown(record.get(name))}.`;
  const borrowed = !blank && record.has(name) && records.some((other) => other !== record && shares(other, name));
  return { example, rival, blank, borrowed, sentence };
}

/** Applies a layout to its own examples. Throws where they contradict each other, and gives what is left unsure. */
export function checkLayout(layout: CueLayout, marking: Marking): { doubts: string[]; found: number } {
  const records = new Map(marking.pages.map(({ view }) => [view, findByCues(view, layout)]));
  const mismatches = [...marking.rows].flatMap(([example, row]) => {
    const view = [...row.values()][0]?.[0]?.span.view;
    return (view && mismatchOf([example, row], records.get(view) ?? [], marking)) ?? [];
  });
  const sentences = mismatches.map(({ sentence }) => sentence);
  const report = listed(sentences.slice(0, MAX_REPORTED), sentences.length);
  const clash = mismatches.find(({ rival }) => rival);
  if (clash && marking.rows.size <= MAX_COMPARED) {
    throw new InputError(
      `The examples contradict each other: ${clash.example.name} and ${clash.rival?.name} claim the same text of the page. ${clash.sentence} Correct one of them.`,
    );
  }
  const slip = mismatches.find(({ borrowed }) => borrowed);
  if (slip && marking.rows.size <= MAX_TYPED && layout.fields.every(({ shared, many }) => !shared && !many)) {
    throw new InputError(
      `The example on ${slip.example.name} mixes the values of two records. ${slip.sentence} Correct it.`,
    );
  }
  if (
    marking.rows.size > 1 &&
    shareOf([...marking.rows.keys()], (example) => mismatches.some((each) => each.example === example && !each.blank)) >
      MAX_FAILED
  ) {
    throw new InputError(`No one rule gives these examples, so they may contradict each other.\n${report}`);
  }
  const doubts = mismatches.length > 0 ? [report] : [];
  for (const { name, places } of layout.fields) {
    if (places.some(({ typical, rival }) => typical - rival < CLOSE_RIVAL)) {
      doubts.push(`Other text on the page looks much like ${quoted(name)}. Add an example from another page.`);
    }
  }
  if (marking.pages.length === 1) {
    doubts.push(
      `With ${counted(marking.rows.size, 'example')} on one page, some cues may hold by chance. An example from a second page would tell.`,
    );
  }
  return { doubts, found: [...records.values()].flat().length };
}
