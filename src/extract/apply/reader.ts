import { own } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { viewOf } from '../../html/view.ts';
import type { PageRows } from '../index.ts';
import { readByDelimiters } from './delimiters.ts';
import type { Wrapper } from '../wrapper/model.ts';
import type { Memory } from '../repair/repair.ts';
import { readByLayouts, saysEmpty } from './cues.ts';
import { sightingsOf } from './sightings.ts';

/** A run over pages of ever new designs keeps this many repairs. */
const MAX_REPAIRS = 4;

/** Reads a page, verifies what it read, and repairs if it must. `terms` are the words that were searched for. */
export type WrapperReader = (page: Page, terms?: string[]) => PageRows;

export function memoryOf(columns: string[], rows: Row[]): Memory {
  const cellsOf = (column: string): string[][] =>
    rows.map((row) => textsOf(own(row, column))).filter(({ length }) => length > 0);
  return new Map(columns.map((column) => [column, cellsOf(column)]));
}

/** What a wrapper remembers of its examples. */
export function memoryIn({ columns, lessons }: Wrapper): Memory {
  return memoryOf(
    columns,
    lessons.flatMap(({ examples }) => examples.map(({ values }) => values)),
  );
}

/** A reader for the pages of a wrapper's site. It repairs a redesigned list once, and reads later pages by that repair. */
export function createWrapperReader(wrapper: Wrapper): WrapperReader {
  if (wrapper.kind === 'delimiters') {
    return (page, terms = []) => {
      const rows = readByDelimiters(page, wrapper.delimiters);
      return rows.fit === 'misfit' && saysEmpty(page, terms) ? { sightings: [], fit: 'none' } : rows;
    };
  }
  const layouts = [...wrapper.layouts];
  const memory = memoryIn(wrapper);
  const repairNotices = new Map<unknown, string | undefined>();
  return (page, terms) => {
    const { fit, notice, rows, plans, layout } = readByLayouts(page, layouts, memory, terms);
    if (layout && repairNotices.size < MAX_REPAIRS) {
      layouts.push(layout);
      repairNotices.set(layout.fields, notice);
    }
    const sightings = sightingsOf(viewOf(page), rows, plans, wrapper.columns);
    const earlierNotice = repairNotices.get(plans);
    return earlierNotice ? { sightings, fit: 'repaired', notice: earlierNotice } : { sightings, fit, notice };
  };
}
