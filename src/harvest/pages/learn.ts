import { resolve, win32 } from 'node:path';
import { InputError, LimitError } from '../../core/errors.ts';
import { textsOf } from '../../core/row.ts';
import { checkWritable, readTable } from '../../tables/index.ts';
import {
  describeWrapper,
  type Learned,
  LIMITS,
  learnWrapper,
  pageHolding,
  type TeachingPage,
  type Wrapper,
} from '../../extract/index.ts';
import { readPageFile } from './page-file.ts';
import { readWrapperFile, writeWrapperFile } from './wrapper-file.ts';

export interface LearnFilesOptions {
  /** A table of example rows: CSV, XLSX or JSON Lines. Its column `_page` may name each row's page. */
  examples?: string;
  /** A wrapper file to repair, or to add the examples to. */
  from?: string;
  /** Where to save the wrapper. */
  output?: string;
  kind?: Wrapper['kind'];
  /** Whether a page holds a list or one record, where one example a page leaves that open. */
  records?: 'list' | 'one';
  /** The address that the pages came from, for their relative links. */
  baseUrl?: string;
}

/** A learned wrapper, with its rules in plain words. */
export interface LearnedFromFiles extends Learned {
  rules: string[];
}

/** The page that a `_page` cell names: by its path, or by its file name where the table was made in another folder. */
function pageNamed(pages: TeachingPage[], path: string, line: number): TeachingPage {
  const fileName = (name = ''): string => win32.basename(name).toLowerCase();
  const samePath = pages.filter(({ name = '' }) => resolve(name) === resolve(path));
  const sameName = pages.filter(({ name }) => fileName(name) === fileName(path));
  const page = samePath[0] ?? (sameName.length === 1 ? sameName[0] : undefined);
  if (page) return page;
  throw new InputError(
    `The example on line ${line} is from ${path}, which is not one of the pages given. Add that page, or correct _page.`,
  );
}

/** Hands each row of the examples file to its page, and gives the file's columns. */
async function addExamples(path: string, pages: TeachingPage[], known: string[]): Promise<string[]> {
  const { columns, rows } = await readTable(path, { expectedColumns: ['_page', ...known] });
  if (rows.length === 0)
    throw new InputError(
      `${path} has no examples. Put the column names in its first row, and a record's values in the next.`,
    );
  if (rows.length > LIMITS.examples)
    throw new LimitError(`${path} has more than ${LIMITS.examples} examples. A few are enough.`);
  for (const { line, values: all } of rows) {
    const values = Object.fromEntries(Object.entries(all).filter(([column]) => !column.startsWith('_')));
    const [named] = textsOf(all._page);
    const page = named ? pageNamed(pages, named.trim(), line) : pageHolding(pages, values);
    page.examples.push({ name: `line ${line}`, values });
  }
  return columns;
}

/** Learns a wrapper from saved pages and a table of examples, and saves it if `output` is given. */
export async function learn(paths: string[], options: LearnFilesOptions): Promise<LearnedFromFiles> {
  const { examples, output, kind, records, baseUrl } = options;
  if (!examples && !options.from)
    throw new InputError('Give example rows with --examples FILE, or a wrapper to repair with --from FILE.');
  if (paths.length > LIMITS.pages)
    throw new LimitError(`A wrapper is learned from at most ${LIMITS.pages} pages. A few are enough.`);
  if (output !== undefined) {
    if ([...paths, examples].some((input) => input && resolve(input) === resolve(output))) {
      throw new InputError(
        `The wrapper would replace ${output}, which it is learned from. Choose another name for it.`,
      );
    }
    await checkWritable(output);
  }
  const from = options.from ? await readWrapperFile(options.from) : undefined;
  const pages: TeachingPage[] = [];
  for (const name of new Set(paths)) pages.push({ name, page: await readPageFile(name, baseUrl), examples: [] });
  const columns = examples ? await addExamples(examples, pages, from?.columns ?? []) : undefined;
  const learned = learnWrapper(pages, { columns, kind, from, list: records && records === 'list' });
  if (output !== undefined) await writeWrapperFile(output, learned.wrapper);
  return { ...learned, rules: describeWrapper(learned.wrapper) };
}
