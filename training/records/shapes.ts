import type { Writer } from './filler.ts';

/** A made-up list, and the markup of each of its records. */
interface MadeList {
  markup: string;
  records: string[];
}

type Shape = (write: Writer, count: number, query: string) => MadeList;

function repeat(count: number, record: (index: number) => string): string[] {
  return Array.from({ length: count }, (_record, index) => record(index));
}

/** Writes the values of one column, which are all of one sort. */
function column(write: Writer): () => string {
  const choices = repeat(write.between(2, 4), () => write.word());
  let turn = 0;
  return write.pick([
    () => write.words(1, 3),
    () => write.words(1, 3),
    () => write.words(3, 14),
    () => write.pick(choices),
    () => choices[turn++ % choices.length] ?? '',
    () => String(write.between(1, 99999)),
    () => `${write.between(1990, 2030)}-0${write.between(1, 9)}-${write.between(10, 28)}`,
    () => (write.chance(0.5) ? write.words(1, 2) : ''),
    () => `<a href="/by/${write.between(1, 3)}">${write.pick(choices)}</a>`,
  ]);
}

function title(write: Writer, query: string): () => string {
  const isLinked = write.chance(0.6);
  const longest = write.pick([1, 3, 8]);
  return () => {
    const text = `${write.words(1, longest)} ${write.chance(0.5) ? query : write.between(100, 9999)}`;
    return isLinked ? `<a href="/record/${write.between(1, 1e6)}">${text}</a>` : text;
  };
}

function columns(write: Writer, query: string, most: number): (() => string)[] {
  return [title(write, query), ...Array.from({ length: write.between(1, most) }, () => column(write))];
}

const table: Shape = (write, count, query) => {
  const values = columns(write, query, write.pick([3, 5, 10]));
  if (write.chance(0.25)) values.unshift(() => '<input type="checkbox">');
  if (write.chance(0.25)) values.push(() => '<a href="/edit">Edit</a> <a href="/delete">Delete</a>');
  const stripe = write.pick(['', 'class="row#"', 'bgcolor="#eeeee#"']);
  const records = repeat(
    count,
    (index) =>
      `<tr ${stripe.replace(/#"/, `${index % 2}"`)}>${values.map((value) => `<td>${value()}</td>`).join('')}</tr>`,
  );
  const titles = (open: string, close: string): string =>
    `<tr>${write.times(values.length, () => open + write.words(1, 2) + close)}</tr>`;
  const header = write.pick([
    `<thead>${titles('<th>', '</th>')}</thead>`,
    `<thead>${titles('<th><a href="?sort">', '</a></th>')}</thead>`,
    titles('<th>', '</th>'),
    titles('<td><b>', '</b></td>'),
    count > 2 ? '' : titles('<th>', '</th>'),
  ]);
  const message =
    count === 0 && write.chance(0.6) ? `<tr><td colspan="${values.length}">${write.words(2, 6)}</td></tr>` : '';
  return { markup: `<table>${header}${records.join('')}${message}</table>`, records };
};

const cards: Shape = (write, count, query) => {
  const [heading, ...values] = columns(write, query, 4);
  const labels = values.map(() => (write.chance(0.5) ? `<b>${write.word()}:</b> ` : ''));
  const [outer, inner] = write.pick([
    ['ul', 'li'],
    ['ol', 'li'],
    ['div', 'div'],
    ['div', 'article'],
  ]);
  const name = write.pick(['result', 'item', 'record', 'card', write.word()]);
  const level = write.pick(['h3', 'div']);
  const details = (): string =>
    values.map((value, index) => `<div class="f${'abcd'[index]}">${labels[index]}${value()}</div>`).join('');
  const records = repeat(
    count,
    () => `<${inner} class="${name}"><${level}>${heading?.()}</${level}>${details()}</${inner}>`,
  );
  return { markup: `<${outer}>${records.join('')}</${outer}>`, records };
};

const definitions: Shape = (write, count, query) => {
  const [term, ...values] = columns(write, query, 3);
  const records = repeat(count, () => `<dt>${term?.()}</dt>${values.map((value) => `<dd>${value()}</dd>`).join('')}`);
  return { markup: `<dl>${records.join('')}</dl>`, records };
};

const lines: Shape = (write, count, query) => {
  const note = column(write);
  const link = (): string => `<a href="/record/${write.between(1, 1e6)}">${write.words(1, 5)} ${query}</a>`;
  const records = repeat(count, () => `<li>${link()} - ${note()}</li>`);
  return { markup: `<ul>${records.join('')}</ul>`, records };
};

/** Nothing but links, as in an index of names. A few of them cannot be told from a menu. */
const names: Shape = (write, count, query) => {
  const [start, open, close, end] = write.pick([
    ['<ul>', '<li>', '</li>', '</ul>'],
    ['', '', '<br>', ''],
    ['<table><tr><th>Name</th></tr>', '<tr><td>', '</td></tr>', '</table>'],
  ] as const);
  const longest = write.pick([2, 3, 7]);
  const link = (): string => `<a href="/record/${write.between(1, 1e6)}">${write.words(1, longest)} ${query}</a>`;
  const records = repeat(count === 0 ? 0 : 6 + count * write.between(1, 4), () => open + link() + close);
  return { markup: start + records.join('') + end, records };
};

/** A table for each group of records, all with the same header. */
const groups: Shape = (write, count, query) => {
  const values = columns(write, query, 5);
  const records = repeat(count, () => `<tr>${values.map((value) => `<td>${value()}</td>`).join('')}</tr>`);
  const header = `<tr>${write.times(values.length, () => `<th>${write.word()}</th>`)}</tr>`;
  const start = (): string => `<h2>${write.word()}</h2><table>${header}`;
  const rows = records.map((row, at) => (at > 0 && write.chance(0.25) ? `</table>${start()}${row}` : row));
  return { markup: `${start()}${rows.join('')}</table>`, records };
};

/** A name and some lines under it, as in a directory of addresses. */
const blocks: Shape = (write, count, query) => {
  const [name, ...values] = columns(write, query, 4);
  const [open, close] = write.pick([
    ['', '<br><br>'],
    ['', '<hr>'],
    ['<p>', '</p>'],
  ] as const);
  const lines = (): string[] => [
    `<b>${name?.()}</b>`,
    `${write.between(1, 99)} ${write.words(1, 3)}`,
    ...values.map((value) => value()),
  ];
  const records = repeat(count === 1 ? 2 : count, () => open + lines().filter(Boolean).join('<br>') + close);
  return { markup: records.join(''), records };
};

/** Plain text, with its columns lined up by spaces. */
const typed: Shape = (write, count, query) => {
  const line = (): string =>
    `${`${write.words(1, 2)} ${query}`.padEnd(32)}${write.word().padEnd(12)}${write.between(1, 99999)}`;
  const records = repeat(count === 0 ? 0 : count + 3, line);
  const header = write.pick([
    '',
    `${write.word().padEnd(32)}${write.word().padEnd(12)}${write.word()}\n${'-'.repeat(50)}\n`,
  ]);
  return { markup: `<pre>${header}${records.join('\n')}</pre>`, records };
};

/** Rows and cells made of boxes, with nothing in their names that says so. */
const boxes: Shape = (write, count, query) => {
  const values = columns(write, query, 6);
  const [name, cell] = [write.pick(['row', write.word()]), write.pick(['div', 'span'])];
  const cells = (): string =>
    values.map((value, at) => `<${cell} class="c${'abcdefg'[at]}">${value()}</${cell}> `).join('');
  const records = repeat(count, () => `<div class="${name}">${cells()}</div>`);
  const header = `<div class="head">${write.times(values.length, () => `<${cell}>${write.word()}</${cell}> `)}</div>`;
  return { markup: `<div>${write.pick([header, ''])}${records.join('')}</div>`, records };
};

/** Each record is a small form of labels and values, as registers print them. */
const sheets: Shape = (write, count, query) => {
  const values = columns(write, query, 6);
  const labels = values.map(() => write.words(1, 2) + write.pick([':', '']));
  const [open, line, close] = write.pick([
    ['<table>', '<tr><th>LABEL</th><td>VALUE</td></tr>', '</table>'],
    ['<table>', '<tr><td><b>LABEL</b></td><td>VALUE</td></tr>', '</table><hr>'],
    ['<div class="record"><dl>', '<dt>LABEL</dt><dd>VALUE</dd>', '</dl></div>'],
    ['<p>', '<b>LABEL</b> VALUE<br>', '</p>'],
  ] as const);
  const fill = (value: () => string, at: number): string =>
    line.replace('LABEL', labels[at] ?? '').replace('VALUE', value());
  // One sheet alone is a record's own page, which is no list.
  const records = repeat(count === 1 ? 2 : count, () => open + values.map(fill).join('') + close);
  return { markup: records.join(''), records };
};

/** Labels and values, two to a row, with all the records in one table. */
const ledger: Shape = (write, count, query) => {
  const values = [...columns(write, query, 4), column(write), column(write)];
  const labels = values.map(() => `${write.word()}:`);
  const rule = write.pick(['<tr><td colspan="4"><hr></td></tr>', '<tr><td>&nbsp;</td></tr>']);
  const cells = (value: () => string, at: number): string =>
    `${at % 2 === 0 ? '<tr>' : ''}<td>${labels[at]}</td><td>${value()}</td>`;
  const records = repeat(count === 1 ? 2 : count, () => values.map(cells).join(''));
  return { markup: `<table>${records.join(rule)}</table>`, records };
};

/** A row of values, and under it a row with a note. */
const pairs: Shape = (write, count, query) => {
  const values = columns(write, query, 5);
  const row = (): string => `<tr>${values.map((value) => `<td>${value()}</td>`).join('')}</tr>`;
  const records = repeat(count, () => `${row()}<tr><td colspan="${values.length}">${write.words(3, 20)}</td></tr>`);
  const header = `<tr>${write.times(values.length, () => `<th>${write.word()}</th>`)}</tr>`;
  return { markup: `<table>${header}${records.join('')}</table>`, records };
};

/** Tables come up most, as they do in such applications. */
export const LIST_SHAPES: Shape[] = [
  table,
  table,
  table,
  table,
  cards,
  cards,
  definitions,
  lines,
  boxes,
  sheets,
  pairs,
  names,
  groups,
  blocks,
  typed,
  ledger,
];
