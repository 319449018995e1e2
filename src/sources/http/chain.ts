import { LimitError } from '../../core/errors.ts';
import type { HttpRequest } from '../../core/http.ts';
import { type Field, type Query, queryKey } from '../../core/query.ts';
import { postBackOf, submit } from '../../forms/index.ts';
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
  /** Makes a query's choices from the first form on. It sends the last form too, unless only fields are wanted. */
  descend(query: Query, goal: 'answer' | 'fields'): Promise<Descent>;
}

export interface ChainOptions {
  visitor: Visitor;
  memory: Memory;
  acceptTerms: boolean;
  /** Whether each select that posts back has ever changed the form. */
  effects: Map<string, boolean>;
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

export function createChain(first: Stage, { visitor, memory, acceptTerms, effects }: ChainOptions): Chain {
  // Only the latest way is kept: a site may hold the earlier choices in its session.
  const way: { key: string; stage: Stage }[] = [];

  function searchRequest({ form, agreement, pageSize }: Stage, query: Query): HttpRequest {
    if (Object.keys(agreement).length > 0 && !acceptTerms) throw consentNeeded(form.page);
    const size = memory.typedSize === 'refused' ? {} : pageSize;
    const direct = memory.pageSize ? { [memory.pageSize.name]: memory.pageSize.value } : {};
    const settings = { ...agreement, ...size, ...settingsFor(form, { ...direct, ...query }) };
    const request = submit(form, { settings });
    return Object.keys(direct).some((name) => Object.hasOwn(settings, name)) ? request : withPageSize(request, memory);
  }

  async function postBack(stage: Stage, field: Field, settings: Query): Promise<{ visit: Visit; next: Stage | null }> {
    const { form } = stage;
    const controls = form.controls.filter(({ key }) => key === field.name);
    const control = controls.find(({ value }) => value === settings[field.name]) ?? controls[0];
    const request =
      (control && postBackOf(form.page, control.element, settings)) ?? submit(form, { settings, button: null });
    const visit = await visitor.visit(request, NO_QUERY);
    const drawn = counterpartOf(form, visit.page);
    return { visit, next: drawn ? stageOf(drawn) : nextStageOn(visit.page, stage) };
  }

  async function descend(query: Query, goal: 'answer' | 'fields'): Promise<Descent> {
    let stage = first;
    let { fields } = first;
    let steps = 0;
    let doubtful = false;
    const settled = new Set<string>();
    // A select that has only ever run the search again needs no request of its own.
    const isPending = (field: Field): boolean =>
      Boolean(field.leadsOn) &&
      !settled.has(field.name) &&
      changes(query, field) &&
      (goal === 'fields' || effects.get(field.name) !== false);

    for (let depth = 0; depth < MAX_STAGES; depth++) {
      const pending = stage.fields.find(isPending);
      if (steps < memory.steps) fields = leadingOn(fields);
      if (!pending && goal === 'fields' && steps >= memory.steps) return { stage, fields, visit: null, doubtful };
      for (const { name } of pending ? [pending] : stage.fields) settled.add(name);
      const chosen = Object.fromEntries(Object.entries(query).filter(([name]) => settled.has(name)));
      const key = `${pending?.name ?? ''}${queryKey(chosen)}`;

      let next = way[depth]?.key === key ? way[depth]?.stage : null;
      if (!next) {
        way.length = depth;
        let visit: Visit;
        if (pending) {
          ({ visit, next } = await postBack(stage, pending, settingsFor(stage.form, chosen)));
          const changed = next !== null && !offerTheSame(stage, next);
          if (changed || echoes(visit.page, stage, chosen))
            effects.set(pending.name, changed || effects.get(pending.name) === true);
          else doubtful = true;
        } else {
          visit = await visitor.visitAnswer(searchRequest(stage, query), { terms: termsOf(query, fields), page: 1 });
          next = visit.look.verdict.kind === 'other' ? nextStageOn(visit.page, stage) : null;
        }
        if (!next) return { stage, fields, visit, doubtful };
        way.push({ key, stage: next });
      }
      if (!pending && ++steps > memory.steps) {
        memory.steps = steps;
        fields = leadingOn(fields);
      }
      stage = next;
      fields = joinFields(fields, stage.fields, settled);
    }
    throw new LimitError(`The search leads through more than ${MAX_STAGES} forms.`);
  }

  return { descend };
}
