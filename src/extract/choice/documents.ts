import { mean, shareOf, variation } from '../../core/statistics.ts';
import { REFERENCE } from '../lists/kin.ts';
import { leavesIn, textLength } from '../outline/part.ts';
import { type Tally, tally } from './setting.ts';
import { type Features, SAMPLE, type Subject } from './subject.ts';

/** A list starts near something when no more text than this stands between them. */
const NEAR = 400;

/** The features that tell a register of documents from its menus, and its entries from their groups. */
export function documents({ setting, spans, whole }: Subject): Features {
  const { outline } = setting;
  const counts = (name: Tally): number[] => spans.map((span) => tally(setting, name, span));
  const shareOfPage = (name: Tally): number =>
    (mean(counts(name)) * spans.length) / (1 + tally(setting, name, outline.root));
  const having = (name: Tally): number => shareOf(counts(name), (count) => count > 0);
  const sample = spans.slice(0, SAMPLE);
  const breaks = spans.map((span, at) => ({ from: spans[at - 1]?.to ?? Math.max(0, span.from - 12), to: span.from }));
  const title = setting.mainHeadings.findLast((at) => at < whole.from);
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
    afterMainHeading: title === undefined ? 0 : 1 / (1 + textLength(outline, { from: title, to: whole.from }) / NEAR),
  };
}
