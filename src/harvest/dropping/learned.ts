import { InputError } from '../../core/errors.ts';
import { type Row, textsOf } from '../../core/row.ts';
import {
  applyTemplate,
  EMPTY_TEMPLATE,
  type LearnedTemplate,
  restorePage,
  abridgedSource,
  withWrapper,
  type Wrapper,
} from '../../extract/index.ts';
import { isDropped } from '../../recipe/columns.ts';
import type { SiteRecipe } from '../../recipe/site.ts';
import type { RunState } from '../state.ts';
import { blankPage } from './blank.ts';
import { isLegible, masksFor } from './masks.ts';
import { blankByNames, droppedIn, readByWrapper, shownBy } from './pages.ts';

// What is learned keeps samples of what it was learned from. These give each part without those of dropped columns.

type Layout = LearnedTemplate['layouts'][number];

/** It loses its sample of text that is in no row too, which may be anything. */
export function layoutWithout(layout: Layout, drop: string[]): Layout {
  const { json, records, names } = layout;
  const goes = (own?: string): boolean => own !== undefined && isDropped(drop, new Map(names).get(own) ?? own);
  const joins = json?.joins?.filter((join) => !join.names.some(goes) && !goes(join.column));
  if (records.kind !== 'list') return { ...layout, json: json && { ...json, ...(joins && { joins }) } };
  const masked = <Seen extends { constant: string | null }>(seen: Seen): Seen => ({
    ...seen,
    constant: seen.constant && masksFor(1, ''),
  });
  const slots = records.alignment.slots.map((slot) =>
    Object.values(slot.names).some(goes)
      ? { ...slot, text: masked(slot.text), link: masked(slot.link), image: masked(slot.image) }
      : slot,
  );
  // A caption that has proved to be a value is known by its style, and its text may be of any column.
  const captions = records.alignment.captions.map((each) => (each.role === 'value' ? { ...each, text: '' } : each));
  return { ...layout, records: { ...records, alignment: { ...records.alignment, slots, captions, unplaced: null } } };
}

/** If it `isTaught`, its columns have other names than those that the user drops, so none keeps a sample. */
export function templateWithout<Learned extends LearnedTemplate>(
  template: Learned,
  drop: string[],
  isTaught: boolean,
): Learned {
  if (drop.length === 0) return template;
  return {
    ...template,
    layouts: template.layouts.map((layout) => layoutWithout(layout, drop)),
    profiles: template.profiles.map((profile) =>
      isTaught || isDropped(drop, profile.name) ? { ...profile, required: false, known: [] } : profile,
    ),
  };
}

/** A decision about a list quotes its rows. */
export function siteWithout(site: SiteRecipe, drop: string[]): SiteRecipe {
  const { list: _list, ...decisions } = site.decisions;
  return drop.length === 0 ? site : { ...site, decisions };
}

/** The text of the start page gives first keywords, and holds rows unless the page has no list. */
export function startWithout({ start, recipe }: RunState, drop: string[]): RunState['start'] {
  const pages = recipe.site.learned?.pages;
  const isListless = pages?.listless.some(({ wording }) => wording === pages.start?.wording);
  return !start || drop.length === 0 || isListless ? start : { ...start, outline: { ...start.outline, text: '' } };
}

/** A text of the same shape that tells nothing else. */
const outlined = (text: string): string =>
  text
    .replace(/\p{N}/gu, '0')
    .replace(/\p{Lu}/gu, 'X')
    .replace(/[^\P{L}X]/gu, 'x');

/** A wrapper whose pages, examples and samples hold no dropped value. Its rules still find them, so that they can be blanked. */
export function wrapperWithout(wrapper: Wrapper, drop: string[]): Wrapper {
  if (drop.length === 0) return wrapper;
  const masks = new Map<string, string>();
  const lessons = wrapper.lessons.map((lesson) => {
    const page = restorePage(lesson);
    const template = withWrapper(EMPTY_TEMPLATE, wrapper);
    const rowsOf = (copy: typeof page) =>
      wrapper.records === 'one' || lesson.json ? readByWrapper(wrapper, copy) : applyTemplate(template, copy).sightings;
    const taught = blankPage(page, (copy) => shownBy(rowsOf(copy), drop));
    const blanked = taught && wrapper.records === 'one' ? blankByNames(taught, drop) : taught;
    if (!blanked) {
      throw new InputError(
        `The wrapper holds a copy of ${lesson.name}, from which the dropped columns cannot be blanked. ` +
          'Harvest without the wrapper, or without --drop.',
      );
    }
    const after = droppedIn(rowsOf(blanked), drop);
    for (const [at, { text }] of droppedIn(rowsOf(page), drop).entries())
      masks.set(text, after[at]?.text ?? masksFor(1, ''));
    const maskOf = (text: string): string => (isLegible(text) ? (masks.get(text) ?? masksFor(1, '')) : text);
    const masked = (values: Row): Row =>
      Object.fromEntries(
        Object.entries(values).map(([column, value]) => [
          column,
          !isDropped(drop, column) || value === null
            ? value
            : Array.isArray(value)
              ? textsOf(value).map(maskOf)
              : maskOf(value),
        ]),
      );
    const examples = lesson.examples.map((example) => ({ ...example, values: masked(example.values) }));
    return {
      ...lesson,
      examples,
      snapshot: blanked.source === page.source ? lesson.snapshot : abridgedSource(blanked),
    };
  });
  const fieldWithout = <Field extends { name: string; known: string[] }>(field: Field): Field => {
    if (!isDropped(drop, field.name)) return field;
    const known = field.known.flatMap((text) =>
      isLegible(text) ? [outlined(text), masks.get(text) ?? []].flat() : text,
    );
    return { ...field, known: [...new Set(known)] };
  };
  return wrapper.kind === 'robust'
    ? {
        ...wrapper,
        lessons,
        layouts: wrapper.layouts.map((layout) => ({ ...layout, fields: layout.fields.map(fieldWithout) })),
      }
    : {
        ...wrapper,
        lessons,
        delimiters: { ...wrapper.delimiters, fields: wrapper.delimiters.fields.map(fieldWithout) },
      };
}
