import type { Exchange } from '../../../core/http.ts';
import type { Sighting } from '../../../core/row.ts';
import { itemsOf, type JsonList } from '../../../extract/json/list.ts';
import type { Session } from '../../../net/index.ts';
import { readToken, saysMore } from '../../../results/data.ts';
import { type Changes, slotsOf } from '../../../sources/endpoint/slots.ts';
import { changesFor, holds, listOfChanges } from './bindings.ts';
import { calibrate, trialOn } from './calibrate.ts';
import { type Batch, batchOf, textInColumn } from './exchanges.ts';
import { pagingByTrial } from './learn.ts';
import { pagingFromTwo, requestFor } from './paging.ts';
import { hasPages } from './read.ts';
import { batchSizeOf } from './windows.ts';

/** What listing one picker's choices may cost. */
const MAX_REQUESTS = 400;
/** Pickers cut their suggestions at a multiple of this. */
const ROUND_LENGTH = 5;
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789';

/** How a picker was seen to fetch its choices. */
export interface Suggestions {
  place: JsonList;
  /** The column whose texts the page shows. */
  label: string;
  first: Batch;
  /** What it asked for when its list was scrolled to the end. */
  second?: Exchange;
  /** What was typed before it asked. */
  typed: string;
}

/** All that a picker's endpoint has to offer: page by page, and where it wants text or cuts its list, letter by letter. */
export async function listSuggestions(
  session: Session,
  { place, label, first, second, typed }: Suggestions,
): Promise<{ entries: Sighting[]; isAll: boolean }> {
  const attempt = trialOn(session, place);
  const limit = session.requests + MAX_REQUESTS;
  const pressed = second && batchOf(second, place).rows.length > 0 && pagingFromTwo(first, second.request, place);
  const seen = pressed || (await pagingByTrial(first, place, attempt));
  const paging = (seen.sizeSlots.length > 0 && (await calibrate(seen, first, attempt))?.paging) || seen;
  const slots = slotsOf(paging.request);
  const holding: Changes = new Map([...slots].filter((entry) => holds(new Map([entry]), typed)));
  const binding = { field: '', exact: [], pattern: { changes: listOfChanges(holding), probe: typed, byLabel: false } };
  const entries = new Map<string, Sighting>();
  let longest = first.rows.length;

  /** Reads all that is suggested for a text. Says how many that was, and whether the list may go on. */
  async function read(text: string): Promise<{ count: number; isCut: boolean }> {
    const changes = changesFor(binding, { choices: null, bound: null }, text, slots) ?? new Map();
    const own = new Set<string>();
    for (let [page, token] = [1, '']; session.requests < limit; page++) {
      const batch = await attempt(requestFor(paging, changes, { page, token: token || undefined }));
      if (!batch || batch.response.status >= 500) break;
      const before = own.size;
      for (const row of batch.rows) {
        entries.set(row.text, row);
        own.add(row.text);
      }
      const length = itemsOf(batch.payload, place)?.length ?? 0;
      longest = Math.max(longest, length);
      const isShort = saysMore(batch) || batchSizeOf(batch, place) > own.size;
      token = (paging.token && readToken(batch, paging.token, place)) || '';
      if (!hasPages(paging))
        return { count: own.size, isCut: isShort || (length === longest && length % ROUND_LENGTH === 0) };
      const isEnd = own.size === before || (paging.token ? !token : length < longest && !isShort);
      if (isEnd) return { count: own.size, isCut: isShort };
    }
    return { count: own.size, isCut: true };
  }

  const blank = await read('');
  const isWhole = blank.count > 0 && !blank.isCut && first.rows.every(({ text }) => entries.has(text));
  if (isWhole || holding.size === 0) return { entries: [...entries.values()], isAll: isWhole };
  for (const row of first.rows) entries.set(row.text, row);
  const lettersSeen = (): Set<string> =>
    new Set(
      (ALPHABET + [...entries.values()].map((entry) => textInColumn(entry, label).toLowerCase()).join('')).match(/./gu),
    );
  // The endpoint may take a shorter text than the page does.
  const shortest = (await read(typed.slice(0, 1))).count > 0 ? 1 : typed.length;
  const [stems, asked] = [[''], new Set<string>()];
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const stem of stems) {
      for (const text of [...lettersSeen()]
        .map((letter) => stem + letter)
        .filter((each) => !asked.has(each) && each.trim())) {
        if (session.requests >= limit) return { entries: [...entries.values()], isAll: false };
        asked.add(text);
        isGrowing = true;
        if (text.length < shortest || (await read(text)).isCut) stems.push(text);
      }
    }
  }
  return { entries: [...entries.values()], isAll: true };
}
