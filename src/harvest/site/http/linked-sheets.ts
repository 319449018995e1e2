import { ForbiddenError, LimitError, LostError } from '../../../core/errors.ts';
import type { Sighting } from '../../../core/row.ts';
import { isChangingParameter } from '../../../forms/commands.ts';
import { elementsByTag } from '../../../html/document.ts';
import { resolveLink } from '../../../html/links.ts';
import { decodeData, type Page } from '../../../html/page.ts';
import { rulesIn, type StyleRule } from '../../../html/sheets.ts';
import { attribute } from '../../../html/tree.ts';
import { type Box, isBlockBox, viewOf } from '../../../html/view.ts';
import { linkFrom } from '../../../results/index.ts';
import { documentIn, type FetchedDocument } from '../../../sources/document.ts';
import type { SiteOptions } from '../contract.ts';
import type { ResultPage } from '../read.ts';

/** A site's own sheets come after those of its libraries, so a page's last ones are taken. */
const MOST_SHEETS = { ofPage: 5, inAll: 8 };
/** The declarations that change how a page is read. */
const TELLING = /^\s*(?:display|visibility|color|background(?:-color)?|text-decoration(?:-line)?)\s*:/i;
/** A time or version in an address, which may differ on every page. */
const STAMP = /(?<=[?&=])[\da-f.]{6,}(?=&|$)/gi;

const classesOf = ({ element }: Box): string[] => attribute(element, 'class')?.match(/\S+/g) ?? [];

/** A sheet may have any name, such as `edit.css`, but gives no command. */
function givesCommand(url: string): boolean {
  return [...(URL.parse(url)?.searchParams ?? [])].some(([name, value]) => isChangingParameter(name, value));
}

function sheetsOf(page: Page): string[] {
  return elementsByTag(page, 'link').flatMap((link) => {
    const isInForce =
      /^\s*stylesheet\s*$/i.test(attribute(link, 'rel') ?? '') &&
      /^\s*$|(?:^|,)\s*(?:all|screen)\s*(?:,|$)/i.test(attribute(link, 'media') ?? '');
    const href = isInForce && attribute(link, 'href');
    const url = href && resolveLink(page, href);
    return url && !givesCommand(url) ? url : [];
  });
}

/** The elements with a class in each of a page's rows. */
function classedIn(page: Page, rows: Sighting[]): Box[][] {
  const boxes: Box[][] = rows.map(() => []);
  let at = 0;
  for (const box of viewOf(page).boxes) {
    const start = box.element.sourceCodeLocation?.startOffset;
    if (start === undefined || box.hidden) continue;
    while (start >= (rows[at]?.end ?? Infinity)) at++;
    if (start >= (rows[at]?.start ?? Infinity) && classesOf(box).length > 0) boxes[at]?.push(box);
  }
  return boxes;
}

/** Whether a class sets off a piece of text among others, or only some rows, other than as stripes do. */
function mayMatter(rows: Box[][]): boolean {
  const isPiece = (box: Box): boolean =>
    !isBlockBox(box) &&
    box.tag !== 'a' &&
    box.endChunk > box.firstChunk &&
    box.block.endChunk - box.block.firstChunk > 1;
  if (rows.some((boxes) => boxes.some(isPiece))) return true;
  const names = rows.map((boxes) => new Set(boxes.flatMap(classesOf).map((name) => name.replace(/\d+/g, ''))));
  const isRegular = (name: string): boolean =>
    names.slice(2).every((own, at) => own.has(name) === names[at]?.has(name));
  return [...new Set(names.flatMap((own) => [...own]))].some((name) => !isRegular(name));
}

/** The rules that speak of some classes, as a style sheet. */
function sheetFor(rules: StyleRule[], classes: Set<string>): string {
  const isMeant = ({ steps }: StyleRule): boolean =>
    steps
      .slice(/^t[dh]$/.test(steps.at(-1)?.join() ?? '') ? -2 : -1)
      .flat()
      .some((name) => classes.has(name));
  const written = rules
    .filter(isMeant)
    .map(({ selector, body, isConditional }) =>
      isConditional ? `@media{${selector}{${body}}}` : `${selector}{${body}}`,
    );
  return written.join('');
}

type Reader = (document: FetchedDocument) => ResultPage;

/** Gives a function that reads a page, and again with the rules of its linked style sheets if any bear on its rows. */
export function createStyledReader({
  session,
  onNotice,
}: SiteOptions): (document: FetchedDocument, read: Reader) => Promise<ResultPage> {
  const fetched = new Map<string, StyleRule[]>();

  async function fetchRules(page: Page, url: string): Promise<StyleRule[]> {
    const response = await session.send(linkFrom(page, url), { need: 'asset' }).catch((error: unknown) => {
      if (![LostError, ForbiddenError, LimitError].some((kind) => error instanceof kind)) throw error;
    });
    // A browser does without a sheet that is missing too.
    if (response?.status === 404) return [];
    if (response?.status !== 200) {
      onNotice(`The style sheet ${session.redact(url)} could not be fetched. Text that it hides is read as shown.`);
      return [];
    }
    return rulesIn(decodeData(response.body, response.headers['content-type'])).flatMap((rule) => {
      const body = rule.body
        .split(';')
        .filter((declaration) => TELLING.test(declaration))
        .join(';');
      return body ? { ...rule, body } : [];
    });
  }

  return async (document, read) => {
    const [{ page, response, kind }, plain] = [document, read(document)];
    const sheets = plain.verdict.kind === 'results' ? sheetsOf(page).filter((url) => session.isOnSite(url)) : [];
    if (sheets.length === 0) return plain;
    const rows = classedIn(page, plain.rows.sightings);
    const rules: StyleRule[][] = [];
    for (const url of sheets.slice(-MOST_SHEETS.ofPage)) {
      const key = url.replace(STAMP, '');
      if (!fetched.has(key) && fetched.size < MOST_SHEETS.inAll && mayMatter(rows))
        fetched.set(key, await fetchRules(page, url));
      rules.push(fetched.get(key) ?? []);
    }
    const linkedRules = sheetFor(
      rules.flat(),
      new Set(
        rows
          .flat()
          .flatMap(classesOf)
          .map((name) => `.${name}`),
      ),
    );
    if (!linkedRules) return plain;
    const styled = read(documentIn({ ...response, linkedRules }, kind));
    // A class of the rows may also hide the caption of the pager, which still leads on.
    const keepsWay =
      styled.answer.kind === plain.answer.kind && (styled.answer.next !== null || plain.answer.next === null);
    return keepsWay ? styled : plain;
  };
}
