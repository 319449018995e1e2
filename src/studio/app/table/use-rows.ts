import { useState } from 'preact/hooks';
import type { GridRow, HarvestView, RowWindow, Selection } from '../../contract.ts';
import { get, pathOf } from '../api.ts';
import { useResource } from '../hooks.ts';

/** Rows are fetched three blocks at a time: the one in view, and one to either side. */
const BLOCK = 200;

/** A table of which only the rows near the view are held. */
export interface Rows {
  /** Undefined until the first answer. */
  total: number | undefined;
  error: string | null;
  /** The rows that are held. */
  near: GridRow[];
  further: RowWindow['further'];
  at: (index: number) => GridRow | undefined;
  /** Says which row is at the top of the view. */
  lookAt: (index: number) => void;
}

export function useRows(view: HarvestView, selection: Selection): Rows {
  const [block, setBlock] = useState(0);
  const path = pathOf(view, 'rows', { ...selection, offset: Math.max(0, block - 1) * BLOCK, count: 3 * BLOCK });
  // Hidden columns are not searched.
  const hidden = view.columns.map((choice) => choice.hidden).join();
  const table = `${selection.table} ${selection.child}`;
  const { value: last, error } = useResource(`${view.version} ${hidden} ${path}`, async () => ({
    ...(await get<RowWindow>(path)),
    table,
  }));
  const value = last?.table === table ? last : undefined;
  return {
    total: value?.total,
    error,
    near: value?.rows ?? [],
    further: value?.further ?? [],
    at: (index) => value?.rows[index - value.offset],
    lookAt: (index) => setBlock(Math.floor(index / BLOCK)),
  };
}
