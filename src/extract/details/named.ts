import type { Page } from '../../html/page.ts';
import { toName } from '../columns/names.ts';
import { hintOf } from './columns.ts';
import { entriesOf, type LabelledValue, placed } from './entries.ts';
import { contentLinesOf, splitAtColon } from './lines.ts';

/** A value on a record's page, with the names that its column may come to have. */
export interface NamedValue extends Pick<LabelledValue, 'text' | 'link' | 'element' | 'label'> {
  names: string[];
}

/**
 * Gives a function that reads a record's page, or a changed copy of it, before any template is known. A text that
 * `isWanted` as a name is taken for a label, whatever its markup.
 */
export function createNamedReader(page: Page, isWanted: (name: string) => boolean): (page: Page) => NamedValue[] {
  const lines = contentLinesOf(page);
  const isLabel = ({ text }: { text: string }): boolean => isWanted(toName(text));
  const openings = lines.flatMap((line) => splitAtColon(line)?.slice(0, 1) ?? []);
  const labels = lines.filter(isLabel);
  const common = {
    texts: new Set(labels.map(placed)),
    labelPaths: new Set(labels.map(({ path }) => path)),
    openings: new Set(openings.map(placed)),
  };
  return (copy) =>
    entriesOf(copy === page ? lines : contentLinesOf(copy), common).map((entry) => {
      const { text, link, element, label, section } = entry;
      const names = [section, ...(label === null ? [hintOf(entry)] : [label, section && `${section} ${label}`])];
      return { text, link, element, label, names: names.flatMap((name) => (name ? toName(name) : [])) };
    });
}
