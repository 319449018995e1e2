/** What one hole of a template has held so far. */
export interface Variety {
  /** Its only value, for as long as it has had just one. */
  only: string | null;
  kinds: Set<string>;
  /** With this many kinds seen, it holds a token or free text, and anything may stand in it. */
  opensAt: number;
}

/** Fewer shapes than this are a few states of one thing, such as the arrows on a sorted column. */
const SHAPES_OF_FREE_TEXT = 6;
/** Bounds a variety that never opens. */
const MOST_KINDS = 500;

export function createVariety(mayOpen: boolean): Variety {
  return { only: null, kinds: new Set(), opensAt: mayOpen ? SHAPES_OF_FREE_TEXT : Infinity };
}

/** The kind of a value that nothing more is known of: its text, whatever its numbers. */
function shapeOf(value: string): string {
  return value.replace(/\d(?:[\d,.]*\d)?/g, '0');
}

export function noteValue(variety: Variety, value: string, kind?: string): void {
  const { kinds, opensAt } = variety;
  if (variety.only === value || kinds.size >= Math.min(opensAt, MOST_KINDS)) return;
  // A piece of a string keeps the whole alive, and the whole is a page.
  variety.only = kinds.size === 0 ? structuredClone(value) : null;
  const seen = kind ?? shapeOf(value);
  if (!kinds.has(seen)) kinds.add(structuredClone(seen));
}

/** Whether a value is nothing new here: the constant that always stood here, or of a kind that has been seen to vary. */
export function admits({ only, kinds, opensAt }: Variety, value: string, kind?: string): boolean {
  if (only !== null) return value === only;
  return kinds.size >= opensAt || kinds.has(kind ?? shapeOf(value));
}
