import type { AnyNode, CallExpression, Function as FunctionNode, MemberExpression, NewExpression } from 'acorn';
import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { formOf } from '../form.ts';
import { FRAMEWORK_CALLS } from './frameworks.ts';
import {
  callMethod,
  asPagePart,
  type Effect,
  isAddress,
  objectOf,
  objectSelected,
  propertyOf,
  type ScriptContext,
  setProperty,
  asText,
  type ScriptValue,
} from './objects.ts';
import {
  changeListenersOf,
  syntaxChildrenOf,
  functionNamed,
  handlersOf,
  isFunction,
  lastNameOf,
  parseScript,
} from './parse.ts';

/** How many nodes of syntax are read for one element. It ends recursion, and a script that fills in a form has far fewer. */
const MAX_STEPS = 1000;

/** The state of reading one element's scripts. Nothing is executed: expressions are only matched against the page's forms. */
interface Trace extends ScriptContext {
  steps: number;
}

interface Scope {
  variables: Map<string, ScriptValue>;
  /** The code may or may not run, so what it sets is not known. */
  conditional: boolean;
}

function enter(trace: Trace, { params, body }: FunctionNode, args: ScriptValue[], scope: Scope): void {
  const variables = new Map(scope.variables);
  for (const [index, parameter] of params.entries()) variables.set(lastNameOf(parameter), args[index]);
  evaluate(trace, body, { ...scope, variables });
}

/** Follows what is sure to be run later, given as a function or as text. */
function defer(trace: Trace, code: AnyNode, scope: Scope): void {
  if (isFunction(code)) return enter(trace, code, [], scope);
  const source = evaluate(trace, code, scope);
  if (typeof source === 'string') evaluate(trace, parseScript(source), scope);
}

/** Whether a call is the browser's own for a new window, or gives an address to a function, in some other file, that is named for one. */
function opensWindow(name: string, first: ScriptValue): boolean {
  if (name === 'open' || name === 'showModalDialog') return true;
  return /open|pop|win|show|view/i.test(name) && /^(?:https?:|\.{0,2}\/)|^[\w/.-]*\?\w+=/.test(asText(first) ?? '');
}

function call(trace: Trace, { callee, arguments: given }: CallExpression | NewExpression, scope: Scope): ScriptValue {
  const name = lastNameOf(callee);
  const owner = callee.type === 'MemberExpression' ? callee.object : null;
  const isGlobal = !owner || lastNameOf(owner) === 'window';
  const fullName = isGlobal ? name : `${lastNameOf(owner)}.${name}`;
  if (fullName === 'setTimeout' || fullName === 'util.chain') {
    for (const code of given) defer(trace, code, scope);
    return undefined;
  }
  const args = given.map((argument) => evaluate(trace, argument, scope));
  if (fullName === '$' || fullName === 'jQuery') {
    return typeof args[0] === 'string' ? objectSelected(trace.page, args[0]) : args[0];
  }
  if (name === 'parseInt' || name === 'Number') return Number.parseInt(asText(args[0]) ?? '', 10);
  if (name === 'encodeURIComponent' && typeof args[0] === 'string')
    return encodeURIComponent(Buffer.from(args[0]).toString());
  const framework = FRAMEWORK_CALLS.get(fullName);
  // Pages spell out their framework's functions too, but a `submitForm` of their own is another function.
  const mayBeOwn = isGlobal && name !== '' && (!framework || name === 'submitForm');
  const own = isFunction(callee) ? callee : mayBeOwn && functionNamed(trace.page, name);
  if (own) enter(trace, own, args, scope);
  else if (framework) framework(trace, args);
  else if (isGlobal && opensWindow(name, args[0])) trace.effect.opens = asText(args[0]);
  else if (owner) return callMethod(trace, evaluate(trace, owner, scope), name, args);
  return undefined;
}

function operate(operator: string, left: ScriptValue, right: ScriptValue): ScriptValue {
  if (asText(left) === undefined || asText(right) === undefined) return undefined;
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string'))
    return `${asText(left)}${asText(right)}`;
  if (operator === '+') return Number(left) + Number(right);
  if (operator === '-') return Number(left) - Number(right);
  return operator === '*' ? Number(left) * Number(right) : undefined;
}

function keyOf(trace: Trace, member: MemberExpression, scope: Scope): string {
  return member.computed ? (asText(evaluate(trace, member.property, scope)) ?? '') : lastNameOf(member);
}

function assign(trace: Trace, target: AnyNode, value: ScriptValue, scope: Scope): ScriptValue {
  const known = scope.conditional ? undefined : value;
  const isMember = target.type === 'MemberExpression';
  if (!isMember && lastNameOf(target) !== 'location') {
    scope.variables.set(lastNameOf(target), known);
    return known;
  }
  const owner: ScriptValue = isMember ? evaluate(trace, target.object, scope) : { kind: 'window' };
  const key = isMember ? keyOf(trace, target, scope) : 'location';
  const text = asText(value);
  if (isAddress(owner, key)) trace.effect.mayGoTo ??= text;
  else if (asPagePart(owner)?.kind === 'location' && key === 'search')
    trace.effect.mayGoTo ??= text?.replace(/^\??/, '?');
  setProperty(trace.effect, owner, key, known);
  return known;
}

function evaluate(trace: Trace, node: AnyNode | null | undefined, scope: Scope): ScriptValue {
  if (!node || ++trace.steps > MAX_STEPS) return undefined;
  const valueOf = (part?: AnyNode | null): ScriptValue => evaluate(trace, part, scope);
  const perhaps = (parts: (AnyNode | null | undefined)[]): undefined => {
    for (const part of parts) evaluate(trace, part, { ...scope, conditional: true });
  };
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'boolean'
        ? String(node.value)
        : typeof node.value === 'number'
          ? node.value
          : asText(node.value);
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ value, tail }, index) => [
        value.cooked ?? '',
        tail ? '' : valueOf(node.expressions[index]),
      ]);
      return parts.reduce((text, part) => operate('+', text, part));
    }
    case 'ArrayExpression':
      return node.elements.map(valueOf);
    // An object stands for the list of its keys and values.
    case 'ObjectExpression':
      return node.properties.map(valueOf);
    case 'Property':
      return [(!node.computed && lastNameOf(node.key)) || valueOf(node.key), valueOf(node.value)];
    case 'ThisExpression':
      return scope.variables.get('this');
    case 'Identifier':
      if (scope.variables.has(node.name)) return scope.variables.get(node.name);
      return propertyOf(trace, { kind: 'window' }, node.name);
    case 'MemberExpression':
      // A select's chosen option has the select's own value.
      if (node.computed && lastNameOf(node.property) === 'selectedIndex')
        return valueOf(
          node.object.type === 'MemberExpression' && lastNameOf(node.object) === 'options'
            ? node.object.object
            : node.object,
        );
      return propertyOf(trace, valueOf(node.object), keyOf(trace, node, scope));
    case 'ChainExpression':
      return valueOf(node.expression);
    case 'CallExpression':
    case 'NewExpression':
      return call(trace, node, scope);
    case 'UnaryExpression':
      return operate(node.operator === '-' ? '-' : '', 0, valueOf(node.argument));
    case 'BinaryExpression':
      return operate(node.operator, valueOf(node.left), valueOf(node.right));
    case 'VariableDeclarator':
      return assign(trace, node.id, valueOf(node.init), scope);
    case 'AssignmentExpression':
      return assign(trace, node.left, node.operator === '=' ? valueOf(node.right) : undefined, scope);
    case 'UpdateExpression':
      return assign(trace, node.argument, undefined, scope);
    // A test is passed over. It is nearly always a check of what was typed, which tidies the boxes as it goes.
    case 'IfStatement':
    case 'ConditionalExpression':
      return perhaps([node.consequent, node.alternate]);
    case 'LogicalExpression':
      valueOf(node.left);
      return perhaps([node.right]);
    case 'FunctionDeclaration':
      return undefined;
    default:
      if (isFunction(node) || /^(?:For|While|DoWhile|Switch|Catch)/.test(node.type))
        return perhaps(syntaxChildrenOf(node));
      for (const child of syntaxChildrenOf(node)) valueOf(child);
      return undefined;
  }
}

/** What an element's scripts would do, given the values that the fields have been set to by then. Null if it has none. */
export function effectOf(page: Page, element: Element, settings: [string, string][] = []): Effect | null {
  const handlers = handlersOf(element);
  if (handlers.length === 0) return null;
  const form = formOf(page, element);
  const effect: Effect = { settings: new Map(settings) };
  const value = effect.settings.get(attribute(element, 'name') ?? '') ?? '';
  const trace: Trace = {
    page,
    form,
    effect,
    steps: 0,
    ...(element.tagName === 'select' && { changed: { element, value } }),
  };
  const variables = new Map<string, ScriptValue>([
    ['this', objectOf(page, element) ?? (form ? { kind: 'field', form, name: '', value: '' } : undefined)],
    ['form', objectOf(page, form?.element)],
  ]);
  for (const handler of handlers) evaluate(trace, handler, { variables, conditional: false });
  if (trace.steps > MAX_STEPS) trace.effect.unclear = true;
  return trace.effect;
}

/**
 * Where a select's scripts may send the browser once a value is chosen: those in its markup, and those that the page
 * attaches to it. Their tests are passed over, since they nearly always just rule out the prompt.
 */
export function addressOnChange(page: Page, element: Element, value: string): string | undefined {
  const effect: Effect = { settings: new Map([[attribute(element, 'name') ?? '', value]]) };
  const trace: Trace = { page, form: formOf(page, element), effect, changed: { element, value }, steps: 0 };
  const select = objectOf(page, element);
  const newScope = (): Scope => ({
    variables: new Map(['this', 'event'].map((name) => [name, select])),
    conditional: false,
  });
  const [own, scope] = [asPagePart(select), newScope()];
  for (const handler of handlersOf(element)) evaluate(trace, handler, scope);
  for (const { target, definition, listener } of changeListenersOf(page)) {
    const inner = newScope();
    evaluate(trace, definition, inner);
    const part = asPagePart(evaluate(trace, target, inner));
    const isOwn =
      part?.kind === 'field' && own?.kind === 'field'
        ? part.form === own.form && part.name === own.name
        : part?.kind === 'formless select' && part.element === element;
    if (isOwn) enter(trace, listener, [select], inner);
  }
  return effect.form ? undefined : (effect.address ?? effect.mayGoTo ?? effect.opens);
}
