import { expect, test } from 'vitest';
import { describeTable, mergeColumns } from './index.ts';

const series = (make) => Array.from({ length: 12 }, (_, index) => make(index));
const words = (seed, count) => (index) =>
  Array.from({ length: count }, (_, place) =>
    (seed * 7919 + (index + 1) * 104_729 * (place + 3)).toString(26).replace(/\d/g, 'o'),
  )
    .join(' ')
    .replace(/^./, (first) => first.toUpperCase());
const oneOf =
  (...texts) =>
  (index) =>
    texts[index % texts.length];
const day = (year) => (index) => `${index + 13}/03/${year}`;

/** The groups of more than one column. Each table gives a maker of values for each of its columns. */
async function matched(...tables) {
  const described = await Promise.all(
    tables.map((makers, index) => {
      const rows = series((row) => Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make(row)])));
      return describeTable(Object.keys(makers).join() + index, { columns: Object.keys(makers), rows: () => [rows] });
    }),
  );
  const groups = mergeColumns(described.map(({ columns }) => columns)).filter(({ members }) => members.length > 1);
  return groups
    .map(({ members, doubtful }) =>
      members
        .map((member) => member.name + (doubtful.has(member) ? '?' : ''))
        .sort()
        .join(' = '),
    )
    .sort();
}

const sure = (groups) => groups.map((group) => group.replaceAll('?', ''));

const REGISTERS = [
  {
    'Licence No.': (row) => `L-${400 + row}`,
    Holder: words(1, 3),
    Granted: day(2020),
    Expires: day(2025),
    Status: oneOf('Active', 'Lapsed'),
  },
  {
    'Valid until': day(2026),
    'Credential ID': (row) => `${77_100 + row * 3}`,
    Licensee: words(2, 2),
    'Date of issue': day(2021),
  },
  {
    'Lfd. Nr.': (row) => `${row + 1}`,
    Aktenzeichen: (row) => `32.1/${row}-24`,
    Inhaber: words(3, 3),
    Stand: oneOf('gültig', 'ruhend'),
  },
  { title: (row) => `2024/${row + 5}`, field_2: words(4, 3), date: day(2027), date_2: day(2022) },
  { Tunnuskoodi: (row) => `KL${row * 17 + 100}`, Saaja: words(5, 3), Myönnetty: day(2019) },
];

test('registers are matched by headers in any language, by values and by the part that a column plays', async () => {
  const expected = [
    'Aktenzeichen = Credential ID = Licence No. = Tunnuskoodi = title',
    'Date of issue = Granted = Myönnetty = date_2',
    'Expires = Valid until = date',
    'Holder = Inhaber = Licensee = Saaja = field_2',
    'Stand = Status',
  ];
  expect(sure(await matched(...REGISTERS))).toEqual(expected);
  expect(sure(await matched(...REGISTERS.toReversed()))).toEqual(expected);
});

test('a column with no useful name is matched by the values that it shares', async () => {
  const [trades, towns] = [oneOf('Baker', 'Butcher', 'Grocer'), oneOf('Leeds', 'York', 'Hull')];
  expect(await matched({ col1: towns, col2: trades }, { col1: trades, Town: towns })).toEqual([
    'Town = col1',
    'col1 = col2',
  ]);
});

test('captioned references, and dates that only their header shows to be such, are matched', async () => {
  const bills = { field_1: (row) => `Bill ${row + 40}`, Date: (row) => `March ${2010 + row}` };
  const groups = await matched(bills, { Ref: (row) => `S-${row}-24`, Published: day(2020) });
  expect(sure(groups)).toEqual(['Date = Published', 'Ref = field_1']);
});

test('a header is not taken by a word that only names the register’s subject', async () => {
  const groups = await matched(
    { 'N°': (row) => `${row + 20}`, 'Título del procedimiento': words(1, 8), 'Data do protocolo': day(2020) },
    { number: (row) => `C-${row}-24`, 'Case name': (row) => `${words(2, 3)(row)} [2024]`, Filed: day(2021) },
  );
  expect(sure(groups)).toEqual(['Case name = Título del procedimiento', 'Data do protocolo = Filed', 'N° = number']);
});

test.each([
  ['a date of issue and a deadline', { Issued: day(2020) }, { 'Expiry date': day(2020) }],
  ['two counts', { Employees: (row) => `${(row * 7) % 30}` }, { Seats: (row) => `${(row * 7) % 30}` }],
  ['two kinds of person', { Owner: words(1, 2) }, { Inspector: words(1, 2) }],
  ['two lists of choices', { field_1: oneOf('Open', 'Closed') }, { field_2: oneOf('Works', 'Goods') }],
  ['two answers of yes or no', { Insured: oneOf('Yes', 'No') }, { Listed: oneOf('Yes', 'No') }],
  ['a name that Dredge guessed for different things', { title: (row) => `A-${row}00` }, { title: words(1, 5) }],
  ['a telephone and a reference', { Phone: (row) => `${5_550_100 + row}` }, { Ref: (row) => `${5_550_100 + row}` }],
])('%s stay apart', async (_, ...tables) => {
  expect(await matched(...tables)).toEqual([]);
});

test('of two columns that would do, only one is matched, and it is marked', async () => {
  const fee = (row) => `$${row + 10}.00`;
  expect(await matched({ field_1: fee, field_2: fee }, { Fee: fee })).toEqual(['Fee? = field_1?']);
});
