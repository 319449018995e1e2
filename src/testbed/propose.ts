import { type Sighting, textsOf } from '../core/row.ts';
import type { Page } from '../html/page.ts';
import type { Labels } from './folder.ts';

/** What Dredge says of a page, in the terms of the testbed's labels. */
export function labelsOf(page: Page, sightings: Sighting[]): Labels {
  const [first] = sightings;
  const shown = Object.values(first?.values ?? {})
    .flatMap(textsOf)
    .filter((text) => first?.text.includes(text));
  return {
    count: sightings.length,
    urls: sightings.flatMap(({ url }) => url ?? []),
    firstRecord: first ? page.source.slice(first.start, first.end) : null,
    fields: first ? [...new Set(shown)] : null,
  };
}
