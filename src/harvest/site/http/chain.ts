import { LimitError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import {
  actionOf,
  BUTTON_FIELD,
  chooseSearchForm,
  type Form,
  fieldsOf,
  formsOf,
  jumpOf,
  pageSizeOf,
  postBackOf,
  searchButtonOf,
  submit,
  isSiteSearch,
} from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { echoesQuery, isChanged } from '../../../results/silence.ts';
import { agreementIn, consentNeeded } from '../consent.ts';
import { noteSite } from '../knowledge.ts';
import { contextOf, type PageContext } from '../read.ts';
import { type Client, type HttpPage, NO_QUERY } from './client.ts';
import { withPageSize } from './page-size.ts';

/** Country, region, district and town, twice over. */
const MAX_STAGES = 10;

/** A form as it stands at one step of a search. */
export interface Stage {
  form: Form;
  fields: Field[];
  /** The boxes that accept the site's terms. They are no fields, since only the user may tick them. */
  agreement: Query;
  pageSize: Query;
}

/** Whether choosing in a field leaves for an address that the form could not send. Its options are then links. */
function isJumpMenu({ controls, page }: Form, { name, choices }: Field): boolean {
  const select = controls.find(({ key, type }) => key === name && type === 'select');
  const value = String(choices?.findLast(({ neutral }) => !neutral)?.setting ?? '');
  const address = select && value && jumpOf(page, select.element, value);
  return address ? new URL(address).searchParams.get(name) !== value : false;
}

export function stageOf(form: Form): Stage {
  const agreement = agreementIn(form);
  const fields = fieldsOf(form).filter((field) => !Object.hasOwn(agreement, field.name) && !isJumpMenu(form, field));
  return { form, fields, agreement, pageSize: pageSizeOf(form) };
}

/** The part of a query that a form has controls for. */
function settingsFor({ controls }: Form, query: Query): Query {
  return Object.fromEntries(Object.entries(query).filter(([name]) => controls.some(({ key }) => key === name)));
}

function shownKeys(form: Form): string[] {
  return form.controls.filter(({ key, type }) => key && type !== 'hidden').map(({ key }) => key);
}

/** The form on another page that is this one drawn again. */
export function counterpartOf(form: Form, page: Page): Form | null {
  const keys = new Set(shownKeys(form));
  const merit = (other: Form): number => {
    const shared = shownKeys(other).filter((key) => keys.has(key)).length;
    return shared === 0
      ? 0
      : 2 * shared + Number(actionOf(other) === actionOf(form)) + Number(other.index === form.index) / 2;
  };
  const [best] = formsOf(page).toSorted((left, right) => merit(right) - merit(left));
  return best && merit(best) > 0 ? best : null;
}

/** Whether two stages offer the same fields and choices. */
function offerTheSame(left: Stage, right: Stage): boolean {
  const [one, other] = [left, right].map(({ fields }) =>
    JSON.stringify(fields.map(({ name, choices }) => [name, choices?.map(({ setting }) => setting)])),
  );
  return one === other;
}

/** The further form that a page asks to have filled in, or null if it only draws earlier ones again. */
function nextStageOn(page: Page, previous: Stage): Stage | null {
  const form = chooseSearchForm(page);
  if (!form || isSiteSearch(form)) return null;
  const stage = stageOf(form);
  const earlier = new Set(formsOf(previous.form.page).flatMap(shownKeys));
  const asksMore = stage.fields.some(({ name, hint }) => !earlier.has(name) && hint !== 'sort' && hint !== 'format');
  // A search box that is drawn again among more fields is an offer to refine the search.
  const refines = stage.fields.some(
    ({ name, hint }) => hint === 'keywords' && previous.fields.some((field) => field.name === name),
  );
  return asksMore && !refines ? stage : null;
}

/** How far a query got through a site's forms. */
export interface Reach {
  /** The last form that was reached. */
  stage: Stage;
  /** The fields of all forms on the way. */
  fields: Field[];
  /** The page that ended the way, or null if the last form was not sent. */
  result: HttpPage | null;
  /** A choice was posted back and left no trace, as happens once a session has expired. */
  doubtful: boolean;
}

/** Makes a query's choices in the forms of one search: the first, and those that choices in it lead to. */
export type Chain = (query: Query, goal: Goal) => Promise<Reach>;

/** Whether the last form is sent, or only the fields up to it are wanted. */
export type Goal = 'answer' | 'fields';

/** A select that posts back may change the other fields, show results at once, or so far have done neither. */
export type PostBackResult = 'changes-form' | 'searches' | 'none';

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
interface Sent {
  result: HttpPage;
  next: Stage | null;
  doubtful?: boolean;
}

/** `effects` is what posting each select back has done so far. It outlasts a reload of the form. */
export function createChain(first: Stage, client: Client, effects: Map<string, PostBackResult>): Chain {
  const { known, acceptTerms } = client;
  // Only the latest way is kept: a site may hold the earlier choices in its session.
  const way: { key: string; stage: Stage }[] = [];

  function searchRequest(stage: Stage, query: Query, pressing: Query): HttpRequest {
    const { form, fields, agreement, pageSize } = stage;
    if (Object.keys(agreement).length > 0 && !acceptTerms) throw consentNeeded(form.page);
    const { typed, parameter } = known.site.pageSize;
    const size = typed === 'refused' ? {} : pageSize;
    const learnedSize = settingsFor(form, parameter ? { [parameter.name]: parameter.value } : {});
    const settings = { ...agreement, ...size, ...learnedSize, ...settingsFor(form, query) };
    // A form with no button is sent by choosing in it.
    const sender = searchButtonOf(form)
      ? undefined
      : fields.findLast((field) => field.leadsOn && isChanged(query, field));
    const request = sender
      ? postBackRequest(stage, sender, settings)
      : submit(form, { settings: { ...settings, ...pressing } });
    return Object.keys(learnedSize).length > 0 ? request : withPageSize(request, known.site);
  }

  async function send(stage: Stage, context: PageContext, pressing: Query): Promise<Sent> {
    const result = await client.openAnswer(searchRequest(stage, context.query, pressing), context);
    return { result, next: result.verdict.kind === 'other' ? nextStageOn(result.page, stage) : null };
  }

  async function choose(stage: Stage, field: Field, chosen: Query): Promise<Sent> {
    const result = await client.open(postBackRequest(stage, field, settingsFor(stage.form, chosen)), NO_QUERY);
    const drawn = counterpartOf(stage.form, result.page);
    const next = drawn ? stageOf(drawn) : nextStageOn(result.page, stage);
    const { kind } = result.verdict;
    if (next && !offerTheSame(stage, next)) effects.set(field.name, 'changes-form');
    else if (next && !echoesQuery(result.page, stage.fields, chosen)) return { result, next, doubtful: true };
    else if (effects.get(field.name) !== 'changes-form')
      effects.set(field.name, kind === 'results' ? 'searches' : 'none');
    return { result, next };
  }

  /** Whether a choice needs a request of its own before the form is sent. */
  function needsPostBack(field: Field, query: Query, goal: Goal): boolean {
    if (!field.leadsOn || !isChanged(query, field)) return false;
    const effect = effects.get(field.name);
    // Another option may yet bring up fields, but the planner asks for those before it searches.
    return effect !== 'searches' && (effect !== 'none' || goal === 'fields');
  }

  return async (query, goal) => {
    const reach: Reach = { stage: first, fields: first.fields, result: null, doubtful: false };
    const settled = new Set<string>();
    let steps = 0;
    for (let depth = 0; depth < MAX_STAGES; depth++) {
      const { stage } = reach;
      if (steps < known.site.steps) reach.fields = leadingOn(reach.fields);
      const choice = stage.fields.find((field) => !settled.has(field.name) && needsPostBack(field, query, goal));
      if (!choice && goal === 'fields' && steps >= known.site.steps) return reach;

      for (const { name } of choice ? [choice] : stage.fields) settled.add(name);
      const chosen = Object.fromEntries(Object.entries(query).filter(([name]) => settled.has(name)));
      const button = !choice && steps === 0 && query[BUTTON_FIELD];
      const pressing: Query = button ? { [BUTTON_FIELD]: button } : {};
      const key = `${choice?.name ?? ''}${queryKey({ ...chosen, ...pressing })}`;
      let step = way[depth];
      if (step?.key !== key) {
        way.length = depth;
        const context = contextOf(query, reach.fields);
        const { result, next, doubtful } = await (choice
          ? choose(stage, choice, chosen)
          : send(stage, context, pressing));
        reach.doubtful ||= doubtful === true;
        if (!next) return { ...reach, result };
        step = way[depth] = { key, stage: next };
      }
      if (!choice && ++steps > known.site.steps) noteSite(known, { steps });
      reach.stage = step.stage;
      reach.fields = joinFields(reach.fields, step.stage.fields, settled);
    }
    throw new LimitError(`The search leads through more than ${MAX_STAGES} forms.`);
  };
}
