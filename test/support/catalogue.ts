import { pageFromText } from '../../src/html/page.ts';

const SUBJECTS = ['Tides', 'Orchards', 'Lanterns', 'Harbours', 'Glaciers', 'Marshes', 'Bridges'];
const VERBS = ['Mapping', 'Counting', 'Losing', 'Painting', 'Naming'];
const AUTHORS = ['Okafor, A.', 'Lindqvist, B.', 'Moreau, C.', 'Tanaka, D.', 'Brennan, E.', 'Petrov, F.'];

export function book(index: number) {
  return {
    title: `${VERBS[index % VERBS.length]} the ${SUBJECTS[index % SUBJECTS.length]}`,
    author: AUTHORS[index % AUTHORS.length],
    year: String(1950 + ((index * 7) % 70)),
    price: `$${10 + ((index * 13) % 80)}.50`,
  };
}

export function books(first: number, count: number) {
  return Array.from({ length: count }, (_, index) => book(first + index));
}

/** One catalogue's lists, as they look before and after its redesigns. */
export const DESIGNS = {
  table: (rows) =>
    `<table id="books"><tr><th>Title</th><th>Author</th><th>Year</th><th>Price</th></tr>${rows
      .map(
        (row) =>
          `<tr><td class="t">${row.title}</td><td>${row.author}</td><td>${row.year}</td><td>${row.price}</td></tr>`,
      )
      .join('\n')}</table>`,
  reordered: (rows) =>
    `<table id="books"><tr><th>Title</th><th>Price</th><th>Author</th><th>Year</th></tr>${rows
      .map(
        (row) =>
          `<tr><td class="t">${row.title}</td><td>${row.price}</td><td>${row.author}</td><td>${row.year}</td></tr>`,
      )
      .join('\n')}</table>`,
  cards: (rows) =>
    `<main><section class="grid">${rows
      .map(
        (row) => `<article class="card"><h3>${row.title}</h3><p class="by">${row.author}</p>
          <footer><time>${row.year}</time> <b class="cost">${row.price}</b></footer></article>`,
      )
      .join('\n')}</section></main>`,
  titlesOnly: (rows) =>
    `<main><ol class="hits">${rows.map((row) => `<li><h3>${row.title}</h3><p>${row.author}</p></li>`).join('')}</ol></main>`,
};

export function framed(content: string) {
  return `<!doctype html><title>Town library</title>
    <div id="top"><ul><li><a href="/">Home</a></li><li><a href="/about">About us</a></li></ul></div>
    ${content}<div id="bottom"><p>Open since 1901</p></div>`;
}

export function pageWith(content: string) {
  return pageFromText(framed(content), 'https://library.example/search');
}
