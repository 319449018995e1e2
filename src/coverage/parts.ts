import { own } from '../core/collections.ts';
import { choiceField, type Field, isSameSetting, type Query, realChoicesOf, settingOf } from '../core/query.ts';
import { alphabetOf, isExhaustive, surelyPrecedes } from './alphabet.ts';
import { areaOf, contains } from './areas.ts';
import { assume, type Audit, insist, pagesOf, recordsOn } from './audit.ts';
import { chainOf, twinsOn } from './lists.ts';
import { checkJoins } from './moves.ts';
import type { PageFacts, PartsNode } from './proof.ts';
import { isBlank, sentKeyOf, spanOf, typedPrefixOf } from './queries.ts';

/** A node whose parts have each been accepted, with its pages looked up. */
interface Divided {
  audit: Audit;
  node: PartsNode;
  /** The records of the parts, and the rows of each window. */
  held: Set<number>;
  windows: { query: Query; rows: number[] }[];
  passedOver: PageFacts[];
}

/** The fields that a division sets, and the label of one in which a record might have no value. */
interface Cover {
  fields: string[];
  blanksIn: string | null;
}

/** A field with the choices that a page offers for a search. A facet leaves out those that match nothing. */
function offeredField(
  { form, pages }: Audit,
  { query }: PartsNode,
  name: string,
  offeredOn: number | null,
): Field | undefined {
  const page = pages.get(offeredOn ?? -1);
  const facet = page?.facets?.find(({ field }) => field === name);
  if (!page || !facet) return (offeredOn === null ? form.fields : page?.fields)?.find((field) => field.name === name);
  const isWhole = !facet.hasMore && sentKeyOf(form, page.query) === sentKeyOf(form, query);
  const blank = { setting: '', label: '', neutral: true };
  return isWhole ? choiceField(name, facet.label, [blank, ...facet.choices], '') : undefined;
}

/** Every choice that the site offers is a part, or was answered with the records of other parts. */
function coverOptions({ audit, node, held, passedOver }: Divided, name: string, offeredOn: number | null): Cover {
  const field = offeredField(audit, node, name, offeredOn);
  insist(field?.choices && node.parts.length > 0, node.query, `no page offers the choices of ${name}`);
  const repeats = passedOver.filter(({ numbers }) => numbers.length > 0 && numbers.every((number) => held.has(number)));
  if (repeats.length > 0) {
    const sentence = `Choices of ${field.label} that start like another choice are taken to hold the same records.`;
    assume(audit, node, 'same records', sentence);
  }
  const asked = [...node.parts, ...repeats].map(({ query }) => settingOf(query, field));
  const values = new Set(asked.flat());
  // The search page counts for the form as it first appears.
  const areCountsOwn = offeredOn !== null || sentKeyOf(audit.form, node.query) === '[]';
  for (const { setting, label, count } of realChoicesOf(field))
    insist(
      (count === 0 && areCountsOwn) || [setting].flat().every((value) => values.has(value)),
      node.query,
      `no part is for ${field.label} "${label}"`,
    );
  // Where the form has no way to leave the field blank, it cannot ask for a record that has no value in it.
  const isBlankUnasked = field.choices.some(
    ({ neutral, setting }) => neutral && !asked.some((each) => isBlank(field, each) || isSameSetting(each, setting)),
  );
  return { fields: [name], blanksIn: isBlankUnasked ? field.label : null };
}

/** The parts reach from one end of the range to the other with no hole, or to a value that the site rejects. */
function coverRange({ audit, node, windows, passedOver }: Divided, id: string): Cover {
  const range = own(audit.form.ranges, id);
  insist(range, node.query, `${id} is not known to be a range`);
  const spanAt = ({ query }: { query: Query }) => spanOf(audit.form, range, query);
  // Windows that each run into the next reach as far as the first of them does.
  const spans = [...node.parts, ...windows.slice(0, 1)].map(spanAt).sort((left, right) => left[0] - right[0]);
  const rejected = passedOver.filter(({ kind }) => kind === 'invalid').map(spanAt);
  const isRejected = (position: number): boolean => rejected.some(([low, high]) => low === position && high === low);
  const [first, last] = spanAt(node);
  const start = spans[0]?.[0] ?? Infinity;
  let reached = isRejected(start - 1) ? start - 1 : first - 1;
  for (const [low, high] of spans) {
    insist(low <= reached + 1, node.query, `the ranges of ${range.label} leave a hole`);
    reached = Math.max(reached, high);
  }
  insist(reached >= last || isRejected(reached + 1), node.query, `the ranges of ${range.label} stop short`);
  return { fields: [...range.from, ...range.to, ...Object.keys(range.settings)], blanksIn: range.label };
}

/** Each character that may follow the node's prefix is a part, is walked further, or comes before a window's end. */
function coverPrefixes(divided: Divided, name: string, seen: string, last: string | null): Cover {
  const { audit, node, windows, passedOver } = divided;
  const box = own(audit.form.prefixes, name);
  insist(box && isExhaustive(seen), node.query, `the starts of ${name} cannot all be asked for`);
  const stemAt = ({ query }: { query: Query }): string => typedPrefixOf(audit.form, box, query);
  const stems = node.parts.map(stemAt);
  // A site may reject any character, and may read a sign or an accent as something else.
  const unaskable = passedOver.filter((page) => page.kind === 'invalid' || /[^a-z\d]/i.test(stemAt(page))).map(stemAt);
  const end = windows.length > 0 && last !== null ? last : '';
  const alphabet = alphabetOf(seen, box.heedsCase);
  const plain = alphabet.filter((character) => /[\p{L}\p{N}]/u.test(character));
  const walk = (stem: string, characters: string[]): void => {
    const isOnWayToEnd = (box.heedsCase ? end : end.toLowerCase()).startsWith(stem);
    for (const character of characters) {
      const longer = stem + character;
      if (stems.includes(longer) || (isOnWayToEnd && surelyPrecedes(character, end.charAt(stem.length), seen)))
        continue;
      if (stems.some((each) => each.startsWith(longer))) walk(longer, plain);
      else insist(unaskable.includes(longer), node.query, `no part is for ${box.label} starting with "${longer}"`);
    }
  };
  walk(
    stemAt(node),
    alphabet.filter((character) => character !== ' '),
  );
  const sentence = `This assumes that the values of ${box.label} begin with letters and digits of their scripts, or with other characters seen in them.`;
  assume(audit, node, 'alphabet', sentence);
  return {
    fields: [name, ...Object.keys(box.settings)],
    blanksIn: node.assumes.includes('no blanks') ? box.label : null,
  };
}

/** Two parts meet or overlap, and together are the node's area. */
function coverArea({ audit, node }: Divided, name: string): Cover {
  const field = audit.form.fields.find((each) => each.name === name);
  insist(field?.boundingBox, node.query, `${name} is not known to be an area`);
  const [whole, upper, lower] = [node, ...node.parts].map(({ query }) => areaOf(field, settingOf(query, field)));
  insist(whole && upper && lower, node.query, `a half of ${field.label} is missing`);
  const covers = (low: 'west' | 'south', high: 'east' | 'north'): boolean =>
    contains(upper, { ...whole, [low]: upper[low] }) && contains(lower, { ...whole, [high]: upper[low] });
  insist(covers('west', 'east') || covers('south', 'north'), node.query, `the areas of ${field.label} leave a hole`);
  return { fields: [name], blanksIn: field.label };
}

function coverOf(divided: Divided): Cover {
  const { division } = divided.node;
  if (division.by === 'options') return coverOptions(divided, division.field, division.offeredOn);
  if (division.by === 'area') return coverArea(divided, division.field);
  if (division.by === 'range') return coverRange(divided, division.range);
  return coverPrefixes(divided, division.field, division.seen, division.last);
}

/** Checks that parts, whose pages are given, leave nothing out. Gives all the pages that hold the node's records. */
export function checkParts(audit: Audit, node: PartsNode, inParts: PageFacts[]): PageFacts[] {
  const { query } = node;
  const { form } = audit;
  const inWindows = node.windows.map((ids) => pagesOf(audit, node, ids));
  const windows = inWindows.map((pages) => ({ query: pages[0]?.query ?? {}, rows: chainOf(audit, pages).rows }));
  checkJoins(audit, node, inWindows.flat());
  const held = recordsOn(inParts);
  windows.forEach(({ rows }, index) => {
    const lastRow = rows.at(-1) ?? -1;
    insist(windows[index + 1]?.rows.includes(lastRow) || held.has(lastRow), query, 'nothing goes on from a cut list');
    assume(
      audit,
      node,
      'sorted',
      'A list that was cut off is taken to be sorted, so that nothing before its end is missing.',
    );
  });
  const cover = coverOf({ audit, node, held, windows, passedOver: pagesOf(audit, node, node.passedOver) });
  const restOf = (each: { query: Query }): string => sentKeyOf(form, each.query, [...cover.fields, ...form.orders]);
  const rest = restOf(node);
  insist(
    [...node.parts, ...windows].every((part) => restOf(part) === rest),
    query,
    'a part is narrowed by another field',
  );

  for (const { rows } of windows) for (const number of rows) held.add(number);
  const pages = inParts.concat(inWindows.flat());
  const { total } = audit.searches.get(sentKeyOf(form, query))?.findLast((page) => page.total) ?? {};
  const isShort = total?.precision === 'exact' && total.count > held.size && total.count > held.size + twinsOn(pages);
  insist(!isShort, query, 'the parts hold less than the total');
  const second = recordsOn(pagesOf(audit, node, node.crossCheck));
  insist(
    [...second].every((number) => held.has(number)),
    query,
    'a second split shows records that the parts lack',
  );
  if (cover.blanksIn !== null && (second.size === 0 || second.size < held.size)) {
    const sentence = `Every record that could be reached without ${cover.blanksIn} has a value in it, so all are taken to have one.`;
    assume(audit, node, 'no blanks', sentence);
  }
  return pages;
}
