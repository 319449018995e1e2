import { DredgeError, InputError, LimitError, Status } from '../../core/errors.ts';
import { memoize } from '../../core/memoize.ts';
import { sum } from '../../core/statistics.ts';
import { readByCues } from '../apply/cues.ts';
import { areOneDesign } from '../apply/landmarks.ts';
import { sightingsOf } from '../apply/sightings.ts';
import { memoryIn } from '../apply/wrapper.ts';
import { saysNothingListed } from '../choice/setting.ts';
import { namesList } from '../wording.ts';
import { type Course, type CueLayout, REVISION, type RobustWrapper, type Wrapper } from '../wrapper.ts';
import { checkColumns, checkHeadings, checkLayout } from './check.ts';
import { learnCueLayout } from './cue-layout.ts';
import { learnDelimiters } from './delimiters.ts';
import { lessonOf, LIMITS, taughtPage, type TeachingPage, withLessons } from './lessons.ts';
import { type Marking, markPages, type TaughtPage } from './mark.ts';

export interface LearnOptions {
  /** The columns in the order wanted. The default is that of the examples' keys, less those that start with `_`. */
  columns?: string[];
  /** The default is that of `from`, or else robust. */
  kind?: Wrapper['kind'];
  /** An earlier wrapper, whose examples are learned again with the new. It labels pages that have no examples. */
  from?: Course | Wrapper;
  /** Whether a page holds a list or one record. The default is to tell from the examples and the pages. */
  list?: boolean;
}

export interface Learned {
  wrapper: Wrapper;
  /** How many examples were given, and how many records the wrapper finds on their pages. */
  examples: number;
  found: number;
  /** Where the examples leave it unsure, and what was repaired, as sentences. */
  doubts: string[];
}

function checkLimits(pages: TeachingPage[], columns: string[]): void {
  const counts = {
    pages: pages.length,
    examples: sum(pages.map(({ examples }) => examples.length)),
    columns: columns.length,
  };
  for (const what of ['pages', 'examples', 'columns'] as const) {
    if (counts[what] > LIMITS[what])
      throw new LimitError(
        `A wrapper is learned from at most ${LIMITS[what]} ${what}, not ${counts[what]}. A few are enough.`,
      );
  }
}

/** Lets an earlier wrapper label a page that it has to be repaired for. */
function labelByRepair(page: TaughtPage, wrapper: RobustWrapper, doubts: string[]): void {
  const { fit, notice, rows, plans, isBare } = readByCues(page.view.page, wrapper.layouts, memoryIn(wrapper));
  if (isBare && saysNothingListed.test(page.view.text)) return;
  if (fit === 'misfit')
    throw new DredgeError(`${page.name}: ${notice} Give an example from it with --examples.`, Status.misfit);
  if (fit !== 'repaired') return;
  doubts.push(`${page.name}: ${notice} Check its rows.`);
  const examples = sightingsOf(page.view, rows, plans, wrapper.columns).map(({ values }, index) => {
    const marks = [...(rows[index] ?? [])].map(([name, cell]) => [name, cell.map(({ span }) => span.open)] as const);
    return { values, at: Object.fromEntries(marks) };
  });
  page.examples = taughtPage({ page: page.view.page, examples }, wrapper.columns).examples;
}

function byDesign(pages: TaughtPage[]): TaughtPage[][] {
  const designs: TaughtPage[][] = [];
  for (const page of pages) {
    const design = designs.find((others) => others.some(({ view }) => areOneDesign(view, page.view)));
    if (design) design.push(page);
    else designs.push([page]);
  }
  return designs;
}

interface Design {
  pages: TaughtPage[];
  marking: Marking;
  layout: CueLayout;
  doubts: string[];
  found: number;
}

function learnDesign(pages: TaughtPage[], columns: string[], list: boolean | undefined): Design {
  const marking = markPages(pages, columns);
  checkColumns(marking);
  checkHeadings(marking);
  const layout = learnCueLayout(marking.plans, marking.pages, { list });
  return { pages, marking, layout, ...checkLayout(layout, marking) };
}

/** A delimiter wrapper has no cues to repair by, but its lessons teach them. */
function asRobust(from: Course | Wrapper): RobustWrapper {
  return 'layouts' in from ? from : (learnWrapper([], { from, kind: 'robust' }).wrapper as RobustWrapper);
}

function wrapperOf(designs: Design[], columns: string[], kind: Wrapper['kind']): Wrapper {
  const lessons = designs.flatMap(({ pages, marking }) => pages.map((page) => lessonOf(page, marking)));
  const records = designs.some(({ layout }) => layout.list) ? 'list' : 'one';
  if (kind === 'robust') return { kind, columns, records, layouts: designs.map(({ layout }) => layout), lessons };
  const [{ layout, marking }, another] = designs as [Design, Design?];
  if (another)
    throw new InputError(
      'The pages are of two designs, and one delimiter wrapper cannot read both. Use --kind robust.',
    );
  return { kind, columns, records, delimiters: learnDelimiters(layout, marking.pages), lessons };
}

/** Learns a wrapper from example rows. Throws an InputError that names any example which is not on its page, or contradicts another. */
export function learnWrapper(teaching: TeachingPage[], options: LearnOptions = {}): Learned {
  const { from, kind = from?.kind ?? 'robust' } = options;
  const given =
    options.columns ?? teaching.flatMap(({ examples }) => examples.flatMap(({ values }) => Object.keys(values)));
  const named = [...new Set([...(from?.columns ?? []), ...given])].filter((column) => !column.startsWith('_'));
  checkLimits(teaching, named);
  const doubts: string[] = [];
  const fresh = teaching.map((page) => taughtPage(page, named, from?.lessons));
  const unlabelled = fresh.filter(({ examples }) => examples.length === 0);
  const robust = from && unlabelled.length > 0 ? asRobust(from) : undefined;
  if (robust) for (const page of unlabelled) labelByRepair(page, robust, doubts);
  const wasList = from && from.records === 'list';
  const pages = withLessons(fresh, from?.lessons ?? [], wasList ?? true).filter(({ examples }) => examples.length > 0);
  if (pages.length === 0)
    throw new InputError('There are no examples. Give at least one row of values as a page shows them.');
  const list = options.list ?? (pages.some(({ examples }) => examples.length > 1) || wasList);
  const designs = byDesign(pages).map((design) => learnDesign(design, named, list));
  const columns = named.filter((name) =>
    designs.some(({ layout }) => layout.fields.some((field) => field.name === name)),
  );
  const empty = named.filter((name) => !columns.includes(name));
  if (empty.length > 0) doubts.push(`No example has a value for ${namesList(empty)}, so it is left out.`);
  return {
    wrapper: { ...wrapperOf(designs, columns, kind), revision: REVISION },
    examples: sum(pages.map(({ examples }) => examples.length)),
    found: sum(designs.map(({ found }) => found)),
    doubts: [...new Set([...doubts, ...designs.flatMap((design) => design.doubts)])],
  };
}

/** Wrappers in stores of format 1 do not say of which revision they are. */
const FORMAT_1_REVISION = 3;

/** A kept wrapper with rules of the present revision: its own, or else those that its lessons now teach. */
export const currentWrapper = memoize((kept: Wrapper | Course): Wrapper => {
  const hasRules = 'layouts' in kept || 'delimiters' in kept;
  if (hasRules && (kept.revision ?? FORMAT_1_REVISION) === REVISION) return { ...kept, revision: REVISION };
  const { kind, columns, records, lessons } = kept;
  return learnWrapper([], { from: { kind, columns, records, lessons } }).wrapper;
});
