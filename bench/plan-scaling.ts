// Measures the planner's own CPU time and memory on large simulated databases, the site's share left out.
// Usage: node --expose-gc build/bench/plan-scaling.js
import { type Design, plainDates, plainDesign } from './simulation/design.ts';
import { type Trial, runPlanner } from './simulation/run.ts';
import { createSite, type Site } from './simulation/site.ts';

const SIZES = [10_000, 100_000];
/** A search by keywords is measured over this many requests, at either size. */
const KEYWORD_BUDGET = 600;
const KILOBYTE = 1024;

const kind = { name: 'kind', choices: 12, skew: 1, blanks: 0, kind: 'optional' } as const;
const capped = { cap: 500, capKind: 'stated', dates: plainDates({ days: 9000 }) } as const;
const SITES: Record<string, Partial<Design>> = {
  'One long list': {},
  'Stated cap, dates': capped,
  'Silent cap, dates and a select': { ...capped, capKind: 'silent', totals: 'none', selects: [kind] },
  'Stated cap, names': { ...capped, dates: null, names: 'optional' },
  Keywords: {
    ...capped,
    dates: null,
    keywords: { required: true, wildcard: null, joiner: null, negation: null, variety: 0.5 },
  },
};

function cpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

function liveBytes(): number {
  if (!globalThis.gc) throw new Error('Run node with --expose-gc.');
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function measure(design: Design): { requests: number; microseconds: number; bytes: number } {
  const simulated = createSite(design);
  let inSite = 0;
  const site: Site = {
    outline: simulated.outline,
    read(query, cursor) {
      const start = cpuMicroseconds();
      // Rows are copied, so that those that the planner keeps count as its own.
      const { records, ...page } = simulated.read(query, cursor);
      const copies = structuredClone(records.map(({ id, row }) => ({ id, row })));
      inSite += cpuMicroseconds() - start;
      return { ...page, records: copies };
    },
  };
  const before = liveBytes();
  const start = cpuMicroseconds();
  const watch = (run: Trial): unknown => run.planner.progress();
  const { planner, asked, found, pages } = runPlanner(site, {
    watch,
    budget: design.keywords ? KEYWORD_BUDGET : undefined,
  });
  const microseconds = cpuMicroseconds() - start - inSite;
  const requests = asked.splice(0).length;
  found.clear();
  pages.length = 0;
  const bytes = liveBytes() - before;
  // Both must outlive the measurement.
  planner.step();
  simulated.read({}, null);
  return { requests, microseconds, bytes };
}

console.log('| Site | Records | Requests | ms a request | Memory, MB | kB a request |');
console.log('| --- | --- | --- | --- | --- | --- |');
for (const [name, changes] of Object.entries(SITES)) {
  const designOf = (size: number): Design => plainDesign({ ...changes, size: size + 7, pageSize: 50 });
  measure(designOf(SIZES[0] ?? 0));
  for (const size of SIZES) {
    const { requests, microseconds, bytes } = measure(designOf(size));
    const figures = [microseconds / 1000 / requests, bytes / KILOBYTE ** 2, bytes / KILOBYTE / requests];
    console.log(`| ${[name, size, requests, ...figures.map((figure) => figure.toFixed(2))].join(' | ')} |`);
  }
}
