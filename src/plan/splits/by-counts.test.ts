import { expect, test } from 'vitest';
import { plainDesign } from '../../../bench/simulation/design.ts';
import { runPlanner } from '../../../bench/simulation/run.ts';
import { createSite } from '../../../bench/simulation/site.ts';

const keywords = { required: false, wildcard: null, joiner: null, negation: null, variety: 1 };

/** A site with 40 sections, of which a quarter are empty, that shows 100 records of a search on one page. */
function siteOf({ hasTotals = true, ticks = null, listed = 40, inForm = false, sections = 30 }) {
  const { items, outline } = createSite(plainDesign({ size: 937, keywords }));
  const sectionOf = ({ id }) => `s${(id * id + (id >> 2)) % sections}`;
  const choices = Array.from({ length: listed }, (_, index) => `s${index}`).map((setting) => ({
    setting,
    label: setting,
    neutral: false,
    count: items.filter((item) => sectionOf(item) === setting).length,
  }));
  const blank = { setting: [], label: '', neutral: true };
  const field = { ...outline.fields[0], name: 'section', hint: null, initial: [], multiple: ticks !== null };
  return {
    outline: {
      text: '',
      fields: [...outline.fields, ...(ticks || inForm ? [{ ...field, choices: [blank, ...choices] }] : [])],
    },
    read({ section = [], q }) {
      const wanted = [section].flat();
      const isIn = (item) => wanted.length === 0 || wanted[ticks ?? 'some']((each) => each === sectionOf(item));
      const matches = items.filter((item) => isIn(item) && (!q || item.words.includes(q)));
      const facets = [{ field: 'section', label: 'Section', choices, hasMore: listed < 40 }];
      return {
        kind: matches.length > 0 ? 'results' : 'empty',
        records: matches.slice(0, 100),
        next: null,
        ...(hasTotals && { total: { count: matches.length, precision: 'exact' } }),
        ...(!inForm && !q && wanted.length === 0 && { facets }),
      };
    },
  };
}

test.each([
  ['a facet that only the answer has', {}, 38],
  ['counts in the form', { inForm: true }, 38],
  ['boxes that add up when ticked together', { ticks: 'some' }, 22],
  ['boxes that must all match', { ticks: 'every' }, 42],
])('%s divides a capped list before keywords do', (_name, traits, most) => {
  const { found, coverage, asked } = runPlanner(siteOf(traits));
  expect([found.size, coverage.verdict]).toEqual([937, 'complete']);
  expect(asked.length).toBeLessThanOrEqual(most);
  expect(asked.filter(({ query }) => query.section === 's35')).toEqual([]);
});

test('a facet with further choices proves nothing without a total', () => {
  const { coverage } = runPlanner(siteOf({ hasTotals: false, listed: 29 }), { budget: 150 });
  expect(coverage.complete).toBe(false);
});

test('with no totals, a list that is shorter than its count is known to be cut off', () => {
  const { found, coverage } = runPlanner(siteOf({ hasTotals: false, sections: 5 }), { budget: 150 });
  expect(found.size).toBeGreaterThan(500);
  expect(coverage.complete).toBe(false);
});
