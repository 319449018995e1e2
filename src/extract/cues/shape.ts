import { type Kind, valueOf } from './kind.ts';

/** A value's pattern is read from its start, since free text goes on in any way it likes. */
const PATTERN_SAMPLE = 40;
const PATTERN_LENGTH = 8;
const MAX_STEMS = 4;
const NO_LINK = ['none'];

const WORDS = /\p{L}[\p{L}\p{M}\s'’]*(?<!\s)/gu;
/** The same for plain text, and several times as quick. */
const ASCII_WORDS = /[a-z](?:[a-z\s']*[a-z'])?/gi;
const BEYOND_ASCII = /[^ -~]/;

function classOf(character: string | undefined = ''): string {
  if (character >= '0' && character <= '9') return 'a digit';
  if (character !== character.toLowerCase()) return 'a capital';
  return /[\p{L}\p{Cs}]/u.test(character) ? 'a letter' : character;
}

/** `(325) 674-2000` gives `(9) 9-9`, and `Warwick, RI` gives `a, a`. */
export function patternOf(text: string): string {
  const sample = text.slice(0, PATTERN_SAMPLE);
  return sample
    .replace(BEYOND_ASCII.test(sample) ? WORDS : ASCII_WORDS, 'a')
    .replace(/\d(?:[\d.,]*\d)?/g, '9')
    .slice(0, PATTERN_LENGTH);
}

const BANDS = Array.from({ length: 32 }, (_, band) => [`about ${2 ** band}`, `about ${2 ** (band + 1)}`]);

/** Two overlapping bands, so that close lengths always share one. */
function lengthsOf(text: string): string[] {
  return BANDS[Math.floor(Math.log2(text.length || 1))] ?? [];
}

function mixOf(text: string): string {
  const sample = text.slice(0, PATTERN_SAMPLE);
  if (/[a-z]/i.test(sample) || /\p{L}/u.test(sample)) return /\d/.test(sample) ? 'letters and digits' : 'letters';
  return /\d/.test(sample) ? 'digits' : 'signs';
}

/** The beginnings of an address, up to each `/`, `?` or `=`, with its numbers blanked. */
export function stemsOf(address: string | null): string[] {
  if (address === null) return NO_LINK;
  const stems = ['any'];
  const blanked = address.replace(/\d+/g, '#');
  for (let end = 1; end < blanked.length && stems.length <= MAX_STEMS; end++) {
    const sign = blanked[end];
    if ((sign === '/' || sign === '?' || sign === '=') && blanked[end + 1] !== '/' && blanked[end - 1] !== '/') {
      stems.push(blanked.slice(0, end + 1));
    }
  }
  return stems;
}

const QUESTIONS: [name: string, trust: number, ask: (text: string) => string | string[]][] = [
  ['pattern', 0.8, patternOf],
  ['made-of', 0.5, mixOf],
  ['starts', 0.4, (text) => classOf(text[0])],
  ['ends', 0.3, (text) => classOf(text.at(-1))],
  ['length', 0.35, lengthsOf],
];

/** What a value looks like, for comparing it with known ones. */
export function shapeOf(text: string): string[] {
  const [shorter, longer] = lengthsOf(text);
  return [
    `pattern ${patternOf(text)}`,
    mixOf(text),
    `starts ${classOf(text[0])}`,
    `ends ${classOf(text.at(-1))}`,
    `length ${shorter}`,
    `length ${longer}`,
  ];
}

/** What a value looks like, wherever it is. */
export const SHAPE_KINDS: Kind[] = QUESTIONS.map(([name, trust, ask]) => ({
  name,
  cue: 'shape',
  trust,
  unconfirmed: 0.7,
  ofValue: true,
  ask: (_span, sample) => ask(valueOf(sample)),
}));
