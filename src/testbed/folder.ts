import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { InputError, messageOf } from '../core/errors.ts';
import { decodePage, type Page } from '../html/page.ts';

/** What a page's relative links start from where the testbed does not say. */
const UNKNOWN_ADDRESS = 'http://site.invalid/search/results';
const RESULT_PAGE = /^(\d+)\.html$/;

/** What is said of one result page, by its labels or by a tool. Null stands for a file that is missing. */
export interface Labels {
  count: number | null;
  urls: string[] | null;
  /** The source of the first result. */
  firstRecord: string | null;
  /** The fields of the first result. */
  fields: string[] | null;
}

export interface TestbedPage {
  /** The N of `N.html`. */
  number: number;
  page: Page;
  keyword: string;
  labels: Labels;
}

async function readIfThere(path: string): Promise<Uint8Array | null> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`, { cause: error });
  }
}

async function readLines(path: string): Promise<string[] | null> {
  const bytes = await readIfThere(path);
  return (
    bytes &&
    decodePage(bytes, UNKNOWN_ADDRESS)
      .source.split(/\r\n?|\n/)
      .map((line) => line.trim())
  );
}

/** The labels of page `number` in a database's folder. They are cut from the page, so they are in its encoding. */
export async function readLabels(folder: string, number: number, page: Page): Promise<Labels> {
  const read = async (suffix: string): Promise<string | null> => {
    const bytes = await readIfThere(join(folder, `${number}.${suffix}.txt`));
    return bytes && legacyHookDecode(bytes, page.encoding);
  };
  const linesOf = (text: string | null): string[] | null =>
    text === null
      ? null
      : text
          .split(/[\r\n]+/)
          .map((line) => line.trim())
          .filter(Boolean);
  const stated = (await readLines(join(folder, 'num.txt')))?.[number - 1];
  if (stated && !/^\d+$/.test(stated)) {
    throw new InputError(
      `Line ${number} of ${join(folder, 'num.txt')} should be the number of results on ${number}.html.`,
    );
  }
  return {
    count: stated ? Number(stated) : null,
    urls: linesOf(await read('url')),
    firstRecord: await read('record1'),
    fields: linesOf(await read('field')),
  };
}

/** The names in a folder, in natural order. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort((left, right) => left.localeCompare(right, 'en', { numeric: true }));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return [];
    throw new InputError(`Cannot read the folder ${folder}: ${messageOf(error)}`, { cause: error });
  }
}

/** The result pages of one database with their labels; none if the folder is no database's. */
export async function readDatabase(folder: string): Promise<TestbedPage[]> {
  const numbers = (await namesIn(folder)).flatMap((name) => RESULT_PAGE.exec(name)?.[1] ?? []);
  if (numbers.length === 0) return [];
  const [top = ''] = (await readLines(join(folder, 'top.txt'))) ?? [];
  const keywords = (await readLines(join(folder, 'keyword.txt'))) ?? [];
  const pages: TestbedPage[] = [];
  for (const written of numbers) {
    const number = Number(written);
    const bytes = (await readIfThere(join(folder, `${written}.html`))) ?? new Uint8Array();
    const [own = ''] = (await readLines(join(folder, `${written}.address.txt`))) ?? [];
    const page = decodePage(bytes, [own, top].find((address) => URL.canParse(address)) ?? UNKNOWN_ADDRESS);
    pages.push({ number, page, keyword: keywords[number - 1] ?? '', labels: await readLabels(folder, number, page) });
  }
  return pages;
}
