import { expect, test } from 'vitest';
import { field } from '../../../bench/simulation/form.ts';
import { runPlanner } from '../../../bench/simulation/run.ts';
import { seededRandom } from '../../core/random.ts';
import { checkProof } from '../../coverage/check.ts';

const random = seededRandom(1);
const places = Array.from({ length: 333 }, (_, id) => ({
  id,
  x: 9 + random() * 5,
  y: 44 + random() * 2,
  row: { name: `P${id}` },
}));
// On the line along which the northern half of the world is halved.
places.push({ id: 333, x: 11.25, y: 45, row: { name: 'Edge' } });

/** A map that opens on a part of the places, and shows 100 of those that lie strictly within a view. */
function mapOf({ hasTotals = true, widest = Infinity }) {
  const boundingBox = { edges: ['south', 'west', 'north', 'east'], separator: ';' };
  const view = field('view', { initial: '44.4;10;45.4;12', boundingBox });
  return {
    outline: { text: '', fields: [view] },
    read(query) {
      const [south, west, north, east] = (query.view ?? view.initial).split(';').map(Number);
      if (east - west > widest) return { kind: 'invalid', records: [], next: null };
      const within = places.filter(({ x, y }) => x > west && x < east && y > south && y < north);
      const said = hasTotals ? { total: { count: within.length, precision: 'exact' } } : {};
      return { kind: within.length > 0 ? 'results' : 'empty', records: within.slice(0, 100), next: null, ...said };
    },
  };
}

test.each([
  ['with totals', {}, 'complete', 45],
  ['with a silent cap', { hasTotals: false }, 'complete', 60],
  ['that takes only small views', { widest: 3 }, 'estimated', 90],
])('a map %s is emptied', (_name, traits, verdict, most) => {
  const { found, coverage, asked } = runPlanner(mapOf(traits));
  expect([found.size, coverage.verdict], coverage.basis).toEqual([places.length, verdict]);
  expect(asked.length).toBeLessThan(most);
});

test('a proof by areas is refused where its halves do not meet', () => {
  const site = mapOf({ hasTotals: false });
  const { planner, pages } = runPlanner(site);
  const proof = structuredClone(planner.proof());
  const [whole] = proof.nodes;
  whole.parts[1] = whole.parts[0];
  const { refusal } = checkProof(proof, { fields: site.outline.fields, pages: pages.map(({ facts }) => facts) });
  expect(refusal).toContain('leave a hole');
});
