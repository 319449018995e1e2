import { deflateSync, inflateSync } from 'node:zlib';
import { InputError } from '../../core/errors.ts';
import { elementsByTag, extentOfAttribute } from '../../html/document.ts';
import { type Page, pageFromText } from '../../html/page.ts';
import { attribute, type Element, type Extent } from '../../html/tree.ts';
import type { Lesson } from '../wrapper.ts';

/** No page that Dredge reads is larger, so a snapshot that unpacks to more is damaged. */
const MAX_BYTES = 64 * 1024 * 1024;

function contentExtent({ sourceCodeLocation: location }: Element): Extent[] {
  if (!location?.startTag) return [];
  return [{ start: location.startTag.endOffset, end: location.endTag?.startOffset ?? location.endOffset }];
}

/** What learning has no use for, and where sites keep session tokens: code, styles, drawings and form state. */
function ballastOf(page: Page): Extent[] {
  const scripts = elementsByTag(page, 'script').filter((script) => !attribute(script, 'type')?.includes('ld+json'));
  const state = elementsByTag(page, 'input').filter((input) =>
    /^(?:hidden|password)$/i.test(attribute(input, 'type') ?? ''),
  );
  const tokens = elementsByTag(page, 'meta').filter((meta) => /csrf|token/i.test(attribute(meta, 'name') ?? ''));
  return [
    ...[...scripts, ...elementsByTag(page, 'style'), ...elementsByTag(page, 'svg')].flatMap(contentExtent),
    ...state.flatMap((input) => extentOfAttribute(page, input, 'value') ?? []),
    ...tokens.flatMap((meta) => extentOfAttribute(page, meta, 'content') ?? []),
  ];
}

/** A page in little room, for the wrapper file. Nothing that stands in the `needed` parts of its source is left out. */
export function abridgedSource(page: Page, needed: Extent[] = []): string {
  let kept = '';
  let position = 0;
  for (const { start, end } of ballastOf(page).sort((one, other) => one.start - other.start)) {
    if (start < position || needed.some((extent) => extent.start < end && start < extent.end)) continue;
    kept += page.source.slice(position, start);
    position = end;
  }
  return deflateSync(kept + page.source.slice(position), { level: 9 }).toString('base64');
}

export function restorePage({ name, url, snapshot }: Omit<Lesson, 'examples'>): Page {
  try {
    return pageFromText(inflateSync(Buffer.from(snapshot, 'base64'), { maxOutputLength: MAX_BYTES }).toString(), url);
  } catch (cause) {
    throw new InputError(`The wrapper's copy of ${name} is damaged. Learn a new wrapper from the pages themselves.`, {
      cause,
    });
  }
}
