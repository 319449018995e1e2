import { isDeepStrictEqual } from 'node:util';
import {
  columnsOf,
  EMPTY_TEMPLATE,
  learnBackground,
  learnTemplate,
  noticeOfUntaught,
  type Template,
} from '../../extract/index.ts';
import type { Decision, SiteOverrides, SiteRecipe } from '../../recipe/site.ts';
import { readStatement } from '../../results/index.ts';
import { answerTitleOf, knownPageOf } from '../../results/silence.ts';
import { standingLinesOf } from '../../results/standing.ts';
import { type ResultPage, readDocument, type SiteKnowledge, stopAtBarrier, withRows } from './read.ts';
import { linkShapesOf } from './record-page.ts';
import { ownPartOf } from './sections.ts';

/** A longer list is found without the page's help. */
const MAX_UNSEEN_ROWS = 3;
/** A longer list is no help text, and its lines are no part of the site's template. */
export const MAX_HELP_ROWS = 15;
/** The start page and the page for no match, as the last two runs saw them. */
const MAX_LISTLESS = 4;

const UNKNOWN_SITE: SiteRecipe = {
  entry: '',
  subject: 'form',
  reached: 'http',
  form: null,
  steps: 0,
  fields: [],
  sorts: [],
  linkFields: [],
  untried: [],
  onward: null,
  counter: null,
  pageSize: { offered: 'untried', parameter: null, rows: null, typed: 'untried' },
  linksCarryQuery: false,
  isProbed: false,
  startsListless: false,
  pages: { start: null, listless: [], answerTitle: null },
  links: null,
  endpoint: null,
  decisions: {},
};

/** What a run knows of its site. Learning replaces `site` or `template`, and never changes one in place. */
export interface Learner extends SiteKnowledge {
  /** Rises whenever documents that were read earlier would now be read differently. */
  revision: number;
  /** The repairs that the user has been told of. */
  told: Set<string>;
}

export function startLearning(
  site: SiteRecipe | null = null,
  template: Template = EMPTY_TEMPLATE,
  overrides: SiteOverrides | null = null,
): Learner {
  return { site: site ?? UNKNOWN_SITE, template, overrides: overrides ?? {}, revision: 0, told: new Set() };
}

export function noteSite(known: Learner, learned: Partial<SiteRecipe>): void {
  const site = { ...known.site, ...learned };
  if (!isDeepStrictEqual(site, known.site)) known.site = site;
}

export function noteDecision(known: Learner, about: keyof SiteRecipe['decisions'], decision: Decision): void {
  noteSite(known, { decisions: { ...known.site.decisions, [about]: decision } });
}

function notePages(known: Learner, learned: Partial<SiteRecipe['pages']>): void {
  noteSite(known, { pages: { ...known.site.pages, ...learned } });
}

/** Notes the page at which the harvest starts. If it `isTemplate`, its help is no message on other pages. */
export function learnStart(known: Learner, { page, rows: { sightings } }: ResultPage, isTemplate: boolean): void {
  const lines = standingLinesOf(page, sightings.length > MAX_HELP_ROWS ? sightings : []);
  notePages(known, { start: { ...knownPageOf(page, []), lines, isTemplate } });
}

/** Takes a page that holds no records, such as the bare form: its lists are menus or help. */
export function learnListless(known: Learner, { page, context }: ResultPage): void {
  known.template = learnBackground(known.template, page);
  const seen = knownPageOf(page, context.terms);
  const others = known.site.pages.listless.filter(({ wording }) => wording !== seen.wording);
  notePages(known, { listless: [...others, seen].slice(-MAX_LISTLESS) });
}

export function learnAnswerTitle(known: Learner, { page, context }: ResultPage): void {
  if (known.site.pages.answerTitle === null) notePages(known, { answerTitle: answerTitleOf(page, context.terms) });
}

/** Before the layout is known, a list of one or two is found only because the page says that it has one. */
function learnShortList<Result extends ResultPage>(known: Learner, result: Result): Result {
  const { page, context, verdict, answer } = result;
  const { start } = known.site.pages;
  const isSilent = verdict.kind === 'other' && !verdict.reason && answer.kind !== 'results';
  if (!isSilent || !start?.isTemplate || columnsOf(known.template).length > 0) return result;
  const { total } = readStatement(page, [], { terms: context.terms, standing: start.lines });
  if (total?.precision !== 'exact' || total.count === 0 || total.count > MAX_UNSEEN_ROWS) return result;
  const { template, sightings } = learnTemplate(known.template, page, context);
  if (sightings.length !== total.count) return result;
  known.template = template;
  return { ...result, ...readDocument(result, known, context) };
}

/**
 * Takes a page as the answer to a query: learns from it, and gives it with its rows in the template as that now is.
 * Throws `Interruption` at a block or a login page.
 */
export function accept<Result extends ResultPage>(
  { known, onNotice }: { known: Learner; onNotice: (message: string) => void },
  given: Result,
): Result {
  stopAtBarrier(given.verdict);
  const result = learnShortList(known, given);
  const { kind, page, context, answer } = result;
  const tell = (notice: string | undefined): void => {
    if (!notice || known.told.has(notice)) return;
    known.told.add(notice);
    onNotice(notice);
  };
  if (answer.kind !== 'results') return result;
  if (answer.detail) {
    for (const sighting of answer.sightings) tell(noticeOfUntaught(known.template, sighting));
    return result;
  }
  const rows = learnTemplate(known.template, page, context, result.rows);
  known.template = rows.template;
  known.revision += Number(rows.outdates);
  if (rows.fit === 'repaired') tell(rows.notice);
  if (kind !== 'data') {
    learnAnswerTitle(known, result);
    const { links } = known.site;
    if (!links?.record) noteSite(known, { links: linkShapesOf(page, rows.sightings, links) });
  }
  if (rows === result.rows) return result;
  const own =
    kind === 'html' && known.site.sections?.length
      ? ownPartOf({ page, isLive: false }, rows, context, known.site.sections).rows
      : rows;
  return withRows(result, own, context.repeats);
}
