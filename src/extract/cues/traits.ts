import { remember } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { marksOf } from '../../html/view.ts';
import type { Span } from '../spans/spans.ts';
import type { Rules } from '../wrapper.ts';
import { ATTRIBUTE_KINDS } from './attributes.ts';
import { EMBEDDED_KINDS } from './embedded.ts';
import type { Kind, Sample } from './kind.ts';
import { keyOfLabel, LABEL_KINDS } from './label.ts';
import { PLACE_KINDS } from './place.ts';
import { SHAPE_KINDS } from './shape.ts';

/** Of the text that is cut from a value, only the nearest and the outermost word are likely to be template. */
const CUT_SAMPLE = 30;

// Each side gives a short delimiter that lasts, and one of three tags that tells more. Tags inside a span's own
// element are left out, since highlighting comes and goes.

function tagsBefore({ view, open, box, outer, attribute }: Span): string[] {
  const marks = marksOf(view);
  const edge = outer && !attribute ? box.open : open - 1;
  return [marks[edge] ?? '', `${marks[edge - 2] ?? ''} ${marks[edge - 1] ?? ''} ${marks[edge] ?? ''}`];
}

function tagsAfter({ view, close, box, outer, attribute }: Span): string[] {
  const marks = marksOf(view);
  const edge = outer && !attribute ? box.close : close + 1;
  return [marks[edge] ?? '', `${marks[edge] ?? ''} ${marks[edge + 1] ?? ''} ${marks[edge + 2] ?? ''}`];
}

function outerWords(text: string): string[] {
  const words = keyOfLabel(text.trim()).split(/\s/);
  return [words[0] ?? '', words.at(-1) ?? ''].filter(Boolean);
}

function textBefore({ text }: Span, { start }: Sample): string[] {
  return outerWords(text.slice(Math.max(0, start - CUT_SAMPLE), start));
}

function textAfter({ text }: Span, { end }: Sample): string[] {
  return outerWords(text.slice(end, end + CUT_SAMPLE));
}

/** The tags and characters directly left and right of a value. */
const DELIMITER_KINDS: Kind[] = [
  { name: 'left', cue: 'delimiters', trust: 0.6, unconfirmed: 0.8, ordinal: true, ask: tagsBefore },
  { name: 'right', cue: 'delimiters', trust: 0.6, unconfirmed: 0.8, ordinal: true, ask: tagsAfter },
  { name: 'prefix', cue: 'delimiters', visible: true, trust: 1.5, unconfirmed: 0.6, ofValue: true, ask: textBefore },
  { name: 'suffix', cue: 'delimiters', visible: true, trust: 1.2, unconfirmed: 0.6, ofValue: true, ask: textAfter },
];

const KINDS = [
  ...LABEL_KINDS,
  ...ATTRIBUTE_KINDS,
  ...PLACE_KINDS,
  ...DELIMITER_KINDS,
  ...SHAPE_KINDS,
  ...EMBEDDED_KINDS,
];
const KINDS_BY_NAME = new Map(KINDS.map((kind) => [kind.name, kind]));
const SPAN_KINDS = KINDS.filter((kind) => !kind.ofValue);
const VALUE_KINDS = KINDS.filter((kind) => kind.ofValue);

/** A trait is written as its kind and the answer: `label: phone`. */
export function parseTrait(trait: string): { kind: Kind | undefined; answer: string } {
  const colon = trait.indexOf(': ');
  return { kind: KINDS_BY_NAME.get(trait.slice(0, colon)), answer: trait.slice(colon + 2) };
}

function ask(kinds: Kind[], sample: Sample): string[] {
  const traits: string[] = [];
  for (const kind of kinds) {
    const answers = kind.ask(sample.span, sample);
    if (typeof answers === 'string') traits.push(`${kind.name}: ${answers}`);
    else if (answers) for (const answer of new Set(answers)) traits.push(`${kind.name}: ${answer}`);
  }
  return traits;
}

const spanTraits = memoize(() => new Map<Span, string[]>());
const wholeTraits = memoize(() => new Map<Span, string[]>());

/** All that is true of a sample. Too slow for every span of every page: only learning and repair use it. */
export function traitsOf(sample: Sample): string[] {
  const { span, start, end } = sample;
  const all = (): string[] => [
    ...remember(spanTraits(span.view), span, () => ask(SPAN_KINDS, sample)),
    ...ask(VALUE_KINDS, sample),
  ];
  return start === 0 && end === span.text.length ? remember(wholeTraits(span.view), span, all) : all();
}

/** The keys that lead to the first trait in a wrapper's rules that no cue asks about, if there is one. */
export function unknownTraitIn(rules: Rules): (string | number)[] | undefined {
  const weights = (rules.kind === 'robust' ? rules.layouts : []).flatMap(({ fields }, layout) =>
    fields.flatMap((field, index) =>
      (['places', 'wordedPlaces'] as const).flatMap((key) =>
        (field[key] ?? []).map(({ cues }, place) => ({ cues, path: ['layouts', layout, 'fields', index, key, place] })),
      ),
    ),
  );
  for (const { cues, path } of weights) {
    for (const [cue, traits] of Object.entries(cues)) {
      const unknown = Object.keys(traits).find((trait) => !parseTrait(trait).kind);
      if (unknown !== undefined) return [...path, 'cues', cue, unknown];
    }
  }
  return undefined;
}
