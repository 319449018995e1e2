// Trains the two regressions that judge forms, and writes them to src/forms/weights.ts.
//
//   node build/training/forms.js CORPUS [PREDICTIONS.json]
//
// CORPUS holds ID.html and ID.truth.json for each page. PREDICTIONS.json gets each page's judgments from a model
// that has seen no page of its site, in the shape that `dredge inspect` prints.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { evidenceOf } from '../src/forms/evidence.ts';
import { type Form, formsOf } from '../src/forms/form.ts';
import { judgeBy, probabilityOf } from '../src/forms/judge.ts';
import type { FormModel, Weights } from '../src/forms/weights.ts';
import { decodePage } from '../src/html/page.ts';

const FOLDS = 10;
const ROUNDS = 400;
const STEP = 0.5;
/** The pull of each weight towards zero, against the evidence of one site's worth of forms. */
const SHRINKAGE = 0.3;
/** Smaller weights change no judgment, and are left out of the file. */
const MIN_WEIGHT = 0.05;

const CHANGING_KINDS = ['login', 'registration', 'password-recovery', 'contact', 'mailing-list', 'order', 'poll'];
/** Signs that may only speak for a search, and signs that may only speak for a change, whatever a small sample says. */
const READING = /^(?:search|show|keywords|criteria)\b|keyword box|^(?:operator|range|choice of all|arranges too)$/;
const CHANGING = /^(?:login|change|email|newsletter|contact|account|order|poll|captcha|password|upload|textarea)\b/;

interface Example {
  page: string;
  site: string;
  kind: string;
  form: Form;
  signs: Set<string>;
}

function readExamples(corpus: string): Example[] {
  const ids = readdirSync(corpus).flatMap((name) => /^(.+)\.truth\.json$/.exec(name)?.[1] ?? []);
  return ids.flatMap((id) => {
    const truth: { url: string; forms: { index: number; kind: string | null }[] } = JSON.parse(
      readFileSync(join(corpus, `${id}.truth.json`), 'utf8'),
    );
    const forms = formsOf(decodePage(readFileSync(join(corpus, `${id}.html`)), truth.url));
    const site = /[^.]+\.(?:(?:com?|org|net|gov|edu|ac)\.)?[^.]+$/.exec(new URL(truth.url).hostname)?.[0] ?? truth.url;
    return truth.forms.flatMap(({ index, kind }) => {
      const form = forms[index];
      return kind && form ? [{ page: `${basename(corpus)}/${id}`, site, kind, form, signs: evidenceOf(form) }] : [];
    });
  });
}

/** Logistic regression by AdaGrad, with the weights of some signs kept from going below or above zero. */
function fit(examples: Example[], isPositive: (kind: string) => boolean, raising: RegExp, lowering: RegExp): Weights {
  const weights: Weights = {};
  const squares: Weights = {};
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = new Map<string, number>();
    for (const { kind, signs } of examples) {
      const error = probabilityOf(weights, signs) - Number(isPositive(kind));
      for (const sign of signs) slopes.set(sign, (slopes.get(sign) ?? 0) + error);
    }
    for (const [sign, errors] of slopes) {
      const slope = errors + SHRINKAGE * (weights[sign] ?? 0);
      const square = (squares[sign] = (squares[sign] ?? 1) + slope ** 2);
      const weight = (weights[sign] ?? 0) - (STEP * slope) / Math.sqrt(square);
      weights[sign] = (weight < 0 ? raising : lowering).test(sign) ? 0 : weight;
    }
  }
  const kept = Object.entries(weights).filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT);
  kept.sort(([, left], [, right]) => right - left);
  return Object.fromEntries(kept.map(([sign, weight]) => [sign, Number(weight.toFixed(2))]));
}

function train(examples: Example[]): FormModel {
  return {
    searches: fit(examples, (kind) => kind === 'search', READING, CHANGING),
    changes: fit(examples, (kind) => CHANGING_KINDS.includes(kind), CHANGING, READING),
  };
}

function crossValidate(examples: Example[]): object {
  const foldOf = ({ site }: Example): number => createHash('sha256').update(site).digest().readUInt32BE() % FOLDS;
  const pages: Record<string, { kind: string; forms: object[] }> = {};
  for (let fold = 0; fold < FOLDS; fold++) {
    const model = train(examples.filter((example) => foldOf(example) !== fold));
    for (const { page, form, signs } of examples.filter((example) => foldOf(example) === fold)) {
      (pages[page] ??= { kind: 'other', forms: [] }).forms.push({ index: form.index, ...judgeBy(model, form, signs) });
    }
  }
  return pages;
}

const [corpus, predictions] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: node build/training/forms.js CORPUS [PREDICTIONS.json]');
const examples = readExamples(corpus);
if (predictions) writeFileSync(predictions, JSON.stringify(crossValidate(examples)));
writeFileSync(
  'src/forms/weights.ts',
  `// Written by training/forms.ts from ${examples.length} forms that the Formasaurus project labelled. Do not edit.

/** The weight of each sign in a logistic regression. */
export type Weights = Record<string, number>;

/** One regression says whether a form searches, and the other whether it changes something. */
export interface FormModel {
  searches: Weights;
  changes: Weights;
}

export const TRAINED: FormModel = ${JSON.stringify(train(examples), null, 2)};
`,
);
