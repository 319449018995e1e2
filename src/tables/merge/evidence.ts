import { commonShare, overlapOf, type ValueKind } from '../../core/values/index.ts';
import type { Meaning, SourceColumn } from './describe.ts';

/** What speaks for two columns being one, in points. They are more likely one than not where the sum is over 0. */
const POINTS = {
  /** Most pairs of columns are not one. */
  doubt: -3,
  sameHeader: 6,
  /** The most for headers that share words. */
  similarHeader: 3,
  sameMeaning: 3.6,
  otherMeaning: -3.5,
  /** Both have real headers, with nothing in common. */
  otherHeader: -0.6,
  sameRole: 4,
  /** The same name that says nothing, in tables whose names are all the same. */
  sameLayout: 2,
  sameValues: 5,
  sameVocabulary: 4,
  sameShape: 2,
  otherKind: -3,
  otherDistinctness: -1.5,
  /** For each factor of e between the lengths of texts, past the first factor of two. */
  otherLength: -1,
};

/** A table seldom has two columns of these kinds, so the kind alone says much. */
const RARE_KINDS: Partial<Record<ValueKind | 'empty', number>> = { email: 4, phone: 3.2, money: 3, date: 1, year: 1.5 };
/** Kinds that one field has on different sites. */
const KINDRED: ValueKind[][] = [
  ['number', 'code', 'year', 'phone'],
  ['number', 'money'],
  ['number', 'measure'],
];
/** Meanings that one field has on different sites. */
const RELATED: Meaning[][] = [
  ['title', 'description'],
  ['title', 'party'],
  ['party', 'authority'],
  ['start', 'decision'],
  ['address', 'town'],
  ['status', 'region'],
];
/** Words that many headers have, whatever they are about. */
const FILLERS = new Set(
  'of the de du des del della di da do der la le van date datum fecha data name number no'.split(' '),
);
/** A column with this few different values, such as yes and no, shares them with others by chance. */
const FEWEST_TELLING_VALUES = 3;

function areAmong<Item>(groups: Item[][], left: unknown, right: unknown): boolean {
  return groups.some((group: unknown[]) => group.includes(left) && group.includes(right));
}

/** Also an abbreviation, another ending, or the same root in another language: `priority` and `Priorität`. */
function isSameWord(left: string, right: string): boolean {
  const stem = Math.min(6, left.length, right.length);
  return left === right || (stem >= 4 && left.startsWith(right.slice(0, stem)));
}

function headerLikeness(left: SourceColumn, right: SourceColumn): number {
  const [one = [], other = []] = [left, right].map(({ words }) => words.filter((word) => !FILLERS.has(word)));
  const shared = one.filter((word) => other.some((each) => isSameWord(word, each))).length;
  if (shared === 0) return 0;
  // "Owner name" and "Agent name" each have a word of their own, where "Size" and "Installed size" do not.
  return shared >= Math.min(one.length, other.length) ? (one.length === other.length ? 1.3 : 0.8) : 0.25;
}

function hasHeader({ words, isGuess }: SourceColumn): boolean {
  return words.length > 0 && !isGuess;
}

export function haveSameHeader(left: SourceColumn, right: SourceColumn): boolean {
  if (left.words.length === 0 || left.words.join('') !== right.words.join('')) return false;
  return (
    (hasHeader(left) && hasHeader(right)) || left.kind === right.kind || left.kind === 'empty' || right.kind === 'empty'
  );
}

/** A deadline is no date of issue, however alike they look, and even if each is the only date of its table. */
export function contradict(left: SourceColumn, right: SourceColumn): boolean {
  if (left.kind !== 'date' || right.kind !== 'date' || !left.meaning || !right.meaning) return false;
  return left.meaning !== right.meaning && !areAmong(RELATED, left.meaning, right.meaning);
}

function byNames(left: SourceColumn, right: SourceColumn): number {
  const [one, other] = [left.meaning, right.meaning];
  const clash = one && other && one !== other && !areAmong(RELATED, one, other);
  const layout = left.name === right.name && left.layout === right.layout ? POINTS.sameLayout : 0;
  if (clash) return POINTS.otherMeaning + (hasHeader(left) && haveSameHeader(left, right) ? POINTS.sameHeader : 0);
  const weight = left.isGuess || right.isGuess ? 0.6 : 1;
  if (haveSameHeader(left, right)) return POINTS.sameHeader * weight + layout;
  const points = POINTS.similarHeader * headerLikeness(left, right) + (one && one === other ? POINTS.sameMeaning : 0);
  if (points > 0) return Math.min(points, POINTS.sameHeader - 1) * weight;
  return hasHeader(left) && hasHeader(right) ? POINTS.otherHeader : layout;
}

function byValues(left: SourceColumn, right: SourceColumn): number {
  const [one, other] = [left.profile, right.profile];
  const rare = left.kind === right.kind ? RARE_KINDS[left.kind] : undefined;
  if (rare) return rare;
  let points = POINTS.otherDistinctness * Math.max(0, Math.abs(one.distinctness - other.distinctness) - 0.25);
  if (left.kind === 'link') return points;
  const shape = commonShare(one.shapes, other.shapes);
  if (left.kind !== 'words' && left.kind !== 'code') return points + shape / 2;
  if (right.kind !== 'words' && right.kind !== 'code') return points + shape / 2;

  const telling = Math.min(left.sketch.length, right.sketch.length) < FEWEST_TELLING_VALUES && one.length < 6 ? 0.4 : 1;
  const values = POINTS.sameValues * Math.sqrt(overlapOf(left.sketch, right.sketch));
  const vocabulary = POINTS.sameVocabulary * commonShare(one.vocabulary, other.vocabulary);
  points += telling * Math.max(values, vocabulary);
  if (left.kind === 'code' && right.kind === 'code') return points + POINTS.sameShape * shape;
  return (
    points + shape / 2 + POINTS.otherLength * Math.max(0, Math.abs(Math.log(one.length / other.length)) - Math.LN2)
  );
}

/** The evidence that two columns of different tables hold the same field. Over 0, they more likely do than not. */
export function evidenceFor(left: SourceColumn, right: SourceColumn): number {
  // Dredge's own columns, such as `_id`, mean what their names say.
  if (left.name.startsWith('_') || right.name.startsWith('_'))
    return left.name === right.name ? POINTS.sameHeader : 2 * POINTS.doubt;
  if (left.kind === 'empty' || right.kind === 'empty') return POINTS.doubt + byNames(left, right);
  const sameRole = left.role !== null && left.role === right.role && !contradict(left, right);
  const role = sameRole ? POINTS.sameRole : 0;
  const areAlike =
    sameRole ||
    left.kind === right.kind ||
    areAmong(KINDRED, left.kind, right.kind) ||
    commonShare(left.profile.kinds, right.profile.kinds) > 0.4;
  if (!areAlike) return POINTS.doubt + (haveSameHeader(left, right) ? POINTS.sameHeader - 2 : POINTS.otherKind);
  return POINTS.doubt + role + byNames(left, right) + byValues(left, right);
}
