import { type Row, textsOf } from '../../core/row.ts';
import { applyTemplate, learnTemplate, startDetailTemplate, type Template } from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { isDropped } from '../../recipe/columns.ts';
import { columnChoicesOf, type RunState } from '../state.ts';
import { isLegible, isMasked } from './masks.ts';

interface Details {
  values: Row;
  lists: Record<string, Row[]>;
}

/** A record's own page, and its row in the list. */
export interface DetailPage {
  page: Page;
  listed: Row;
}

/** The values of a record's own page that an earlier reading has told apart. */
export interface KnownValues {
  dropped: string[];
  kept: string[];
}

export function knownValuesOf({ values, lists }: Details, drop: string[]): KnownValues {
  const items = Object.entries(lists).flatMap(([list, rows]) =>
    rows.flatMap((row) =>
      Object.entries(row).map(([column, value]) => [isDropped(drop, list) ? list : column, value] as const),
    ),
  );
  const cells = [...Object.entries(values), ...items];
  const texts = (dropped: boolean): string[] =>
    cells.flatMap(([column, value]) => (isDropped(drop, column) === dropped ? textsOf(value) : []));
  return { dropped: texts(true), kept: texts(false) };
}

export function templateFrom(sample: DetailPage[], taken: string[]): Template {
  return sample.reduce(
    (template, { page, listed }) => learnTemplate(template, page, { listed }).template,
    startDetailTemplate(
      sample.map(({ page }) => page),
      taken,
    ),
  );
}

export function valuesOn(template: Template, { page, listed }: DetailPage, drop: string[]): KnownValues {
  const { sightings, lists = {} } = applyTemplate(template, page, { listed });
  return knownValuesOf({ values: { ...listed, ...sightings[0]?.values }, lists }, drop);
}

function mapRows({ values, lists }: Details, map: (row: Row, list?: string) => Row): Details {
  const mapped = Object.entries(lists).map(([name, rows]) => [name, rows.map((row) => map(row, name))]);
  return { values: map(values), lists: Object.fromEntries(mapped) };
}

/** What a blanked page gives, with nothing in the cells that were blanked. */
export function withoutMaskedCells(details: Details): Details {
  return mapRows(details, (row) =>
    Object.fromEntries(Object.entries(row).map(([column, value]) => [column, isMasked(value) ? null : value])),
  );
}

/** Watches a run's detail pages being read, for columns that blanking has reached besides the dropped ones, or has missed. */
export function watchBlanking(
  state: RunState,
  onNotice?: (message: string) => void,
): { see(details: Details): void; end(): void } {
  const { drop } = columnChoicesOf(state);
  const [masked, legible] = [new Set<string>(), new Set<string>()];
  return {
    see(details) {
      if (drop.length === 0) return;
      mapRows(details, (row, list) => {
        for (const [column, value] of Object.entries(row)) {
          const name = list !== undefined && isDropped(drop, list) ? list : column;
          if (isMasked(value)) masked.add(name);
          if (isLegible(value)) legible.add(name);
        }
        return row;
      });
    },
    end() {
      const known = state.linked.blanked ?? [];
      const more = [...masked].filter((column) => !isDropped(drop, column) && !known.includes(column));
      if (more.length > 0) {
        state.linked.blanked = [...known, ...more];
        onNotice?.(`Also left out, for having a dropped column's label or its values: ${more.join(', ')}.`);
      }
      const isMissed = [...legible].some((column) => isDropped([...drop, ...known], column));
      if (isMissed || more.length > 0) state.erasing = 'values';
    },
  };
}
