import { expect, test } from 'vitest';
import { pageWith } from '../../../test/support/catalogue.ts';
import { applyWrapper, learnWrapper } from '../index.ts';

const person = (name: string) => `<a href="/people/${name.length}">${name}</a>`;
const pageOf = (title: string, by: string) =>
  pageWith(`<h1>${title}</h1><p><b>Von:</b> ${by}</p><p><b>Verlag:</b> Seewind</p>`);

function authorOn(taught: string, by: string) {
  const examples = [{ values: { title: 'Counting the Tides', author: 'Okafor' } }];
  const { wrapper } = learnWrapper([{ page: pageOf('Counting the Tides', taught), examples }]);
  return applyWrapper({ wrapper, repairs: [] }, pageOf('Naming the Bridges', by)).sightings[0]?.values.author;
}

test.each([
  [`${person('Moreau')}, ${person('Tanaka')} und ${person('Petrov')}`, ['Moreau', 'Tanaka', 'Petrov']],
  [`${person('Moreau')}, <a href="/series/4">Harbour Tales</a>`, 'Moreau'],
  [`${person('Moreau')} nach ${person('Tanaka')}`, 'Moreau'],
])('a value that was taught alone reads %s as %j', (by, author) => {
  expect(authorOn(person('Okafor'), by)).toEqual(author);
});

test('a value that was taught as the first of several stays the first', () => {
  const [taught, by] = [`${person('Okafor')}, ${person('Brennan')}`, `${person('Moreau')}, ${person('Tanaka')}`];
  expect(authorOn(taught, by)).toBe('Moreau');
});
