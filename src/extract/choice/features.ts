import { greatest, least, mean, median, shareOf, sum, variation } from '../../core/statistics.ts';
import type { Candidate } from '../lists/candidates.ts';
import { followsItsCount } from '../lists/counts.ts';
import { headerOf } from '../lists/grid.ts';
import { withCounts } from '../lists/likeness.ts';
import {
  ancestorsOf,
  Spacing,
  isCell,
  isHeaderRow,
  LINE,
  type Part,
  type LeafRange,
  textLength,
} from '../outline/part.ts';
import { documents } from './documents.ts';
import { nearness, seemsHidden } from './roles.ts';
import { kindOfBlock, type PageSetting, type PageCount, tally } from './setting.ts';
import { type Features, rivalry, SAMPLE, type MeasuredCandidate, subjectOf } from './subject.ts';
import { titles } from './titles.ts';

const COMMON_PAGE_SIZES = new Set([10, 12, 15, 16, 20, 24, 25, 30, 40, 48, 50, 60, 100]);
/** Two things with this much text between them are half as near as two that touch. */
const NEARBY_TEXT = 300;

const log = Math.log1p;

function total({ setting, spans }: MeasuredCandidate, name: PageCount): number {
  return spans.reduce((count, span) => count + tally(setting, name, span), 0);
}

function having({ setting, spans }: MeasuredCandidate, name: PageCount): number {
  return shareOf(spans, (span) => tally(setting, name, span) > 0);
}

function shareOfPage(subject: MeasuredCandidate, name: PageCount): number {
  return total(subject, name) / (1 + tally(subject.setting, name, subject.setting.outline.root));
}

function size(subject: MeasuredCandidate): Features {
  const { records, text, lengths, setting } = subject;
  const usual = median(lengths) + 1;
  const lines = subject.spans.map((span) => tally(setting, 'lines', span));
  return {
    records: log(Math.min(records.length, 60)),
    oneRecord: +(records.length === 1),
    fewRecords: +(records.length < 4),
    commonPageSize: +COMMON_PAGE_SIZES.has(records.length),
    followsItsCount: +followsItsCount(setting.outline, records),
    countIsStated: +setting.statedCounts.has(records.length),
    shareOfText: text / (1 + textLength(setting.outline, setting.outline.root)),
    recordLength: log(usual),
    lengthSpread: Math.min(variation(lengths), 2),
    shortestRecord: least(lengths) / usual,
    longestRecord: log(greatest(lengths) / usual),
    linesPerRecord: log(median(lines)),
    lineSpread: Math.min(variation(lines), 2),
  };
}

function content(subject: MeasuredCandidate): Features {
  const { records, text } = subject;
  return {
    linkText: total(subject, 'linkText') / (text + 1),
    digits: total(subject, 'digits') / (text + 1),
    withLink: having(subject, 'linkText'),
    withImage: having(subject, 'images'),
    withControl: having(subject, 'controls'),
    controlsPerLeaf: total(subject, 'controls') / sum(subject.spans.map(({ from, to }) => to - from)),
    withHeading: having(subject, 'headings'),
    withProse: having(subject, 'prose'),
    withFigure: having(subject, 'figures'),
    withQueryWord: having(subject, 'queryHits'),
    withAdvertMark: having(subject, 'advertMarks'),
    headingsPerRecord: log(total(subject, 'headings') / records.length),
    shareOfQueryWords: shareOfPage(subject, 'queryHits'),
    shareOfProse: shareOfPage(subject, 'prose'),
    shareOfFigures: shareOfPage(subject, 'figures'),
  };
}

/** Whether a record is just one piece of markup several times over, and so is likely to be several records. */
function isMadeOfAlike(record: Part[], slots: Int32Array): boolean {
  let pieces = record;
  while (pieces.length === 1) pieces = pieces[0]?.children ?? [];
  const shapes = pieces.slice(-3).map(({ from, to }) => (to - from > 1 ? slots.subarray(from, to).join() : null));
  return shapes.length > 1 && shapes.every((shape) => shape !== null && shape === shapes[0]);
}

/** Whether a record holds a table with a header and rows under it. */
function holdsTable(part: Part): boolean {
  return part.children.some(
    (child) => (isHeaderRow(child) && child.children.length > 1) || (child.block && holdsTable(child)),
  );
}

function regularity({ likeness, marks, sifted, records, spans, setting }: MeasuredCandidate): Features {
  const { each, commonSlots, meanSlots } = likeness;
  const { slots, texts } = setting.codes;
  const sample = records.slice(0, SAMPLE);
  const repeats = withCounts(setting.codes, texts, sample, (counts, held, all) => {
    const shared = (code: number): boolean => (counts[code] ?? 0) > Math.max(1, sample.length / 2);
    return {
      labels: all.filter(shared).length,
      ownTexts: held.map((own) => own.filter((code) => !shared(code)).length),
    };
  });
  // Records that start with one of a few labels in turn are the lines of larger ones.
  const distinctStarts = new Set(sample.map(([opener]) => texts[opener.from])).size;
  const agreement = (codes: number[]): number => shareOf(codes, (code) => code === codes[codes.length >> 1]);
  return {
    likeness: mean(each),
    leastLikeness: least(each),
    firstLikeness: (each[0] ?? 0) - median(each),
    lastLikeness: (each.at(-1) ?? 0) - median(each),
    commonSlots: log(commonSlots),
    leavesPerSlot: log(mean(spans.map(({ from, to }) => to - from)) / (meanSlots || 1)),
    agreeingMarks: log(marks.length),
    sifted: +sifted,
    recurringStarts: distinctStarts > 1 ? 1 - distinctStarts / sample.length : 0,
    labels: log(repeats.labels),
    ownTexts: log(median(repeats.ownTexts)),
    withoutOwnText: shareOf(repeats.ownTexts, (count) => count === 0),
    sameStart: agreement(spans.map(({ from }) => slots[from] ?? 0)),
    madeOfAlike: shareOf(sample, (record) => isMadeOfAlike(record, slots)),
    sameEnd: agreement(spans.map(({ to }) => slots[to - 1] ?? 0)),
  };
}

function markup({ records: all, first, setting }: MeasuredCandidate): Features {
  const records = all.slice(0, 5 * SAMPLE);
  const later = records.slice(1);
  const innerGap = (record: Part[]): number => greatest(record.slice(1).map(({ gap }) => gap));
  const header = first.tag === 'tr' && headerOf(setting.outline, first) !== null;
  return {
    tableRows: +(first.tag === 'tr'),
    tableCells: +isCell(first),
    cellsPerRow: first.tag === 'tr' ? log(Math.min(first.children.length, 8)) : 0,
    underHeader: +header,
    underLooseHeader: +(first.tag !== 'tr' && first.block && headerOf(setting.outline, first) !== null),
    holdsTable: +(records[0] ?? []).some(holdsTable),
    listItems: +(first.tag === 'li' || first.tag === 'dt'),
    paragraphs: +(first.tag === 'p'),
    bareLines: +(first.tag === LINE),
    inline: +!first.block,
    sameTag: shareOf(records, ([opener]) => opener.tag === first.tag),
    sameClass: shareOf(records, ([opener]) => opener.classes[0] === first.classes[0]),
    siblingsPerRecord: Math.log(mean(records.map(({ length }) => length))),
    siblingSpread: variation(records.map(({ length }) => length)),
    containers: Math.log(new Set(records.map(([opener]) => opener.parent)).size),
    gapsBetween: shareOf(later, (record) => record[0].gap >= Spacing.blank && record[0].gap > innerGap(record)),
    gapsWithin: shareOf(records, (record) => innerGap(record) > Math.max(record[0].gap, Spacing.lineBreak)),
  };
}

/** Whether the list leaves out text that belongs to it: between its records, around them, or in their slots elsewhere. */
function completeness({ setting, records, text, whole, first, spans }: MeasuredCandidate): Features {
  const { outline, codes } = setting;
  const elsewhere = withCounts(codes, codes.slots, records, (counts) => {
    let inSlots = 0;
    let own = 0;
    const isCommon = (at: number): boolean => (counts[codes.slots[at] ?? 0] ?? 0) * 2 > records.length;
    for (let at = 0; at < outline.leaves.length; at++) if (isCommon(at)) inSlots++;
    for (const { from, to } of spans) for (let at = from; at < to; at++) if (isCommon(at)) own++;
    return inSlots > 0 ? 1 - own / inSlots : 0;
  });
  const container = { from: first.parent?.from ?? 0, to: records.at(-1)?.[0].parent?.to ?? whole.to };
  const usual = text / records.length + 1;
  const twins = setting.kinds.get(kindOfBlock(first)) ?? [];
  const openers = new Set(records.map(([opener]) => opener));
  const leftOut = twins.filter((twin) => !openers.has(twin));
  return {
    density: text / (1 + textLength(outline, whole)),
    leftBefore: log(textLength(outline, { from: container.from, to: whole.from }) / usual),
    leftAfter: log(textLength(outline, { from: whole.to, to: container.to }) / usual),
    slotsElsewhere: elsewhere,
    hasClass: +(twins.length > 0),
    twinsLeftOut: leftOut.length / (twins.length || 1),
    siblingTwinsLeftOut: +leftOut.some(({ parent }) => parent === first.parent),
  };
}

function position({ setting, whole, first, spans }: MeasuredCandidate): Features {
  const { outline, saysNothing, saysResults, pagerLinks } = setting;
  const pageText = 1 + textLength(outline, outline.root);
  const lineage = [first, ...ancestorsOf(first)];
  const nearby = (between: LeafRange): number => 1 / (1 + textLength(outline, between) / NEARBY_TEXT);
  const closeness = (statements: number[]): number => {
    const before = statements.findLast((at) => at < whole.from);
    return before === undefined ? 0 : nearby({ from: before, to: whole.from });
  };
  const pager = pagerLinks.find((at) => at >= whole.to);
  const isInside = (at: number): boolean => spans.some(({ from, to }) => at >= from && at < to);
  return {
    textBefore: textLength(outline, { from: 0, to: whole.from }) / pageText,
    textAfter: textLength(outline, { from: whole.to, to: outline.leaves.length }) / pageText,
    proseBefore: log(tally(setting, 'prose', { from: 0, to: whole.from }) / NEARBY_TEXT),
    pageHasQuery: +(tally(setting, 'queryHits', outline.root) > 0),
    afterResultsLine: closeness(saysResults),
    afterNothingLine: closeness(saysNothing),
    beforePager: pager === undefined ? 0 : nearby({ from: whole.to, to: pager }),
    afterAdvertMark: closeness(setting.advertMarks) ** 4,
    afterPager: closeness(pagerLinks),
    holdsPager: +pagerLinks.slice(0, SAMPLE).some(isInside),
    pageHasPager: +(pagerLinks.length > 0),
    hidden: +seemsHidden(first),
    holdsResultsLine: +(saysResults.filter(isInside).length === 1),
    holdsNothingLine: +saysNothing.some(isInside),
    pageSaysResults: +(saysResults.length > 0),
    pageSaysNothing: +(saysNothing.length > 0),
    inResults: nearness(lineage, 'results'),
    inItem: nearness(lineage, 'item'),
    inMain: nearness(lineage, 'main'),
    inMenu: nearness(lineage, 'menu'),
    inFooter: nearness(lineage, 'footer'),
    inAside: nearness(lineage, 'aside'),
    inFilter: nearness(lineage, 'filter'),
    inAdvert: nearness(lineage, 'advert'),
  };
}

/** The features of each of a page's candidates. */
export function featuresOf(setting: PageSetting, candidates: Candidate[]): Features[] {
  const subjects = candidates.map((candidate) => subjectOf(setting, candidate));
  const measures = [size, content, regularity, titles, documents, markup, completeness, position];
  return subjects.map((subject) => {
    const features = rivalry(subject, subjects);
    for (const measure of measures) Object.assign(features, measure(subject));
    return features;
  });
}
