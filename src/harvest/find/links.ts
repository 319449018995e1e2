import { memoize } from '../../core/memoize.ts';
import { COMMAND_NAMES } from '../../core/words/actions.ts';
import { EXPORT, REGISTER } from '../../core/words/databases.ts';
import { containing, wholly } from '../../core/words/match.ts';
import { captionOf, intentOfName, isSafeAddress, isSafeLink, webAddressOf } from '../../forms/index.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';

const namesRegister = containing(REGISTER);
const onlyNamesRegister = wholly(REGISTER);
const namesExport = containing(EXPORT);
const isCommandName = wholly(COMMAND_NAMES);

const TABLE_FORMAT = /\b(csv|tsv|xlsx?|ods|parquet|jsonl|(?:geo)?json|xml|sqlite)\b/i;
const NOT_A_PAGE =
  /\.(?:pdf|docx?|odt|rtf|pptx?|txt|jpe?g|png|gif|svg|webp|ico|mp[34]|mov|avi|zip|gz|7z|exe|ics|rss|atom|css|js)$/i;
const FEED = /\b(?:rss|atom|feed|sitemap|opensearch|manifest)\b/i;
/** A link that carries a token against forgery does something. */
const TOKEN_NAME = /token|nonce|[cx]srf|sesskey/i;

/** A link that can be followed, as far as can be told, without changing anything. */
export interface Link {
  url: string;
  caption: string;
  element: Element;
}

/** A table as a file. */
export interface Download {
  url: string;
  caption: string;
  /** Such as `csv` or `xlsx`, or null where only the caption says that it is an export. */
  format: string | null;
}

/** Whether an address does something to one thing, whatever the language: a command that is not known to read, and a number. */
function actsOnRecord({ searchParams }: URL): boolean {
  const pairs = [...searchParams];
  const isOpaque = pairs.some(
    ([name, value]) =>
      isCommandName.test(name) &&
      intentOfName(value) !== 'read' &&
      !namesRegister.test(value) &&
      !namesExport.test(value),
  );
  return pairs.some(([name]) => TOKEN_NAME.test(name)) || (isOpaque && pairs.some(([, value]) => /^\d+$/.test(value)));
}

/** Whether asking for an address that a page or sitemap gives changes nothing. */
export function isHarmless(page: Page, url: string): boolean {
  return isSafeAddress(page, url) && !actsOnRecord(new URL(url));
}

/** A page's links to other pages and files, without any that may change something. */
export const linksOf: (page: Page) => Link[] = memoize((page: Page) =>
  [...elementsByTag(page, 'a'), ...elementsByTag(page, 'area')].flatMap((element) => {
    const href = attribute(element, 'href')?.trim();
    const url = href && !href.startsWith('#') ? webAddressOf(page, href) : null;
    const caption = captionOf(element);
    // "Register" leads to one, or at worst to a form for signing up, which is not sent.
    const isSafe =
      url && isHarmless(page, url) && isSafeLink(page, element, onlyNamesRegister.test(caption) ? '' : caption);
    return isSafe ? [{ url, caption, element }] : [];
  }),
);

/** The format of the table that an address leads to, by its extension, its last part or one of its parameters. */
function formatAt(url: string): string | null {
  const { pathname, searchParams } = new URL(url);
  const last =
    pathname
      .replace(/\.(?:zip|gz)$|\/$/i, '')
      .split(/[./]/)
      .at(-1) ?? '';
  const formats = [last, ...searchParams.values()].map((text) => TABLE_FORMAT.exec(text.split('.').at(-1) ?? ''));
  return formats.find((match) => match && match[0] === match.input)?.[0].toLowerCase() ?? null;
}

export function isPageAddress(url: string): boolean {
  return !NOT_A_PAGE.test(new URL(url).pathname) && formatAt(url) === null;
}

function downloadBy({ url, caption }: Link, page: Page): Download | null {
  const [address, here] = [new URL(url), new URL(page.url)];
  if (FEED.test(`${address.pathname} ${caption}`)) return null;
  const isArchive = /\.(?:zip|gz)$/i.test(address.pathname);
  const named = /\bexcel\b/i.test(caption) ? 'xlsx' : TABLE_FORMAT.exec(caption)?.[0].toLowerCase();
  // A long caption is the title of a page about a format.
  const mayBeTable = isArchive || (isPageAddress(url) && caption.split(' ').length <= 4);
  const format = formatAt(url) ?? (mayBeTable ? named : null);
  if (format) return { url, caption, format };
  const isOwn =
    here.pathname !== '/' && address.pathname.startsWith(here.pathname.replace(/\.\w+$/, '')) && url !== page.url;
  return mayBeTable && isOwn && namesExport.test(caption) && !/pdf/i.test(`${caption} ${url}`)
    ? { url, caption, format: null }
    : null;
}

/** The tables that a page offers as files, each once. */
export function downloadsAmong(links: Link[], page: Page): Download[] {
  const downloads = links.flatMap((link) => downloadBy(link, page) ?? []);
  return [...new Map(downloads.map((download) => [download.url, download])).values()];
}
