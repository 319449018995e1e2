import { expect, test } from 'vitest';
import { applyTemplate, EMPTY_TEMPLATE, learnTemplate } from '../../extract/index.ts';
import { pageFromText } from '../../html/page.ts';
import { templateWithout } from './learned.ts';

test('a template keeps no badge of a dropped column, and reads as before', () => {
  const cards = 'Cleared Cleared Barred Cleared Suspended Barred'.split(' ').map(
    (state, at) =>
      `<div class="hit"><h3><a href="/p/${at}">Licence ${at + 410}</a></h3>
        <span class="label">${state}</span><p class="n">${at + 2} sheets</p></div>`,
  );
  const page = pageFromText(`<h1>Search results</h1><div id="hits">${cards.join('')}</div>`, 'http://site.test/');
  const { template, sightings } = learnTemplate(EMPTY_TEMPLATE, page);
  const drop = Object.entries(sightings[0].values).flatMap(([name, value]) => (value === 'Cleared' ? name : []));
  const kept = templateWithout(template, drop, false);
  expect(JSON.stringify(kept)).not.toMatch(/Cleared|Barred|Suspended/);
  expect(applyTemplate(kept, page).sightings).toEqual(applyTemplate(template, page).sightings);
});
