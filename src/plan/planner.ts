import type { Coverage } from '../core/coverage.ts';
import type { Query } from '../core/query.ts';
import { textsOf } from '../core/row.ts';
import type { SourceOutline } from '../core/source.ts';
import type { Observation, Planner, PlanOptions, Step } from './contract.ts';

type Task<Result> = Generator<Step, Result, Observation | undefined>;

/** Plans a harvest of the source that the outline describes. */
export function createPlanner(outline: SourceOutline, options: PlanOptions): Planner {
  const open = outline.fields.filter((field) => !Object.hasOwn(options.pinned, field.name));
  const filters = open.filter((field) => field.choices && !['sort', 'format', 'operator'].includes(field.hint ?? ''));
  const box = open.find((field) => field.hint === 'keywords') ?? open.find((field) => !field.choices);
  const words = new Map<string, number>();
  const growth: number[] = [];
  let held = 0;
  let approved = false;
  let complete = false;

  function countWords(text: string): void {
    for (const word of new Set(text.toLowerCase().match(/\p{L}{3,}/gu))) words.set(word, (words.get(word) ?? 0) + 1);
  }

  function* ask(query: Query, cursor: Observation['next']): Task<Observation> {
    const page = (yield { ask: 'page', query: { ...query, ...options.pinned }, cursor }) as Observation;
    for (const { number, values } of page.records) {
      if (number >= held) countWords(Object.values(values).flatMap(textsOf).join(' '));
      held = Math.max(held, number + 1);
    }
    growth.push(held);
    return page;
  }

  /** True if every record of the query was seen. */
  function* read(query: Query, depth: number): Task<boolean> {
    let page = yield* ask(query, null);
    const { total, kind, cap } = page;
    const seen = new Set(page.records.map((record) => record.number));
    if (page.next && !approved) {
      approved = true;
      const requests = Math.ceil((total?.count ?? 0) / Math.max(1, seen.size));
      yield { ask: 'approval', cost: { requests, records: total?.count ?? null, atLeast: !total } };
    }
    while (page.next && page.records.length > 0) {
      page = yield* ask(query, page.next);
      for (const record of page.records) seen.add(record.number);
    }
    if (kind === 'results' && !cap && total?.precision === 'exact' && total.count === seen.size) return true;
    if (kind === 'empty' && depth > 0) return true;
    const field = filters[depth];
    for (const choice of field?.choices ?? []) {
      if (field && !choice.neutral) yield* read({ ...query, [field.name]: choice.setting }, depth + 1);
    }
    return false;
  }

  function driedUp(): boolean {
    const before = options.dryUp ? growth.at(-1 - options.dryUp.requests) : undefined;
    return before !== undefined && held - before <= held * (options.dryUp?.share ?? 0);
  }

  function* run(): Task<void> {
    const unconstrained = filters.every((field) =>
      field.choices?.some((choice) => choice.neutral && String(choice.setting) === String(field.initial)),
    );
    complete = (yield* read({}, 0)) && unconstrained;
    if (complete || !box) return;
    countWords(outline.text);
    const asked = new Set<string>();
    while (!driedUp()) {
      const [best] = [...words].filter(([word]) => !asked.has(word)).sort((left, right) => right[1] - left[1]);
      if (!best) return;
      asked.add(best[0]);
      yield* read({ [box.name]: best[0] }, filters.length);
    }
  }

  const task = run();
  let current = task.next();
  const reply = (observation?: Observation): void => {
    current = task.next(observation);
  };
  const coverage = (): Coverage => ({
    verdict: complete ? 'complete' : current.done ? 'estimated' : 'incomplete',
    complete,
    estimate: complete ? 1 : null,
    interval: null,
    basis: complete ? 'The records equal the total that the site states.' : 'The site states no total that was met.',
    scope: null,
    gaps: [],
  });
  return {
    step: () => (current.done ? { ask: 'nothing' } : current.value),
    observe: reply,
    offerFields: () => reply(),
    approve: () => reply(),
    mend: () => false,
    progress: () => ({ phase: current.done ? 'finished' : 'exhaustive', cost: null }),
    coverage,
    covered: () => complete,
    slices: () => [],
    knowledge: () => null,
  };
}
