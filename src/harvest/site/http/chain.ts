import { LimitError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import { postBackOf, searchButtonOf, submit } from '../../../forms/index.ts';
import { termsOf } from '../answer.ts';
import { consentNeeded } from './consent.ts';
import type { Memory } from './memory.ts';
import { withPageSize } from './page-size.ts';
import {
  changes,
  counterpartOf,
  echoes,
  nextStageOn,
  offerTheSame,
  type Stage,
  settingsFor,
  stageOf,
} from './stage.ts';
import { NO_QUERY, type Visit, type Visitor } from './visitor.ts';

/** Country, region, district and town, twice over. */
const MAX_STAGES = 10;

/** How far a query got through a site's forms. */
export interface Descent {
  /** The last form that was reached. */
  stage: Stage;
  /** The fields of all forms on the way. */
  fields: Field[];
  /** The page that ended the way, or null if the last form was not sent. */
  visit: Visit | null;
  /** A choice was posted back and left no trace, as happens once a session has expired. */
  doubtful: boolean;
}

/** The forms of one search: the first, and those that choices in it lead to. */
export interface Chain {
  /** Makes a query's choices, from the first form on. */
  descend(query: Query, goal: Goal): Promise<Descent>;
}

/** Whether the last form is sent, or only the fields up to it are wanted. */
export type Goal = 'answer' | 'fields';

/** A select that posts back may change the other fields, show results at once, or so far have done neither. */
export type Effect = 'changes-form' | 'searches' | 'none';

export interface ChainOptions {
  visitor: Visitor;
  memory: Memory;
  acceptTerms: boolean;
  /** What posting each select back has done so far. It outlasts a reload of the form. */
  effects: Map<string, Effect>;
}

/** The later version of each field, but for those already set: their choices and initial settings were the first's. */
function joinFields(known: Field[], later: Field[], settled: Set<string>): Field[] {
  const kept = known.filter(({ name }) => settled.has(name));
  return [...kept, ...later.filter(({ name }) => !settled.has(name))];
}

/** Every choice in a form that leads to another may change that one. */
function leadingOn(fields: Field[]): Field[] {
  return fields.map((field) => (field.choices ? { ...field, leadsOn: true } : field));
}

/** The request that choosing in a select or a group of radio buttons makes. */
function postBackRequest({ form }: Stage, { name }: Field, settings: Query): HttpRequest {
  const controls = form.controls.filter(({ key }) => key === name);
  const control = controls.find(({ value }) => value === settings[name]) ?? controls[0];
  return (control && postBackOf(form.page, control.element, settings)) ?? submit(form, { settings, button: null });
}

/** The page that one request led to, and the form that it asks to have filled in next. */
interface Advance {
  visit: Visit;
  next: Stage | null;
  doubtful?: boolean;
}

export function createChain(first: Stage, { visitor, memory, acceptTerms, effects }: ChainOptions): Chain {
  // Only the latest way is kept: a site may hold the earlier choices in its session.
  const way: { key: string; stage: Stage }[] = [];

  function searchRequest(stage: Stage, query: Query): HttpRequest {
    const { form, fields, agreement, pageSize } = stage;
    if (Object.keys(agreement).length > 0 && !acceptTerms) throw consentNeeded(form.page);
    const size = memory.typedSize === 'refused' ? {} : pageSize;
    const learnedSize = settingsFor(form, memory.pageSize ? { [memory.pageSize.name]: memory.pageSize.value } : {});
    const settings = { ...agreement, ...size, ...learnedSize, ...settingsFor(form, query) };
    // A form with no button is sent by choosing in it.
    const sender = searchButtonOf(form)
      ? undefined
      : fields.findLast((field) => field.leadsOn && changes(query, field));
    const request = sender ? postBackRequest(stage, sender, settings) : submit(form, { settings });
    return Object.keys(learnedSize).length > 0 ? request : withPageSize(request, memory);
  }

  async function send(stage: Stage, query: Query, terms: string[]): Promise<Advance> {
    const visit = await visitor.visitAnswer(searchRequest(stage, query), { terms, page: 1 });
    return { visit, next: visit.look.verdict.kind === 'other' ? nextStageOn(visit.page, stage) : null };
  }

  async function choose(stage: Stage, field: Field, chosen: Query): Promise<Advance> {
    const visit = await visitor.visit(postBackRequest(stage, field, settingsFor(stage.form, chosen)), NO_QUERY);
    const drawn = counterpartOf(stage.form, visit.page);
    const next = drawn ? stageOf(drawn) : nextStageOn(visit.page, stage);
    const { kind } = visit.look.verdict;
    if (next && !offerTheSame(stage, next)) effects.set(field.name, 'changes-form');
    else if (next && !echoes(visit.page, stage, chosen)) return { visit, next, doubtful: true };
    else if (effects.get(field.name) !== 'changes-form')
      effects.set(field.name, kind === 'results' ? 'searches' : 'none');
    return { visit, next };
  }

  /** Whether a choice needs a request of its own before the form is sent. */
  function needsPostBack(field: Field, query: Query, goal: Goal): boolean {
    if (!field.leadsOn || !changes(query, field)) return false;
    const effect = effects.get(field.name);
    // Another option may yet bring up fields, but the planner asks for those before it searches.
    return effect !== 'searches' && (effect !== 'none' || goal === 'fields');
  }

  async function descend(query: Query, goal: Goal): Promise<Descent> {
    const descent: Descent = { stage: first, fields: first.fields, visit: null, doubtful: false };
    const settled = new Set<string>();
    let steps = 0;
    for (let depth = 0; depth < MAX_STAGES; depth++) {
      const { stage } = descent;
      if (steps < memory.steps) descent.fields = leadingOn(descent.fields);
      const choice = stage.fields.find((field) => !settled.has(field.name) && needsPostBack(field, query, goal));
      if (!choice && goal === 'fields' && steps >= memory.steps) return descent;

      for (const { name } of choice ? [choice] : stage.fields) settled.add(name);
      const chosen = Object.fromEntries(Object.entries(query).filter(([name]) => settled.has(name)));
      const key = `${choice?.name ?? ''}${queryKey(chosen)}`;
      let known = way[depth];
      if (known?.key !== key) {
        way.length = depth;
        const terms = termsOf(query, descent.fields);
        const { visit, next, doubtful } = await (choice ? choose(stage, choice, chosen) : send(stage, query, terms));
        descent.doubtful ||= doubtful === true;
        if (!next) return { ...descent, visit };
        known = way[depth] = { key, stage: next };
      }
      if (!choice) memory.steps = Math.max(memory.steps, ++steps);
      descent.stage = known.stage;
      descent.fields = joinFields(descent.fields, known.stage.fields, settled);
    }
    throw new LimitError(`The search leads through more than ${MAX_STAGES} forms.`);
  }

  return { descend };
}
