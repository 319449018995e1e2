import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy } from '../core/collections.ts';
import { DredgeError, InputError, messageOf } from '../core/errors.ts';
import type { HttpResponse } from '../core/http.ts';
import { withoutPasswords } from '../core/secrets/addresses.ts';
import { type Sighting, textsOf } from '../core/row.ts';
import type { Source } from '../core/source.ts';
import { decodePage, type Page } from '../html/page.ts';
import { createSession, type Session, type SessionOptions } from '../net/index.ts';
import { openSite, startLearning } from '../harvest/site/index.ts';
import { writeAtomically } from '../tables/index.ts';
import { namesIn } from './folder.ts';
import { labelsOf } from './propose.ts';

/** The testbed has five pages for each database. Words are tried until that many have results, or this many have failed. */
const PAGES = 5;
const MOST_TRIES = 30;
/** Makes a saved page read as UTF-8, whatever its own `<meta>` says, so that its labels can be edited as UTF-8 too. */
const BYTE_ORDER_MARK = '\ufeff';

export interface RecordOptions extends Omit<SessionOptions, 'url'> {
  /** The testbed's folder. The site becomes its next numbered database. */
  output: string;
  /** The words to search for. Left out, they are taken from the search page and the results. */
  keywords?: string[];
  form?: number;
  onNotice?: (message: string) => void;
}

export interface RecordedSite {
  folder: string;
  pages: { keyword: string; results: number }[];
}

interface Recording {
  keyword: string;
  page: Page;
  sightings: Sighting[];
}

function pageOf({ body, url, headers }: HttpResponse): Page {
  return decodePage(body, url, headers['content-type']);
}

/** A record's first value with a word in it, which is what a search is likeliest to look in. */
function titleOf({ values, text }: Sighting): string {
  return (
    Object.values(values)
      .flatMap(textsOf)
      .find((value) => text.includes(value) && /\p{L}{4}/u.test(value)) ?? ''
  );
}

/** The commonest word of a text that has not been tried. */
function nextWord(text: string, tried: string[]): string | undefined {
  const words = groupBy(text.toLowerCase().match(/\p{L}{4,20}/gu) ?? [], (word) => word);
  const untried = [...words].filter(([word]) => !tried.includes(word));
  return untried.sort(([, left], [, right]) => right.length - left.length)[0]?.[0];
}

async function search(source: Source, keywords: string[] | undefined): Promise<Recording[]> {
  const typed = source.outline.fields.filter(({ choices }) => choices === null);
  const field = typed.find(({ hint }) => hint === 'keywords') ?? typed[0];
  if (!field) throw new InputError('The search form takes no keywords. Choose another with --form.');
  const recordings: Recording[] = [];
  const tried: string[] = [];
  let shown = '';
  let titles = '';
  const ask = async (keyword: string): Promise<void> => {
    tried.push(keyword);
    const { answer, response } = await source.read({ [field.name]: keyword }, null);
    shown += ` ${answer.sightings.map(({ text }) => text).join(' ')}`;
    titles += ` ${answer.sightings.map(titleOf).join(' ')}`;
    const isList = answer.kind === 'results' && !answer.detail && answer.sightings.length > 0;
    if (keyword && response && isList)
      recordings.push({ keyword, page: pageOf(response), sightings: answer.sightings });
  };
  // The empty search, where a site allows it, shows words that its records really hold.
  for (const keyword of keywords ?? ['']) await ask(keyword);
  while (!keywords && recordings.length < PAGES && tried.length < MOST_TRIES) {
    const word = nextWord(titles, tried) ?? nextWord(shown, tried) ?? nextWord(source.outline.text, tried);
    if (!word) break;
    await ask(word);
  }
  return recordings;
}

function filesOf(top: Page, recordings: Recording[]): [name: string, text: string][] {
  const lines = (values: (string | number)[] | null): string => (values ?? []).map((value) => `${value}\n`).join('');
  const pages = recordings.flatMap(({ page, sightings }, index): [string, string][] => {
    const { urls, firstRecord, fields } = labelsOf(page, sightings);
    return [
      [`${index + 1}.html`, BYTE_ORDER_MARK + page.source],
      // Not in the original layout, where a relative link has only the query page's address to start from.
      [`${index + 1}.address.txt`, lines([withoutPasswords(page.url)])],
      [`${index + 1}.url.txt`, lines(urls)],
      [`${index + 1}.record1.txt`, firstRecord ?? ''],
      [`${index + 1}.field.txt`, lines(fields)],
    ];
  });
  return [
    ['top.txt', lines([withoutPasswords(top.url)])],
    ['top.html', BYTE_ORDER_MARK + top.source],
    ['keyword.txt', lines(recordings.map(({ keyword }) => keyword))],
    ['num.txt', lines(recordings.map(({ sightings }) => sightings.length))],
    ...pages,
  ];
}

async function makeFolder(path: string, recursive: boolean): Promise<void> {
  try {
    await mkdir(path, { recursive });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${path}: ${messageOf(error)}`, { cause: error });
  }
}

async function visit(session: Session, url: string, options: RecordOptions): Promise<[Page, Recording[]]> {
  const { form, keywords, onNotice = () => {} } = options;
  const top = pageOf(await session.send({ method: 'GET', url }));
  const source = await openSite({ session, url, known: startLearning(), form, pinned: {}, onNotice });
  try {
    return [top, await search(source, keywords)];
  } finally {
    await source.close();
  }
}

/** Adds a live site to a testbed: its search page and some keywords' results, with labels for a person to correct. */
export async function recordTestbed(url: string, options: RecordOptions): Promise<RecordedSite> {
  await makeFolder(options.output, true);
  const session = await createSession({ ...options, url });
  try {
    const [top, recordings] = await visit(session, url, options);
    if (recordings.length === 0)
      throw new DredgeError('No search gave a list of results. Give words that do with --keyword.');
    for (const word of options.keywords ?? []) {
      if (!recordings.some(({ keyword }) => keyword === word)) options.onNotice?.(`"${word}" gave no list of results.`);
    }
    const last = (await namesIn(options.output)).findLast((name) => /^\d+$/.test(name));
    const folder = join(options.output, String(Number(last ?? 0) + 1));
    await makeFolder(folder, false);
    for (const [name, text] of filesOf(top, recordings))
      await writeAtomically(join(folder, name), session.redact(text));
    return { folder, pages: recordings.map(({ keyword, sightings }) => ({ keyword, results: sightings.length })) };
  } finally {
    await session.close();
  }
}
