// Fills the layouts of layouts.ts with invented rows. Each table has its own words, references and format of dates.
import type { Row } from '../../src/core/row.ts';

type Random = () => number;

const LETTERS: Record<string, [consonants: string, vowels: string]> = {
  ru: ['бвгдклмнпрст', 'аеиоуы'],
  el: ['βγδκλμνπρστ', 'αεηιου'],
  ja: ['市道建築条例改正', 'のをにすると'],
  zh: ['市道建设条例管理', '区路工程办法'],
};
const REFERENCES = ['YY/NNNNN/AAA', 'AA/YYYY/NNNN', 'AAYY-NNNN', 'N/YYYY', 'NNNNNN', 'AA NNN NNN YY ANNNN', 'N'];
const NAMED_REFERENCES = ['W N/YYYY', 'W N'];
const DATE_STYLES: Intl.DateTimeFormatOptions[] = [
  { day: '2-digit', month: '2-digit', year: 'numeric' },
  { day: '2-digit', month: '2-digit', year: 'numeric' },
  { dateStyle: 'medium' },
  { dateStyle: 'long' },
  { dateStyle: 'short' },
];

export function fillLayout(layout: string, random: Random): { fields: Map<string, string>; rows: Row[] } {
  const upTo = (count: number): number => Math.floor(random() * count);
  const pick = <Item>(items: ArrayLike<Item>): Item => items[upTo(items.length)] as Item;
  const some = (count: number, make: () => string): string[] => Array.from({ length: count }, make);
  const language = layout.slice(0, 2);
  const fields = new Map(
    layout
      .slice(3)
      .split('; ')
      .map((column): [string, string] => [column.split('=')[0] ?? '', column.split('=')[1] ?? '']),
  );
  const [consonants, vowels] = LETTERS[language] ?? ['bcdfglmnprstv', 'aeiou'];
  const space = /ja|zh/.test(language) ? '' : ' ';
  const word = (): string => some(space ? 1 + upTo(4) : 1, () => pick(consonants) + pick(vowels)).join('');
  const name = (): string => (word() + word()).replace(/./, (first) => first.toUpperCase());
  const vocabulary = some(80, word);
  const choiceOf = (count: number, make: () => string): (() => string) => {
    const choices = some(count, make);
    return () => pick(choices);
  };
  const [stem, code, start, length] = [name(), some(3, () => pick('ABCDFLP')).join(''), upTo(900), 3 + upTo(14)];
  const pattern = pick([...REFERENCES, ...NAMED_REFERENCES]);
  const format = new Intl.DateTimeFormat(language === 'en' ? pick(['en-GB', 'en-US']) : language, pick(DATE_STYLES));
  // Some registers describe many records in the same few words.
  const repeats = pick([0, 0, 0.2, 0.5]);
  const sentence = (): string => [name(), ...some(length + upTo(length), () => pick(vocabulary))].join(space);
  const stock = choiceOf(3, sentence);
  const person = (): string => `${name()}${space}${name()}`;
  const choices = {
    status: choiceOf(4, name),
    outcome: choiceOf(3, name),
    type: choiceOf(4, person),
    area: choiceOf(12, name),
    officer: choiceOf(6, person),
  };
  const rows = Array.from({ length: 10 + upTo(40) }, (_, index): Row => {
    const day = (later: number): string => format.format(Date.UTC(2023, 0, 1 + index * 5 + later));
    const ref = pattern.replace(/YYYY|YY|N+|A+|W/g, (part) => {
      if (part[0] === 'N') return String(start + index * 2).padStart(part.length, '0');
      return part === 'W' ? stem : part[0] === 'A' ? code.slice(0, part.length) : '2023'.slice(-part.length);
    });
    const values: Record<string, string | null> = {
      ...Object.fromEntries(Object.entries(choices).map(([field, choose]) => [field, choose()])),
      ref,
      title: random() < repeats ? stock() : sentence(),
      date: day(0),
      valid: day(upTo(9)),
      due: day(30 + upTo(30)),
      decided: random() < 0.3 ? null : day(10 + upTo(60)),
      place: `${1 + upTo(200)} ${person()}, ${choices.area()}`,
      party: person(),
      parcel: `${upTo(900)}-${upTo(90)}`,
      other: String(100_000 + upTo(900_000)),
      cost: (upTo(900) * 500).toLocaleString(language),
      lat: (random() * 90).toFixed(3),
      year: '2023',
      row: String(index + 1),
      url: `https://${code}.example/item/${upTo(100_000)}`,
    };
    return Object.fromEntries([...fields].map(([header, field]) => [header, values[field] ?? null]));
  });
  return { fields, rows };
}
