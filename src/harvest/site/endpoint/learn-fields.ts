import type { Exchange, HttpRequest } from '../../../core/http.ts';
import type { Field, Query, Setting } from '../../../core/query.ts';
import { fragmentOf, itemsOf, type JsonList } from '../../../extract/json/list.ts';
import { payloadOf } from '../../../extract/json/payload.ts';
import { documentOf } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import type { Binding } from '../../../recipe/site.ts';
import { type Changes, changesBetween, isInPath, nameOf, slotsOf, textOf } from '../../../sources/endpoint/slots.ts';
import { bind, type Demonstrate, holds } from './bindings.ts';
import { type Batch, type Demonstration, type Demonstrator, findShownList, isSameEndpoint } from './exchanges.ts';
import { isVolatile, type Paging } from './paging.ts';

/** Each field costs a request or two to learn. Past this many, only those whose default narrows the search are learned. */
const MAX_OPTIONAL_FIELDS = 10;

/** What is known of an endpoint before its fields are. */
interface Study {
  /** The query that was on the page when it asked for `first`. */
  base: Query;
  first: Batch;
  place: JsonList;
  paging: Paging;
  /** What the page showed and fetched for `base`. */
  shown: Demonstration;
}

/** Whether a field's setting in the base query may be keeping records out. */
function narrows(field: Field, base: Query): boolean {
  if (field.hint === 'sort' || field.hint === 'format' || field.hint === 'operator') return false;
  if (Object.hasOwn(base, field.name)) return true;
  const chosen = field.choices?.find(({ setting }) => String(setting) === String(field.initial));
  return chosen ? !chosen.neutral : String(field.initial) !== '';
}

/** A page may post its search and then page by plain addresses. A value is then found in those by its name. */
function inPagingRequest(changes: Changes, first: HttpRequest, paged: HttpRequest): Changes | null {
  if (first.method === paged.method) return changes;
  const slots = [...slotsOf(paged).keys()];
  const moved: Changes = new Map();
  for (const [slot, value] of changes) {
    const namesake = isInPath(slot) ? undefined : slots.find((candidate) => nameOf(candidate) === nameOf(slot));
    if (!namesake) return null;
    moved.set(namesake, value);
  }
  return moved;
}

function demonstration(
  demonstrator: Demonstrator,
  { base, first, place, paging, shown: baseline }: Study,
): Demonstrate {
  const before = slotsOf(first.request);
  const pagingSlots = new Set([...paging.sizeSlots, ...paging.counters.map(({ slot }) => slot), paging.token?.slot]);
  const identityOf = ({ request }: Exchange): string => {
    const slots = slotsOf(request);
    return JSON.stringify([...slots].filter(([slot]) => !isVolatile(slot, slots)));
  };
  const known = new Set(baseline.exchanges.map(identityOf));
  const holdsList = ({ request, response }: Exchange): boolean => {
    if (new URL(request.url).origin !== new URL(first.request.url).origin) return false;
    if (place.path.length === 0 && !isSameEndpoint(request, first.request)) return false;
    const payload = payloadOf(response);
    return (place.kind === 'markup' ? fragmentOf(payload, place) : itemsOf(payload, place)) !== null;
  };
  const changesOf = ({ request }: Exchange): Changes => {
    const after = slotsOf(request);
    const changes = [...changesBetween(before, after)];
    return new Map(changes.filter(([slot]) => !pagingSlots.has(slot) && !isVolatile(slot, after)));
  };

  const differs = ({ page }: Demonstration): boolean =>
    visibleText(documentOf(page)) !== visibleText(documentOf(baseline.page));
  // A page that showed nothing before shows nothing for a rare word either.
  const findsKnownWord = async ({ name, choices }: Field): Promise<boolean> => {
    const [word] = first.rows.at(-1)?.text.match(/\p{L}{4,}/u) ?? [];
    if (choices || !word) return false;
    const shown = await demonstrator.search({ ...base, [name]: word });
    return differs(shown) && !shown.exchanges.some(({ request }) => holds(slotsOf(request), word));
  };

  return async (field: Field, setting: Setting) => {
    const shown = await demonstrator.search({ ...base, [field.name]: setting });
    const fresh = shown.exchanges.filter((exchange) => !known.has(identityOf(exchange)));
    const sameEndpoint = fresh.filter(({ request }) => isSameEndpoint(request, first.request));
    const last = (sameEndpoint.length > 0 ? sameEndpoint : fresh.filter(holdsList)).at(-1);
    const changes = last ? changesOf(last) : new Map();
    const typed = Object.entries(base).flatMap(([name, value]) => (name === field.name ? [] : String(value)));
    // This field shares a slot with the base query's word, which would then stay in every request.
    const isTangled = typed.some((word) => holds(changes, word));
    if (changes.size > 0) return isTangled ? null : inPagingRequest(changes, first.request, paging.request);
    // The page may have stored the search on the server, or have wanted a button that was not found.
    const wentElsewhere = fresh.some(
      ({ request }) => request.method === 'POST' && !isSameEndpoint(request, first.request),
    );
    const present = String(Object.hasOwn(base, field.name) ? base[field.name] : field.initial);
    const isInRequest =
      present !== '' &&
      [...before].some(([slot, value]) => !pagingSlots.has(slot) && !isInPath(slot) && textOf(value) === present);
    if (isInRequest && fresh.length === 0 && !findShownList(shown.page, shown.exchanges)) return 'refused';
    if (wentElsewhere || isInRequest) return null;
    return differs(shown) || (await findsKnownWord(field)) ? changes : null;
  };
}

/** The fields that reach the endpoint, and those that the page applies by itself. */
interface LearnedFields {
  fields: Field[];
  bindings: Binding[];
  /** Some fields do something that was not understood. They are left as they are, which keeps no record out. */
  hasUnknown: boolean;
}

/** Learns each field by using it. Null if one that may be keeping records out is not understood. */
export async function learnFields(demonstrator: Demonstrator, study: Study): Promise<LearnedFields | null> {
  const demonstrate = demonstration(demonstrator, study);
  const needed = demonstrator.fields.filter((field) => narrows(field, study.base));
  const optional = demonstrator.fields.filter((field) => !needed.includes(field) && field.hint !== 'format');
  const bound = new Map<Field, Binding>();
  let hasUnknown = optional.length > MAX_OPTIONAL_FIELDS;
  for (const field of [...needed, ...optional.slice(0, MAX_OPTIONAL_FIELDS)]) {
    const binding = await bind(field, study.base[field.name] ?? field.initial, demonstrate);
    if (binding === null && needed.includes(field)) return null;
    if (binding === null) hasUnknown = true;
    else if (binding !== 'local') bound.set(field, binding);
  }
  // Only single choices were seen to work.
  const fields = demonstrator.fields.flatMap((field) => (bound.has(field) ? { ...field, multiple: false } : []));
  return { fields, bindings: [...bound.values()], hasUnknown };
}
