import { describe, expect, test } from 'vitest';
import {
  applyTemplate,
  EMPTY_TEMPLATE,
  learnTemplate,
  learnWrapper,
  withWrapper,
  wrapperFrom,
} from '../../src/extract/index.ts';
import { createWrapperReader } from '../../src/harvest/pages/wrapper-reader.ts';
import { books, DESIGNS, pageWith } from '../support/catalogue.ts';

const valuesOf = ({ sightings }) => sightings.map(({ values }) => values);
const before = pageWith(DESIGNS.table(books(0, 10)));
const later = books(12, 9);
const { wrapper } = learnWrapper([{ page: before, examples: books(0, 2).map((values) => ({ values })) }]);
const read = (content) => createWrapperReader(wrapper)(pageWith(content));

describe('a redesigned site, read by a wrapper', () => {
  test.each([
    ['renamed', DESIGNS.table(later).replaceAll('class="t"', 'class="x9"').replace('books', 'list')],
    ['turned into blocks', DESIGNS.table(later).replace(/<(\/?)(?:table|tr|td|th)\b/g, '<$1div')],
    ['given a first column', DESIGNS.table(later).replaceAll('<tr><td', '<tr><td>New</td><td')],
    ['reordered', DESIGNS.reordered(later)],
    ['turned into cards', DESIGNS.cards(later)],
  ])('is read whole when its table is %s', (_, content) => {
    expect(valuesOf(read(content))).toEqual(later);
  });

  // A cell that only marks its row is known not to be under the header, so nothing has moved.
  test.each([
    ['marks', () => 'In stock', 'fits'],
    ['values', (_row, at) => `Shelf ${at}/b`, 'repaired'],
  ])('keeps its taught columns in a harvest when its table is given a first column of %s', (_kind, cell, fitted) => {
    const page = pageWith(DESIGNS.table(later).replaceAll('<tr><td', (row, at) => `<tr><td>${cell(row, at)}</td><td`));
    const { fit, sightings } = applyTemplate(withWrapper(EMPTY_TEMPLATE, wrapper), page);
    expect([fit, sightings.map(({ taught }) => taught)]).toEqual([fitted, later]);
  });

  test('says what changed', () => {
    expect(read(DESIGNS.cards(later))).toMatchObject({ fit: 'repaired', notice: expect.stringContaining('"price"') });
  });

  test('is refused, with the field named, when a field is gone', () => {
    expect(read(DESIGNS.titlesOnly(later))).toEqual({
      fit: 'misfit',
      sightings: [],
      notice: expect.stringContaining('"price"'),
    });
  });

  test('never gives part of a list of which only some records changed', () => {
    const featured = ({ title, author, year, price }) =>
      `<tr class="pick"><td colspan="4"><div><h4>${title}</h4><em>${author}</em> <u>${year}</u> <s>${price}</s></div></td></tr>`;
    const rows = valuesOf(
      read(DESIGNS.table(later.slice(0, 7)).replace('</table>', `${later.slice(7).map(featured).join('')}</table>`)),
    );
    expect([later, []]).toContainEqual(rows);
  });

  test('still fits where nothing was found', () => {
    expect(read('<p>Sorry, no results were found.</p>')).toMatchObject({ fit: 'none', sightings: [] });
  });

  test('fits both designs once the repair is saved', () => {
    const saved = learnWrapper([{ page: pageWith(DESIGNS.cards(later)), examples: [] }], { from: wrapper }).wrapper;
    for (const design of [DESIGNS.cards, DESIGNS.table]) {
      const rows = createWrapperReader(saved)(pageWith(design(books(30, 4))));
      expect([rows.fit, valuesOf(rows)]).toEqual(['fits', books(30, 4)]);
    }
  });

  test('finds a lone record again by what the page embeds', () => {
    const recipe = (name, items) =>
      `<h1>${name}</h1><ul class="needs">${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
    const first = { name: 'Oat cakes', ingredients: ['200 g oats', '50 g butter', '1 pinch salt'] };
    const second = { name: 'Leek soup', ingredients: ['3 leeks', '1 l stock', '2 potatoes', '10 g butter'] };
    const taught = learnWrapper([
      { page: pageWith(recipe(first.name, first.ingredients)), examples: [{ values: first }] },
    ]);
    const data = JSON.stringify({ '@type': 'Recipe', name: second.name, recipeIngredient: second.ingredients });
    const content = `<script type="application/ld+json">${data}</script><main><header><h1>${second.name}</h1></header>
      <div><p>4 servings</p><p>20 minutes</p></div><section>${second.ingredients.map((item) => `<label>${item}</label><br>`).join('')}</section></main>`;
    expect(valuesOf(createWrapperReader(taught.wrapper)(pageWith(content)))).toEqual([second]);
  });
});

describe('a site redesigned between two runs of a harvest', () => {
  const first = JSON.parse(JSON.stringify(learnTemplate(EMPTY_TEMPLATE, before).template));

  test.each(['cards', 'reordered'])('keeps its column names in %s', (design) => {
    const learned = learnTemplate(first, pageWith(DESIGNS[design](later)));
    expect(valuesOf(learned)).toEqual(later);
    expect(valuesOf(applyTemplate(learned.template, pageWith(DESIGNS[design](books(30, 2)))))).toEqual(books(30, 2));
    expect(valuesOf(applyTemplate(learned.template, before))).toEqual(books(0, 10));
  });

  test('gives no rows where columns are gone', () => {
    expect(applyTemplate(first, pageWith(DESIGNS.titlesOnly(later))).sightings).toEqual([]);
  });

  test('yields a wrapper for what was discovered', () => {
    const reader = createWrapperReader(wrapperFrom(first, [{ page: before }]));
    expect(valuesOf(reader(pageWith(DESIGNS.table(later))))).toEqual(later);
  });
});
