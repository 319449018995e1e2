import { InputError } from '../../core/errors.ts';
import { memoize } from '../../core/memoize.ts';
import type { Page } from '../../html/page.ts';
import { selectAll } from '../../html/select.ts';
import { closest, type Node } from '../../html/tree.ts';
import { backgroundShare, isMessage } from '../choice/background.ts';
import { LIKELY, type Ranked, rankLists, SURE } from '../choice/choose.ts';
import { type Alignment, createAlignment, FACETS, forkAlignment, type Slot } from '../columns/slots.ts';
import { absorb, alignedColumnsOf, tabulate } from '../columns/tabulate.ts';
import { distinctLists } from '../find.ts';
import { leftOfGrids } from '../outline/grids.ts';
import { outlineOf } from '../outline/outline.ts';
import { isHeaderRow, type Part, type Siblings } from '../outline/part.ts';
import type { ListRecords, PageRows, RecordRule } from '../template.ts';
import { applyListRule, learnListRule } from './list-rule.ts';
import { describePlace } from './path.ts';
import { type PagePlace, withOpening } from './running-header.ts';
import { tablesLeft } from './sibling-tables.ts';
import { unwrappedRecord } from './unwrapped.ts';

/** A rule learned from fewer records than this is a guess, which any page with more may overturn. */
const CONVINCING = 4;
/** Where the caller knows that a page has results, its best list is taken at this likelihood. */
const POSSIBLY_RESULTS = 0.03;
const MOST_RULES = 4;
/** After this many records, a page that brings nothing new is not counted, so that the template comes to rest. */
const ENOUGH_RECORDS = 500;
/** A slot that fewer records have had is still being learned. */
const ENOUGH_IN_SLOT = 10;

/** What a record rule made of a document, in the document's own column names. */
export interface FoundRecords extends PageRows {
  columns: string[];
  /** The rule with what the document adds. */
  rule: RecordRule;
  outdates: boolean;
  /** The list has turned out to have a header, whose titles replace the names that its columns had. */
  isRetitled?: boolean;
}

/** What a list is looked for with. */
export interface ListEvidence {
  terms: string[];
  background: number[];
  /** The caller knows that the page holds results. */
  hasResults: boolean;
  /** The list that the user picked, by number or selector. */
  pick?: number | string;
  place?: PagePlace;
}

type Reading = Pick<ListEvidence, 'terms' | 'place' | 'background' | 'pick'>;

export const NO_LIST: ListRecords = { kind: 'list', rules: [], witnessed: 0, alignment: createAlignment() };

const asSet = memoize((background: number[]) => new Set(background));
const plannedColumns = memoize(alignedColumnsOf);

/** Whether rows read before, with the first alignment, would come out differently with the second. */
function changesRows(before: Alignment, after: Alignment): boolean {
  if (before.records === 0) return false;
  const mainOf = ({ slots, main }: Alignment): string => `${slots[main]?.scope} ${slots[main]?.style}`;
  const rulesOf = ({ labels, repeats, splits, badges, indents, exactDates }: Alignment): number =>
    labels.length + repeats.length + splits.length + badges.length + indents.length + Number(exactDates);
  const hasNewRules = rulesOf(after) > rulesOf(before) || before.labels.some((label) => !after.labels.includes(label));
  return (
    hasNewRules || plannedColumns(before).join() !== plannedColumns(after).join() || mainOf(before) !== mainOf(after)
  );
}

/** What columns are decided by, apart from proportions, which many records have settled. */
function stateOf({ slots, records, scopes, renamed, captions, unplaced }: Alignment): string {
  const ofSlot = (slot: Slot): unknown[] => [
    [slot.actions, slot.echoes, slot.linked, records].map((count) => count === slot.seen),
    [slot.crowded, slot.linked, slot.otherLinks].map((count) => count > 0),
    FACETS.map((facet) => [Math.min(slot[facet].seen, ENOUGH_IN_SLOT), slot[facet].constant === null]),
  ];
  return `${scopes.join()} ${renamed.length} ${captions.map(({ role }) => role).join()} ${unplaced} ${slots.map(ofSlot).join()}`;
}

const stateAtRest = memoize(stateOf);

/** What is left of a list. A table like it is not, if the user chose the list or pages without results have the table too. */
function namesOfListsLeft(page: Page, records: Siblings[], { background, pick }: Reading): string[] {
  const tables = pick ? [] : tablesLeft(outlineOf(page), records);
  const own = tables.filter(({ rows }) => backgroundShare(outlineOf(page), rows, asSet(background)) < 1);
  return [
    ...own.map(({ name }) => `${name} (a table on the page)`),
    ...leftOfGrids(records).flatMap(({ more }) => more),
  ];
}

function readWith(given: ListRecords, page: Page, evidence: Reading, found: Siblings[]): FoundRecords {
  const { terms, place } = evidence;
  const left = namesOfListsLeft(page, found, evidence);
  const known = place && given.rules.length > 0 ? withOpening(given, outlineOf(page), found, place) : given;
  const isRetitled = known.alignment !== given.alignment;
  const records = isRetitled ? found.slice(1) : found;
  const alignment = forkAlignment(known.alignment);
  const { sightings, columns } = tabulate(alignment, absorb(alignment, page, records, terms));
  const outdates = isRetitled || changesRows(known.alignment, alignment);
  const isAtRest =
    !outdates && known.alignment.records >= ENOUGH_RECORDS && stateAtRest(known.alignment) === stateOf(alignment);
  return {
    sightings,
    columns,
    fit: 'fits',
    outdates,
    ...(isRetitled && { isRetitled }),
    ...(left.length > 0 && { listsLeft: left }),
    rule: isAtRest ? known : { ...known, alignment },
  };
}

/** Reads a page by a newly discovered list. The columns of a guess are given up: where it was right, they come again. */
function readDiscovered(guess: ListRecords, page: Page, evidence: Reading, list: Ranked): FoundRecords {
  const outline = outlineOf(page);
  const rule = learnListRule(outline, list);
  const found = applyListRule(outline, rule);
  const records = found.length > 0 ? found : list.records;
  const known = { ...NO_LIST, rules: [rule, ...guess.rules].slice(0, MOST_RULES), witnessed: records.length };
  return { ...readWith(known, page, evidence, records), outdates: guess.rules.length > 0 };
}

/** Reads a first page by the list with the user's number. It is no guess, however short it is. */
function readNumbered(page: Page, evidence: Reading, number: number): FoundRecords | null {
  const list = distinctLists(page, {})[number - 1];
  if (!list) return null;
  const found = readDiscovered(NO_LIST, page, evidence, list);
  return found.rule.kind === 'list' ? { ...found, rule: { ...found.rule, witnessed: CONVINCING } } : found;
}

/** The outermost parts that are among some nodes. */
function partsAmong(part: Part, nodes: Set<Node>): Part[] {
  return part.node && nodes.has(part.node) ? [part] : part.children.flatMap((child) => partsAmong(child, nodes));
}

/** The records that a user's CSS selector names. It may match each record, or the one element that holds them all. */
function recordsSelected(page: Page, selector: string): Siblings[] {
  const elements = selectAll(page, selector);
  if (!elements) throw new InputError(`--list takes a number or a CSS selector, and "${selector}" is neither.`);
  const matched = partsAmong(outlineOf(page).root, new Set(elements)).filter((part) => !isHeaderRow(part));
  const [only, another] = matched;
  // A last page may have one record, whose cells are no list.
  if (!only || another || /^(?:tr|li|article)$/.test(only.tag)) return matched.map((part) => [part]);
  const isInside = ([{ node, parent }]: Siblings): boolean => {
    const place = node ?? parent?.node;
    return !!place && place !== only.node && closest(place, (element) => element === only.node) !== null;
  };
  const items = (part: Part): Part[] =>
    part.children.flatMap((child) =>
      child.tag === 'tbody' ? items(child) : /^(?:tr|li)$/.test(child.tag) ? child : [],
    );
  const plain = /^(?:table|tbody|ul|ol)$/.test(only.tag) ? items(only).filter((part) => !isHeaderRow(part)) : null;
  const found = rankLists(page, [], new Set()).find(({ records }) => records.every(isInside));
  return found && (!plain || found.records.length > 1) && plain?.length !== 1
    ? found.records
    : (plain ?? [only]).map((part) => [part]);
}

/** The records of a page's list: where the rules say it is or, while they are a guess, where discovery finds it. */
export function readList(known: ListRecords, page: Page, evidence: ListEvidence): FoundRecords {
  const { terms, hasResults, pick } = evidence;
  const background = asSet(evidence.background);
  const nothing: FoundRecords = { sightings: [], columns: [], fit: 'none', rule: known, outdates: false };
  let records: Siblings[] = [];
  if (typeof pick === 'string') {
    records = recordsSelected(page, pick);
    if (records.length > 0)
      return !hasResults && isMessage(page, records, background) ? nothing : readWith(known, page, evidence, records);
    const hasList = (rankLists(page, terms, background)[0]?.presence ?? 0) >= SURE;
    return hasList
      ? { ...nothing, fit: 'misfit', notice: `The page has a list, and nothing that --list "${pick}" selects.` }
      : nothing;
  }
  for (const rule of known.rules) if (records.length === 0) records = applyListRule(outlineOf(page), rule);
  for (const rule of known.rules) if (records.length === 0) records = unwrappedRecord(outlineOf(page), rule);
  if (!hasResults && isMessage(page, records, background)) return nothing;
  const isSettled = known.witnessed >= CONVINCING;
  if (records.length > 0 && isSettled) return readWith(known, page, evidence, records);
  const [list] = rankLists(page, terms, background);
  const isBetter = list && list.presence >= LIKELY && list.records.length > known.witnessed;
  if (records.length > 0 && !isBetter) return readWith(known, page, evidence, records);
  if (!list || list.presence < (isSettled ? SURE : hasResults || pick ? POSSIBLY_RESULTS : LIKELY)) return nothing;
  if (!isSettled && pick)
    return (
      readNumbered(page, evidence, pick) ?? {
        ...nothing,
        fit: 'misfit',
        notice: `The page has no list ${pick}. "dredge inspect" numbers its lists.`,
      }
    );
  if (!isSettled) return readDiscovered(known, page, evidence, list);
  const place = describePlace(list.records[0]?.[0] ?? outlineOf(page).root);
  const notice = `The list of results is not where it was, and there is another at ${place}.`;
  return { ...nothing, fit: 'misfit', notice };
}
