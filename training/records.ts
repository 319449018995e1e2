// Cross-validates the model that chooses a page's list, then trains it on everything and writes its weights:
//   node build/training/records.js CORPORA [ROWS.jsonl]
// CORPORA holds `records`, `pages` and `wrappers`. Run it from the project's root, and `npm run format` after it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { best, groupBy } from '../src/core/collections.ts';
import { mean } from '../src/core/statistics.ts';
import { type Model, presenceOf, scoreBy } from '../src/extract/choice/model.ts';
import { MODEL } from '../src/extract/choice/weights.ts';
import { findRecords } from '../src/extract/index.ts';
import { hashText } from '../src/extract/outline/hash.ts';
import { applicationPages } from './records/applications.ts';
import { readCorpus, readPagesWithoutList } from './records/corpus.ts';
import { type Example, exampleOf, examplesOf } from './records/examples.ts';
import { fit } from './records/fit.ts';
import { registerPage } from './records/registers.ts';

const FOLDS = 4;
const GENERATED_PAGES = 1100;
const GENERATED_REGISTERS = 1400;
const OUTPUT = 'src/extract/choice/weights.ts';

/** The record F1 of the model's choice; on a page with no list, 1 for silence. */
function grade(model: Model, { features, grades, hasList }: Example): number {
  const chosen = best(features, (inputs) => scoreBy(model.ranking, inputs));
  if (!chosen || presenceOf(model, chosen) < 0) return Number(!hasList);
  return hasList ? (grades[features.indexOf(chosen)] ?? 0) : 0;
}

function foldOf({ site }: { site: string }): number {
  return hashText(site) % FOLDS;
}

/** Writes the rows that each page gives under a model that has seen no page of its site, as JSON lines. */
function writeRows(path: string, corpus: string, models: Model[]): void {
  const lines: string[] = [];
  for (const labelled of readCorpus(corpus)) {
    Object.assign(MODEL, models[foldOf(labelled)]);
    for (const { values, url, text } of findRecords(labelled.page)?.sightings ?? [])
      lines.push(JSON.stringify({ ...values, _page: labelled.name, _url: url, _text: text }));
  }
  writeFileSync(path, lines.join('\n'));
}

function report(title: string, results: [Example, number][]): void {
  const sites = [...groupBy(results, ([{ name }]) => name.replace(/\/\d+\.html$/, '')).values()];
  const average = (measure: (score: number) => number): string =>
    mean(sites.map((pages) => mean(pages.map(([, score]) => measure(score))))).toFixed(3);
  console.log(
    `${title.padEnd(24)} F1 ${average((score) => score)}  perfect ${average((score) => Number(score === 1))}`,
  );
}

const [corpora, rowsPath] = process.argv.slice(2);
if (!corpora) throw new Error('Give the folder of the labelled corpora.');
const examples: Example[] = [];
let turn = 0;
for (const page of readCorpus(join(corpora, 'records'))) examples.push(...examplesOf(page, turn++));
for (const page of applicationPages(GENERATED_PAGES)) examples.push(exampleOf(page, 'generated')[0]);
for (let seed = 0; seed < GENERATED_REGISTERS; seed++) examples.push(exampleOf(registerPage(seed), 'register')[0]);
for (const page of readPagesWithoutList(corpora)) examples.push(exampleOf(page, 'borrowed')[0]);

const models = Array.from({ length: FOLDS }, (_model, fold) => fit(examples.filter((one) => foldOf(one) !== fold)));
const results = models.flatMap((model, fold) =>
  examples.filter((one) => foldOf(one) === fold).map((one): [Example, number] => [one, grade(model, one)]),
);
if (rowsPath) writeRows(rowsPath, join(corpora, 'records'), models);
const groupOf = ([{ name, origin, hasList }]: [Example, number]): string =>
  origin === 'whole' ? (name.split('/')[0] ?? '') : `${origin}${hasList ? '' : ', no list'}`;
report(
  'all sites with records',
  results.filter(([{ origin, hasList }]) => origin === 'whole' && hasList),
);
for (const [title, group] of groupBy(results, groupOf)) report(title, group);
const missed = results.filter(([{ origin }, score]) => origin === 'whole' && score < 0.5);
console.log(`Below 0.5: ${missed.map(([{ name }]) => name).join(' ')}`);

const weights = JSON.stringify(fit(examples), null, 2);
writeFileSync(
  OUTPUT,
  `import type { Model } from './model.ts';\n\n/** Written by training/records.ts. */\nexport const MODEL: Model = ${weights};\n`,
);
