import type { Coverage, Gap } from '../core/coverage.ts';
import type { Query } from '../core/query.ts';
import { RELEASE } from '../core/release.ts';
import { unplacedIn } from '../extract/index.ts';
import type { Cursor, SourceOutline } from '../core/source.ts';
import { type IdentityRule, STRICT_RULE } from '../identity/rule.ts';
import { type ColumnChoices, choiceFor, isDropped, NO_CHOICES } from '../recipe/columns.ts';
import { blankRecipe, type Recipe } from '../recipe/recipe.ts';
import type { HarvestRow } from '../store/harvests.ts';
import type { RunRow } from '../store/runs.ts';
import type { Definition } from './definition.ts';
import type { KnownTabs } from './links/tabs.ts';
import type { Report } from './report.ts';

/** What a harvest remembers across its runs. */
export interface HarvestState {
  /** The hash of each partial table that it wrote, by absolute path: only such a file may be replaced by another. */
  partials: Record<string, string>;
}

/** The pages from which the identity rule is learned. */
export interface IdentityEvidence {
  /** Early pages of queries. */
  sample: number[];
  sampleRows: number;
  /** Pages with records that are almost the same. */
  puzzles: number[];
  puzzleRows: number;
  /** How many there were of each when the rule was last learned. */
  learnedFrom: [sample: number, puzzles: number];
}

/** The column for an option that the rows were found under and do not show. */
export interface OptionColumn {
  field: string;
  column: string;
  /** No record was found without a choice in the field, so a finished run knows all the choices of each. */
  isAlwaysSet: boolean;
}

/** How a run finds only the new rows, as the last full run shows it. */
export interface NewOnly {
  /** When that run began, what its lists lacked, and the links that could not be had since. */
  since: string;
  gaps: Gap[];
  linkGaps: Gap[];
  /** The searches that together have every row, each with the count that the table accounts for and a page near its end. */
  lists: { query: Query; total: number | null; end: Cursor | null }[];
  /** What those have first, and the column that shows it. */
  order: 'newest' | 'oldest' | 'other' | 'unknown';
  orderedBy: string | null;
  /** The columns of past dates, a choice that was found to sort by one, and the field that searches from one. */
  dated: string[];
  sort?: Query;
  dateField: { name: string; label: string; column: string } | null;
}

/** What a run needs, besides its pages, to go on where it stopped. */
export interface RunState {
  /** The site as it was first seen. Every planner of the run starts from this. */
  start: { outline: SourceOutline; pinned: Query } | null;
  recipe: Recipe;
  /** The release by whose rules the pages are read. Format 1 did not keep it. */
  release?: string;
  /** Set once the plan has ended: its verdict on the lists, and the settings that it was made for. */
  planned?: { coverage: Coverage; aim?: { expect: number | null; dryUp: { requests: number; share: number } | null } };
  /** What the planner knew of the controls when the run began. */
  controlsAtStart: Recipe['controls'];
  /** Whether each record's own page is read. */
  details: boolean;
  /** The stored sightings are not all as the reader would now read them. */
  stale: boolean;
  /** The dropped names that a page has been seen to have. Blanked, a nameless value no longer looks like its name. */
  seenDropped?: string[];
  /** What is left to do of erasing dropped columns: find their `values`, or clear the store's `free space` of them. */
  erasing?: 'values' | 'free space';
  evidence: IdentityEvidence;
  newOnly?: NewOnly;
  /** The site has marked a changed page as unchanged, so no request is conditional. */
  distrustsValidators?: boolean;
  optionColumns?: OptionColumn[];
  /** The columns of the user's queries that are carried into the rows, with the name that each has there. */
  queryColumns?: { given: string; column: string }[];
  /** The user's own columns that have one value in all rows. */
  carry?: Record<string, string>;
  /** What detail pages and documents add to the table, and those that could not be had. */
  linked: {
    columns: string[];
    childTables: Report['childTables'];
    gaps: Gap[];
    misfit: boolean;
    /** The columns that only repeat a dropped one, and were blanked with it. */
    blanked?: string[];
    tabs?: KnownTabs;
  };
  /**
   * The cost of the lists has been approved, and that of following their links. Where nobody was asked,
   * `unaskedSeconds` is the threshold that the estimate came under.
   */
  approved: { lists: boolean; links: boolean; unaskedSeconds: number | null; tabs?: boolean };
}

export interface Harvest extends Omit<HarvestRow, 'definition' | 'state'> {
  definition: Definition;
  state: HarvestState;
}

/** The first collection of a harvest's records, or a refresh of them. It may take several commands. */
export interface Run extends Omit<RunRow, 'state' | 'report'> {
  state: RunState;
  report: Report | null;
}

/** The columns that list a record's documents. */
export const FILE_COLUMNS = ['files', 'files_sha256'];

export function nothingLinked(): RunState['linked'] {
  return { columns: [], childTables: [], gaps: [], misfit: false };
}

/** The state of a new run, with what the run before it learned. */
export function freshState(before?: RunState): RunState {
  const recipe = before ? structuredClone(before.recipe) : blankRecipe();
  return {
    start: null,
    recipe,
    release: RELEASE,
    controlsAtStart: { ...recipe.controls },
    details: before?.details ?? false,
    stale: false,
    ...(before?.carry && { carry: before.carry }),
    distrustsValidators: before?.distrustsValidators,
    evidence: { sample: [], sampleRows: 0, puzzles: [], puzzleRows: 0, learnedFrom: [0, 0] },
    linked: {
      ...nothingLinked(),
      tabs: structuredClone(before?.linked.tabs),
      ...(before?.linked.blanked && { blanked: before.linked.blanked }),
    },
    approved: { lists: false, links: false, unaskedSeconds: null, ...before?.approved },
  };
}

/** The identity rule that holds in a run. */
export function ruleOf({ recipe }: RunState): IdentityRule {
  return { ...STRICT_RULE, ...recipe.identity.learned, givenKey: recipe.identity.user?.key ?? [] };
}

/** The columns that a run's result pages give. */
export function listColumnsOf({ recipe }: RunState): string[] {
  return recipe.columns.learned?.names ?? [];
}

/** The columns that tell how a record was found. */
export function optionColumnsOf({ optionColumns = [], queryColumns = [] }: RunState): string[] {
  return [...optionColumns, ...queryColumns].map(({ column }) => column);
}

export function columnChoicesOf({ recipe }: RunState): ColumnChoices {
  return recipe.columns.user ?? NO_CHOICES;
}

/** Every column that a run's pages give, in the table or a child table, under its own name. */
export function ownColumnsOf(state: RunState): string[] {
  const { columns, childTables } = state.linked;
  const all = [listColumnsOf(state), optionColumnsOf(state), columns, ...childTables.map((child) => child.columns)];
  return [...new Set(all.flat())];
}

/** The columns of a run's table as the user has them named, and those left out of it. */
export function tableColumnsOf(
  state: RunState,
): Pick<Report, 'columns' | 'droppedColumns' | 'unplacedText' | 'childTables' | 'columnChoices' | 'carried'> {
  const { learned, user } = state.recipe.list;
  const unplacedText = learned && !user ? unplacedIn(learned) : undefined;
  const [columns, { incidental }, { linked }] = [listColumnsOf(state), ruleOf(state), state];
  const { rename, type, drop } = columnChoicesOf(state);
  const isKept = (column: string): boolean => !isDropped(drop, column);
  const unblanked = (names: string[]): string[] => names.filter((name) => !isDropped(linked.blanked ?? [], name));
  const shown = (names: string[]): string[] => names.filter(isKept).map((name) => choiceFor(rename, name) ?? name);
  const byOwnName = (choice: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      ownColumnsOf(state).flatMap((name) => [choiceFor(choice, name) ?? []].flat().map((chosen) => [name, chosen])),
    );
  const own = [
    ...columns.filter((column) => !incidental.includes(column)),
    ...optionColumnsOf(state),
    ...unblanked(linked.columns),
  ];
  const taken = [...ownColumnsOf(state), ...shown(own)];
  const constants = Object.entries(state.carry ?? {}).map(([given, value]) => {
    return {
      column: taken.includes(given) || given.startsWith('_') ? `site_${given}` : given,
      given,
      value: value || null,
    };
  });
  const asked = (state.queryColumns ?? []).flatMap(({ given, column: name }) =>
    shown([name]).map((column) => ({ column, given: choiceFor(rename, name) ?? given })),
  );
  return {
    columns: [...shown(own), ...constants.map(({ column }) => column)],
    ...((state.carry || asked.length > 0) && { carried: [...asked, ...constants] }),
    childTables: linked.childTables
      .map((child) => ({ ...child, columns: shown(unblanked(child.columns)) }))
      .filter((child) => isKept(child.name) && (child.columns.length > 0 || drop.length === 0)),
    ...(unplacedText && { unplacedText }),
    droppedColumns: columns.filter((column) => incidental.includes(column)),
    columnChoices: state.recipe.columns.user
      ? { rename: byOwnName(rename), type: byOwnName(type), drop: [...drop, ...(linked.blanked ?? [])] }
      : undefined,
  };
}
