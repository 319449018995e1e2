import { best } from '../../core/collections.ts';
import { sum } from '../../core/statistics.ts';
import { patternOf } from '../cues/shape.ts';
import { parseTrait } from '../cues/traits.ts';
import {
  CUES,
  type Delimiters,
  type Edge,
  type FieldRule,
  type CueLayout,
  type CueWeights,
  type Wrapper,
} from '../wrapper.ts';
import { inWords, quoted } from '../wording.ts';

/** A cue with less of the vote than this is not worth a mention. */
const MIN_MENTIONED = 0.04;
/** Of a path, this many tags are shown. */
const SHOWN_TAGS = 3;

function inPath(path: string): string {
  return `in ${path.split('>').slice(-SHOWN_TAGS).join(' > ')}`;
}

function patternInWords(pattern: string, known: string[]): string {
  if (pattern === 'a' || pattern === '9') return pattern === 'a' ? 'made of words' : 'a number';
  return `shaped like ${quoted(known.find((value) => patternOf(value) === pattern) ?? pattern)}`;
}

/** How to say the traits that mean something to a person. */
const PHRASES = new Map<string, (answer: string, known: string[]) => string>([
  ['label', (text) => `after the label ${quoted(text)}`],
  ['column', (text) => `in the column ${quoted(text)}`],
  ['heading', (text) => `under the heading ${quoted(text)}`],
  ['after', (text) => `after the text ${quoted(text)}`],
  ['before', (text) => `before the text ${quoted(text)}`],
  ['named', (name) => (name === 'nothing' ? '' : `marked ${name}`)],
  ['inside', (name) => `inside ${name}`],
  ['link', (stem) => (stem === 'none' || stem === 'any' ? '' : `in a link to ${stem}…`)],
  ['path', inPath],
  ['blocks', inPath],
  ['ending', inPath],
  ['nth', (rank) => (rank.endsWith(' 1') ? '' : `in ${rank.replaceAll('^', '').replace(' ', ' number ')}`)],
  ['prefix', (text) => `following ${quoted(text)}`],
  ['suffix', (text) => `followed by ${quoted(text)}`],
  ['pattern', patternInWords],
  ['stated-as', (key) => `stated as ${key}`],
  ['in-title', () => "repeated in the page's title"],
]);

function phraseOf(trait: string, known: string[]): string {
  const { kind, answer } = parseTrait(trait);
  const isWordless = !/\p{L}/u.test(answer);
  if (isWordless && (kind?.cue === 'label' || (kind?.cue === 'delimiters' && answer.includes('#')))) return '';
  return PHRASES.get(kind?.name ?? '')?.(answer, known) ?? '';
}

/** The weightiest trait of each cue that has a say. */
function describePlace({ cues }: CueWeights, known: string[]): string {
  const phrases = CUES.flatMap((cue) => {
    const traits = Object.entries(cues[cue] ?? {});
    const [trait] =
      best(
        traits.filter(([name]) => phraseOf(name, known)),
        ([, weight]) => weight,
      ) ?? [];
    return trait && sum(traits.map(([, weight]) => weight)) >= MIN_MENTIONED ? phraseOf(trait, known) : [];
  });
  return phrases.join(', ');
}

function describeEdge(side: string, edge: Edge | undefined): string[] {
  if (!edge) return [];
  const which =
    edge.nth === 1
      ? ''
      : edge.nth === -1
        ? ' the last'
        : ` number ${Math.abs(edge.nth)}${edge.nth < 0 ? ' from the end' : ''} of`;
  return [`${side}${which} ${JSON.stringify(edge.text)}`];
}

function describeField({ name, reading, places, required, many, shared, known }: FieldRule): string {
  const source = reading.attribute
    ? `the ${reading.attribute} attribute${reading.spelling === 'absolute' ? ' as a full address' : ''}`
    : 'the text';
  const edges = [...describeEdge('after', reading.after), ...describeEdge('before', reading.before)];
  const notes = [
    edges.length > 0
      ? `only the part ${inWords(edges)}${reading.kind ? `, or else its ${reading.kind.name}` : ''}`
      : '',
    reading.separators ? `split at ${inWords(reading.separators.map((separator) => JSON.stringify(separator)))}` : '',
    many ? 'may have several values' : '',
    required ? '' : 'may be missing',
    shared ? 'holds for the records under it' : '',
  ];
  return `  ${name}: ${[`${source} ${places.map((place) => describePlace(place, known)).join('; or ')}`, ...notes.filter(Boolean)].join('; ')}.`;
}

function describeLayout({ list, fields }: CueLayout): string[] {
  return [
    list ? 'A page holds a list of records, each with:' : 'A page holds one record, with:',
    ...fields.map(describeField),
  ];
}

function describeDelimiters(delimiters: Delimiters): string[] {
  const { head, tail, open, close, fields } = delimiters;
  const between = (left: string | undefined, right: string | undefined): string =>
    `between ${JSON.stringify(left)} and ${JSON.stringify(right)}`;
  return [
    `A delimiter wrapper of class ${delimiters.class}.`,
    ...(head ? [`The list lies ${between(head, tail)}.`] : []),
    ...(open ? [`Each record lies ${between(open, close)}.`] : []),
    ...fields.map(({ name, left, right }) => `  ${name}: ${between(left, right)}.`),
  ];
}

/** A wrapper's rules in plain words, as lines. */
export function describeWrapper(wrapper: Wrapper): string[] {
  if (wrapper.kind === 'delimiters') return describeDelimiters(wrapper.delimiters);
  const { layouts } = wrapper;
  return layouts.flatMap((layout, index) => [
    ...(layouts.length > 1 ? [`Design ${index + 1} of ${layouts.length}.`] : []),
    ...describeLayout(layout),
  ]);
}
