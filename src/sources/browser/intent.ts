import { parse } from 'graphql/language/parser.js';
import { Kind } from 'graphql/language/kinds.js';
import { OperationTypeNode } from 'graphql/language/ast.js';
import type { HttpRequest } from '../../core/http.ts';
import { COMMAND_NAMES, LOG_IN, SEARCH } from '../../core/words/actions.ts';
import { containing, wholly } from '../../core/words/match.ts';
import { destroys, isCommandInPath, intentOfName, pathPartsNewTo, raisesChange } from '../../forms/commands.ts';
import { ownWordsOf, nameAsWords } from '../../forms/wording.ts';
import { type Parameters, allParametersOf } from './request-parts.ts';

const isCommandName = wholly(COMMAND_NAMES);
const logsIn = containing(LOG_IN);
const searches = containing(SEARCH);

/** What a request asks of a site. `persisted` is a GraphQL operation without its text, which shows neither. */
export type Intent = 'read' | 'change' | 'persisted';

const METHOD_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const READING_METHOD = /^(?:get|head|post|query|search)$/i;
/** A file of the page's own is named after what it draws: `edit.html`, `locales/add.json`. */
const STATIC_FILE = /\.(?:html?|json|[mc]?js|css|svg|txt|wasm)$/i;
/** Below such a name, `action: "delete"` picks the deletions out of a log. */
const CRITERIA = /^(?:.*filters?|where|criteria|conditions?|facets?|terms?|match|sort|order_?by|agg(?:regation)?s)$/i;
/** The names under which the clients of GraphQL send a stored operation's key. */
const OPERATION_KEY = /^(?:(?:doc(?:ument)?|query|operation)?_?(?:id|hash)|sha256hash)$/i;
/** Variables that page through a list or arrange it, which a mutation has no use for. */
const LIST_VARIABLE = /^(?:page.*|per_?page|offset|limit|first|after|cursor|skip|take|sort.*|order_?by)$/i;

const namesIn = (value: unknown): string[] => (typeof value === 'object' && value !== null ? Object.keys(value) : []);

/** The intent of the operation that a GraphQL document would run, or null if the text is no such document. */
function intentOfDocument(text: unknown, operationName: unknown): Intent | null {
  if (typeof text !== 'string' || !text.includes('{')) return null;
  try {
    const operations = parse(text, { noLocation: true }).definitions.filter(
      (part) => part.kind === Kind.OPERATION_DEFINITION,
    );
    const named = operations.filter(({ name }) => name !== undefined && name.value === operationName);
    const mayRun = named.length > 0 ? named : operations;
    return mayRun.some(({ operation }) => operation === OperationTypeNode.MUTATION) ? 'change' : 'read';
  } catch {
    // A server may know syntax that the parser does not.
    return /\bmutation\s*\w*\s*[({@]/.test(text) ? 'change' : null;
  }
}

/** The intent of parameters that call GraphQL, or null if they do not. */
function intentOfGraphql({ values }: Parameters, method: string): Intent | null {
  const { query, mutation, operationName, variables, extensions, ...others } = Object.fromEntries(values);
  const written = intentOfDocument(query ?? mutation ?? others.document, operationName);
  if (written) return written;
  const hasKey =
    (variables ?? operationName) !== undefined && Object.keys(others).some((name) => OPERATION_KEY.test(name));
  if (!hasKey && !namesIn(extensions).includes('persistedQuery')) return null;
  const named = intentOfName(typeof operationName === 'string' ? operationName : '');
  // GraphQL over HTTP forbids a server to run a mutation for a GET.
  return (
    named ?? (method === 'GET' || namesIn(variables).some((name) => LIST_VARIABLE.test(name)) ? 'read' : 'persisted')
  );
}

function givesCommand([name, value]: [string, unknown], startUrl: string): boolean {
  if (value instanceof File) return value.size > 0;
  if (Array.isArray(value) && value.length === 0) return false;
  const text = typeof value === 'string' ? value : value ? 'true' : '';
  // Each request in a batch has a method and an address of its own.
  if (/^(?:_|http_?)?method$/i.test(name) && /^[a-z]+$/i.test(text)) {
    if (/^(?:put|patch)$/i.test(text)) return true;
    if (READING_METHOD.test(text)) return false;
  }
  if (/^(?:relative_?)?(?:url|path)$/i.test(name) && text.startsWith('/')) {
    const url = URL.parse(text, startUrl);
    return (
      url !== null &&
      (pathPartsNewTo(startUrl, url).some(isCommandInPath) ||
        [...url.searchParams].some((pair) => raisesChange(...pair)))
    );
  }
  const isCommand = isCommandName.test(ownWordsOf(name)) && !/\s/.test(text);
  return raisesChange(name, text) || (isCommand && intentOfName(text) === 'change');
}

function pathAsksForChange({ method, url }: HttpRequest, startUrl: string, isPage: boolean): boolean {
  const address = new URL(url);
  const parts = pathPartsNewTo(startUrl, address);
  if (isPage) return parts.some(isCommandInPath);
  if (method === 'POST') return parts.some(isCommandInPath) || intentOfName(parts.at(-1) ?? '') === 'change';
  // A page may ask who is logged in, and what follows `/search/` is what was typed.
  const searchAt = parts.findIndex((part) => searches.test(nameAsWords(part)));
  return parts.some((part, index) => {
    const isExcused =
      STATIC_FILE.test(address.pathname) || logsIn.test(nameAsWords(part)) || (searchAt >= 0 && index > searchAt);
    return isCommandInPath(part) && (!isExcused || destroys.test(nameAsWords(part)));
  });
}

/** What a request asks for, as far as its method, address and body tell. `kind` is what the browser wants it as. */
export async function intentOf(
  request: HttpRequest,
  kind: 'document' | 'asset' | 'data',
  startUrl: string,
): Promise<Intent> {
  const { method, url, headers = {} } = request;
  if (url === startUrl.split('#')[0] && method === 'GET' && kind === 'document') return 'read';
  if (METHOD_HEADERS.some((name) => !READING_METHOD.test(headers[name] ?? method))) return 'change';
  if (intentOfName(headers.soapaction?.split(/[/#]/).at(-1) ?? '') === 'change') return 'change';
  if (kind !== 'asset' && pathAsksForChange(request, startUrl, kind === 'document')) return 'change';
  const all = await allParametersOf(request);
  if (!all) return 'change';

  // What the user's own address says is no command of the page's.
  const given = new URL(startUrl).searchParams;
  const isGiven = ([name, value]: [string, unknown]): boolean => method === 'GET' && given.get(name) === value;
  const intents = all.map((parameters): Intent => {
    const { path, values } = parameters;
    const called = intentOfGraphql(parameters, method);
    // The variables of a GraphQL query can change nothing, whatever they are called.
    const isCriteria = path.some((name) => name === 'variables' || CRITERIA.test(name));
    if (called || isCriteria) return called ?? 'read';
    return values.some((value) => !isGiven(value) && givesCommand(value, startUrl)) ? 'change' : 'read';
  });
  return intents.includes('change') ? 'change' : intents.includes('persisted') ? 'persisted' : 'read';
}
