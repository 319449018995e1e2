import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { OutputRow } from '../core/row.ts';

/** A page of rows ends early at about this much JSON, which clients pass on to a model whole. */
const MOST_CHARACTERS = 40_000;
/** No result is longer. */
const LONGEST_RESULT = 60_000;
/** Ever harder cuts: the most items of a list or object, and the most characters of a text. */
const CUTS = [
  [100, 40_000],
  [50, 10_000],
  [20, 2000],
  [10, 500],
  [5, 200],
  [2, 100],
  [1, 50],
] as const;
/** An object with more keys than this is a row, or some other collection. */
const MOST_OWN_KEYS = 30;

export const PAGING = {
  offset: z.int().nonnegative().default(0).describe('How many rows to skip.'),
  limit: z.int().min(1).max(1000).default(100).describe('The most rows to return.'),
};

/** A stretch of a table. */
export interface RowPage {
  total: number;
  offset: number;
  rows: OutputRow[];
  /** The offset of the next stretch, or null after the last. */
  nextOffset: number | null;
}

/** Takes one stretch from a table that comes in batches, and reads no further than that. */
export async function stretchOf(
  batches: AsyncIterable<OutputRow[]> | Iterable<OutputRow[]>,
  { total, offset, limit }: { total: number; offset: number; limit: number },
): Promise<RowPage> {
  const rows: OutputRow[] = [];
  let [position, characters] = [0, 0];
  for await (const batch of batches) {
    for (const row of batch) {
      if (position++ < offset) continue;
      characters += JSON.stringify(row).length;
      if (rows.length === limit || (rows.length > 0 && characters > MOST_CHARACTERS))
        return { total, offset, rows, nextOffset: position - 1 };
      rows.push(row);
    }
  }
  return { total, offset, rows, nextOffset: null };
}

function shortened(value: unknown, items: number, characters: number): unknown {
  if (typeof value === 'string')
    return value.length > characters
      ? `${value.slice(0, characters)}… (${value.length - characters} more characters)`
      : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const first = value.slice(0, items).map((item) => shortened(item, items, characters));
    return value.length > items ? [...first, `… (${value.length - items} more)`] : first;
  }
  const entries = Object.entries(value).slice(0, MOST_OWN_KEYS * items);
  return Object.fromEntries(entries.map(([key, item]) => [key, shortened(item, items, characters)]));
}

/** Some content within the limit. Rows are cut last, and a page keeps all of them, so that paging misses none. */
function withinLimit(content: object): object {
  const fits = (candidate: object): boolean => JSON.stringify(candidate).length <= LONGEST_RESULT;
  if (fits(content)) return content;
  const truncated = 'This result was too long. Lists and texts are cut short where they end in "… (N more)".';
  for (const cutsRows of [false, true]) {
    for (const [items, characters] of CUTS) {
      const cut = (value: unknown): unknown => shortened(value, items, characters);
      const entries = Object.entries(content).map(([key, value]: [string, unknown]) =>
        key === 'rows' && Array.isArray(value) ? [key, cutsRows ? value.map(cut) : value] : [key, cut(value)],
      );
      const candidate = { truncated, ...Object.fromEntries(entries) };
      if (fits(candidate)) return candidate;
    }
  }
  return { truncated: 'This result is too long to give. Ask for fewer pages or rows.' };
}

/** A tool's answer: as structured content, and as text for the clients that read only that. */
export function resultOf(whole: object): CallToolResult {
  const content = withinLimit(whole);
  return { content: [{ type: 'text', text: JSON.stringify(content) }], structuredContent: { ...content } };
}
