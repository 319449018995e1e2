import { LostError } from '../../../core/errors.ts';
import type { Exchange } from '../../../core/http.ts';
import type { Field, Query } from '../../../core/query.ts';
import type { Page } from '../../../html/page.ts';
import type { Session } from '../../../net/index.ts';
import { type Demonstration, type Demonstrator, findShownList } from '../endpoint/exchanges.ts';
import { type Endpoint, learnEndpoint } from '../endpoint/learn.ts';
import { withFirstPage } from '../endpoint/later-pages.ts';
import { narrows } from '../endpoint/learn-fields.ts';
import { keyOfRequest } from '../endpoint/paging.ts';
import { unlessLost } from '../read.ts';
import { keywordBoxOf } from '../settings.ts';
import { advance, type PageDriver } from './driver.ts';
import type { PageSearcher } from './search.ts';

/** How many of the page's own words are tried in a box that shows nothing until something is typed. */
const OWN_WORDS = 3;
/** Tried after those: a common word, and common pieces of words in the Latin alphabet. */
const COMMON_TEXTS = ['the', 'an', 'er'];
/** A search that gives fewer rows has probably not filled a page, and so shows nothing of the paging. */
const FULL_PAGE = 10;

/** One or two records say too little about where they came from. */
const SEVERAL = 3;

/** A page that has just been opened, and what is known of it. */
export interface OpenedPage extends Demonstration {
  driver: PageDriver;
  searcher: PageSearcher;
  fields: Field[];
  pinned: Query;
  text: string;
  /** The page opens with the list that was last chosen, so its requests have no fixed one to differ from. */
  remembers: boolean;
}

/** The searches that may make a page show rows, in the order to try them. */
function trialsFor(fields: Field[], pinned: Query, text: string): Query[] {
  const counts = new Map<string, number>();
  for (const word of text.toLowerCase().match(/\p{L}{4,}/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  const own = [...counts]
    .sort((left, right) => right[1] - left[1])
    .slice(0, OWN_WORDS)
    .map(([word]) => word);
  const box = keywordBoxOf(fields);
  const typed = box ? [...own, ...COMMON_TEXTS].map((word) => ({ [box.name]: word })) : [];
  const list = fields.find(({ choices, hint }) => hint === null && choices?.[0]?.neutral && choices.length > 1);
  const chosen = list?.choices?.[1] ? [{ [list.name]: list.choices[1].setting }] : [];
  return [{}, ...(Object.keys(pinned).length > 0 ? [pinned] : []), ...typed, ...chosen];
}

/** The settings that lift what a page's lists start with, such as a status of "Open". */
function withoutPresets(fields: Field[], pinned: Query): Query {
  const settings = fields.flatMap((field) => {
    const neutral = field.choices?.find((choice) => choice.neutral && choice.setting !== '');
    return neutral && narrows(field, {}) && !Array.isArray(neutral.setting) && !Object.hasOwn(pinned, field.name)
      ? [[field.name, neutral.setting]]
      : [];
  });
  return Object.fromEntries(settings);
}

/** Whether a request asks for something that the page did not ask for when it opened. */
function isNew({ request }: Exchange, { exchanges }: OpenedPage): boolean {
  return exchanges.every((earlier) => keyOfRequest(earlier.request) !== keyOfRequest(request));
}

function demonstratorOf(opened: OpenedPage): Demonstrator {
  const { driver, searcher, fields } = opened;
  const { tab } = driver;
  let untouched: Demonstration | null = opened;
  let [page, number] = [opened.page, 1];
  return {
    fields,
    async search(query) {
      const earlier = untouched?.exchanges ?? [];
      const traffic = tab.record();
      const start: Page = untouched ? await tab.look() : await searcher.load();
      untouched = null;
      [page, number] = [await searcher.search(start, query, false), 1];
      return { page, exchanges: [...earlier, ...traffic.exchanges] };
    },
    async advance() {
      const { exchanges } = tab.record();
      const moved = await advance(driver, page, number);
      page = moved?.page ?? page;
      number += Number(moved?.by === 'page');
      // A grid whose rows were not recognised may still have been made to fetch more.
      return moved || exchanges.length > 0 ? { page, exchanges } : null;
    },
  };
}

/** Works the page until it shows rows, and learns the endpoint that they came from. Null if there is none to learn. */
export async function discoverEndpoint(
  opened: OpenedPage,
  session: Session,
  knownSize?: number,
): Promise<Endpoint | null> {
  if (opened.remembers) return null;
  const demonstrator = demonstratorOf(opened);
  const learn = (base: Query, shown: Demonstration): Promise<Endpoint | null> =>
    learnEndpoint({ session, demonstrator, knownSize }, base, shown);
  let fullest: { base: Query; rows: number } | null = null;
  try {
    // The widest search has the most to show of the paging and the total. The page may refuse it.
    const widest = withoutPresets(opened.fields, opened.pinned);
    const wide = Object.keys(widest).length > 0 && (await unlessLost(demonstrator.search(widest)));
    const isSent = wide && findShownList(wide.page, wide.exchanges)?.batches.some((batch) => isNew(batch, opened));
    const learned = isSent && (await learn(widest, wide));
    if (learned) return learned;
    for (const base of trialsFor(opened.fields, opened.pinned, opened.text)) {
      const shown = await demonstrator.search(base);
      const isDefault = Object.keys(base).length === 0;
      const rows = findShownList(shown.page, shown.exchanges)?.batches.at(-1)?.rows.length ?? 0;
      if (rows >= FULL_PAGE || (rows > 0 && isDefault)) {
        const endpoint = await learn(base, shown);
        if (endpoint || !isDefault) return endpoint;
      } else if (isDefault && opened.driver.recordsOn(shown.page).length >= SEVERAL) {
        const later = await withFirstPage(session, demonstrator, shown);
        const endpoint = later && (await learnEndpoint({ session, knownSize, ...later }, base, later.shown));
        if (endpoint) return endpoint;
      } else if (rows > (fullest?.rows ?? 0)) {
        fullest = { base, rows };
      } else if (!isDefault && !fullest && opened.driver.recordsOn(shown.page).length >= SEVERAL) {
        // A search shows records, and they did not come as a list.
        return null;
      }
    }
    return fullest && (await learn(fullest.base, await demonstrator.search(fullest.base)));
  } catch (error) {
    if (error instanceof LostError) return null;
    throw error;
  }
}
