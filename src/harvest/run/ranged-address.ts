import { DredgeError, Interruption } from '../../core/errors.ts';
import type { Field, Query } from '../../core/query.ts';
import { userQueries } from '../../plan/index.ts';
import { documentIn, holdsJson } from '../../sources/document.ts';
import { type OpenSite, openSite, type SiteOptions } from '../site/index.ts';
import type { SiteReading } from '../site/paging.ts';
import { contextOf, lostAnswer, readDocument } from '../site/read.ts';

// An address such as /list?year={2020..2024} stands for several lists. To the planner they are the user's queries of
// one field, whose setting is the address.

const ADDRESS: Field = {
  name: 'address',
  label: 'Address',
  choices: null,
  multiple: false,
  initial: '',
  required: true,
  hint: null,
  bound: null,
};

/** A range of numbers or letters, or a list of plain words. JSON in an address has braces and commas too. */
const RANGE = /(?:\{|%7B)([\p{L}\p{N}]*\.\.[\p{L}\p{N}.]*|[\p{L}\p{N}_+-]+(?:,[\p{L}\p{N}_+-]+)+)(?:\}|%7D)/giu;

export function isRanged(url: string): boolean {
  return url.search(RANGE) !== -1;
}

/** The setting that stands for all the addresses of a range, or none if the address holds no range. */
export function rangeInAddress(url: string): Query {
  if (!isRanged(url)) return {};
  const plain = url.replace(RANGE, '%7B$1%7D').replace(/[{}]/g, encodeURIComponent);
  return { [ADDRESS.name]: plain.replace(RANGE, '{$1}') };
}

/** What an address that holds no list says instead. Most ranges have some that are empty or missing. */
async function readListless({ session, known }: SiteOptions, url: string, query: Query): Promise<SiteReading> {
  try {
    const response = await session.send({ method: 'GET', url });
    const document = documentIn(response, holdsJson(response) ? 'data' : 'html');
    const readAs = readDocument(document, known, contextOf(query, []));
    if (readAs.answer.kind !== 'results') return { answer: readAs.answer, response, readAs };
    return { answer: { kind: 'lost', message: 'Its list could not be opened.', sightings: [], next: null }, response };
  } catch (error) {
    return { answer: lostAnswer(error), response: null };
  }
}

/** Opens the lists at the addresses of a range, one at a time, as one site. */
export function openAddresses(options: SiteOptions): OpenSite {
  const { count = 0 } = userQueries(rangeInAddress(options.url)).queries ?? {};
  let current: { url: string; site: OpenSite | null } | undefined;

  async function siteAt(url: string): Promise<OpenSite | null> {
    if (current?.url === url) return current.site;
    await current?.site?.close();
    const site = await openSite({ ...options, url, isResumed: true, onNotice() {} }).catch((error: unknown) => {
      if (error instanceof Interruption || !(error instanceof DredgeError)) throw error;
      return null;
    });
    current = { url, site };
    return site;
  }

  options.onNotice(`The address stands for ${count.toLocaleString('en')} lists.`);
  return {
    outline: { fields: [ADDRESS], text: '' },
    pinned: {},
    fields: async () => [ADDRESS],
    async read(query, cursor) {
      const url = String(query[ADDRESS.name]);
      const site = await siteAt(url);
      return site ? site.read({}, cursor) : readListless(options, url, query);
    },
    close: async () => current?.site?.close(),
  };
}
