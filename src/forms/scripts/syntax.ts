import { type Token, tokenize } from './tokens.ts';

/** The little of JavaScript that links and buttons use to fill in and send a form. */
export type Expression =
  | { kind: 'text'; text: string; isNumber: boolean }
  | { kind: 'name'; name: string }
  | { kind: 'member'; owner: Expression; key: Expression }
  | { kind: 'call'; callee: Expression; args: Expression[] }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'operation'; operator: string; left: Expression; right: Expression }
  | { kind: 'assignment'; target: Expression; value: Expression };

/** An expression that is run; `conditional` if that depends on an `if`, a loop or a callback. */
export interface Statement {
  expression: Expression;
  conditional: boolean;
}

/** Deeper nesting is not a simple script, and would exhaust the stack. */
const MAX_NESTING = 40;

const UNKNOWN: Expression = { kind: 'name', name: '' };
const PRODUCTS = new Set(['*', '/', '%']);
const OTHER_OPERATORS = new Set('+ - == != === !== < > <= >= && || ?'.split(' '));
const PREFIXES = new Set('var let const return new void typeof !'.split(' '));
const BRANCHES = new Set('if else for while switch catch function'.split(' '));
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);

interface Reader {
  tokens: Token[];
  at: number;
  depth: number;
}

function peek({ tokens, at }: Reader): string {
  const token = tokens[at];
  return token && token.kind !== 'string' ? token.text : '';
}

function take(reader: Reader, text: string): boolean {
  if (peek(reader) !== text) return false;
  reader.at++;
  return true;
}

/** The items up to a closing bracket. An object is read as the list of its keys and values. */
function readItems(reader: Reader, closer: string): Expression[] {
  const items: Expression[] = [];
  while (reader.at < reader.tokens.length && !take(reader, closer)) {
    if (take(reader, ',') || take(reader, ':') || take(reader, ';')) continue;
    const item = readExpression(reader);
    const isKey = item.kind === 'name' && peek(reader) === ':';
    items.push(isKey ? { kind: 'text', text: item.name, isNumber: false } : item);
  }
  return items;
}

function readAtom(reader: Reader): Expression {
  while (PREFIXES.has(peek(reader))) reader.at++;
  const token = reader.tokens[reader.at++];
  if (!token) return UNKNOWN;
  if (token.kind === 'name') return { kind: 'name', name: token.text };
  if (token.kind !== 'mark') return { kind: 'text', text: token.text, isNumber: token.kind === 'number' };
  const closer = CLOSERS.get(token.text);
  if (!closer) return UNKNOWN;
  const items = readItems(reader, closer);
  return closer === ')' ? (items.at(-1) ?? UNKNOWN) : { kind: 'list', items };
}

function readChain(reader: Reader): Expression {
  let owner = readAtom(reader);
  for (let links = 0; links < MAX_NESTING; links++) {
    if (take(reader, '(')) owner = { kind: 'call', callee: owner, args: readItems(reader, ')') };
    else if (take(reader, '[')) owner = { kind: 'member', owner, key: readItems(reader, ']')[0] ?? UNKNOWN };
    else if (take(reader, '.')) {
      const text = reader.tokens[reader.at++]?.text ?? '';
      owner = { kind: 'member', owner, key: { kind: 'text', text, isNumber: false } };
    } else break;
  }
  return owner;
}

/** Operands joined from the left by any of some operators. */
function readOperations(
  reader: Reader,
  operators: Set<string>,
  readOperand: (reader: Reader) => Expression,
): Expression {
  let left = readOperand(reader);
  for (let terms = 0; terms < MAX_NESTING && operators.has(peek(reader)); terms++) {
    const operator = peek(reader);
    reader.at++;
    left = { kind: 'operation', operator, left, right: readOperand(reader) };
  }
  return left;
}

/** What is assigned, if an assignment follows. The result of `+=` or `++` counts as not known. */
function readAssigned(reader: Reader): Expression | null {
  if (take(reader, '=')) return readExpression(reader);
  return ['+=', '-=', '++', '--'].some((operator) => take(reader, operator)) ? UNKNOWN : null;
}

function readExpression(reader: Reader): Expression {
  if (reader.depth >= MAX_NESTING) {
    reader.at = reader.tokens.length;
    return UNKNOWN;
  }
  reader.depth++;
  const target = readOperations(reader, OTHER_OPERATORS, () => readOperations(reader, PRODUCTS, readChain));
  const value = readAssigned(reader);
  reader.depth--;
  return value ? { kind: 'assignment', target, value } : target;
}

function readStatements(reader: Reader): Statement[] {
  const statements: Statement[] = [];
  /** For each open block, whether it is conditional. */
  const blocks: boolean[] = [];
  let afterBranch = false;
  while (reader.at < reader.tokens.length) {
    if (BRANCHES.has(peek(reader))) {
      reader.at++;
      if (take(reader, '(')) readItems(reader, ')');
      afterBranch = true;
      continue;
    }
    const conditional: boolean = afterBranch || blocks.at(-1) === true;
    afterBranch = false;
    if (take(reader, '{')) blocks.push(conditional);
    else if (take(reader, '}')) {
      if (blocks.pop() === undefined) break;
    } else if (!take(reader, ';') && !take(reader, ',') && !take(reader, 'try')) {
      statements.push({ expression: readExpression(reader), conditional });
    }
  }
  return statements;
}

/** The statements of a script, up to its end or to the brace that closes the function it starts in. */
export function parseScript(source: string): Statement[] {
  return readStatements({ tokens: tokenize(source), at: 0, depth: 0 });
}
