import { countsOf, groupBy } from '../../core/collections.ts';
import { attribute, type Element, isElement, isText, type Node, parentElement } from '../../html/tree.ts';
import { isDocument } from '../outline/documents.ts';
import type { Part } from '../outline/part.ts';
import { accessibleName } from '../values/pictures.ts';
import type { RecordField } from './field.ts';

// A telephone and a fax number look alike, and may have only a small picture before them to say which is which.

/** More pictures than this, before texts of one style, are values: flags, portraits, logos. */
const MOST_ICONS = 8;
const LEAST_USES = 2;
/** An icon opens the text's own element, or one this far around it. */
const REACH = 3;
const ICON_CLASS =
  /^(?:fa|bi|icon|glyphicon|mdi|ico|la|ri|ti)-+(?!(?:fw|lg|sm|xs|li|\dx|solid|regular|light|brands)$)(.+)/;

const isBlank = (node: Node): boolean => !isElement(node) && !(isText(node) && node.value.trim());

/** What an icon stands for, by its caption or else by its file or class. Null for any other element. */
function nameOf(element: Element): string | null {
  const { tagName, childNodes } = element;
  if (tagName !== 'img' && tagName !== 'svg' && !(/^(?:i|span|em)$/.test(tagName) && childNodes.every(isBlank)))
    return null;
  const caption = accessibleName(element);
  if (caption) return caption.replace(/ ?[:：]$/, '');
  if (tagName === 'img') return /(?:^|\/)([\w-]+)\.\w+(?:$|\?)/.exec(attribute(element, 'src') ?? '')?.[1] ?? null;
  const classes = attribute(element, 'class')?.match(/\S+/g) ?? [];
  return classes.map((name) => ICON_CLASS.exec(name)?.[1]).findLast(Boolean) ?? null;
}

/** The name of the icon that stands just before a text, at the start of its line or element. */
export function iconBefore({ node }: Part): string | null {
  for (let inner: Node | null = node, step = 0; inner && step < REACH; inner = parentElement(inner), step++) {
    const siblings = parentElement(inner)?.childNodes ?? [];
    const first = siblings.find((sibling) => !isBlank(sibling));
    if (first === inner) continue;
    const isNext = siblings.find((sibling) => sibling !== first && !isBlank(sibling)) === inner;
    return first && isNext && isElement(first) ? nameOf(first) : null;
  }
  return null;
}

/** Whether some records' icons come as labels do: several to a record, each once, and always in one order. */
function areLabels(records: string[][]): boolean {
  const uses = countsOf(records.flat());
  const pairs = new Set(
    records.flatMap((icons) => icons.flatMap((icon, at) => icons.slice(at + 1).map((later) => `${icon}\n${later}`))),
  );
  return (
    pairs.size > 0 &&
    uses.size <= MOST_ICONS &&
    records.flat().length >= LEAST_USES * uses.size &&
    [...pairs].every((pair) => !pairs.has(pair.split('\n').reverse().join('\n')))
  );
}

/** The icons that these records use as labels, as opposed to those that tell a state or a file's type. */
export function findIconLabels(records: RecordField[][]): string[] {
  const marked = records.flatMap((fields, record) =>
    fields.flatMap(({ icon, style, link }) => (icon && !isDocument(link) ? { icon, style, record } : [])),
  );
  return [...groupBy(marked, ({ style }) => style).values()].flatMap((alike) => {
    const icons = [...groupBy(alike, ({ record }) => record).values()].map((own) => own.map(({ icon }) => icon));
    // Two that never meet in a record, though both are common, are the values of one thing: "open" and "closed".
    const uses = countsOf(icons.flat());
    const isAlternative = (icon: string, count: number): boolean =>
      [...uses].some(
        ([other, own]) =>
          other !== icon &&
          count + own >= records.length &&
          !icons.some((some) => some.includes(icon) && some.includes(other)),
      );
    return areLabels(icons) ? [...uses].flatMap(([icon, count]) => (isAlternative(icon, count) ? [] : icon)) : [];
  });
}
