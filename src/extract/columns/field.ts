import type { Element, Node } from '../../html/tree.ts';

/** One value of one record, before it has a column. */
export interface RecordField {
  kind: 'text' | 'image' | 'checkbox';
  /** Fields are aligned only within a scope: a table's column, a label, a published property, or the rest. */
  scope: string;
  /** An image's is its alternative text. Several texts are the items of a repeated part. */
  texts: string[];
  link: Element | null;
  image: Element | null;
  /** Hashes of its tags from the record down: alone, and with their classes and its formatting. */
  path: number;
  style: number;
  /** What the markup calls it, likeliest first. */
  hints: string[];
  /** The line that it is on, as the place of that line's first leaf; -1 for a whole cell or published data. */
  line: number;
  heading: boolean;
  /** It is in an element that is meant for labels: surely, as `dt` is, or likely, by a name that badges have too. */
  captioning: 'sure' | 'likely' | null;
  /** It is an item of a list, a link or an element with a class, and so may be one of several. */
  repeatable: boolean;
  /** It does something, as "Edit" and a selection box do. A column of nothing else is left out. */
  action: boolean;
  /** It repeats what the record or its published data says. A column of nothing else is left out. */
  echo: boolean;
  /** It stands in place of a value that is struck through. */
  replaces: boolean;
  /** It reads as one phrase with a text beside it, as "by" does with a name. Only such a text may be a label on its line. */
  phrased: boolean;
  /** The name of the icon just before it, which may be its label. */
  icon: string | null;
  /** Its classes say which field it is. */
  named: boolean;
  /** The text's first node. */
  node: Node | null;
  /** If it may be a label and has a line to itself: the elements that are meant for its value. None if they are empty. */
  boxes: Element[] | null;
}

/** What a scope's name is prefixed with, by where it comes from. */
export const ScopePrefix = {
  rest: '',
  header: 'header:',
  cell: 'cell:',
  label: 'label:',
  data: 'data:',
  link: 'link:',
  aside: 'aside:',
  unseen: 'unseen:',
  heading: 'heading:',
} as const;

export const OVERFLOW = `${ScopePrefix.label}more`;

/** What the site calls a scope, or nothing where it is only a place. */
export function titleOfScope(scope: string): string {
  return scope.startsWith(ScopePrefix.cell) ? '' : scope.slice(scope.indexOf(':') + 1);
}

/** What the elements around a field say of it, from its record down. */
export type Markup = Pick<RecordField, 'path' | 'style' | 'hints' | 'heading' | 'captioning' | 'repeatable'>;

export const NO_MARKUP: Markup = { path: 0, style: 0, hints: [], heading: false, captioning: null, repeatable: false };

/** A field that is only a text, on no line. */
export function plainField(scope: string, texts: string[], markup = NO_MARKUP): RecordField {
  const { path, style, hints, heading, captioning, repeatable } = markup;
  return {
    kind: 'text',
    scope,
    texts,
    link: null,
    image: null,
    path,
    style,
    hints,
    line: -1,
    heading,
    captioning,
    repeatable,
    action: false,
    echo: false,
    replaces: false,
    phrased: false,
    icon: null,
    named: false,
    node: null,
    boxes: null,
  };
}

export function textOfField({ texts }: RecordField): string {
  return texts.length === 1 ? (texts[0] ?? '') : texts.join(', ');
}

/** Whether a field only keeps the place of a value that its record lacks, as an empty cell or a dash does. */
export function isBlank({ kind, texts }: RecordField): boolean {
  return kind === 'text' && texts.length === 0;
}

/** One field, in the column `more`, with the text of fields that get no columns of their own. */
export function overflowOf(fields: RecordField[]): RecordField {
  return plainField(OVERFLOW, [fields.flatMap(({ texts }) => texts).join(' ')]);
}
