import type { Exchange, HttpRequest } from '../../../core/http.ts';
import type { Field, Query, Setting } from '../../../core/query.ts';
import { fragmentOf, itemsOf, type JsonList } from '../../../extract/json/list.ts';
import { payloadOf } from '../../../extract/json/payload.ts';
import { documentOf } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import type { Binding, EndpointRecipe } from '../../../recipe/site.ts';
import type { DataFacet } from '../../../results/data-facets.ts';
import { combineChanges, type Joint, jointOf } from '../../../sources/endpoint/combine.ts';
import {
  type Changes,
  changesBetween,
  isInPath,
  slotNameOf,
  slotsOf,
  textOfJson,
} from '../../../sources/endpoint/slots.ts';
import { isLinkFieldName } from '../http/ways/fields.ts';
import { unlessLost } from '../read.ts';
import { type Aliases, asDateField, bind, type Demonstrate, holds } from './bindings.ts';
import {
  type Batch,
  batchOf,
  type Demonstration,
  type Demonstrator,
  findShownList,
  isSameEndpoint,
  textInColumn,
} from './exchanges.ts';
import { bindFacets } from './facets.ts';
import { tablesAmong } from './lookups.ts';
import { keyOfRequest, isVolatile, type Paging, pagingSlotsOf } from './paging.ts';
import { mapViewOf } from './viewport.ts';
import type { Windows } from './windows.ts';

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
  windows: Windows;
  facets: DataFacet[];
}

/** Whether a field's setting in the base query may be keeping records out. */
export function narrows(field: Field, base: Query): boolean {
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
    const namesake = isInPath(slot) ? undefined : slots.find((candidate) => slotNameOf(candidate) === slotNameOf(slot));
    if (!namesake) return null;
    moved.set(namesake, value);
  }
  return moved;
}

function demonstration(
  demonstrator: Demonstrator,
  { base, first, place, paging, shown: baseline }: Study,
  alongWith: Query = {},
): Demonstrate {
  const before = slotsOf(first.request);
  const pagingSlots = pagingSlotsOf(paging);
  const known = new Set(baseline.exchanges.map(({ request }) => keyOfRequest(request)));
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

  const isChosen = (name: string): boolean => demonstrator.fields.some((field) => field.name === name && field.choices);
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
    const shown = await unlessLost(demonstrator.search({ ...base, ...alongWith, [field.name]: setting }));
    if (!shown) return null;
    const fresh = shown.exchanges.filter(({ request }) => !known.has(keyOfRequest(request)));
    const sameEndpoint = fresh.filter(({ request }) => isSameEndpoint(request, first.request));
    const last = (sameEndpoint.length > 0 ? sameEndpoint : fresh.filter(holdsList)).at(-1);
    const changes = last ? changesOf(last) : new Map();
    // A link may lead to a page with rows from anywhere, so its list must be seen to come from this endpoint.
    if (isLinkFieldName(field.name)) {
      const list = findShownList(shown.page, last ? [last] : baseline.exchanges);
      const isEmpty = last !== undefined && batchOf(last, place).rows.length === 0 && last.response.status < 300;
      if (!isEmpty && list?.place.path.join() !== place.path.join()) return null;
      if (changes.size === 0) return changes;
    }
    const typed = Object.entries(base).flatMap(([name, value]) =>
      name === field.name || isChosen(name) ? [] : String(value),
    );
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
      [...before].some(([slot, value]) => !pagingSlots.has(slot) && !isInPath(slot) && textOfJson(value) === present);
    if (isInRequest && fresh.length === 0 && !findShownList(shown.page, shown.exchanges)) return 'refused';
    if (wentElsewhere || isInRequest || demonstrator.isBlind) return null;
    return differs(shown) || (await findsKnownWord(field)) ? changes : null;
  };
}

/** The fields that reach the endpoint, and how. */
interface LearnedFields extends Required<Pick<EndpointRecipe, 'bindings' | 'joints' | 'facets'>> {
  fields: Field[];
  /** Some fields do something that was not understood. They are left as they are, which keeps no record out. */
  hasUnknown: boolean;
}

/** A field that reaches the endpoint, with what was set on the page to learn that. */
interface Bound {
  field: Field;
  binding: Binding;
  example?: [name: string, setting: Setting];
}

/** The other columns of any list that the page fetched and that holds a field's labels. */
function aliasesOf({ choices }: Field, { shown: { exchanges, page }, first }: Study): Aliases {
  const labels = new Set(choices?.map(({ label }) => label));
  const others = exchanges.filter(({ request }) => !isSameEndpoint(request, first.request));
  return tablesAmong(others, page.url).flatMap(({ entries }) => {
    const columns = Object.keys(entries[0]?.values ?? {});
    const named = columns.find((column) => entries.some((entry) => labels.has(textInColumn(entry, column))));
    if (named === undefined) return [];
    return columns.map(
      (column) => new Map(entries.map((entry) => [textInColumn(entry, named), textInColumn(entry, column)])),
    );
  });
}

function sampleOf({ binding: { pattern, exact } }: Bound): Changes {
  const changes = pattern?.changes ?? exact.find((seen) => seen.changes)?.changes ?? [];
  return new Map(changes.map(({ slot, value }) => [slot, value]));
}

/** Sets two fields at once wherever they write to one slot, to see how the page joins their conditions. */
async function learnJoints(demonstrator: Demonstrator, study: Study, bound: Bound[]): Promise<Joint[]> {
  const slots = slotsOf(study.paging.request);
  const [joints, tried] = [new Array<Joint>(), new Set<string>()];
  for (const [index, one] of bound.entries()) {
    for (const other of bound.slice(index + 1)) {
      const pair: [Changes, Changes] = [sampleOf(one), sampleOf(other)];
      const shared = [...pair[0].keys()].filter((slot) => pair[1].has(slot) && !tried.has(slot));
      if (!one.example || !other.example || shared.length === 0 || combineChanges(slots, pair, joints)) continue;
      const [name, setting] = other.example;
      const demonstrate = demonstration(demonstrator, study, Object.fromEntries([one.example]));
      const both = await demonstrate({ ...other.field, name }, setting);
      for (const slot of shared) tried.add(slot);
      if (both && both !== 'refused') joints.push(...shared.flatMap((slot) => jointOf(slot, slots, pair, both) ?? []));
    }
  }
  return joints;
}

/** Learns each field by using it. Null if one that may be keeping records out is not understood. */
export async function learnFields(demonstrator: Demonstrator, study: Study): Promise<LearnedFields | null> {
  const { base, windows, paging } = study;
  const demonstrate = demonstration(demonstrator, study);
  const own = demonstrator.fields.filter((field) => !windows.replaced.includes(field));
  const needed = own.filter((field) => narrows(field, base));
  const free = own.filter((field) => !needed.includes(field) && field.hint !== 'format');
  const taken = study.facets.filter((facet) => !needed.some(({ name }) => name === facet.name));
  const facets = await bindFacets(taken, free, demonstrate);
  const optional = free.filter((field) => !facets.some(({ replaced }) => replaced.includes(field)));
  // Any link may lead to records that the page's own list lacks.
  needed.push(...optional.filter(({ name }) => isLinkFieldName(name)));
  const dispensable = optional.filter((field) => !needed.includes(field));
  let hasUnknown = dispensable.length > MAX_OPTIONAL_FIELDS;
  const plain: Bound[] = [];
  for (const field of [...needed, ...dispensable.slice(0, MAX_OPTIONAL_FIELDS)]) {
    const binding = await bind(field, base[field.name] ?? field.initial, demonstrate, {
      word: demonstrator.word,
      aliases: field.choices ? aliasesOf(field, study) : [],
    });
    // A town that was typed, and reached the request only as a place on the map, went with the map's view.
    const wasPlace =
      !field.choices &&
      Object.hasOwn(base, field.name) &&
      windows.lift.size > 0 &&
      mapViewOf(study.first.request) !== '' &&
      !holds(slotsOf(study.first.request), String(base[field.name]));
    if (binding === null && needed.includes(field) && !wasPlace) return null;
    hasUnknown ||= binding === null;
    if (binding === null || binding === 'local') continue;
    const { exact, pattern } = binding;
    const setting = exact.find(({ changes }) => changes)?.setting ?? pattern?.probe ?? '';
    // Only single choices were seen to work.
    const single = { ...field, multiple: false };
    plain.push(
      pattern?.format
        ? { field: asDateField(single), binding }
        : { field: single, binding, example: [field.name, setting] },
    );
  }
  plain.sort(
    (left, right) =>
      own.findIndex(({ name }) => name === left.field.name) - own.findIndex(({ name }) => name === right.field.name),
  );
  // A field that moves a window, as a list of periods or a search for a town does, gives way to the window's own.
  const bound = [...plain, ...facets].filter((one) =>
    combineChanges(slotsOf(paging.request), [windows.lift, sampleOf(one)]),
  );
  const all = [...bound, ...windows.fields.map((field) => ({ field }))];
  return {
    fields: all.map(({ field }) => field),
    bindings: [...bound.map(({ binding }) => binding), ...windows.bindings],
    joints: await learnJoints(demonstrator, study, bound),
    facets: facets
      .filter((facet) => bound.includes(facet))
      .map(({ field, place }) => ({ field: field.name, ...place })),
    hasUnknown,
  };
}
