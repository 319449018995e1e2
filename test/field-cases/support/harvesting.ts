import { join } from 'node:path';
import { expect } from 'vitest';
import { harvest, openHarvest } from '../../../src/index.ts';
import { scratchFolder } from '../../support/command.ts';

/** Harvests a site in this process. Give the result's `store` back to resume. */
export async function harvestSite({ url }, { store = join(scratchFolder(), 'harvest.dredge'), ...options } = {}) {
  const notices = [];
  const { report } = await harvest({
    url,
    store,
    delay: 0,
    yes: true,
    onNotice: (text) => notices.push(text),
    ...options,
  });
  const stored = await openHarvest(store);
  const rows = [];
  for await (const batch of stored.table({}).rows()) rows.push(...batch);
  await stored.close();
  return { report, rows, notices, store };
}

/** What the latest run in a store added, changed and removed. */
export async function changesIn(store) {
  const stored = await openHarvest(store);
  const rows = [];
  for await (const batch of (await stored.changes()).rows()) rows.push(...batch);
  await stored.close();
  return rows;
}

/** The case number of each row, in order of number. A row without one shows itself. */
export function numbersIn(rows) {
  return rows.map((row) => /CV-\d+/.exec(JSON.stringify(row))?.[0] ?? JSON.stringify(row)).toSorted();
}

/** Every case is in the table once, and nothing else is. */
export function expectAll({ rows }, cases) {
  expect(numbersIn(rows)).toEqual(numbersIn(cases));
}

/** The table holds every case once, and the report says that it does. */
export function expectComplete(result, cases) {
  expectAll(result, cases);
  expect(result.report, result.report.coverage.basis).toMatchObject({ status: 0, coverage: { complete: true } });
}

/** The run ends as known to be incomplete. */
export function expectIncomplete({ report }) {
  expect(report, report.coverage.basis).toMatchObject({ status: 4, coverage: { complete: false } });
}
