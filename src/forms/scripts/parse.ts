import { unescape } from 'node:querystring';
import { type AnyNode, type Function as FunctionNode, type Program, parse } from 'acorn';
import { memoize } from '../../core/memoize.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element, isText } from '../../html/tree.ts';

/** A longer script is a whole application or its data, and not the few lines that fill in a form. */
const MAX_SCRIPT_LENGTH = 200_000;

/** A script's syntax tree. Null if it is too long, or has an error: a browser would then run none of it either. */
export function parseScript(source: string): Program | null {
  if (source.length > MAX_SCRIPT_LENGTH) return null;
  try {
    return parse(source, { ecmaVersion: 'latest', allowReturnOutsideFunction: true });
  } catch {
    return null;
  }
}

/** The scripts that run, in turn, when an element is clicked or, for a select, changed. */
export const handlersOf: (element: Element) => Program[] = memoize((element: Element): Program[] => {
  const href = attribute(element, 'href')?.trim() ?? '';
  const linked = /^javascript:/i.test(href) ? unescape(href) : '';
  // To the parser, `javascript:` is a label.
  const sources = [attribute(element, 'onchange'), attribute(element, 'onclick'), linked];
  return sources.flatMap((source) => (source && parseScript(source)) || []);
});

const isNode = (value: unknown): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value;

/** The nodes directly below one, in the order of the source. */
export function syntaxChildrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node).flat().filter(isNode);
}

/** Some nodes and all below them, level by level. */
function nodesIn(roots: AnyNode[]): AnyNode[] {
  const nodes = [...roots];
  for (const node of nodes) for (const child of syntaxChildrenOf(node)) nodes.push(child);
  return nodes;
}

/** `c` for both `c` and `a.b.c`. Empty for any other expression. */
export function lastNameOf(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'MemberExpression' && !node.computed ? lastNameOf(node.property) : '';
}

/** The names of the functions and methods that an element's own scripts call. */
export function namesCalledBy(element: Element): string[] {
  return nodesIn(handlersOf(element)).flatMap((node) =>
    node.type === 'CallExpression' ? lastNameOf(node.callee) : [],
  );
}

/** Whether a button's script keeps the button out of the request: it returns false, or disables something. */
export function forestallsButton(button: Element): boolean {
  const isFalse = (node?: AnyNode | null): boolean => node?.type === 'Literal' && node.value === false;
  return nodesIn(handlersOf(button)).some((node) =>
    node.type === 'ReturnStatement'
      ? isFalse(node.argument)
      : (node.type === 'Literal' ? node.value : lastNameOf(node)) === 'disabled',
  );
}

export function isFunction(node: AnyNode | null | undefined): node is AnyNode & FunctionNode {
  return /^(?:Arrow)?Function/.test(node?.type ?? '');
}

function definitionIn(node: AnyNode): [AnyNode, AnyNode | null | undefined] | null {
  if (node.type === 'FunctionDeclaration' && node.id) return [node.id, node];
  if (node.type === 'VariableDeclarator') return [node.id, node.init];
  return node.type === 'AssignmentExpression' ? [node.left, node.right] : null;
}

const sourceOf = (script: Element): string => script.childNodes.find(isText)?.value ?? '';

const functionsIn = memoize((script: Element) => {
  const program = parseScript(sourceOf(script));
  const functions = new Map<string, FunctionNode>();
  // The outermost is set last, since that is the one which a handler sees.
  for (const node of nodesIn(program ? [program] : []).reverse()) {
    const [target, value] = definitionIn(node) ?? [];
    if (target && isFunction(value)) functions.set(lastNameOf(target), value);
  }
  return functions;
});

const functionsFound = memoize((_page: Page) => new Map<string, FunctionNode | undefined>());

/** The function that the page's own inline scripts define under a name. Only those that hold the name are parsed. */
export function functionNamed(page: Page, name: string): FunctionNode | undefined {
  const found = functionsFound(page);
  if (!found.has(name)) {
    const scripts = elementsByTag(page, 'script').filter((script) => sourceOf(script).includes(name));
    found.set(name, scripts.flatMap((script) => functionsIn(script).get(name) ?? []).at(-1));
  }
  return found.get(name);
}

/** A function that an inline script has called when `target` changes. `definition` declares a target that is a variable. */
export interface ChangeListener {
  target: AnyNode;
  definition: AnyNode | undefined;
  listener: FunctionNode;
}

/** The target and the listener in `a.onchange = f`, `a.change(f)`, and `a.on('change', f)` and its kin. */
function listeningIn(node: AnyNode): [AnyNode, AnyNode | undefined] | null {
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression')
    return lastNameOf(node.left) === 'onchange' ? [node.left.object, node.right] : null;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return null;
  const isChange = lastNameOf(node.callee) === 'change' || openingOf(node.arguments[0]) === 'change';
  return isChange ? [node.callee.object, node.arguments.findLast(({ type }) => type !== 'Literal')] : null;
}

/** The listeners in those of a page's inline scripts that can go to another address. */
export const changeListenersOf = memoize((page: Page): ChangeListener[] => {
  const sources = elementsByTag(page, 'script')
    .map(sourceOf)
    .filter((source) => source.includes('change') && /location|\bopen\(/.test(source));
  const nodes = nodesIn(sources.flatMap((source) => parseScript(source) ?? []));
  return nodes.flatMap((node) => {
    const [target, given] = listeningIn(node) ?? [];
    const listener = given?.type === 'Identifier' ? functionNamed(page, given.name) : isFunction(given) && given;
    if (!target || !listener) return [];
    const declares = (other: AnyNode): boolean =>
      other.type === 'VariableDeclarator' && lastNameOf(other.id) === lastNameOf(target);
    return { target, definition: target.type === 'Identifier' ? nodes.find(declares) : undefined, listener };
  });
});

/** The functions, and the options of libraries, that are given an address to get data from. */
const FETCHING = /\b(?:fetch|getJSON|ajax|sAjaxSource|url)\b/;

/** How a text begins, as far as it is written out: `/api?q=` for `'/api?q=' + words`. */
function openingOf(node: AnyNode | undefined): string {
  if (node?.type === 'BinaryExpression') return openingOf(node.left);
  if (node?.type === 'TemplateLiteral') return node.quasis[0]?.value.cooked ?? '';
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : '';
}

/** The addresses, without their queries, that a page's inline scripts plainly ask for data. */
export function addressesFetchedBy(page: Page): string[] {
  const sources = elementsByTag(page, 'script')
    .map(sourceOf)
    .filter((source) => FETCHING.test(source));
  return nodesIn(sources.flatMap((source) => parseScript(source) ?? [])).flatMap((node) => {
    const [name, value] =
      node.type === 'CallExpression'
        ? [node.callee, node.arguments[0]]
        : node.type === 'Property'
          ? [node.key, node.value]
          : [];
    return (name && FETCHING.test(lastNameOf(name)) && openingOf(value).replace(/\?.*/s, '')) || [];
  });
}
