// Runs the planner against simulated databases, and prints what it cost and how true its account was.
// Usage: node build/bench/plan.js [DATABASES] [FIRST_SEED]
import { quantile, shareOf, sumOf } from '../src/core/statistics.ts';
import { type Design, randomDesign, randomKeywordDesign } from './simulation/design.ts';
import { type Judgement, judge } from './simulation/judge.ts';

const SIZES: [number, number] = [100, 5000];
/** The requests that any harvest is allowed for learning the form and testing the result. */
const OVERHEAD = 80;
/** One keyword engine is tried, and one harvest is stopped half-way, for this many databases. */
const EVERY = 10;

const CAPS: { name: string; kinds: Design['capKind'][]; target: number }[] = [
  { name: 'None', kinds: ['none'], target: 1.5 },
  { name: 'Stated', kinds: ['stated'], target: 3 },
  { name: 'Silent', kinds: ['silent'], target: 4 },
  { name: 'Refusal', kinds: ['refusal', 'mute'], target: 4 },
];

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
const pagesOf = ({ design }: Judgement): number => design.size / design.pageSize;

function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

function medianOf(numbers: number[]): number {
  const sorted = numbers.toSorted((left, right) => left - right);
  return quantile(sorted, 0.5) ?? Number.NaN;
}

/** The number of failures, with their seeds to look into. */
function countOf(failures: Judgement[]): string {
  const seeds = failures.map(({ design }) => design.seed).join(', ');
  return seeds ? `${failures.length} (seeds ${seeds})` : '0';
}

function printVerdicts(all: Judgement[]): void {
  const whole = all.filter(({ share }) => share === 1);
  const errors = all.flatMap(({ estimatedRequests, requests }) =>
    estimatedRequests ? estimatedRequests / requests : [],
  );
  heading('Measure', 'Result');
  row('Called complete with a reachable record missing', countOf(all.filter((each) => each.isFalselyComplete)));
  row('Records missing where the fields can divide the data', countOf(all.filter((each) => each.leftDivisible)));
  row('Called complete, of those that are', percent(shareOf(whole, ({ coverage }) => coverage.complete)));
  row('Cost estimate within a factor of two', percent(shareOf(errors, (ratio) => ratio >= 0.5 && ratio <= 2)));
}

function printRequests(all: Judgement[]): void {
  heading('Cap', 'Databases emptied', 'Multiple, all together', 'Target', 'Databases within it');
  for (const { name, kinds, target } of CAPS) {
    const group = all.filter(({ design, share }) => share === 1 && kinds.includes(design.capKind));
    // The allowance that a small database leaves unused is not handed on to the others.
    const multiple = sumOf(group, ({ requests }) => Math.max(0, requests - OVERHEAD)) / sumOf(group, pagesOf);
    const within = shareOf(group, (each) => each.requests <= target * pagesOf(each) + OVERHEAD);
    row(name, group.length, multiple.toFixed(2), target, percent(within));
  }
}

function printIntervals(name: string, all: Judgement[]): void {
  const unproven = all.filter(({ coverage }) => !coverage.complete);
  const claims = unproven.flatMap(({ share, coverage: { estimate, interval } }) =>
    estimate !== null && interval ? [{ share, estimate, low: interval[0], high: interval[1] }] : [],
  );
  row(
    name,
    `${claims.length} of ${unproven.length}`,
    percent(shareOf(claims, ({ share, low, high }) => share >= low - 1e-9 && share <= high + 1e-9)),
    (medianOf(claims.map(({ low, high }) => high - low)) * 100).toFixed(1),
    (medianOf(claims.map(({ share, estimate }) => Math.abs(share - estimate))) * 100).toFixed(1),
  );
}

const [count = 1000, firstSeed = 1] = process.argv.slice(2).map(Number);
const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
const forms = seeds.map((seed) => judge(randomDesign(seed, SIZES)));
const some = forms.filter((_, index) => index % EVERY === 0);
const engines = some.map(({ design }) => judge(randomKeywordDesign(design.seed, SIZES)));
const halved = ({ design, requests }: Judgement): Judgement => judge(design, { budget: Math.ceil(requests / 2) });
const stopped = [...some, ...engines].map(halved);

printVerdicts(forms);
printRequests(forms);
heading('Harvests not called complete', 'With an estimate', 'Interval holds', 'Median width', 'Median error');
printIntervals('Forms with fields', forms);
printIntervals('Keyword engines', engines);
printIntervals('Stopped half-way', stopped);
printIntervals('All', [...forms, ...engines, ...stopped]);
