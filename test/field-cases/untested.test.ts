import { expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { harvestSite } from './support/harvesting.ts';
import { numbers, page, table } from './support/markup.ts';
import { makeCases } from './support/records.ts';
import { addressWith, slice } from './support/sites.ts';

test.each([
  ['no total', 47, ''],
  ['a round total', 50, '<p>50 results</p>'],
])(
  'rows that slide off a list with %s are unconfirmed, and one from its middle is removed',
  async (_name, cap, total) => {
    const all = makeCases(70);
    let listed = all.slice(4);
    const site = await serve((visit) => {
      const view = slice(listed.slice(0, cap), Number(visit.params.get('page') ?? 1), { size: 20 });
      return page(
        total + table(view.shown) + numbers({ ...view, address: (number) => addressWith(visit, { page: number }) }),
      );
    });
    const { report, store } = await harvestSite(site);
    expect(report).toMatchObject({ status: 0, records: cap, coverage: { verdict: 'estimated', estimate: null } });
    expect(report.coverage.basis).toContain('no way to test');

    listed = all.toSpliced(30, 1);
    const { changes } = (await harvestSite(site, { store, refresh: true })).report;
    expect(changes).toMatchObject({ added: 4, changed: 0, removed: 1, unconfirmed: 3 });
  },
);
