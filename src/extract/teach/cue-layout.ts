import { type Sample, valueOf } from '../cues/kind.ts';
import type { FieldRule, CueLayout } from '../wrapper.ts';
import { fellowsOf } from '../apply/fellows.ts';
import { findByCues, chooseAlone } from '../apply/find.ts';
import { landmarksOf } from '../apply/landmarks.ts';
import { straysAmong } from '../apply/strays.ts';
import { vote } from '../apply/vote.ts';
import { inPageOrder, learnField } from './fields.ts';
import { learnList, repeats } from './list.ts';
import { dataKeys, type FieldPlan, type MarkedPage, samplesIn } from './marked.ts';

/** What the examples show of how many values a record has, and of whether a repeated one is given twice. */
function counted(field: FieldRule, pages: MarkedPage[]): FieldRule {
  const cells = pages.flatMap(({ view, rows }) =>
    rows.map((row) => ({ view, given: (row.get(field.name) ?? []).map(valueOf) })),
  );
  const once = cells.some(({ view, given }) => {
    const found = chooseAlone(field, vote(view, field)).map(valueOf);
    return new Set(given).size === given.length && found.filter((value) => given.includes(value)).length > given.length;
  });
  const fewest = cells.length > 1 ? Math.min(...cells.map(({ given }) => given.length)) : 0;
  return { ...field, fewest: fewest > 1 ? fewest : undefined, once: once || undefined };
}

function learnSingle(plans: FieldPlan[], pages: MarkedPage[]): FieldRule[] {
  const rows = new Map(pages.map(({ view, rows: [row] }) => [view, row]));
  const data = dataKeys(pages);
  return plans.map((plan) => {
    // Another place of the same value is no rival, unless there is just one page, where it may agree by chance.
    const isOpen = (sample: Sample): boolean =>
      pages.length > 1 &&
      (rows.get(sample.span.view)?.get(plan.name) ?? []).some((given) => valueOf(given) === valueOf(sample));
    const field = learnField(plan, pages, { isChance: (text) => data.has(text), isOpen, alone: true });
    return plan.many ? counted(field, pages) : field;
  });
}

/** The rules that find the marked records, and those like them. `list` is guessed if not given; `partial` says that the pages surely hold more. */
export function learnCueLayout(
  unordered: FieldPlan[],
  pages: MarkedPage[],
  { list, partial = false }: { list?: boolean; partial?: boolean } = {},
): CueLayout {
  const plans = inPageOrder(unordered, pages);
  const isList =
    list ?? (pages.some(({ rows }) => rows.length > 1) || pages.slice(0, 3).every((page) => repeats(plans, page)));
  const isLone = ({ name, shared }: FieldRule): boolean =>
    !shared && samplesIn(pages, name).every((sample) => fellowsOf(sample).length === 0);
  const fields = (isList ? learnList(plans, pages, partial) : learnSingle(plans, pages)).map((field) =>
    isLone(field) ? { ...field, lone: true } : field,
  );
  const strays = isList
    ? pages.map(({ view }) => straysAmong(view, findByCues(view, { list: true, fields }), fields).length)
    : [];
  return {
    list: isList,
    fields,
    strays: Math.max(0, ...strays),
    landmarks: landmarksOf(pages.map(({ view }) => view)),
  };
}
