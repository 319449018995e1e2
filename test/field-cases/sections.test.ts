import { test } from 'vitest';
import { serve } from '../support/server.ts';
import { expectComplete, harvestSite } from './support/harvesting.ts';
import { each, nextLink, page, table } from './support/markup.ts';
import { makeCases } from './support/records.ts';
import { addressWith, showing, slice } from './support/sites.ts';

test('two lists on one page are each read by their own pager, and counted by their own total', async () => {
  const cases = makeCases(17);
  const lists = Object.entries({ Open: cases.slice(0, 8), Closed: cases.slice(8) });
  const site = await serve((visit) =>
    page(
      each(lists, ([name, list]) => {
        const view = slice(list, Number(visit.params.get(name) ?? 1), { size: 5 });
        const pager = nextLink({ ...view, address: (number) => addressWith(visit, { [name]: number }) });
        return `<h2>${name}</h2>${showing(view)}${table(view.shown)}${pager}`;
      }),
    ),
  );
  expectComplete(await harvestSite(site), cases);
});
