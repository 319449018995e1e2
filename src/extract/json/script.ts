import { type AnyNode, parse } from 'acorn';
import type { Payload } from './payload.ts';

/** A shorter literal is an option or a message. */
const MIN_LITERAL_LENGTH = 200;
/** A script with a function for fewer characters than this is a program, which is not worth parsing for data. */
const CHARACTERS_A_FUNCTION = 400;

const isNode = (value: unknown): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value;

function keyOf(node: AnyNode): string | undefined {
  if (node.type === 'MemberExpression') return keyOf(node.property);
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : undefined;
}

/** What an expression stands for, if it is data alone. Nothing is run. */
function dataOf(node: AnyNode | null, parseJson: (text: string) => Payload | undefined): Payload | undefined {
  if (node === null || (node.type === 'Identifier' && node.name === 'undefined')) return null;
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'boolean' || node.value === null
        ? node.value
        : String(typeof node.value === 'string' ? node.value : node.raw);
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? '') : undefined;
    case 'UnaryExpression': {
      const value = dataOf(node.argument, parseJson);
      if (typeof value !== 'string') return undefined;
      // Minifiers write true and false as `!0` and `!1`.
      return node.operator === '!' ? value === '0' : node.operator === '-' ? `-${value}` : null;
    }
    case 'ArrayExpression': {
      const items = node.elements.map((item) => dataOf(item, parseJson));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'ObjectExpression': {
      const entries = node.properties.map((part) =>
        part.type === 'Property' ? [keyOf(part.key), dataOf(part.value, parseJson)] : [],
      );
      return entries.every(([key, value]) => key !== undefined && value !== undefined)
        ? Object.fromEntries(entries)
        : undefined;
    }
    case 'CallExpression': {
      const text = keyOf(node.callee) === 'parse' ? dataOf(node.arguments[0] ?? null, parseJson) : null;
      return typeof text === 'string' ? parseJson(text) : undefined;
    }
    default:
      return undefined;
  }
}

function programOf(source: string): AnyNode | null {
  try {
    return parse(source, { ecmaVersion: 'latest', allowImportExportEverywhere: true });
  } catch {
    return null;
  }
}

const nodesIn = (node: AnyNode): AnyNode[] => Object.values(node).flat().filter(isNode);

/** Every array and object of a script that is data alone, those within others too. */
export function literalsIn(source: string): Payload[] {
  const visit = (node: AnyNode): Payload[] => {
    const isLiteral = node.type === 'ArrayExpression' || node.type === 'ObjectExpression';
    const data = isLiteral ? dataOf(node, () => undefined) : undefined;
    return [...(data ? [data] : []), ...nodesIn(node).flatMap(visit)];
  };
  const program = programOf(source);
  return program ? visit(program) : [];
}

/** The data that a script spells out, such as a search index, by the names that it is given. Undefined if it has none. */
export function parseScriptData(source: string, parseJson: (text: string) => Payload | undefined): Payload | undefined {
  const functions = source.match(/\bfunction\s*\w*\(|=>/g)?.length ?? 0;
  if (source.length < MIN_LITERAL_LENGTH || functions * CHARACTERS_A_FUNCTION > source.length) return undefined;
  const found = new Map<string, Payload>();
  const visit = (node: AnyNode, name: string): void => {
    if (node.end - node.start < MIN_LITERAL_LENGTH) return;
    const data = dataOf(node, parseJson);
    if (typeof data === 'object') found.set(found.has(name) ? `${name}_${found.size}` : name, data);
    if (data !== undefined) return;
    const target =
      node.type === 'VariableDeclarator' ? node.id : node.type === 'AssignmentExpression' ? node.left : null;
    for (const child of nodesIn(node)) visit(child, (target && keyOf(target)) ?? name);
  };
  const program = programOf(source);
  if (program) visit(program, 'data');
  return found.size > 0 ? Object.fromEntries(found) : undefined;
}
