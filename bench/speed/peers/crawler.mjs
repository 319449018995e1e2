// The benchmark's site, read by Crawlee with hand-written selectors. It runs in the folder that Crawlee is installed in.
// Usage: node crawler.mjs URL ROWS.jsonl
import { createWriteStream } from 'node:fs';
import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio';

const [url, path] = process.argv.slice(2);
const output = createWriteStream(path);
log.setLevel(LogLevel.ERROR);

function cardOf($, card, base) {
  const texts = (selector) =>
    card
      .find(selector)
      .toArray()
      .map((element) => $(element).text());
  const values = texts('dd');
  const facts = new Map(texts('dt').map((label, index) => [label, values[index]]));
  const link = card.find('h3 a');
  return {
    title: link.text(),
    summary: card.find('p.summary').text(),
    reference: facts.get('Reference'),
    buyer: facts.get('Buyer'),
    published: facts.get('Published'),
    value: facts.get('Value'),
    deadline: facts.get('Deadline'),
    topic: texts('span.topic'),
    url: new URL(link.attr('href'), base).href,
  };
}

function rowOf($, row, base) {
  const [reference, title, buyer, published, value] = row
    .children()
    .toArray()
    .map((cell) => $(cell).text().trim() || undefined);
  return { reference, title, buyer, published, value, url: new URL(row.find('a').attr('href'), base).href };
}

async function requestHandler({ $, request, crawler }) {
  const read = (selector, readOne) =>
    $(selector)
      .toArray()
      .map((element) => readOne($, $(element), request.url));
  const rows = [...read('li.result', cardOf), ...read('tr + tr', rowOf)];
  output.write(rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  const next = $('a[rel=next]').attr('href');
  if (next) await crawler.addRequests([new URL(next, request.url).href]);
}

// By default Crawlee writes a file for each request and each row, which would only slow it down.
await new CheerioCrawler({ requestHandler }, new Configuration({ persistStorage: false })).run([url]);
output.end();
