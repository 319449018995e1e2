import { expect, test } from 'vitest';
import { faultIn, type Match, matchesOf, place, placementsOf } from './mapping.ts';

const START = matchesOf(
  ['fee kent fee', 'fee ulm punkte', 'punkte kent points', 'gebuehr ulm gebuehr'].map((line) => {
    const [merged = '', source = '', column = ''] = line.split(' ');
    return { merged, source, column, type: 'text', doubtful: false, example: null };
  }),
);
const linesOf = (matches: Match[]) =>
  placementsOf(matches)
    .map(({ merged, column }) => `${merged}<${column}`)
    .join(' ');

test.each([
  ['gebuehr', 'fee<fee fee<gebuehr punkte<points punkte_2<punkte'],
  [null, 'fee<fee punkte<points gebuehr<gebuehr punkte_2<punkte'],
  ['punkte', 'fee<fee fee<punkte punkte<points gebuehr<gebuehr'],
])('choosing %s loses no column, and joins no two by their names', (column, lines) => {
  expect(linesOf(place(START, 0, 'ulm', column))).toBe(lines);
});

test.each([
  [' FEE', 'Two columns'],
  ['Source', 'which harvest'],
  [' ', 'a name'],
])('the name "%s" is refused', (name, fault) => {
  expect(faultIn([...START, { id: 9, name, members: [] }])).toMatch(fault);
});
