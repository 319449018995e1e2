import { mean, shareOf, sum, variation } from '../../core/statistics.ts';
import { REFERENCE } from '../lists/linked.ts';
import { ancestorsOf, type LeafRange, leavesIn, type Outline, textLength } from '../outline/part.ts';
import { type PageCount, tally } from './setting.ts';
import { type Features, SAMPLE, type MeasuredCandidate } from './subject.ts';

/** A list starts near something when no more text than this stands between them. */
const NEAR = 400;

/** An entry of a menu is a link of a few words. */
const MENU_ENTRY = 32;

/** The share that a list has of the text in the smallest box that holds both it and a heading. */
function shareOfBox(outline: Outline, heading: number, whole: LeafRange): number {
  const box = ancestorsOf(outline.leaves[heading] ?? outline.root).find(({ to }) => to >= whole.to) ?? outline.root;
  return textLength(outline, whole) / (1 + textLength(outline, box));
}

/** The features that tell a register of documents from its menus, and its entries from their groups. */
export function documents({ setting, spans, whole }: MeasuredCandidate): Features {
  const { outline } = setting;
  const counts = (name: PageCount): number[] => spans.map((span) => tally(setting, name, span));
  const shareOfPage = (name: PageCount): number =>
    (mean(counts(name)) * spans.length) / (1 + tally(setting, name, outline.root));
  const having = (name: PageCount): number => shareOf(counts(name), (count) => count > 0);
  const sample = spans.slice(0, SAMPLE);
  const breaks = spans.map((span, at) => ({ from: spans[at - 1]?.to ?? Math.max(0, span.from - 12), to: span.from }));
  const title = setting.mainHeadings.findLast((at) => at < whole.from);
  const since = (name: PageCount): number =>
    title === undefined ? 0 : tally(setting, name, { from: title + 1, to: whole.from });
  const isMenuEntry = (span: LeafRange): boolean =>
    tally(setting, 'linkText', span) >= textLength(outline, span) - 2 &&
    textLength(outline, span) <= MENU_ENTRY &&
    tally(setting, 'digits', span) + tally(setting, 'documents', span) === 0;
  const references = counts('references');
  return {
    withDocument: having('documents'),
    shareOfDocuments: shareOfPage('documents'),
    documentSpread: Math.min(variation(counts('documents')), 2),
    withReference: having('references'),
    shareOfReferences: shareOfPage('references'),
    referencesPerRecord: Math.log1p(mean(references)),
    referenceSpread: Math.min(variation(references), 2),
    withDate: having('dates'),
    underDates: Math.log1p(Math.min(8, breaks.filter((gap) => tally(setting, 'dateLines', gap) > 0).length)),
    onlyDates: shareOf(sample, (span) => tally(setting, 'dateLines', span) >= tally(setting, 'lines', span)),
    dateLineSpread: Math.min(variation(counts('dateLines')), 2),
    numberedTitles: shareOf(sample, (span) =>
      leavesIn(outline, span).some(({ link, text }) => link && REFERENCE.test(text)),
    ),
    beforeMainHeading: +(title === undefined && setting.mainHeadings.some((at) => at >= whole.to)),
    sharesBoxWithHeading: title === undefined ? 0 : shareOfBox(outline, title, whole),
    headingsSinceMain: Math.log1p(Math.min(since('headings'), 6)),
    documentsSinceMain: Math.log1p(Math.min(since('documents'), 10)),
    documentsElsewhere: Math.log1p(Math.min(tally(setting, 'documents', outline.root) - sum(counts('documents')), 20)),
    menuEntries: shareOf(sample, isMenuEntry),
    afterMainHeading: title === undefined ? 0 : 1 / (1 + textLength(outline, { from: title, to: whole.from }) / NEAR),
  };
}
