import { memoize } from '../../core/memoize.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { type Element, isText } from '../../html/tree.ts';
import { type Form, formOf } from '../form.ts';
import { type Effect, partOf, textOf, type Value } from './effect.ts';
import { FRAMEWORK_CALLS } from './frameworks.ts';
import { objectNamed, objectOf, objectSelected, objectWithId, propertyOf, setProperty } from './objects.ts';
import { type Expression, parseScript } from './syntax.ts';

/** Only this much of a handler or function is read. One that fills in a form is a few lines. */
const MAX_SCRIPT_LENGTH = 4000;
/** How many functions one handler may run in all, which also ends recursion. */
const MAX_CALLS = 8;

const DEFINITION = /(?:function\s+([\w$]+)|(?<![\w$])([\w$]+)\s*=\s*function)\s*\(([\w$,\s]*)\)\s*\{/g;

/** The state of reading one handler. Nothing is executed: expressions are only matched against the page's forms. */
interface Run {
  page: Page;
  form: Form | null;
  effect: Effect;
  calls: number;
}

interface Scope {
  variables: Map<string, Value>;
  /** The statement may or may not run, so what it sets is not known. */
  conditional: boolean;
}

interface Definition {
  parameters: string[];
  body: string;
}

/** The functions that the page's own inline scripts define. */
const definitionsOf = memoize((page: Page) => {
  const definitions = new Map<string, Definition>();
  for (const { value: source } of elementsByTag(page, 'script').flatMap(({ childNodes }) =>
    childNodes.filter(isText),
  )) {
    for (const match of source.matchAll(DEFINITION)) {
      const [head, declared, assigned, parameters = ''] = match;
      const start = match.index + head.length;
      const body = source.slice(start, start + MAX_SCRIPT_LENGTH);
      definitions.set(declared ?? assigned ?? '', {
        parameters: parameters.split(',').map((name) => name.trim()),
        body,
      });
    }
  }
  return definitions;
});

function runSource(run: Run, source: string, { variables, conditional: isInBranch }: Scope): void {
  if (++run.calls > MAX_CALLS) return;
  for (const { expression, conditional } of parseScript(source.slice(0, MAX_SCRIPT_LENGTH))) {
    evaluate(run, expression, { variables, conditional: conditional || isInBranch });
  }
}

function lastNameOf(expression: Expression): string {
  if (expression.kind === 'name') return expression.name;
  return expression.kind === 'member' && expression.key.kind === 'text' ? expression.key.text : '';
}

function callMethod(run: Run, owner: Value, name: string, args: Value[]): Value {
  const { page, effect } = run;
  const part = partOf(owner);
  const first = textOf(args[0]) ?? '';
  if (name === 'getElementById') return objectWithId(page, first);
  if (name === 'getElementsByName') return objectNamed(page, first);
  if (name === 'querySelector' || name === 'find') return objectSelected(page, first);
  if (name === 'closest' && first === 'form') return objectOf(page, run.form?.element);
  if (name === 'val' && args.length === 0) return propertyOf(page, effect, owner, 'value');
  if (name === 'val') setProperty(effect, owner, 'value', args[0]);
  if (/^(?:attr|prop|setAttribute)$/.test(name) && args.length > 1) setProperty(effect, owner, first, args[1]);
  if (/^(?:assign|replace)$/.test(name) && part?.kind === 'location') setProperty(effect, owner, 'href', args[0]);
  if (/^(?:submit|requestSubmit)$/.test(name) && part?.kind === 'form') effect.form = part.form;
  // jQuery's setters return what they were called on.
  return part && /^(?:val|attr|prop|get)$/.test(name) ? owner : undefined;
}

function call(run: Run, callee: Expression, args: Value[], scope: Scope): Value {
  const { page, form, effect } = run;
  const name = lastNameOf(callee);
  const fullName = callee.kind === 'member' ? `${lastNameOf(callee.owner)}.${name}` : name;
  const definition = definitionsOf(page).get(fullName);
  const framework = FRAMEWORK_CALLS.get(fullName);
  // Pages spell out their framework's functions too, but a `submitForm` of their own is another function.
  if (framework && !(definition && name === 'submitForm')) framework({ page, form, args, effect });
  else if (definition) {
    const variables = new Map(definition.parameters.map((parameter, index) => [parameter, args[index]]));
    runSource(run, definition.body, { ...scope, variables });
  } else if (name === 'setTimeout' || fullName === 'util.chain') {
    for (const source of args) if (typeof source === 'string') runSource(run, source, scope);
  } else if (name === '$' || name === 'jQuery') {
    return typeof args[0] === 'string' ? objectSelected(page, args[0]) : args[0];
  } else if (name === 'parseInt' || name === 'Number') return Number.parseInt(textOf(args[0]) ?? '', 10);
  else if (callee.kind === 'member') return callMethod(run, evaluate(run, callee.owner, scope), name, args);
  return undefined;
}

function operate(operator: string, left: Value, right: Value): Value {
  if (textOf(left) === undefined || textOf(right) === undefined) return undefined;
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string'))
    return `${textOf(left)}${textOf(right)}`;
  if (operator === '+') return Number(left) + Number(right);
  if (operator === '-') return Number(left) - Number(right);
  return operator === '*' ? Number(left) * Number(right) : undefined;
}

function assign(run: Run, target: Expression, value: Value, scope: Scope): void {
  const known = scope.conditional ? undefined : value;
  if (target.kind === 'member') {
    const key = textOf(evaluate(run, target.key, scope)) ?? '';
    setProperty(run.effect, evaluate(run, target.owner, scope), key, known);
  } else if (lastNameOf(target) === 'location') setProperty(run.effect, { kind: 'window' }, 'location', known);
  else scope.variables.set(lastNameOf(target), known);
}

function evaluate(run: Run, expression: Expression, scope: Scope): Value {
  const valueOf = (part: Expression): Value => evaluate(run, part, scope);
  switch (expression.kind) {
    case 'text':
      return expression.isNumber ? Number(expression.text) : expression.text;
    case 'list':
      return expression.items.map(valueOf);
    case 'name':
      if (expression.name === 'true' || expression.name === 'false') return expression.name;
      if (scope.variables.has(expression.name)) return scope.variables.get(expression.name);
      return propertyOf(run.page, run.effect, { kind: 'window' }, expression.name);
    case 'member':
      return propertyOf(run.page, run.effect, valueOf(expression.owner), textOf(valueOf(expression.key)) ?? '');
    case 'call':
      return call(run, expression.callee, expression.args.map(valueOf), scope);
    case 'operation':
      return operate(expression.operator, valueOf(expression.left), valueOf(expression.right));
    case 'assignment':
      assign(run, expression.target, valueOf(expression.value), scope);
      return undefined;
  }
}

/** What an element's handler would do, given the values that the fields have been set to by then. */
export function effectOf(page: Page, element: Element, source: string, settings: [string, string][] = []): Effect {
  const form = formOf(page, element);
  const run: Run = { page, form, effect: { settings: new Map(settings) }, calls: 0 };
  const variables = new Map<string, Value>([
    ['this', objectOf(page, element) ?? (form ? { kind: 'field', form, name: '', value: '' } : undefined)],
    ['form', objectOf(page, form?.element)],
  ]);
  runSource(run, source, { variables, conditional: false });
  return run.effect;
}
