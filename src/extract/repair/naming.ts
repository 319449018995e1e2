import { groupBy, remember } from '../../core/collections.ts';
import type { Box, PageView } from '../../html/view.ts';
import { statementsOf } from '../cues/embedded.ts';
import { columnOf, headingOf, isLabel, labelBefore, sectionsOf } from '../cues/label.ts';
import { parseTrait } from '../cues/traits.ts';
import type { Span } from '../spans/spans.ts';
import type { FieldRule } from '../wrapper.ts';
import { namingText, ownLabel } from '../apply/verify.ts';
import { weightsOf } from '../apply/vote.ts';
import { lineage, selectorsOf } from '../spans/boxes.ts';
import { stemsIn } from '../stems.ts';

/** Markup this many elements out may still be named for a series of values, or for a single one. */
const NAMED_LEVELS = { many: 5, one: 2 };
/** A longer text before a value is prose that happens to use the word. */
const MAX_LABEL_WORDS = 3;
/** What schema.org calls a record's title, and its types that describe the site and not the record. */
const TITLE_PROPERTIES = new Set(['name', 'headline', 'title']);
const SITE_TYPES = new Set(['Organization', 'WebSite', 'BreadcrumbList', 'ImageObject', 'VideoObject']);

/** What a field's examples answered to one kind of question. */
export function answersOf({ places }: FieldRule, kindName: string): string[] {
  const traits = places.flatMap((place) => [...weightsOf(place).keys()].map(parseTrait));
  return traits.filter(({ kind }) => kind?.name === kindName).map(({ answer }) => answer);
}

/** Whether a field is what its page is about. */
export function isTitle(field: FieldRule): boolean {
  if (field.many) return false;
  return (
    answersOf(field, 'block').includes('h1') ||
    answersOf(field, 'in-title').includes('its start') ||
    TITLE_PROPERTIES.has(field.name.toLowerCase())
  );
}

/** The words that a field goes by: its column name, and its label or heading. */
export function stemsOfField(field: FieldRule): string[] {
  const label = field.many
    ? namingText(field, ['label', 'heading', 'section'])
    : (ownLabel(field) ?? namingText(field, ['column']));
  const words = stemsIn(label ?? '');
  return [...stemsIn(field.name), ...(words.length < MAX_LABEL_WORDS ? words : [])];
}

const boxStems = new WeakMap<Box, string[]>();

/** How plainly the page calls a span by one of the words: 1 if both its label and its markup do. */
export function namedShare(span: Span, stems: string[], many: boolean): number {
  const mentions = (words: string[]): boolean => words.some((word) => stems.includes(word));
  const direct = isLabel(span.view, span.firstChunk - 1) ? labelBefore(span) : undefined;
  const labels = many ? [headingOf(span), ...sectionsOf(span)] : [direct, columnOf(span)];
  const labelled = labels
    .map((label) => stemsIn(label ?? ''))
    .some((words) => words.length <= MAX_LABEL_WORDS && mentions(words));
  const around = lineage(span.box, many ? NAMED_LEVELS.many : NAMED_LEVELS.one);
  const marked = around.some((box) => mentions(remember(boxStems, box, () => stemsIn(selectorsOf(box).join(' ')))));
  return (Number(labelled) + Number(marked)) / 2;
}

/** What a page's embedded data states for a field: under the key that it had before, or one that goes by its name. */
export function statedFor(field: FieldRule, view: PageView): string[][] {
  const formerKeys = answersOf(field, 'stated-as');
  const formerNames = answersOf(field, 'named');
  const stems = stemsIn(field.name);
  const title = isTitle(field);
  const isKey = (key: string): boolean => {
    const [type = '', property = '', inner] = key.split('.');
    if (formerKeys.includes(key)) return true;
    if (inner !== undefined || SITE_TYPES.has(type)) return false;
    if (title && TITLE_PROPERTIES.has(property)) return true;
    return formerNames.includes(`[itemprop=${property}]`) || stemsIn(property).some((stem) => stems.includes(stem));
  };
  const byKey = groupBy(
    statementsOf(view).filter(({ key, text }) => text.trim() && isKey(key)),
    ({ key }) => key,
  );
  return [...byKey.values()].map((statements) => [...new Set(statements.map(({ text }) => text))]);
}
