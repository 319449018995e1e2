// Looks for a false "complete" in many small simulated databases, some of which move or have rows that look alike.
// Usage: node build/bench/verdicts.js [DATABASES] [FIRST_SEED]
import { groupBy } from '../src/core/collections.ts';
import { type Design, randomDesign } from './simulation/design.ts';
import { judge, type Verdict } from './simulation/judge.ts';
import { hasTellingCounts, judgeRows, type RowKind } from './simulation/look-alikes.ts';
import { judgeMoving, type Moment, showsChanges } from './simulation/moving.ts';

const SIZES: [number, number] = [40, 300];

type Behaviour = Moment | RowKind | 'none';

/** Rows that go through a store cost ten times as much, so few databases have them. */
function behaviourOf(design: Design): Behaviour {
  const draw = design.seed % 200;
  if (draw < 30) return 'in a pause';
  if (draw < 60) return showsChanges(design) ? 'between requests' : 'none';
  if (draw < 66) return hasTellingCounts(design) ? 'counts' : 'none';
  return (['hidden ids', 'row numbers', 'pinned rows'] as const)[draw - 66] ?? 'none';
}

async function verdictOf(design: Design, behaviour: Behaviour): Promise<Verdict> {
  if (behaviour === 'none') return judge(design);
  return behaviour === 'in a pause' || behaviour === 'between requests'
    ? judgeMoving(design, behaviour)
    : judgeRows(design, behaviour);
}

const [count = 20_000, firstSeed = 1] = process.argv.slice(2).map(Number);
const all: { seed: number; behaviour: Behaviour; isWhole: boolean; isComplete: boolean; isFalse: boolean }[] = [];
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const design = randomDesign(seed, SIZES);
  const behaviour = behaviourOf(design);
  const { coverage, isWhole, isFalselyComplete: isFalse } = await verdictOf(design, behaviour);
  all.push({ seed, behaviour, isWhole, isComplete: coverage.complete, isFalse });
}

console.log(
  '| Behaviour | Databases | Emptied | Of those, called complete | Falsely complete |\n| --- | --- | --- | --- | --- |',
);
for (const [name, group] of [...groupBy(all, ({ behaviour }) => behaviour), ['all', all] as const]) {
  const whole = group.filter(({ isWhole }) => isWhole);
  const seeds = group.flatMap(({ isFalse, seed }) => (isFalse ? seed : []));
  const called = whole.filter(({ isComplete }) => isComplete).length;
  console.log(`| ${name} | ${group.length} | ${whole.length} | ${called} | ${seeds.length} ${seeds.join(', ')} |`);
}
if (all.some(({ isFalse }) => isFalse)) process.exitCode = 1;
