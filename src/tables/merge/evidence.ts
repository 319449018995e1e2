import { sumOf } from '../../core/statistics.ts';
import { commonShare, overlapOf, type Profile, type ValueKind } from '../../core/values/index.ts';
import type { Meaning, SourceColumn } from './column.ts';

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
  otherRole: -1.5,
  /** The same name that says nothing, in tables whose names are all the same. */
  sameLayout: 2,
  sameValues: 5,
  sameVocabulary: 4,
  sameShape: 3,
  bothProse: 2.5,
  otherProse: -0.8,
  otherKind: -3,
  otherDistinctness: -1.5,
  /** For each factor of e between the lengths of texts, from a factor of one and a half. */
  otherLength: -0.8,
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
];
/** Words that many headers have, whatever they are about. */
const FILLERS = new Set(
  'of the de du des del della di da do der la le van date datum fecha data name number no url'.split(' '),
);
/** A column with this few different values, such as yes and no, shares them with others by chance. */
const FEWEST_TELLING_VALUES = 3;
const SENTENCE_LENGTH = 60;

function areAmong<Item>(groups: Item[][], left: unknown, right: unknown): boolean {
  return groups.some((group: unknown[]) => group.includes(left) && group.includes(right));
}

/** Also an abbreviation, another ending, or the same root in another language: `priority` and `Priorität`. */
export function isSameWord(left: string, right: string): boolean {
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
  // Dredge calls any date `date`, and any long text `description`, which adds little to what the values show.
  const weight = left.isGuess || right.isGuess ? (left.kind === 'date' ? 0.25 : 0.45) : 1;
  if (haveSameHeader(left, right)) return POINTS.sameHeader * weight + layout;
  const points = POINTS.similarHeader * headerLikeness(left, right) + (one && one === other ? POINTS.sameMeaning : 0);
  if (points > 0) return Math.min(points, POINTS.sameHeader - 1) * weight;
  return hasHeader(left) && hasHeader(right) ? POINTS.otherHeader : layout;
}

/** Shapes with digits and marks in them are a site's own. `Aa Aa` may be anything. */
function ornateShare({ shapes }: Profile): number {
  return sumOf([...shapes], ([shape, share]) => (/[^Aa ]/.test(shape) && !/^9+$/.test(shape) ? share : 0));
}

function byValues(left: SourceColumn, right: SourceColumn): number {
  const [one, other] = [left.profile, right.profile];
  const shape = commonShare(one.shapes, other.shapes);
  const rare = left.kind === right.kind ? RARE_KINDS[left.kind] : undefined;
  if (rare) return rare + shape / 2;
  let points = POINTS.otherDistinctness * Math.max(0, Math.abs(one.distinctness - other.distinctness) - 0.25);
  if (left.kind === 'number' || right.kind === 'number') return points + shape / 2;

  const isTelling = Math.min(left.sketch.length, right.sketch.length) >= FEWEST_TELLING_VALUES || one.length >= 6;
  const values = POINTS.sameValues * Math.sqrt(overlapOf(left.sketch, right.sketch));
  // All addresses have the same shape and words.
  if (left.kind === 'link') return points + values;
  const vocabulary = POINTS.sameVocabulary * commonShare(one.vocabulary, other.vocabulary);
  points += (isTelling ? 1 : 0.4) * Math.max(values, vocabulary);
  if (shape > 0) points += POINTS.sameShape * shape * (0.3 + 0.7 * Math.min(ornateShare(one), ornateShare(other)));
  if (left.kind !== 'words' || right.kind !== 'words') return points;
  // One site's titles are three words, and another's three lines.
  const apart = Math.min(
    Math.abs(Math.log(one.length / other.length)),
    left.role && left.role === right.role ? 0.8 : 2,
  );
  const areProse = Math.min(one.prose, other.prose) * Number(Math.min(one.length, other.length) > SENTENCE_LENGTH);
  return (
    points +
    POINTS.bothProse * areProse +
    POINTS.otherLength * (apart - Math.log(1.5)) +
    POINTS.otherProse * Math.abs(one.prose - other.prose)
  );
}

function byRoles(left: SourceColumn, right: SourceColumn): number {
  if (contradict(left, right)) return 0;
  // Decisions, deadlines and hearings all come later, so that says little of two dates whose headers differ.
  if ([left, right].every((column) => column.kind === 'date' && column.role !== 'date' && hasHeader(column))) return 0;
  const claim = Math.max((left.role && right.claims[left.role]) || 0, (right.role && left.claims[right.role]) || 0);
  if (left.role !== right.role && left.role && right.role) return POINTS.otherRole + POINTS.sameRole * claim;
  return POINTS.sameRole * claim * (left.role === right.role ? 1 : 0.85);
}

/** The evidence that two columns of different tables hold the same field. Over 0, they more likely do than not. */
export function evidenceFor(left: SourceColumn, right: SourceColumn): number {
  // Dredge's own columns, such as `_id`, mean what their names say.
  if (left.name.startsWith('_') || right.name.startsWith('_'))
    return left.name === right.name ? POINTS.sameHeader : 2 * POINTS.doubt;
  if (left.kind === 'empty' || right.kind === 'empty') return POINTS.doubt + byNames(left, right);
  const sameRole = left.role !== null && left.role === right.role;
  const areAlike =
    sameRole ||
    left.kind === right.kind ||
    areAmong(KINDRED, left.kind, right.kind) ||
    commonShare(left.profile.kinds, right.profile.kinds) > 0.4;
  if (!areAlike) return POINTS.doubt + (haveSameHeader(left, right) ? POINTS.sameHeader - 2 : POINTS.otherKind);
  return POINTS.doubt + byRoles(left, right) + byNames(left, right) + byValues(left, right);
}
