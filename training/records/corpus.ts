import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodePage, type Page } from '../../src/html/page.ts';

/** A labelled record: the text that a right answer must hold, and all the text that it may. */
export interface TrueRecord {
  text: string;
  extent?: string;
}

export interface LabelledPage {
  /** `SET/SITE/N.html`. */
  name: string;
  /** Pages of one site are always on the same side of a split. */
  site: string;
  page: Page;
  records: TrueRecord[];
}

const ANSWERS = 'pages/dev/kinds';
const RECIPES = 'wrappers/drift';
const UNKNOWN_ADDRESS = 'http://site.invalid/search/results';

/** The pages of a corpus laid out as `SET/SITE/N.html`, each with its `N.truth.json`. */
export function* readCorpus(folder: string): Generator<LabelledPage> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  for (const name of names.filter((path) => /^[^/]+\/[^/]+\/\d+\.html$/.test(path)).sort()) {
    const file = join(folder, name);
    const truth: { url: string | null; records: TrueRecord[] } = JSON.parse(
      readFileSync(file.replace(/html$/, 'truth.json'), 'utf8'),
    );
    const [set = '', site = ''] = name.split('/');
    // A brand may be in several sets, with or without its domain's ending.
    const brand = /^\d+$/.test(site) ? set + site : site.replace(/\..*/, '');
    yield {
      name,
      site: brand,
      page: decodePage(readFileSync(file), truth.url ?? UNKNOWN_ADDRESS),
      records: truth.records,
    };
  }
}

/** Pages with no list from two more corpora: answers labelled as empty or as errors, and the first recipe of each site. */
export function* readPagesWithoutList(folder: string): Generator<LabelledPage> {
  const unlisted = (name: string, site: string): LabelledPage => {
    const page = decodePage(readFileSync(join(folder, name)), UNKNOWN_ADDRESS);
    return { name, site: site.replace(/[.-].*/, ''), page, records: [] };
  };
  for (const file of readdirSync(join(folder, ANSWERS))
    .filter((name) => name.endsWith('.html'))
    .sort()) {
    const { kind } = JSON.parse(readFileSync(join(folder, ANSWERS, file.replace(/html$/, 'truth.json')), 'utf8'));
    if (kind !== 'results') yield unlisted(`${ANSWERS}/${file}`, file);
  }
  for (const site of readdirSync(join(folder, RECIPES)).sort()) yield unlisted(`${RECIPES}/${site}/1.html`, site);
}
