import type { ValueNode } from 'graphql/language/ast.js';
import { Kind } from 'graphql/language/kinds.js';
import { parse } from 'graphql/language/parser.js';
import { visit } from 'graphql/language/visitor.js';
import type { Json } from '../../core/row.ts';

/** The key under which a variable or a member of an enumeration is held, since it is written without quotes. */
const BARE = 'graphql:bare';
const OPENING = /^\s*(?:#.*\s+)*(?:\{|(?:query|fragment)\b[^{]*\{)/;

function jsonOf(node: ValueNode, text: string): Json {
  if (node.kind === Kind.STRING || node.kind === Kind.BOOLEAN) return node.value;
  if (node.kind === Kind.INT || node.kind === Kind.FLOAT) return Number(node.value);
  if (node.kind === Kind.NULL) return null;
  if (node.kind === Kind.LIST) return node.values.map((value) => jsonOf(value, text));
  if (node.kind === Kind.OBJECT)
    return Object.fromEntries(node.fields.map(({ name, value }) => [name.value, jsonOf(value, text)]));
  return { [BARE]: text.slice(node.loc?.start, node.loc?.end) };
}

/** A GraphQL document as stretches of text and, between them, the arguments of its fields. Null for any other text. */
export function splitGraphql(text: string): (string | { [name: string]: Json })[] | null {
  if (!OPENING.test(text)) return null;
  const parts: (string | { [name: string]: Json })[] = [];
  let end = 0;
  try {
    visit(parse(text), {
      Field({ name, arguments: given = [] }) {
        const last = given.at(-1)?.loc?.end;
        if (last === undefined) return;
        const values = given.map((argument) => [argument.name.value, jsonOf(argument.value, text)]);
        parts.push(text.slice(end, name.loc?.end), Object.fromEntries(values));
        end = text.indexOf(')', last) + 1;
      },
    });
  } catch {
    return null;
  }
  return parts.length > 0 ? [...parts, text.slice(end)] : null;
}

function literalOf(value: Json): string {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(literalOf).join(', ')}]`;
  const bare = value[BARE];
  if (typeof bare === 'string') return bare;
  const fields = Object.entries(value).map(([name, inner]) => `${name}: ${literalOf(inner)}`);
  return `{${fields.join(', ')}}`;
}

/** The arguments that `splitGraphql` gave, as GraphQL writes them. */
export function writeArguments(values: Json): string {
  return `(${literalOf(values).slice(1, -1)})`;
}
