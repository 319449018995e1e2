import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { OutputRow } from '../core/row.ts';

/** A page of rows ends early at about this much JSON, which clients pass on to a model whole. */
const MOST_CHARACTERS = 60_000;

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
export async function pageOf(
  batches: AsyncIterable<OutputRow[]> | Iterable<OutputRow[]>,
  { total, offset, limit }: { total: number; offset: number; limit: number },
): Promise<RowPage> {
  const rows: OutputRow[] = [];
  let [position, characters] = [0, 0];
  for await (const batch of batches) {
    for (const row of batch) {
      if (position++ < offset) continue;
      if (rows.length === limit || characters > MOST_CHARACTERS)
        return { total, offset, rows, nextOffset: position - 1 };
      rows.push(row);
      characters += JSON.stringify(row).length;
    }
  }
  return { total, offset, rows, nextOffset: null };
}

/** A tool's answer: as structured content, and as text for the clients that read only that. */
export function resultOf(content: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(content) }], structuredContent: { ...content } };
}
