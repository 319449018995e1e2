import type { HttpRequest } from '../../core/http.ts';

/** No search nests its values deeper, even where JSON is written inside JSON. */
const MAX_DEPTH = 64;

/** Names with their values, which stand together: an address's query, a form's fields, or one object of JSON. */
export interface Parameters {
  /** The names that lead to it from the top of the request. */
  path: string[];
  values: [name: string, value: unknown][];
}

function jsonIn(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Some parameters, and all those in their values, which may be JSON in turn. */
function* unfold(path: string[], given: Parameters['values']): Generator<Parameters> {
  if (path.length > MAX_DEPTH) throw new RangeError('The values are nested too deeply.');
  const values = given.map(([name, value]): [string, unknown] => [
    name,
    (typeof value === 'string' && jsonIn(value)) || value,
  ]);
  yield { path, values };
  for (const [name, value] of values) {
    if (typeof value === 'object' && value !== null) yield* unfold([...path, name], Object.entries(value));
  }
}

async function valuesInBody({ body, headers = {} }: HttpRequest): Promise<Parameters['values']> {
  const type = headers['content-type'] ?? '';
  if (/^multipart\//i.test(type))
    return [...(await new Response(new Uint8Array(body ?? []), { headers: { 'content-type': type } }).formData())];
  const text = new TextDecoder().decode(body);
  if (/^application\/graphql\b/i.test(type) && !jsonIn(text)) return [['query', text]];
  // Scripts label JSON as text or as a form, to spare themselves a preflight. It may also come one value a line.
  const documents = jsonIn(text) ? [text] : text.trim().split('\n');
  if (documents.every(jsonIn)) return documents.map((document) => ['', document]);
  return [...new URLSearchParams(text)];
}

/** All the parameters in a request's address and body. Null if the body is compressed, or not what its label says. */
export async function allParametersOf(request: HttpRequest): Promise<Parameters[] | null> {
  if (request.body?.length && request.headers?.['content-encoding']) return null;
  try {
    return [
      ...unfold([], [...new URL(request.url).searchParams, ...(request.body ? await valuesInBody(request) : [])]),
    ];
  } catch {
    return null;
  }
}
