import { readFile, stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { InputError, LimitError, messageOf } from '../../core/errors.ts';
import { isJson } from '../../extract/index.ts';
import { decodeData, decodePage, type Page, pageFromText } from '../../html/page.ts';

/** A page's tree takes some twenty times the memory of its source, and no page of results comes near this size. */
const MAX_FILE_MEGABYTES = 50;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'it is a folder. Name the files in it, as in pages/*.html.',
  EACCES: 'there is no permission to read it.',
};

/** The bytes of a file that the user named, or an error that says why there are none. */
export async function readInputFile(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > MAX_FILE_MEGABYTES * 1024 * 1024) {
      throw new LimitError(`Cannot read ${path}: it is larger than ${MAX_FILE_MEGABYTES} MB.`);
    }
    return await readFile(path);
  } catch (error) {
    if (error instanceof LimitError) throw error;
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new InputError(`Cannot read ${path}: ${cause}`, { cause: error });
  }
}

/** Reads a saved page. `baseUrl` is the address that it came from, which its relative links start from. */
export async function readPageFile(path: string, baseUrl?: string): Promise<Page> {
  if (/^https?:\/\//i.test(path)) {
    throw new InputError(`${path} is an address, not a file. Save the page first, or run: dredge harvest ${path}`);
  }
  if (baseUrl !== undefined && !URL.canParse(baseUrl)) {
    throw new InputError(`The base address "${baseUrl}" is not a whole address such as https://example.org/search.`);
  }
  const [bytes, url] = [await readInputFile(path), baseUrl ?? pathToFileURL(path).href];
  if (!/\.json$/i.test(path)) return decodePage(bytes, url);
  const page = pageFromText(decodeData(bytes), url);
  if (!isJson(page)) throw new InputError(`${path} is not one whole JSON document. It may have been cut short.`);
  return page;
}
